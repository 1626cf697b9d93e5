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
pub struct Tile {
    pub inked: Inked,
    /// Whether the picture has it as it is.
    pub is_shown: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Inked {
    /// Its columns mean nothing.
    Not,
    /// They are all alike, as in the middle of a large shape, and only the first is kept up.
    Evenly,
    Anyhow,
}

impl Tile {
    pub const fn fresh(inked: Inked) -> Self {
        Self { inked, is_shown: false }
    }

    pub fn is_inked(self) -> bool {
        self.inked != Inked::Not
    }
}

pub struct Sheet<S: Simd> {
    pub simd: S,
    pub width: usize,
    /// For whole tiles. Empty until it is drawn on.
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
        let tiles = vec![Tile::fresh(Inked::Not); width.div_ceil(TILE)];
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
        self.tiles.iter_mut().for_each(|tile| tile.is_shown &= !tile.is_inked());
        if self.strength >= WEAKEST {
            return;
        }
        // The ink is scaled before it can overflow, and tiles in which none would show are forgotten.
        let nothing = S::f32s::splat(self.simd, 0.0);
        for (tile, columns) in self.tiles.iter_mut().zip(self.columns.chunks_exact_mut(TILE)) {
            let count = match tile.inked {
                Inked::Not => continue,
                Inked::Evenly => 1,
                Inked::Anyhow => TILE,
            };
            let mut any_shows = false;
            for column in &mut columns[..count] {
                let shows = (column[3] * self.strength).simd_ge(WEAKEST);
                for plane in column {
                    *plane = shows.select(*plane * self.strength, nothing);
                }
                any_shows |= shows.any_true();
            }
            tile.inked = if any_shows { tile.inked } else { Inked::Not };
        }
        self.strength = 1.0;
    }

    pub fn clear(&mut self) {
        self.tiles.iter_mut().for_each(|tile| *tile = if tile.is_inked() { Tile::fresh(Inked::Not) } else { *tile });
        self.strength = 1.0;
    }
}

impl<S: Simd> Brush<'_, S> {
    /// Takes on a colour for each row: red, green, blue and alpha, from 0 to 255.
    #[inline(always)]
    pub fn dip(&mut self, [red, green, blue, alpha]: [S::f32s; 4]) {
        (self.color, self.opacity) = ([red + TRACE, green + TRACE, blue + TRACE], alpha * (1.0 / 255.0));
    }

    /// A tile is filled in only now, when it is about to be in the cache anyway.
    #[inline(always)]
    fn touch(&mut self, x: usize) {
        let inked = std::mem::replace(&mut self.tiles[x / TILE], Tile::fresh(Inked::Anyhow)).inked;
        if inked != Inked::Anyhow {
            let columns = &mut self.columns[x / TILE * TILE..][..TILE];
            let nothing = [S::f32s::splat(self.opacity.token(), 0.0); 4];
            columns.fill(if inked == Inked::Evenly { columns[0] } else { nothing });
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

    /// The same for each column of the tile that starts at `x`, if that can be done at once. Says whether it could.
    #[inline(always)]
    pub fn cover_tile(&mut self, x: usize, coverage: S::f32s) -> bool {
        let (tile, amount) = (&mut self.tiles[x / TILE], coverage * self.opacity);
        let hides_all = self.blend == Blend::Normal && amount.simd_ge(1.0).all_true();
        if tile.inked == Inked::Anyhow && !hides_all {
            return false;
        }
        if std::mem::replace(tile, Tile::fresh(Inked::Evenly)).inked == Inked::Not {
            self.columns[x] = [S::f32s::splat(amount.token(), 0.0); 4];
        }
        self.mix(x, amount, None);
        true
    }

    /// `crowding` is how many times as dense the ink already there is under the new mark as in the whole pixel.
    #[inline(always)]
    pub fn put(&mut self, x: usize, amount: S::f32s, crowding: Option<S::f32s>) {
        self.touch(x);
        self.mix(x, amount, crowding);
    }

    #[inline(always)]
    fn mix(&mut self, x: usize, amount: S::f32s, crowding: Option<S::f32s>) {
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
