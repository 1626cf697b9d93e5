//! Making layers, drawing one on another, and their pixels.

use std::rc::Rc;
use std::sync::atomic::Ordering::Relaxed;

use super::{Function, Method, Reply, Value, bindings};
use crate::error::Result;
use crate::math::{Bounds, point};
use crate::p5::desk::Rules;
use crate::p5::host::Host;
use crate::p5::layer::layout::{Across, Down};
use crate::p5::layer::{Fit, Layer, Placing, Role, SharedLayer};
use crate::p5::pixels::{MOST_WAITING, Reading};
use crate::params::Choice;

pub const METHODS: &[Method] = bindings!(
    fn image(
        layer: &mut Layer,
        picture: &SharedLayer,
        x: f64,
        y: f64,
        width: Option<f64>,
        height: Option<f64>,
        left: Option<f64>,
        top: Option<f64>,
        across: Option<f64>,
        down: Option<f64>,
        fit: Option<&str>,
        horizontal: Option<&str>,
        vertical: Option<&str>,
    ) -> Result<()> {
        let placing = Placing {
            at: point(x, y),
            size: [width, height],
            part_at: [left, top],
            part_size: [across, down],
            fit: fit.and_then(Fit::named),
            across: horizontal.and_then(Across::named).unwrap_or(Across::Center),
            down: vertical.and_then(Down::named).unwrap_or(Down::Center),
        };
        layer.image(picture, &placing)
    }
    fn _copy(
        layer: &mut Layer,
        picture: &SharedLayer,
        left: f64,
        top: f64,
        across: f64,
        down: f64,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
        blend: Option<&str>,
    ) -> Result<()> {
        let part = Bounds::new(point(left, top), point(across, down));
        layer.copy(picture, part, Bounds::new(point(x, y), point(width, height)), blend)
    }
);

/// These take their layer first, so that an image need not have all of its methods made.
pub const FUNCTIONS: &[Function] = bindings!(
    fn new_canvas(host: &Host, width: f64, height: f64) -> Result<Layer> {
        // At today's number, a canvas that is read is drawn in the same batches whether or not that was foreseen.
        let kept = if host.desk.rules == Rules::Old { 2 * MOST_WAITING } else { MOST_WAITING };
        let reading =
            if host.program().reads_canvas.load(Relaxed) { Reading::Expected } else { Reading::Unlikely(kept) };
        Layer::new(&host.desk, point(width, height), Role::Canvas, reading, None)
    }
    /// It has the density of the one that it is `like`.
    fn new_buffer(host: &Host, width: f64, height: f64, like: &SharedLayer) -> Result<Layer> {
        Layer::new(&host.desk, point(width, height), Role::Buffer, Reading::Expected, Some(&like.borrow()))
    }
    fn new_image(host: &Host, width: f64, height: f64) -> Result<Layer> {
        Layer::new(&host.desk, point(width, height), Role::Image, Reading::Expected, None)
    }
    fn methods(_host: &Host, layer: &SharedLayer) -> Reply {
        Reply::Methods(Rc::clone(layer))
    }
    fn resize_layer(_host: &Host, layer: &SharedLayer, width: f64, height: f64) -> Result<()> {
        let density = layer.borrow().density();
        layer.borrow_mut().resize(point(width, height), density)
    }
    /// Its width and height in pixels, and its density.
    fn measure_layer(_host: &Host, layer: &SharedLayer) -> Vec<f64> {
        let size = layer.borrow().size_in_pixels().as_point();
        vec![size.x, size.y, layer.borrow().density()]
    }
    fn set_density(_host: &Host, layer: &SharedLayer, density: f64) -> Result<()> {
        if density > 0.0 { layer.borrow_mut().set_density(density.clamp(0.01, 1000.0)) } else { Ok(()) }
    }
    fn remeasure(_host: &Host, layer: &SharedLayer, density: f64) {
        layer.borrow_mut().remeasure(if density > 0.0 { density.clamp(0.01, 1000.0) } else { 1.0 });
    }
    /// Its width and height, and then how long each frame shows.
    fn measure_picture(host: &Host, address: &str) -> Result<Vec<f64>> {
        let frames = host.program().assets.picture(&host.program().bundle, address)?;
        let size = frames.first().map(|(shown, _)| shown.picture.size()).unwrap_or_default();
        Ok([size.x, size.y].into_iter().chain(frames.iter().map(|(_, delay)| *delay)).collect())
    }
    fn show_frame(host: &Host, layer: &SharedLayer, address: &str, frame: f64) -> Result<()> {
        let frames = host.program().assets.picture(&host.program().bundle, address)?;
        layer.borrow_mut().show_frame(frames.get(frame as usize).map(|(shown, _)| shown))
    }
    fn read_pixel(_host: &Host, layer: &SharedLayer, x: f64, y: f64) -> Result<[f64; 4]> {
        Ok(layer.borrow_mut().read_pixel(point(x, y))?.map(f64::from))
    }
    fn read_pixels(_host: &Host, layer: &SharedLayer, x: f64, y: f64, width: f64, height: f64) -> Result<Vec<u8>> {
        Ok(layer.borrow_mut().read(point(x, y), point(width, height))?.into_raw())
    }
    fn write_pixels(
        _host: &Host,
        layer: &SharedLayer,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
        pixels: &[u8],
    ) -> Result<()> {
        layer.borrow_mut().write(point(x, y), point(width, height), pixels)
    }
    fn png(_host: &Host, layer: &SharedLayer) -> Result<Vec<u8>> {
        layer.borrow_mut().as_png()
    }
    fn crop(_host: &Host, layer: &SharedLayer, x: f64, y: f64, width: f64, height: f64) -> Result<Layer> {
        layer.borrow_mut().crop(point(x, y), point(width, height))
    }
    fn stretched(_host: &Host, layer: &SharedLayer, width: f64, height: f64) -> Result<Layer> {
        layer.borrow_mut().stretched(point(width, height))
    }
    fn mask(_host: &Host, layer: &SharedLayer, mask: &SharedLayer) -> Result<()> {
        let mut layer = layer.borrow_mut();
        layer.mask(mask.try_borrow_mut().ok().as_deref_mut())
    }
    fn filter(_host: &Host, layer: &SharedLayer, name: &str, amount: &Value) -> Result<()> {
        layer.borrow_mut().filter(name, if let Value::Number(amount) = amount { Some(*amount) } else { None })
    }
);
