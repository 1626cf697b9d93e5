//! How much of each pixel a straight line covers.

use crate::math::{Bounds, Point, Size};

#[derive(Clone, Copy, PartialEq)]
pub enum Ends {
    Round,
    /// Cut off square, so that the coverages of pieces laid end to end can be added.
    Butt,
}

/// A line, in pixels.
#[derive(Clone, Copy)]
pub struct Bar {
    pub from: Point,
    pub to: Point,
    pub radius: f64,
    pub ends: Ends,
}

/// Calls `cover(y, first x, coverages)` for each row of `size` that the line touches.
#[inline]
pub fn scan(
    Bar { from, to, radius, ends }: Bar,
    size: Size,
    row: &mut Vec<f32>,
    mut cover: impl FnMut(usize, usize, &[f32]),
) {
    let reach = radius + 0.5;
    let Some((from, to)) = Bounds::new(Point::default(), size.as_point()).inset(-reach).clip(from, to) else { return };
    let run = to - from;
    let (run_x, run_y, half_width) = (run.x as f32, run.y as f32, radius as f32);
    let (per_length, half_length) = ((1.0 / run.length().max(1e-6)) as f32, run.length() as f32 / 2.0);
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
        let offsets = (0..columns.len() as i32).map(|column| first + column as f32);
        match ends {
            Ends::Round => row.extend(offsets.map(|across| {
                let along = ((across * run_x + down * run_y) * per_length * per_length).clamp(0.0, 1.0);
                let (dx, dy) = (across - along * run_x, down - along * run_y);
                weight * overlap((dx * dx + dy * dy).sqrt(), half_width)
            })),
            Ends::Butt => row.extend(offsets.map(|across| {
                let (along, aside) =
                    ((across * run_x + down * run_y) * per_length, (across * run_y - down * run_x) * per_length);
                overlap(aside.abs(), half_width) * overlap((along - half_length).abs(), half_length)
            })),
        }
        cover(y, columns.start, row);
    }
}

/// How much of a pixel's width a band covers whose middle is `distance` away.
#[inline(always)]
fn overlap(distance: f32, half_width: f32) -> f32 {
    (half_width + 0.5 - distance).clamp(0.0, 1.0) - (0.5 - half_width - distance).clamp(0.0, 1.0)
}
