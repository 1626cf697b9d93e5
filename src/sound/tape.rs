//! A song's samples. An hour of them is 700 MB, so on the desktop a long song's are in a temporary file.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

/// Left and right.
pub type Sides = [i16; 2];

/// In samples: how many stay in memory, which is about three minutes, and how many are read at a time.
const MOST_HELD: usize = 1 << 23;
const BLOCK: usize = 1 << 12;
/// The speakers, an export and a script may each be at a place of its own.
const KEPT_BLOCKS: usize = 16;

#[derive(Default)]
pub struct Tape {
    /// The first so many are in the file, and the rest are held.
    filed: usize,
    file: Option<Mutex<Filed>>,
    held: Vec<Sides>,
}

struct Filed {
    file: File,
    /// Each with its number.
    blocks: [(Option<usize>, Vec<u8>); KEPT_BLOCKS],
}

impl Tape {
    pub fn len(&self) -> usize {
        self.filed + self.held.len()
    }

    #[inline]
    pub fn push(&mut self, sides: Sides) {
        self.held.push(sides);
        // If the disk cannot take them, they only stay where they are.
        if self.held.len() == MOST_HELD && cfg!(not(target_family = "wasm")) && self.file_held().is_ok() {
            self.filed += self.held.drain(..).len();
        }
    }

    fn file_held(&mut self) -> std::io::Result<()> {
        let filed = match &mut self.file {
            Some(filed) => filed,
            none => none.insert(Filed { file: tempfile::tempfile()?, blocks: Default::default() }.into()),
        };
        let file = &mut filed.get_mut().unwrap_or_else(PoisonError::into_inner).file;
        self.held.chunks(16 * BLOCK).try_for_each(|some| {
            file.write_all(some.as_flattened().iter().map(|side| side.to_le_bytes()).collect::<Vec<_>>().as_flattened())
        })
    }

    pub fn shrink_to_fit(&mut self) {
        self.held.shrink_to_fit();
    }

    /// Beyond its end, it is silent.
    #[inline]
    pub fn at(&self, place: usize) -> Sides {
        let found = match &self.file {
            Some(filed) if place < self.filed => filed.lock().unwrap_or_else(PoisonError::into_inner).at(place),
            _ => self.held.get(place - self.filed).copied(),
        };
        found.unwrap_or_default()
    }
}

impl Filed {
    fn at(&mut self, place: usize) -> Option<Sides> {
        let (number, (kept, bytes)) = (place / BLOCK, &mut self.blocks[place / BLOCK % KEPT_BLOCKS]);
        if *kept != Some(number) {
            *kept = None;
            bytes.resize(BLOCK * size_of::<Sides>(), 0);
            self.file.seek(SeekFrom::Start((number * bytes.len()) as u64)).ok()?;
            self.file.read_exact(bytes).ok()?;
            *kept = Some(number);
        }
        let sides = &bytes.as_chunks().0[2 * (place % BLOCK)..];
        Some([sides[0], sides[1]].map(i16::from_le_bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_tape_gives_back_each_sample_and_holds_only_its_end() {
        let (mut tape, length) = (Tape::default(), 2 * MOST_HELD + 1000);
        let truth = |place: usize| [place as i16, (place >> 16) as i16];
        (0..length).for_each(|place| tape.push(truth(place)));
        assert_eq!((tape.len(), tape.held.len()), (length, 1000));
        let places = (0..length).rev().step_by(9973).chain(MOST_HELD - 2..MOST_HELD + 2).chain(length - 1002..length);
        assert!(places.into_iter().all(|place| tape.at(place) == truth(place)));
        assert_eq!([tape.at(length), tape.at(usize::MAX)], [[0; 2]; 2]);
    }
}
