//! The paper in a quarter of the memory, to go back to.

use super::PaperRaster;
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
            let (mut pixels, mut samples) = (vec![[0; 4]; self.size().area()], vec![Vec::new(); self.strip_count()]);
            let parts = pixels.chunks_mut(self.strip_pixels()).zip(&mut samples);
            self.each_strip(parts, |strip, (rows, samples)| *samples = strip.copy_to(rows));
            PaperSnapshot { size: self.size(), samples, pixels }
        })
    }

    /// Goes back to a snapshot, which is stretched if it was taken at another size.
    pub fn restore(&mut self, snapshot: Option<&PaperSnapshot>) {
        self.clear();
        let Some(snapshot) = snapshot else { return };
        self.has_marks = true;
        let (size, from) = (self.view.size, snapshot.size);
        let stretched = (size != from).then(|| {
            let source = image::RgbaImage::from_raw(from.width, from.height, snapshot.pixels.as_flattened().to_vec());
            source.map(|source| image::imageops::resize(&source, size.width, size.height, image::imageops::Triangle))
        });
        let pixels =
            stretched.as_ref().and_then(Option::as_ref).map_or(&snapshot.pixels[..], |image| image.as_chunks().0);
        self.each_strip(pixels.chunks(self.strip_pixels()).enumerate(), |strip, (index, rows)| {
            strip.copy_from(rows, snapshot.samples.get(index).filter(|_| size == from).map_or(&[], Vec::as_slice));
        });
    }
}
