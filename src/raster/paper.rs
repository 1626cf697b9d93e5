//! The paper as pixels: each mark is drawn once, and fading costs the same however many there are.

use std::ops::Range;

use vello_cpu::kurbo::Shape as _;

use super::coverage::{Bar, Ends, scan};
use super::stage::Stage;
use super::stamps::{ShortLine, Stamps};
use super::{Pixel, View, opaque};
use crate::error::checkpoint;
use crate::math::{Point, Size, point};
use crate::sketch::{Color, Nib, Pen, Shape, Surface};

/// Premultiplied colour from 0 to 255, and coverage from 0 to 1. In 8 bits a faded trail would never quite go.
type Ink = [f32; 4];

/// Small, so that a thousand walkers all over the page leave most of it as it was.
const TILE: usize = 8;
/// Fading is saved up until the paper would keep less than this, so a slow fade rarely repaints.
const FADE_STEP: f64 = 0.99;
const HAIRLINE_RADIUS: f64 = 0.9;
const WEAKEST: f32 = 1.0 / 1024.0;
/// Keeps overdrawn black out of the subnormal numbers, which are slow.
const TRACE: f32 = 1e-9;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    /// No ink, and `shown` has the background.
    Blank,
    /// `shown` is up to date.
    Shown,
    Stale,
}

pub struct PaperRaster {
    view: View,
    /// To be multiplied by `strength`. Zeroed memory costs nothing until it is drawn on.
    ink: Vec<Ink>,
    strength: f32,
    unapplied_fade: f64,
    tiles: Vec<Tile>,
    tiles_across: usize,
    shown: Vec<Pixel>,
    background: Option<Color>,
    stamps: Stamps,
    row: Vec<f32>,
    /// The coverage so far of the polyline being drawn, and which pixels it has touched.
    union: (Vec<f32>, Vec<u32>),
}

#[inline]
fn blend(ink: &mut Ink, color: Ink, amount: f32) {
    *ink = std::array::from_fn(|channel| ink[channel] + (color[channel] - ink[channel]) * amount);
}

#[inline]
fn show(inks: &[Ink], strength: f32, behind: Ink, pixels: &mut [Pixel]) {
    for (pixel, ink) in pixels.iter_mut().zip(inks) {
        let through = 1.0 - ink[3] * strength;
        // Adding 2^23 leaves the rounded number in the low bits.
        let level = |at: usize| (ink[at] * strength + behind[at] * through + 8_388_608.0).to_bits() & 0xff;
        *pixel = (level(0) | level(1) << 8 | level(2) << 16 | 0xff << 24).to_le_bytes();
    }
}

impl PaperRaster {
    pub fn new(view: View) -> Self {
        let (area, tiles_across) = (view.size.area(), (view.size.width as usize).div_ceil(TILE));
        Self {
            view,
            ink: vec![[0.0; 4]; area],
            strength: 1.0,
            unapplied_fade: 1.0,
            tiles: vec![Tile::Blank; tiles_across * (view.size.height as usize).div_ceil(TILE)],
            tiles_across,
            shown: vec![[0; 4]; area],
            background: None,
            stamps: Stamps::new(view.size.width),
            row: Vec::new(),
            union: (vec![0.0; area], Vec::new()),
        }
    }

    pub fn size(&self) -> Size {
        self.view.size
    }

    pub fn is_blank(&self) -> bool {
        self.tiles.iter().all(|&tile| tile == Tile::Blank)
    }

    /// The paper's marks over a background.
    pub fn over(&mut self, background: Color) -> &[Pixel] {
        if self.background.replace(background) != Some(background) {
            self.shown.fill(opaque(background));
            self.spoil();
        }
        let (behind, strength) = (opaque(background).map(f32::from), self.strength);
        let width = self.view.size.width as usize;
        let bands = self.shown.chunks_mut(TILE * width).zip(self.ink.chunks(TILE * width));
        for (tiles, (shown, ink)) in self.tiles.chunks_mut(self.tiles_across).zip(bands) {
            let mut left = 0;
            for run in tiles.chunk_by_mut(|one, next| one == next) {
                let columns = left..width.min(left + TILE * run.len());
                left = columns.end;
                if run[0] == Tile::Stale {
                    run.fill(Tile::Shown);
                    for (shown, ink) in shown.chunks_exact_mut(width).zip(ink.chunks_exact(width)) {
                        show(&ink[columns.clone()], strength, behind, &mut shown[columns.clone()]);
                    }
                }
            }
        }
        &self.shown
    }

    fn rows_of(&self, tile: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let (width, height) = (self.view.size.width as usize, self.view.size.height as usize);
        let (left, top) = (tile % self.tiles_across * TILE, tile / self.tiles_across * TILE);
        (top..height.min(top + TILE)).map(move |y| y * width + left..y * width + width.min(left + TILE))
    }

    fn spoil(&mut self) {
        self.tiles.iter_mut().filter(|tile| **tile == Tile::Shown).for_each(|tile| *tile = Tile::Stale);
    }

    /// Multiplies all ink by `factor`, and forgets the tiles in which none would show.
    fn rescale(&mut self, factor: f32) {
        let background = self.background.map_or([0; 4], opaque);
        for tile in 0..self.tiles.len() {
            if self.tiles[tile] == Tile::Blank {
                continue;
            }
            let mut inked = false;
            for row in self.rows_of(tile) {
                for ink in &mut self.ink[row] {
                    let shows = ink[3] * factor >= WEAKEST;
                    *ink = if shows { ink.map(|channel| channel * factor) } else { [0.0; 4] };
                    inked |= shows;
                }
            }
            self.tiles[tile] = if inked { Tile::Stale } else { Tile::Blank };
            if !inked {
                self.rows_of(tile).for_each(|row| self.shown[row].fill(background));
            }
        }
        self.strength = 1.0;
    }

    #[inline]
    fn color_of(&self, pen: Pen) -> Ink {
        let [red, green, blue] = pen.color.rgb.map(f32::from);
        let gain = 1.0 / self.strength;
        [red, green, blue, 1.0].map(|channel| channel * gain + TRACE)
    }

    #[inline]
    fn line(&mut self, from: Point, to: Point, radius: f64, pen: Pen) {
        let (from, to, radius) = (self.view.pixel(from), self.view.pixel(to), radius * self.view.scale);
        let (color, opacity, size) = (self.color_of(pen), pen.color.opacity, self.view.size);
        if let Some(line) = ShortLine::new(from, to, radius)
            && let ([left @ (0..), top @ (0..)], [across, down]) = (line.corner, line.extent)
            && left + across <= size.width as i32
            && top + down <= size.height as i32
        {
            let ink = &mut self.ink[top as usize * size.width as usize + left as usize..];
            for dot in self.stamps.dots(line) {
                blend(&mut ink[dot.offset as usize], color, dot.coverage * opacity);
            }
            let [left, right, top, bottom] =
                [left, left + across - 1, top, top + down - 1].map(|at| at as usize / TILE);
            if right - left <= 1 && bottom - top <= 1 {
                for (x, y) in [(left, top), (right, top), (left, bottom), (right, bottom)] {
                    self.tiles[y * self.tiles_across + x] = Tile::Stale;
                }
            } else {
                (top..=bottom).for_each(|y| self.tiles[y * self.tiles_across..][left..=right].fill(Tile::Stale));
            }
        } else {
            self.any_line(from, to, radius, pen);
        }
    }

    #[inline(never)]
    fn any_line(&mut self, from: Point, to: Point, radius: f64, pen: Pen) {
        let (color, mut row) = (self.color_of(pen), std::mem::take(&mut self.row));
        scan(Bar { from, to, radius, ends: Ends::Round }, self.view.size, &mut row, |y, x, row| {
            self.blend_row(y, x, row, color, pen.color.opacity)
        });
        self.row = row;
    }

    #[inline]
    fn blend_row(&mut self, y: usize, x: usize, coverages: &[f32], color: Ink, opacity: f32) {
        for (ink, coverage) in self.ink[y * self.view.size.width as usize + x..].iter_mut().zip(coverages) {
            blend(ink, color, coverage * opacity);
        }
        self.tiles[y / TILE * self.tiles_across..][x / TILE..=(x + coverages.len() - 1) / TILE].fill(Tile::Stale);
    }

    /// Strokes lines as one shape, so that they are no darker where their pieces overlap.
    fn stroke<'a>(&mut self, lines: impl IntoIterator<Item = &'a [Point]>, radius: f64, pen: Pen) {
        let (view, color, width) = (self.view, self.color_of(pen), self.view.size.width as usize);
        // A hairline can pass through one pixel several times, and each pass counts.
        let (radius, (most, touched)) = (radius * view.scale, &mut self.union);
        let ends = if radius < HAIRLINE_RADIUS { Ends::Butt } else { Ends::Round };
        for pair in lines.into_iter().flat_map(|line| line.windows(2)) {
            checkpoint();
            scan(
                Bar { from: view.pixel(pair[0]), to: view.pixel(pair[1]), radius, ends },
                view.size,
                &mut self.row,
                |y, x, row| {
                    for (index, &coverage) in (y * width + x..).zip(row) {
                        if most[index] == 0.0 && coverage > 0.0 {
                            touched.push(index as u32);
                        }
                        most[index] = if ends == Ends::Butt {
                            (most[index] + coverage).min(1.0)
                        } else {
                            most[index].max(coverage)
                        };
                    }
                    self.tiles[y / TILE * self.tiles_across..][x / TILE..=(x + row.len() - 1) / TILE].fill(Tile::Stale);
                },
            );
        }
        for index in touched.drain(..).map(|index| index as usize) {
            blend(&mut self.ink[index], color, std::mem::take(&mut most[index]) * pen.color.opacity);
        }
    }

    fn fill(&mut self, shape: Shape<'_>, pen: Pen) {
        let bounds = shape.path().bounding_box();
        let (min, max) = (self.view.pixel(point(bounds.x0, bounds.y0)), self.view.pixel(point(bounds.x1, bounds.y1)));
        let columns = min.x as u32..(max.x.ceil() as u32).min(self.view.size.width);
        let rows = min.y as u32..(max.y.ceil() as u32).min(self.view.size.height);
        let size = Size { width: columns.len() as u32, height: rows.len() as u32 };
        if size.area() == 0 {
            return;
        }
        let origin = self.view.origin - point(columns.start.into(), rows.start.into());
        let (mut stage, mut mask) = (Stage::new(View { origin, size, ..self.view }), vec![[0; 4]; size.area()]);
        stage.mark(shape, Color::hex(0).fill());
        stage.flush_onto(&mut mask);
        for (y, row) in rows.zip(mask.chunks_exact(columns.len())) {
            let coverages: Vec<f32> = row.iter().map(|pixel| f32::from(pixel[3]) / 255.0).collect();
            self.blend_row(y as usize, columns.start as usize, &coverages, self.color_of(pen), pen.color.opacity);
        }
    }

    /// A copy in a quarter of the memory, or `None` if the paper is blank.
    pub fn snapshot(&self) -> Option<PaperSnapshot> {
        (!self.is_blank()).then(|| {
            let level = |channel: f32| (channel * self.strength + 0.5) as u8;
            let pixels = self.ink.iter().map(|&[red, green, blue, alpha]| [red, green, blue, alpha * 255.0].map(level));
            PaperSnapshot { size: self.view.size, pixels: pixels.collect() }
        })
    }

    /// Goes back to a snapshot, which is stretched if it was taken at another size.
    pub fn restore(&mut self, snapshot: Option<&PaperSnapshot>) {
        // A stroke that was cancelled leaves its coverage behind.
        let (most, touched) = &mut self.union;
        touched.drain(..).for_each(|index| most[index as usize] = 0.0);
        self.clear();
        let Some(snapshot) = snapshot else { return };
        let (size, from) = (self.view.size, snapshot.size);
        let stretched = (size != from).then(|| {
            let source = image::RgbaImage::from_raw(from.width, from.height, snapshot.pixels.as_flattened().to_vec());
            source.map(|source| image::imageops::resize(&source, size.width, size.height, image::imageops::Triangle))
        });
        let pixels =
            stretched.as_ref().and_then(Option::as_ref).map_or(&snapshot.pixels[..], |image| image.as_chunks().0);
        for (ink, pixel) in self.ink.iter_mut().zip(pixels) {
            let [red, green, blue] = [0, 1, 2].map(|at| f32::from(pixel[at].min(pixel[3])));
            *ink = [red, green, blue, f32::from(pixel[3]) / 255.0];
        }
        self.tiles.fill(Tile::Stale);
    }
}

pub struct PaperSnapshot {
    pub size: Size,
    pixels: Vec<Pixel>,
}

impl Surface for PaperRaster {
    fn mark(&mut self, shape: Shape<'_>, pen: Pen) {
        match (shape, pen.nib) {
            (_, Nib::Stroke(0.0)) => {}
            (Shape::Line(from, to), Nib::Stroke(weight)) => self.line(from, to, f64::from(weight) / 2.0, pen),
            (Shape::Circle(center, radius), Nib::Fill) => self.line(center, center, radius, pen),
            (Shape::Polyline(points), Nib::Stroke(weight)) => self.stroke([points], f64::from(weight) / 2.0, pen),
            (_, Nib::Stroke(weight)) => {
                self.stroke(shape.flattened().iter().map(Vec::as_slice), f64::from(weight) / 2.0, pen)
            }
            (_, Nib::Fill) => self.fill(shape, pen),
        }
    }

    fn clear(&mut self) {
        self.unapplied_fade = 1.0;
        self.rescale(0.0);
    }

    fn fade(&mut self, keep: f64) {
        self.unapplied_fade *= keep;
        if self.unapplied_fade <= FADE_STEP {
            self.strength *= std::mem::replace(&mut self.unapplied_fade, 1.0) as f32;
            self.spoil();
            if self.strength < WEAKEST {
                self.rescale(self.strength);
            }
        }
    }
}
