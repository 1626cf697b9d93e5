//! A palette for each frame, by cutting the colours into boxes.

use std::ops::Range;

use crate::raster::Pixel;

const BITS: u32 = 6;

/// The pixels whose colours agree in their top `BITS` bits.
#[derive(Clone, Copy)]
struct Bucket {
    key: u32,
    count: u64,
    sum: [u64; 3],
    mean: [u8; 3],
}

pub struct Quantiser {
    /// By key: while counting, 1 more than the bucket's place in the list; afterwards, its palette entry.
    table: Vec<u32>,
    buckets: Vec<Bucket>,
}

impl Default for Quantiser {
    fn default() -> Self {
        Self { table: vec![0; 1 << (3 * BITS)], buckets: Vec::new() }
    }
}

fn key(pixel: Pixel) -> usize {
    pixel[..3].iter().fold(0, |key, &level| key << BITS | usize::from(level >> (8 - BITS)))
}

fn mean(sum: [u64; 3], count: u64) -> [u8; 3] {
    sum.map(|sum| ((sum + count / 2) / count) as u8)
}

/// Some buckets, and the channel in which they differ most.
struct ColorBox {
    buckets: Range<usize>,
    channel: usize,
    levels: Range<u8>,
}

impl Quantiser {
    /// Adds entries to `palette` that stand for `colors`, until it has `most`.
    ///
    /// A box whose colours span no more than `tight` levels is not cut, since fewer colours compress better.
    pub fn extend(&mut self, palette: &mut Vec<Pixel>, colors: impl Iterator<Item = Pixel>, tight: u8, most: usize) {
        self.count(colors);
        if self.buckets.is_empty() {
            return;
        }
        let mut boxes = vec![self.measure(0..self.buckets.len())];
        // Cutting the widest box, however few its pixels, is what lets a rare colour survive.
        while palette.len() + boxes.len() < most
            && let Some(widest) = (0..boxes.len()).max_by_key(|&at| boxes[at].levels.len())
            && boxes[widest].levels.len() > tight.into()
        {
            let ColorBox { buckets, channel, levels } = boxes.swap_remove(widest);
            let mut cut = buckets.start;
            for at in buckets.clone() {
                if self.buckets[at].mean[channel] <= levels.start.midpoint(levels.end) {
                    self.buckets.swap(cut, at);
                    cut += 1;
                }
            }
            boxes.extend([self.measure(buckets.start..cut), self.measure(cut..buckets.end)]);
        }
        for color_box in boxes {
            let buckets = &self.buckets[color_box.buckets];
            buckets.iter().for_each(|bucket| self.table[bucket.key as usize] = palette.len() as u32);
            let sum = [0, 1, 2].map(|channel| buckets.iter().map(|bucket| bucket.sum[channel]).sum());
            let [red, green, blue] = mean(sum, buckets.iter().map(|bucket| bucket.count).sum());
            palette.push([red, green, blue, 255]);
        }
    }

    /// The palette entry for one of the colours last given to [`extend`](Self::extend).
    pub fn entry(&self, pixel: Pixel) -> u8 {
        self.table[key(pixel)] as u8
    }

    fn count(&mut self, colors: impl Iterator<Item = Pixel>) {
        self.buckets.drain(..).for_each(|bucket| self.table[bucket.key as usize] = 0);
        for pixel in colors {
            let slot = &mut self.table[key(pixel)];
            if *slot == 0 {
                self.buckets.push(Bucket { key: key(pixel) as u32, count: 0, sum: [0; 3], mean: [0; 3] });
                *slot = self.buckets.len() as u32;
            }
            let bucket = &mut self.buckets[*slot as usize - 1];
            bucket.count += 1;
            bucket.sum.iter_mut().zip(pixel).for_each(|(sum, level)| *sum += u64::from(level));
        }
        self.buckets.iter_mut().for_each(|bucket| bucket.mean = mean(bucket.sum, bucket.count));
    }

    fn measure(&self, buckets: Range<usize>) -> ColorBox {
        let levels = [0, 1, 2].map(|channel| {
            let levels = self.buckets[buckets.clone()].iter().map(|bucket| bucket.mean[channel]);
            let (low, high) = levels.fold((u8::MAX, 0), |(low, high), level| (low.min(level), high.max(level)));
            low..high
        });
        let channel = (0..3).max_by_key(|&channel| levels[channel].len()).unwrap_or(0);
        ColorBox { buckets, channel, levels: levels[channel].clone() }
    }
}
