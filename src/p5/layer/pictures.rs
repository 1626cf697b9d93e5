//! Reading and changing a layer's pixels.

use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::{Layer, Role, allowed};
use crate::error::{Result, fail};
use crate::math::point;
use crate::p5::call::{Call, Reply, borrow, member};
use crate::p5::filter;
use crate::p5::natives::Native;
use crate::p5::pixels::Area;
use crate::sketch::scaled;

/// The four arguments after the layer.
fn area(call: &Call) -> Result<Area> {
    let size = allowed(call, call.point(3))?;
    let [left, top] = [1, 2].map(|index| call.number(index).floor().clamp(-1e9, 1e9) as i64);
    Ok([left, top, size.width.into(), size.height.into()])
}

/// From an `Int32Array`, whose bytes there is no safe way to borrow.
fn write(call: &Call) -> Result<Reply> {
    let [left, top, width, height] = area(call)?;
    let Some(words) = call.value(5) else { return Ok(Reply::This) };
    let mut part = RgbaImage::new(width as u32, height as u32);
    for (index, pixel) in (0_u32..).zip(part.as_chunks_mut::<4>().0) {
        *pixel = member(&words, index).and_then(|word| word.as_int()).unwrap_or(0).to_ne_bytes();
    }
    let layer = call.layer(0)?;
    let mut layer = borrow(&layer)?;
    if [left, top, width, height] == layer.pixels.whole() {
        layer.pixels.replace(part);
    } else {
        imageops::replace(layer.pixels.image_mut()?, &part, left, top);
    }
    layer.show_pixels(call.host).map(Reply::from)
}

fn show_frame(layer: &mut Layer, call: &Call, address: usize, frame: usize) -> Result<()> {
    let frames = call.host.program.assets.picture(&call.host.program.bundle, &call.text(address))?;
    let Some((shown, _)) = frames.get(frame).filter(|(shown, _)| shown.picture.size() == layer.bounds().size()) else {
        fail!("this picture has no frame {frame} of its present size")
    };
    layer.pixels.share(shown.clone());
    Ok(())
}

pub const PICTURE_NATIVES: &[Native] = &[
    // Its width and height, and then how long each frame shows.
    ("measurePicture", |call| {
        let frames = call.host.program.assets.picture(&call.host.program.bundle, &call.text(0))?;
        let size = frames.first().map(|(shown, _)| shown.picture.size()).unwrap_or_default();
        Ok(Reply::Numbers([size.x, size.y].into_iter().chain(frames.iter().map(|(_, delay)| *delay)).collect()))
    }),
    ("showFrame", |call| show_frame(&mut *borrow(&call.layer(0)?)?, call, 1, call.number(2) as usize).map(Reply::from)),
    ("resizeLayer", |call| {
        let size = allowed(call, call.point(1))?;
        borrow(&call.layer(0)?)?.resize(size, call.host);
        Ok(Reply::This)
    }),
    ("readPixel", |call| {
        let [x, y] = [1, 2].map(|index| {
            Some(call.number(index).floor()).filter(|place| place.is_finite()).map_or(-1, |place| place as i64)
        });
        Ok(Reply::Numbers(borrow(&call.layer(0)?)?.pixels.pixel(x, y)?.map(f64::from).into()))
    }),
    ("readPixels", |call| {
        let area = area(call)?;
        Ok(Reply::Bytes(borrow(&call.layer(0)?)?.pixels.crop(area)?.into_owned().into_raw()))
    }),
    ("writePixels", write),
    ("crop", |call| {
        let area = area(call)?;
        let part = borrow(&call.layer(0)?)?.pixels.crop(area)?.into_owned();
        let layer = Layer::shared(call, point(part.width().into(), part.height().into()), Role::Buffer)?;
        borrow(&layer)?.pixels.replace(part);
        Ok(Reply::Layer(layer))
    }),
    ("stretched", |call| {
        let layer = Layer::shared(call, call.point(1), Role::Buffer)?;
        let size = borrow(&layer)?.pixels.size;
        let image =
            imageops::resize(borrow(&call.layer(0)?)?.pixels.image()?, size.width, size.height, FilterType::Triangle);
        borrow(&layer)?.pixels.replace(image);
        Ok(Reply::Layer(layer))
    }),
    // The two are of one size.
    ("mask", |call| {
        let mask = borrow(&call.layer(1)?)?.pixels.image()?.clone();
        for (pixel, through) in borrow(&call.layer(0)?)?.pixels.image_mut()?.pixels_mut().zip(mask.pixels()) {
            pixel[3] = scaled(pixel[3], through[3]);
        }
        Ok(Reply::This)
    }),
    ("filter", |call| {
        call.host.may_go_on()?;
        let (layer, name, amount) = (call.layer(0)?, call.text(1), call.value(2).and_then(|amount| amount.as_number()));
        let mut layer = borrow(&layer)?;
        filter::apply(layer.pixels.image_mut()?, &name, amount)?;
        layer.show_pixels(call.host).map(Reply::from)
    }),
];
