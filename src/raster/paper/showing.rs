//! From a strip's columns of ink to rows of pixels, and back.

use fearless_simd::prelude::*;

use super::lanes::{Limits, MOST_LANES, unpacked};
use super::sheet::{Column, Inked, Sheet, TILE, Tile};
use crate::raster::{CLEAR, Pixel};

/// With more ink than this, nothing shows through.
const OPAQUE: f32 = 0.99999;

impl<S: Simd> Sheet<S> {
    /// Brings its rows of the picture up to date, and says whether that changed any.
    #[inline(always)]
    pub fn show(&mut self, background: Pixel, picture: &mut [Pixel]) -> bool {
        if self.shown_over.replace(background) != Some(background) {
            self.tiles.iter_mut().for_each(|tile| tile.is_shown = false);
        }
        let behind = unpacked::<S>(S::u32s::splat(self.simd, u32::from_le_bytes(background)));
        let (mut next, mut changed) = (0, false);
        for run in self.tiles.chunk_by_mut(|one, next| one == next) {
            let (left, right) = (next, next + TILE * run.len());
            next = right;
            let Tile { inked, is_shown: false } = run[0] else { continue };
            run.fill(Tile { inked, is_shown: true });
            if inked == Inked::Not {
                picture.chunks_exact_mut(self.width).for_each(|row| row[left..right.min(self.width)].fill(background));
            } else {
                for x in (left..right).step_by(TILE) {
                    let tile = packed_tile::<S>(&self.columns[x..x + TILE], inked, self.strength, behind);
                    put_tile::<S>(tile, picture, x, self.width);
                }
            }
            changed = true;
        }
        changed
    }

    /// The rows are premultiplied.
    #[inline(always)]
    pub fn lay_over(&self, picture: &mut [Pixel]) {
        for (index, columns) in self.columns.chunks_exact(TILE).enumerate() {
            let (inked, x) = (self.tiles[index].inked, index * TILE);
            let step = match inked {
                Inked::Not => continue,
                Inked::Evenly => 0,
                Inked::Anyhow => 1,
            };
            let mut least = columns[0][3];
            for at in 1..TILE {
                least = least.at_most(columns[at * step][3]);
            }
            let mut tile;
            if (least * self.strength).simd_gt(OPAQUE).all_true() {
                tile = packed_tile::<S>(columns, inked, self.strength, [S::f32s::splat(self.simd, 0.0); 4]);
            } else {
                tile = tile_of(self.simd, picture, x, self.width);
                for (at, pixels) in tile.iter_mut().enumerate() {
                    *pixels = packed::<S>(&columns[at * step], self.strength, unpacked::<S>(*pixels));
                }
            }
            put_tile::<S>(tile, picture, x, self.width);
        }
    }

    /// Takes such rows as its ink, once it has been cleared.
    #[inline(always)]
    pub fn copy_from(&mut self, picture: &[Pixel]) {
        self.make_room();
        for (index, columns) in self.columns.chunks_exact_mut(TILE).enumerate() {
            for (column, pixels) in columns.iter_mut().zip(tile_of(self.simd, picture, index * TILE, self.width)) {
                *column = unpacked::<S>(pixels);
                column[3] /= 255.0;
            }
        }
        self.tiles.fill(Tile::fresh(Inked::Anyhow));
    }
}

/// Adding 2^23 leaves the rounded number in the low byte, and nothing in the two above it.
#[inline(always)]
fn rounded<S: Simd>(level: S::f32s) -> S::u32s {
    (level.at_least(0.0).at_most(255.0) + 8_388_608.0).to_bits()
}

#[inline(always)]
fn packed<S: Simd>(column: &Column<S>, strength: f32, behind: [S::f32s; 4]) -> S::u32s {
    let through = column[3].mul_add(-strength, 1.0);
    let mut pixels = rounded::<S>(through.mul_add(behind[3] - 255.0, 255.0)) << 24;
    for channel in 0..3 {
        let level = column[channel].mul_add(strength, through * behind[channel]);
        pixels |= (rounded::<S>(level) & 0xff) << (8 * channel as u32);
    }
    pixels
}

#[inline(always)]
fn packed_tile<S: Simd>(columns: &[Column<S>], inked: Inked, strength: f32, behind: [S::f32s; 4]) -> [S::u32s; TILE] {
    let mut tile = [packed::<S>(&columns[0], strength, behind); TILE];
    if inked == Inked::Anyhow {
        for x in 1..TILE {
            tile[x] = packed::<S>(&columns[x], strength, behind);
        }
    }
    tile
}

/// Whether a picture has all of the tile that starts at a column.
#[inline(always)]
fn is_whole<S: Simd>(picture: &[Pixel], left: usize, width: usize) -> bool {
    left + TILE <= width && picture.len() >= S::u32s::LEN * width
}

/// A tile's columns. What the picture lacks is clear.
#[inline(always)]
pub fn tile_of<S: Simd>(simd: S, picture: &[Pixel], left: usize, width: usize) -> [S::u32s; TILE] {
    let mut rows = [[CLEAR; TILE]; MOST_LANES];
    if is_whole::<S>(picture, left, width) {
        for (y, own) in rows[..S::u32s::LEN].iter_mut().enumerate() {
            own.copy_from_slice(&picture[y * width + left..][..TILE]);
        }
    } else {
        for (row, own) in picture.chunks_exact(width).zip(&mut rows) {
            row[left..].iter().zip(own).for_each(|(pixel, own)| *own = *pixel);
        }
    }
    let mut tile = [S::u32s::splat(simd, 0); TILE];
    for (part, bytes) in tile.iter_mut().zip(rows.as_flattened().as_flattened().chunks_exact(S::u8s::LEN)) {
        *part = S::u32s::from_bytes(S::u8s::from_slice(simd, bytes));
    }
    for _ in 0..TILE.ilog2() {
        let before = tile;
        for x in 0..TILE / 2 {
            (tile[x], tile[x + TILE / 2]) = before[2 * x].deinterleave(before[2 * x + 1]);
        }
    }
    tile
}

#[inline(always)]
fn put_tile<S: Simd>(mut tile: [S::u32s; TILE], picture: &mut [Pixel], left: usize, width: usize) {
    // Riffling the two halves together, once for each halving of the width, turns columns into rows.
    for _ in 0..TILE.ilog2() {
        let before = tile;
        for x in 0..TILE / 2 {
            (tile[2 * x], tile[2 * x + 1]) = before[x].interleave(before[x + TILE / 2]);
        }
    }
    let mut rows = [[CLEAR; TILE]; MOST_LANES];
    for (part, bytes) in tile.iter().zip(rows.as_flattened_mut().as_flattened_mut().chunks_exact_mut(S::u8s::LEN)) {
        part.to_bytes().store_slice(bytes);
    }
    if is_whole::<S>(picture, left, width) {
        for (y, own) in rows[..S::u32s::LEN].iter().enumerate() {
            picture[y * width + left..][..TILE].copy_from_slice(own);
        }
    } else {
        for (row, own) in picture.chunks_exact_mut(width).zip(&rows) {
            row[left..].iter_mut().zip(own).for_each(|(pixel, own)| *pixel = *own);
        }
    }
}
