//! The paper in a quarter of the memory, to go back to.

use rayon::prelude::*;

use super::strip::Strip;
use super::{PaperRaster, STRIP_ROWS};
use crate::math::Size;
use crate::raster::Pixel;
use crate::sketch::Surface;

pub struct PaperSnapshot {
    size: Size,
    /// Premultiplied.
    pixels: Vec<Pixel>,
    /// By strip.
    samples: Vec<Vec<u32>>,
}

impl PaperSnapshot {
    pub fn bytes(&self) -> usize {
        4 * (self.pixels.len() + self.samples.iter().map(Vec::len).sum::<usize>())
    }
}

impl PaperRaster {
    /// `None` if the paper is blank.
    pub fn snapshot(&mut self) -> Option<PaperSnapshot> {
        self.has_marks.then(|| {
            self.gather();
            self.batch.draw();
            let (size, strips) = (self.view.size, &mut self.batch.strips);
            let mut pixels = vec![[0; 4]; size.area()];
            let rows = pixels.par_chunks_mut(STRIP_ROWS * size.width as usize);
            let samples = rows.zip(strips).map(|(rows, strip)| {
                if strip.is_blank() {
                    return Vec::new();
                }
                strip.copy_to(rows);
                strip.samples.clone()
            });
            PaperSnapshot { size, samples: samples.collect(), pixels }
        })
    }

    /// Goes back to a snapshot, which is stretched if it was taken at another size.
    pub fn restore(&mut self, snapshot: Option<&PaperSnapshot>) {
        self.clear();
        let Some(snapshot) = snapshot else { return };
        self.gather();
        self.batch.draw();
        self.has_marks = true;
        let (size, from) = (self.view.size, snapshot.size);
        let stretched = (size != from).then(|| {
            let source = image::RgbaImage::from_raw(from.width, from.height, snapshot.pixels.as_flattened().to_vec());
            source.map(|source| image::imageops::resize(&source, size.width, size.height, image::imageops::Triangle))
        });
        let pixels =
            stretched.as_ref().and_then(Option::as_ref).map_or(&snapshot.pixels[..], |image| image.as_chunks().0);
        let rows = pixels.par_chunks(STRIP_ROWS * size.width as usize);
        self.batch.strips.par_iter_mut().zip(rows).enumerate().for_each(|(index, (strip, rows))| {
            strip.samples = snapshot.samples.get(index).filter(|_| size == from).cloned().unwrap_or_default();
            strip.copy_from(rows);
        });
    }
}

const FULL: [f32; 4] = [1.0, 1.0, 1.0, 255.0];

impl Strip {
    fn copy_to(&self, rows: &mut [Pixel]) {
        let scales = FULL.map(|full| full * self.strength);
        for (row, ink) in rows.chunks_exact_mut(self.width).zip(self.ink.chunks_exact(4 * self.stride)) {
            let planes = [0, 1, 2, 3].map(|plane| &ink[plane * self.stride..][..row.len()]);
            for (x, pixel) in row.iter_mut().enumerate() {
                // Adding 2^23 leaves the rounded number in the low bits.
                let level = |plane: usize| {
                    ((planes[plane][x] * scales[plane]).clamp(0.0, 255.0) + 8_388_608.0).to_bits() & 0xff
                };
                *pixel = (level(0) | level(1) << 8 | level(2) << 16 | level(3) << 24).to_le_bytes();
            }
        }
    }

    fn copy_from(&mut self, rows: &[Pixel]) {
        self.make_room();
        for (index, plane) in self.ink.chunks_exact_mut(self.stride).enumerate() {
            let row = &rows[index / 4 * self.width..][..self.width];
            plane.iter_mut().zip(row).for_each(|(ink, pixel)| *ink = f32::from(pixel[index % 4]) / FULL[index % 4]);
        }
        self.spoil();
    }
}
