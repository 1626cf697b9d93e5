//! The ink on one strip, and the brush that puts it there.

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::prelude::*;

use super::blend::blended;
use super::lanes::Limits;
use super::queue::Ink;
use crate::raster::Pixel;
use crate::sketch::Blend;

/// In columns. It is small, so that a thousand walkers all over the page leave most of it as it was.
pub const TILE: usize = 8;
const WEAKEST: f32 = 1.0 / 1024.0;
/// Keeps overdrawn black out of the subnormal numbers, which are slow.
const TRACE: f32 = 1e-9;

/// Premultiplied red, green and blue from 0 to 255, and coverage from 0 to 1. In 8 bits a faded trail would never quite go.
pub type Column<S> = [<S as Simd>::f32s; 4];

/// Room for ink, which the strips of one view pass round. The last to be given back is still in the cache.
pub type Spares<S> = Arc<Mutex<Vec<Vec<Column<S>>>>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Tile {
    /// No ink, and the picture has the background.
    Blank,
    /// No ink, and the picture does not know it yet.
    Wiped,
    Shown,
    Stale,
}

impl Tile {
    pub fn is_inked(self) -> bool {
        matches!(self, Self::Shown | Self::Stale)
    }
}

pub struct Sheet<S: Simd> {
    pub simd: S,
    pub width: usize,
    /// For whole tiles. Empty until it is drawn on. Those of a tile with no ink mean nothing.
    pub columns: Vec<Column<S>>,
    spares: Spares<S>,
    /// All the ink is to be multiplied by this.
    pub strength: f32,
    pub tiles: Vec<Tile>,
    pub behind: [f32; 3],
    pub shown_over: Option<Pixel>,
}

pub struct Brush<'a, S: Simd> {
    columns: &'a mut [Column<S>],
    tiles: &'a mut [Tile],
    /// From 0 to 255.
    color: [S::f32s; 3],
    pub opacity: S::f32s,
    blend: Blend,
    behind: [f32; 3],
    strength: f32,
    /// It makes up for the fading that the ink has yet to be given.
    gain: f32,
}

impl<S: Simd> Sheet<S> {
    pub fn new(simd: S, width: usize, spares: Spares<S>) -> Self {
        let tiles = vec![Tile::Blank; width.div_ceil(TILE)];
        Self { simd, width, columns: Vec::new(), spares, strength: 1.0, tiles, behind: [0.0; 3], shown_over: None }
    }

    #[inline(always)]
    pub fn brush(&mut self, Ink { color, blend }: Ink) -> Brush<'_, S> {
        if self.columns.is_empty() {
            self.make_room();
        }
        let mut levels = [S::f32s::splat(self.simd, TRACE); 3];
        for (level, own) in levels.iter_mut().zip(color.rgb) {
            *level += f32::from(own);
        }
        Brush {
            columns: &mut self.columns,
            tiles: &mut self.tiles,
            color: levels,
            opacity: S::f32s::splat(self.simd, color.opacity),
            blend,
            behind: self.behind,
            strength: self.strength,
            gain: 1.0 / self.strength,
        }
    }

    #[cold]
    pub fn make_room(&mut self) {
        if self.columns.is_empty() {
            self.columns = self.spares.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default();
            self.columns.resize(TILE * self.tiles.len(), [S::f32s::splat(self.simd, 0.0); 4]);
        }
    }

    /// It must be cleared before it is used again.
    pub fn give_room_back(&mut self) {
        if !self.columns.is_empty() {
            self.spares.lock().unwrap_or_else(PoisonError::into_inner).push(std::mem::take(&mut self.columns));
        }
    }

    #[inline(always)]
    pub fn fade(&mut self, keep: f32) {
        self.strength *= keep;
        self.tiles.iter_mut().for_each(|tile| *tile = if *tile == Tile::Shown { Tile::Stale } else { *tile });
        if self.strength >= WEAKEST {
            return;
        }
        // The ink is scaled before it can overflow, and tiles in which none would show are forgotten.
        let nothing = S::f32s::splat(self.simd, 0.0);
        for (tile, columns) in self.tiles.iter_mut().zip(self.columns.chunks_exact_mut(TILE)) {
            if *tile != Tile::Stale {
                continue;
            }
            *tile = Tile::Wiped;
            for column in columns {
                let shows = (column[3] * self.strength).simd_ge(WEAKEST);
                for plane in column {
                    *plane = shows.select(*plane * self.strength, nothing);
                }
                *tile = if shows.any_true() { Tile::Stale } else { *tile };
            }
        }
        self.strength = 1.0;
    }

    pub fn clear(&mut self) {
        self.tiles.iter_mut().for_each(|tile| *tile = if tile.is_inked() { Tile::Wiped } else { *tile });
        self.strength = 1.0;
    }
}

impl<S: Simd> Brush<'_, S> {
    /// Takes on a colour for each row: red, green, blue and alpha, from 0 to 255.
    #[inline(always)]
    pub fn dip(&mut self, [red, green, blue, alpha]: [S::f32s; 4]) {
        (self.color, self.opacity) = ([red + TRACE, green + TRACE, blue + TRACE], alpha * (1.0 / 255.0));
    }

    /// A tile is emptied only now, when it is about to be in the cache anyway.
    #[inline(always)]
    fn touch(&mut self, x: usize) {
        let tile = &mut self.tiles[x / TILE];
        if !std::mem::replace(tile, Tile::Stale).is_inked() {
            self.columns[x / TILE * TILE..][..TILE].fill([S::f32s::splat(self.opacity.token(), 0.0); 4]);
        }
    }

    /// How much ink a column has, from 0 to 1.
    #[inline(always)]
    pub fn coverage(&mut self, x: usize) -> S::f32s {
        self.touch(x);
        self.columns[x][3] * self.strength
    }

    #[inline(always)]
    pub fn cover(&mut self, x: usize, coverage: S::f32s) {
        self.put(x, coverage * self.opacity, None);
    }

    /// `crowding` is how many times as dense the ink already there is under the new mark as in the whole pixel.
    #[inline(always)]
    pub fn put(&mut self, x: usize, amount: S::f32s, crowding: Option<S::f32s>) {
        self.touch(x);
        let (column, mut color, added) = (&mut self.columns[x], self.color, amount * self.gain);
        let taken = if let Some(crowding) = crowding { (amount * crowding).at_most(1.0) } else { amount };
        if self.blend != Blend::Normal {
            let mut behind = color;
            for (channel, &background) in self.behind.iter().enumerate() {
                let inked = (column[channel] - column[3] * background) * self.strength;
                let level = if let Some(crowding) = crowding { inked * crowding } else { inked } + background;
                behind[channel] = level.at_least(0.0).at_most(255.0);
            }
            let [red, green, blue] = blended::<S>(self.blend, behind, color, self.opacity);
            color = [red + TRACE, green + TRACE, blue + TRACE];
        }
        let kept = -taken + 1.0;
        for channel in 0..3 {
            column[channel] = column[channel].mul_add(kept, color[channel] * added);
        }
        column[3] = column[3].mul_add(kept, added);
    }
}
