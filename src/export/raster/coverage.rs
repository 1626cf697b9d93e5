//! How much of each pixel a line with round ends covers.

use crate::take::size::Size;
use crate::{Bounds, Point};

/// Calls `cover(y, first x, coverages)` for each row of `size` that the line touches. All in pixels.
#[inline]
pub fn capsule(
    from: Point,
    to: Point,
    radius: f64,
    size: Size,
    row: &mut Vec<f32>,
    mut cover: impl FnMut(usize, usize, &[f32]),
) {
    let reach = radius + 0.5;
    let Some((from, to)) = Bounds::new(Point::default(), size.as_point()).inset(-reach).clip(from, to) else { return };
    let run = to - from;
    let (run_x, run_y, half_width) = (run.x as f32, run.y as f32, radius as f32);
    let per_length_squared = (1.0 / run.dot(run).max(1e-12)) as f32;
    // A dot smaller than a pixel is thin both ways.
    let weight = if from == to { (half_width * std::f32::consts::FRAC_PI_2).min(1.0) } else { 1.0 };
    let within = |low: f64, high: f64, side: u32| (low + 0.5) as usize..((high + 0.5) as usize).min(side as usize);

    for y in within(from.y.min(to.y) - reach, from.y.max(to.y) + reach, size.height) {
        let down = y as f64 + 0.5 - from.y;
        let x_at = |down: f64| from.x + run.x * (down / run.y).clamp(0.0, 1.0);
        let (one, other) = if run.y.abs() < 1e-6 { (from.x, to.x) } else { (x_at(down - reach), x_at(down + reach)) };
        let columns = within(one.min(other) - reach, one.max(other) + reach, size.width);
        if columns.is_empty() {
            continue;
        }
        let (first, down) = ((columns.start as f64 + 0.5 - from.x) as f32, down as f32);
        row.clear();
        row.extend((0..columns.len() as i32).map(|column| {
            let across = first + column as f32;
            let along = ((across * run_x + down * run_y) * per_length_squared).clamp(0.0, 1.0);
            let (dx, dy) = (across - along * run_x, down - along * run_y);
            let distance = (dx * dx + dy * dy).sqrt();
            // The overlap of the line's width with the pixel's, measured across the line.
            weight * ((half_width + 0.5 - distance).clamp(0.0, 1.0) - (0.5 - half_width - distance).clamp(0.0, 1.0))
        }));
        cover(y, columns.start, row);
    }
}
