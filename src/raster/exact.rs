//! Marks as pixels that a script may read, and so that must be the same on every processor.

use std::ops::Range;

use image::RgbaImage;

use super::painter::{Kept, Painter};
use super::{Manner, Pixel, View, straight};
use crate::math::{Bounds, Point, Size};
use crate::sketch::{Canvas, Shape, Style, Surface, premultiplied, scaled};

/// Starting on another part of a picture takes as long as going over this many pixels.
const OVERHEAD: usize = 1500;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    Paint,
    /// Takes away as much opacity as it would have given.
    Erase,
    /// Takes away all the opacity that it would not have given.
    Keep,
    /// Paints only on what is there, which keeps its opacity.
    Atop,
}

struct Collected(View, Vec<Kept>);

impl Surface for Collected {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        self.1.extend(Kept::new(shape, style, &self.0));
    }
}

/// Columns and rows.
type Area = [Range<usize>; 2];

fn area_of(mark: &Kept) -> Area {
    [mark.columns.clone(), mark.rows.clone()]
}

/// Draws on a picture that has one pixel to a unit. Only the parts that the marks reach are gone over.
pub fn draw_exactly(image: &mut RgbaImage, effect: Effect, manner: Manner, draw: impl FnOnce(Canvas<'_>)) {
    let size = Size { width: image.width(), height: image.height() };
    let bounds = Bounds::new(Point::default(), size.as_point());
    let mut collected = Collected(View::whole(bounds, size), Vec::new());
    Canvas::on(&mut collected, bounds, draw);
    let (marks, cost) = (&collected.1, |[columns, rows]: Area| OVERHEAD + columns.len() * rows.len());
    let widest = |all: Area, one: Area| {
        [0, 1].map(|axis| all[axis].start.min(one[axis].start)..all[axis].end.max(one[axis].end))
    };
    let whole = (effect == Effect::Keep).then(|| [size.width, size.height].map(|side| 0..side as usize));
    let Some(all) = marks.iter().map(area_of).chain(whole).reduce(widest) else { return };
    let are_scattered = marks.iter().map(area_of).map(cost).sum::<usize>() < cost(all.clone());
    // One by one, they may be rounded in another way, and an older take's moves may depend on that.
    if are_scattered && effect != Effect::Keep && manner == Manner::Quick {
        marks.chunks(1).for_each(|one| draw_within(image, effect, one, area_of(&one[0])));
    } else {
        draw_within(image, effect, marks, all);
    }
}

fn draw_within(image: &mut RgbaImage, effect: Effect, marks: &[Kept], [columns, rows]: Area) {
    let width = image.width() as usize;
    let mut painter =
        Painter::exact([columns.start, rows.start], Size { width: columns.len() as u32, height: rows.len() as u32 });
    let all_rows = image.as_chunks_mut::<4>().0.chunks_exact_mut(width);
    let mut part: Vec<&mut [Pixel]> =
        all_rows.take(rows.end).skip(rows.start).map(|row| &mut row[columns.clone()]).collect();
    let mut painted = vec![[0; 4]; columns.len() * rows.len()];
    if effect != Effect::Paint {
        painter.paint_alone(marks.iter(), &mut painted);
        for (pixel, own) in part.iter_mut().flat_map(|row| row.iter_mut()).zip(painted) {
            match effect {
                Effect::Atop => {
                    (0..3).for_each(|at| pixel[at] = own[at].saturating_add(scaled(pixel[at], 255 - own[3])))
                }
                Effect::Keep => pixel[3] = scaled(pixel[3], own[3]),
                _ => pixel[3] = scaled(pixel[3], 255 - own[3]),
            }
        }
        return;
    }
    for (row, copy) in part.iter().zip(painted.chunks_exact_mut(columns.len())) {
        copy.iter_mut().zip(row.iter()).for_each(|(copy, &pixel)| *copy = premultiplied(pixel));
    }
    painter.paint_onto(marks, &mut painted);
    for (row, copy) in part.iter_mut().zip(painted.chunks_exact(columns.len())) {
        row.iter_mut().zip(copy).for_each(|(pixel, &copy)| *pixel = straight(copy));
    }
}
