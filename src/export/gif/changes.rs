//! GIF frames that hold only what has changed.

use gif::{DisposalMethod, Extension, Frame, Repeat};

use super::quantise::Quantiser;
use super::{Showing, cutout};
use crate::error::{Context, Result};
use crate::export::still_file::SRGB_PROFILE;
use crate::math::Size;
use crate::raster::{CLEAR, Pixel};

/// A pixel that is within this many levels of its true colour is left alone.
const CLOSE_ENOUGH: u8 = 6;
/// The same when a frame's changes are many small specks, which compress worst and hide errors best.
const CLOSE_ENOUGH_IN_SPECKS: u8 = 18;
/// A pixel within this many levels of the background is faint.
const FAINT: u8 = 32;
/// For a faint pixel that something has left. Its error would stay, as a ghost on a plain ground.
const CLOSE_ENOUGH_WHEN_VACATED: u8 = 2;
const FEWEST_SPECKS: usize = 300;
const WIDEST_SPECK: usize = 5;
const MOST_ENTRIES: usize = 256;
const UNCHANGED: u8 = 0;
const BACKGROUND: u8 = 1;
/// Pixels are compared this many at a time, since most have not changed.
const RUN: usize = 16;

pub struct Encoder {
    /// Until the last picture.
    file: Option<gif::Encoder<Vec<u8>>>,
    width: usize,
    /// The last true picture, and what a viewer has on screen for it.
    previous: Vec<Pixel>,
    shown: Vec<Pixel>,
    /// The last frame is written only when the next change says how long it lasts.
    unwritten: Option<Frame<'static>>,
    end: u64,
    quantiser: Quantiser,
    vacated_quantiser: Quantiser,
}

#[inline]
fn distance(one: Pixel, other: Pixel) -> u8 {
    (0..4).fold(0, |most, channel| most.max(one[channel].abs_diff(other[channel])))
}

#[inline]
fn is_vacated(pixel: Pixel, shown: Pixel, background: Pixel) -> bool {
    distance(pixel, background) <= FAINT.min(distance(shown, background))
}

fn eased(tolerance: u8, leeway: f32) -> u8 {
    (f32::from(tolerance) * leeway).round() as u8
}

#[inline]
fn differs(pixel: Pixel, shown: Pixel, background: Pixel, tolerance: u8) -> bool {
    match distance(pixel, shown) {
        0 => false,
        error if error > tolerance || pixel == background => true,
        error => error > CLOSE_ENOUGH_WHEN_VACATED && is_vacated(pixel, shown, background),
    }
}

fn is_speckled(changed: &[u32]) -> bool {
    let specks = changed.chunk_by(|one, next| one + 1 == *next).count();
    specks >= FEWEST_SPECKS && changed.len() <= WIDEST_SPECK * specks
}

fn encoding() -> &'static str {
    "cannot encode the GIF"
}

impl Encoder {
    pub fn new(size: Size) -> Result<Self> {
        let mut file = gif::Encoder::new(Vec::new(), size.width as u16, size.height as u16, &[]).context(encoding)?;
        file.set_repeat(Repeat::Infinite).context(encoding)?;
        file.write_raw_extension(Extension::Application.into(), &[b"ICCRGBG1012", SRGB_PROFILE]).context(encoding)?;
        let (previous, shown) = (vec![[0; 4]; size.area()], vec![[0; 4]; size.area()]);
        Ok(Self {
            file: Some(file),
            width: size.width as usize,
            previous,
            shown,
            unwritten: None,
            end: 0,
            quantiser: Quantiser::default(),
            vacated_quantiser: Quantiser::default(),
        })
    }

    /// Returns the next bytes of the file.
    pub fn add(&mut self, showing: Showing, picture: &[Pixel]) -> Result<Vec<u8>> {
        let delay = (showing.end - std::mem::replace(&mut self.end, showing.end)) as u16;
        if showing.background == CLEAR {
            self.flush()?;
            self.unwritten = Some(Frame { delay, ..cutout::frame(picture, self.width, &mut self.quantiser) });
        } else {
            self.add_changes(delay, showing, picture)?;
        }
        if !showing.is_last {
            return Ok(self.file.as_mut().map(|file| std::mem::take(file.get_mut())).unwrap_or_default());
        }
        self.flush()?;
        self.file.take().map_or(Ok(Vec::new()), |file| file.into_inner().context(encoding))
    }

    fn add_changes(&mut self, delay: u16, showing: Showing, picture: &[Pixel]) -> Result<()> {
        let (background, mut tolerance) = (showing.background, eased(CLOSE_ENOUGH, showing.leeway));
        let mut changed = self.changed(picture, background, tolerance);
        if is_speckled(&changed) {
            tolerance = eased(CLOSE_ENOUGH_IN_SPECKS, showing.leeway);
            changed.retain(|&at| differs(picture[at as usize], self.shown[at as usize], background, tolerance));
        }
        match &mut self.unwritten {
            Some(frame) if changed.is_empty() && frame.delay.checked_add(delay).is_some() => frame.delay += delay,
            _ => {
                self.flush()?;
                // A frame cannot be empty, even one that only lets more time pass.
                let changed = if changed.is_empty() { vec![0] } else { changed };
                self.unwritten = Some(Frame { delay, ..self.frame(&changed, picture, background, tolerance) });
            }
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let (Some(frame), Some(file)) = (self.unwritten.take(), &mut self.file) else { return Ok(()) };
        file.write_frame(&frame).context(encoding)
    }

    fn changed(&mut self, picture: &[Pixel], background: Pixel, tolerance: u8) -> Vec<u32> {
        let mut changed = Vec::new();
        for (run, (now, before)) in picture.chunks(RUN).zip(self.previous.chunks_mut(RUN)).enumerate() {
            if now.as_flattened() == before.as_flattened() {
                continue;
            }
            before.copy_from_slice(now);
            for (index, &pixel) in (run * RUN..).zip(now) {
                if differs(pixel, self.shown[index], background, tolerance) {
                    changed.push(index as u32);
                }
            }
        }
        changed
    }

    /// `changed` is in reading order, and not empty.
    fn frame(&mut self, changed: &[u32], picture: &[Pixel], background: Pixel, tolerance: u8) -> Frame<'static> {
        let colors = |vacated: bool| {
            let pairs = changed.iter().map(|&index| (picture[index as usize], self.shown[index as usize]));
            let chosen = pairs
                .filter(move |&(pixel, shown)| pixel != background && is_vacated(pixel, shown, background) == vacated);
            chosen.map(|(pixel, _)| pixel)
        };
        let mut palette = vec![background; usize::from(BACKGROUND) + 1];
        self.vacated_quantiser.extend(&mut palette, colors(true), CLOSE_ENOUGH_WHEN_VACATED, MOST_ENTRIES / 4);
        self.quantiser.extend(&mut palette, colors(false), tolerance + tolerance / 3, MOST_ENTRIES);

        let place = |index: u32| ((index % self.width as u32) as usize, (index / self.width as u32) as usize);
        let (top, bottom) = (place(changed[0]).1, place(changed[changed.len() - 1]).1);
        let (left, right) = changed
            .iter()
            .map(|&index| place(index).0)
            .fold((self.width, 0), |(left, right), x| (left.min(x), right.max(x)));
        let (width, height) = (right - left + 1, bottom - top + 1);
        let mut entries = vec![UNCHANGED; width * height];
        for &index in changed {
            let (pixel, (x, y)) = (picture[index as usize], place(index));
            let entry = match pixel {
                _ if pixel == background => BACKGROUND,
                _ if is_vacated(pixel, self.shown[index as usize], background) => self.vacated_quantiser.entry(pixel),
                _ => self.quantiser.entry(pixel),
            };
            entries[(y - top) * width + x - left] = entry;
            self.shown[index as usize] = palette[usize::from(entry)];
        }
        Frame {
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: left as u16,
            top: top as u16,
            width: width as u16,
            height: height as u16,
            palette: Some(palette.iter().flat_map(|color| &color[..3]).copied().collect()),
            buffer: entries.into(),
            ..Frame::default()
        }
    }
}
