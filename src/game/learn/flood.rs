//! Sets of cells as bits, so that a flood fill takes a run of cells at a time.

use crate::grid::{Cell, Grid};

type Word = u16;
const WIDTH: usize = Word::BITS as usize;

/// A row is whole words. There is an empty row above and below, and an empty word ends each row.
#[derive(Debug, Clone)]
pub struct Bits {
    stride: usize,
    words: Vec<Word>,
}

impl Bits {
    pub fn new(grid: Grid) -> Self {
        let stride = (grid.cols() as usize).div_ceil(WIDTH) + 1;
        Self { stride, words: vec![0; stride * (grid.rows() as usize + 2) + 2] }
    }

    /// `cell` may be one step off the grid.
    #[inline]
    fn locate(&self, cell: Cell) -> (usize, Word) {
        let x = (cell.x + WIDTH as i32) as usize;
        ((cell.y + 1) as usize * self.stride + x / WIDTH, 1 << (x % WIDTH))
    }

    #[inline]
    pub fn has(&self, cell: Cell) -> bool {
        let (word, bit) = self.locate(cell);
        self.words[word] & bit != 0
    }

    #[inline]
    pub fn flip(&mut self, cell: Cell) {
        let (word, bit) = self.locate(cell);
        self.words[word] ^= bit;
    }

    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
    }

    /// Takes out all the cells that are connected to `start`, and says how many there were.
    pub fn drain(&mut self, start: Cell, waiting: &mut Vec<(usize, Word)>) -> usize {
        let mut count = 0;
        waiting.push(self.locate(start));
        while let Some((at, seeds)) = waiting.pop() {
            let filled = runs_through(seeds & self.words[at], self.words[at]);
            self.words[at] ^= filled;
            count += filled.count_ones() as usize;
            let onward = [
                (at - self.stride, filled),
                (at + self.stride, filled),
                (at - 1, filled << (WIDTH - 1)),
                (at + 1, filled >> (WIDTH - 1)),
            ];
            for (next, seeds) in onward {
                if seeds & self.words[next] != 0 {
                    waiting.push((next, seeds));
                }
            }
        }
        count
    }
}

/// The runs of ones in `open` that hold a bit of `seeds`.
#[inline]
fn runs_through(seeds: Word, open: Word) -> Word {
    // A carry runs upwards by itself. Downwards takes doubling steps.
    let (mut filled, mut through) = ((open.wrapping_add(seeds) ^ open) & open | seeds, open);
    for shift in [1, 2, 4, 8] {
        filled |= through & (filled >> shift);
        through &= through >> shift;
    }
    filled
}
