//! Some rows of the paper, and the ink on them.
//!
//! Everything here works on eight pixels at once, and must be inlined to get the processor's best instructions.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u8x32, u32x8};

use super::STRIP_ROWS;
use super::blend::blended;
use super::limits::Limits;
use super::queue::{Ink, Job, Queue};
use crate::math::Size;
use crate::raster::painter::{Kept, Painter};
use crate::raster::{Pixel, View};
use crate::sketch::{Blend, Color};

pub const LANES: usize = 8;
/// Small, so that a thousand walkers all over the page leave most of it as it was.
const TILE: usize = LANES;
pub const UNREACHED: [u32; 2] = [u32::MAX, 0];
const WEAKEST: f32 = 1.0 / 1024.0;
/// Keeps overdrawn black out of the subnormal numbers, which are slow.
const TRACE: f32 = 1e-9;

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    /// No ink, and the picture has the background.
    Blank,
    /// No ink, and the picture does not know it yet.
    Wiped,
    Shown,
    Stale,
}

pub struct Strip {
    view: View,
    pub top: usize,
    pub rows: usize,
    pub width: usize,
    /// The width, with room for the last eight to hang over.
    pub stride: usize,
    /// For each row: premultiplied red, green and blue from 0 to 255, and coverage from 0 to 1, all to be multiplied by
    /// `strength`. In 8 bits a faded trail would never quite go. Empty until it is drawn on.
    pub ink: Vec<f32>,
    pub strength: f32,
    /// For each pixel, which of 32 points in it trails have covered. Empty until one has.
    pub samples: Vec<u32>,
    /// The shape that is being drawn, and which columns of each row it has reached.
    pub scratch: Vec<f32>,
    pub reached: [[u32; 2]; STRIP_ROWS],
    tiles: Vec<Tile>,
    behind: [f32; 3],
    shown_over: Option<Pixel>,
    painter: Option<(Painter, Vec<Pixel>)>,
}

/// A colour for eight pixels, from 0 to 255.
#[derive(Clone, Copy)]
pub struct Source<S: Simd> {
    color: [f32x8<S>; 3],
    pub opacity: f32x8<S>,
    blend: Blend,
    /// It makes up for the fading that the ink has yet to be given.
    gain: f32,
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, floats: &[f32], at: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &floats[at..at + LANES])
}

#[inline(always)]
pub fn store<S: Simd>(eight: f32x8<S>, floats: &mut [f32], at: usize) {
    eight.store_slice(&mut floats[at..at + LANES]);
}

impl Strip {
    pub fn new(view: View, top: usize) -> Self {
        let (width, rows) = (view.size.width as usize, STRIP_ROWS.min(view.size.height as usize - top));
        let stride = width.next_multiple_of(LANES) + 2 * LANES;
        Self {
            view,
            top,
            rows,
            width,
            stride,
            ink: Vec::new(),
            strength: 1.0,
            samples: Vec::new(),
            scratch: Vec::new(),
            reached: [UNREACHED; STRIP_ROWS],
            tiles: vec![Tile::Blank; rows.div_ceil(TILE) * stride / TILE],
            behind: [0.0; 3],
            shown_over: None,
            painter: None,
        }
    }

    pub fn make_room(&mut self) {
        // Memory of plain zeros is shared until it is written to, and each such write would interrupt every other core.
        self.ink.resize(4 * self.rows * self.stride, -0.0);
    }

    /// Empties the queue.
    pub fn draw(&mut self, queue: &mut Queue) {
        if self.ink.is_empty()
            && queue.jobs.iter().any(|job| !matches!(job, Job::Background(_) | Job::Fade(_) | Job::Clear))
        {
            self.make_room();
        }
        dispatch!(Level::new(), simd => self.draw_with(simd, queue));
        queue.clear();
    }

    #[inline(always)]
    fn draw_with<S: Simd>(&mut self, simd: S, queue: &Queue) {
        let span = |range: &Range<u32>| range.start as usize..range.end as usize;
        for job in &queue.jobs {
            match *job {
                Job::Line { edge, radius, ink } => self.line(simd, edge, radius, ink),
                Job::Step { edge, before, radius, ink } => self.step(simd, edge, before, radius, ink),
                Job::Slab { slab, rim, ink } => self.slab(simd, slab, rim, ink),
                Job::ThinStep { patch, ink } => self.thin_step(simd, patch, ink),
                Job::Stroke { ref edges, radius, ends, ink } => {
                    self.stroke(simd, &queue.edges[span(edges)], radius, ends, ink)
                }
                Job::Fill { ref edges, ink } => self.fill(simd, &queue.edges[span(edges)], ink),
                Job::Paint { ref marks, blend } => self.paint(simd, &queue.marks[span(marks)], blend),
                Job::Background(rgb) => self.behind = rgb.map(f32::from),
                Job::Fade(keep) => self.fade(simd, keep),
                Job::Clear => self.clear(),
            }
        }
    }

    #[inline(always)]
    pub fn source<S: Simd>(&self, simd: S, Ink { color: Color { rgb, opacity }, blend }: Ink) -> Source<S> {
        let [red, green, blue] = rgb.map(|level| f32::from(level) + TRACE);
        let color = [f32x8::splat(simd, red), f32x8::splat(simd, green), f32x8::splat(simd, blue)];
        Source { color, opacity: f32x8::splat(simd, opacity), blend, gain: 1.0 / self.strength }
    }

    /// Puts `amount` of a colour on eight pixels.
    ///
    /// `crowding` is how many times as dense the ink already there is under the new mark as in the whole pixel.
    #[inline(always)]
    pub fn put<S: Simd>(
        &mut self,
        x: usize,
        y: usize,
        source: &Source<S>,
        amount: f32x8<S>,
        crowding: Option<f32x8<S>>,
    ) {
        let (simd, stride) = (amount.simd, self.stride);
        let (red, rest) = self.ink[4 * y * stride + x..].split_at_mut(stride);
        let (green, rest) = rest.split_at_mut(stride);
        let (blue, coverage) = rest.split_at_mut(stride);
        let (old, alpha) = ([load(simd, red, 0), load(simd, green, 0), load(simd, blue, 0)], load(simd, coverage, 0));
        let (mut color, added) = (source.color, amount * source.gain);
        let taken = if let Some(crowding) = crowding { (amount * crowding).at_most(1.0) } else { amount };
        if source.blend != Blend::Normal {
            for (channel, &background) in self.behind.iter().enumerate() {
                let inked = (old[channel] - alpha * background) * self.strength;
                let behind = if let Some(crowding) = crowding { inked * crowding } else { inked } + background;
                color[channel] =
                    blended(source.blend, behind.at_least(0.0).at_most(255.0), color[channel], source.opacity) + TRACE;
            }
        }
        let kept = f32x8::splat(simd, 1.0) - taken;
        store(old[0] * kept + color[0] * added, red, 0);
        store(old[1] * kept + color[1] * added, green, 0);
        store(old[2] * kept + color[2] * added, blue, 0);
        store(alpha * kept + added, coverage, 0);
        let tiles = &mut self.tiles[y / TILE * (stride / TILE)..];
        (tiles[x / TILE], tiles[x.div_ceil(TILE)]) = (Tile::Stale, Tile::Stale);
    }

    #[inline(always)]
    fn paint<S: Simd>(&mut self, simd: S, marks: &[Arc<Kept>], blend: Blend) {
        let size = Size { width: self.stride as u32, height: self.rows as u32 };
        let (mut painter, mut pixels) = self
            .painter
            .take()
            .unwrap_or_else(|| (Painter::new(&self.view, self.top, size), vec![[0; 4]; size.area()]));
        painter.paint_alone(marks.iter().map(|mark| &**mark), &mut pixels);
        let (left, right) = marks
            .iter()
            .fold((self.width, 0), |all, mark| (all.0.min(mark.columns.start), all.1.max(mark.columns.end)));
        for y in 0..self.rows {
            for x in (left..right).step_by(LANES) {
                let eight: u32x8<S> =
                    u8x32::from_slice(simd, pixels[y * self.stride + x..][..LANES].as_flattened()).bitcast();
                if eight.simd_eq(0).all_true() {
                    continue;
                }
                let [red, green, blue, alpha]: [f32x8<S>; 4] = [
                    (eight & 0xff).to_float(),
                    (eight >> 8 & 0xff).to_float(),
                    (eight >> 16 & 0xff).to_float(),
                    (eight >> 24).to_float(),
                ];
                let (plain, opacity) = (f32x8::splat(simd, 255.0) / alpha.at_least(1.0), alpha / 255.0);
                let color = [red * plain + TRACE, green * plain + TRACE, blue * plain + TRACE];
                self.put(x, y, &Source { color, opacity, blend, gain: 1.0 / self.strength }, opacity, None);
            }
        }
        self.painter = Some((painter, pixels));
    }

    #[inline(always)]
    fn fade<S: Simd>(&mut self, simd: S, keep: f32) {
        self.strength *= keep;
        self.tiles.iter_mut().for_each(|tile| *tile = if *tile == Tile::Shown { Tile::Stale } else { *tile });
        if self.strength >= WEAKEST {
            return;
        }
        // The ink is scaled before it can overflow, and tiles in which none would show are forgotten.
        let (stride, across, nothing) = (self.stride, self.stride / TILE, f32x8::splat(simd, 0.0));
        for (index, tile) in self.tiles.iter_mut().enumerate().filter(|(_, tile)| **tile == Tile::Stale) {
            *tile = Tile::Wiped;
            for y in (index / across * TILE..self.rows).take(TILE) {
                let at = 4 * y * stride + index % across * TILE;
                let shows = (load(simd, &self.ink, at + 3 * stride) * self.strength).simd_ge(WEAKEST);
                for at in [at, at + stride, at + 2 * stride, at + 3 * stride] {
                    store(shows.select(load(simd, &self.ink, at) * self.strength, nothing), &mut self.ink, at);
                }
                *tile = if shows.any_true() { Tile::Stale } else { *tile };
            }
        }
        self.strength = 1.0;
    }

    /// Its samples can stay, since those of a pixel without ink are ignored.
    fn clear(&mut self) {
        let is_inked = |tile: &Tile| matches!(tile, Tile::Shown | Tile::Stale);
        for (tiles, ink) in self.tiles.chunks_mut(self.stride / TILE).zip(self.ink.chunks_mut(4 * TILE * self.stride)) {
            let Some((first, last)) = tiles.iter().position(is_inked).zip(tiles.iter().rposition(is_inked)) else {
                continue;
            };
            ink.chunks_exact_mut(self.stride).for_each(|row| row[first * TILE..(last + 1) * TILE].fill(0.0));
            tiles.iter_mut().filter(|tile| is_inked(tile)).for_each(|tile| *tile = Tile::Wiped);
        }
        self.strength = 1.0;
    }

    pub fn is_blank(&self) -> bool {
        self.tiles.iter().all(|tile| matches!(tile, Tile::Blank | Tile::Wiped))
    }

    /// After its ink has been set from outside.
    pub fn spoil(&mut self) {
        self.tiles.fill(Tile::Stale);
    }

    /// Brings its rows of the picture up to date, and says whether that changed any.
    pub fn show(&mut self, background: Pixel, picture: &mut [Pixel]) -> bool {
        if self.shown_over.replace(background) != Some(background) {
            let spoilt = |tile: Tile| if matches!(tile, Tile::Blank | Tile::Wiped) { Tile::Wiped } else { Tile::Stale };
            self.tiles.iter_mut().for_each(|tile| *tile = spoilt(*tile));
        }
        dispatch!(Level::new(), simd => self.show_with(simd, background, picture))
    }

    #[inline(always)]
    fn show_with<S: Simd>(&mut self, simd: S, background: Pixel, picture: &mut [Pixel]) -> bool {
        let (width, stride, mut changed) = (self.width, self.stride, false);
        let bands = (0..).step_by(TILE).zip(picture.chunks_mut(TILE * width));
        for (tiles, (top, picture)) in self.tiles.chunks_mut(stride / TILE).zip(bands) {
            let mut left = 0;
            for run in tiles.chunk_by_mut(|one, next| one == next) {
                let (columns, tile) = (left.min(width)..width.min(left + TILE * run.len()), run[0]);
                left += TILE * run.len();
                if matches!(tile, Tile::Blank | Tile::Shown) {
                    continue;
                }
                run.fill(if tile == Tile::Wiped { Tile::Blank } else { Tile::Shown });
                changed = true;
                for (y, row) in (top..).zip(picture.chunks_exact_mut(width)) {
                    if tile == Tile::Wiped {
                        row[columns.clone()].fill(background);
                    } else {
                        show_row(
                            simd,
                            &self.ink[4 * y * stride + columns.start..],
                            stride,
                            self.strength,
                            background,
                            &mut row[columns.clone()],
                        );
                    }
                }
            }
        }
        changed
    }
}

#[inline(always)]
fn show_row<S: Simd>(simd: S, ink: &[f32], stride: usize, strength: f32, background: Pixel, row: &mut [Pixel]) {
    for (x, pixels) in (0..).step_by(LANES).zip(row.chunks_mut(LANES)) {
        let through = f32x8::splat(simd, 1.0) - load(simd, ink, 3 * stride + x) * strength;
        let mut packed = u32x8::splat(simd, 0xff << 24);
        if background[3] == 0 {
            let alpha: u32x8<S> = ((-through * 255.0 + 255.0).at_least(0.0).at_most(255.0) + 8_388_608.0).bitcast();
            packed = alpha << 24;
        }
        for (channel, &behind) in background[..3].iter().enumerate() {
            let level = load(simd, ink, channel * stride + x) * strength + through * f32::from(behind);
            // Adding 2^23 leaves the rounded number in the low bits.
            let bits: u32x8<S> = (level.at_least(0.0).at_most(255.0) + 8_388_608.0).bitcast();
            packed |= (bits & 0xff) << (8 * channel as u32);
        }
        let (bytes, out): (u8x32<S>, _) = (packed.bitcast(), pixels.as_flattened_mut());
        if out.len() == 4 * LANES {
            bytes.store_slice(out)
        } else {
            out.copy_from_slice(&bytes.as_slice()[..out.len()])
        }
    }
}
