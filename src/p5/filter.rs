//! p5's `filter`, in whole numbers.

use image::RgbaImage;

use crate::error::{Result, fail, unknown};
use crate::raster::Pixel;

const NAMES: [&str; 8] = ["threshold", "gray", "opaque", "invert", "posterize", "blur", "erode", "dilate"];
const WIDEST_BLUR: f64 = 248.0;

/// Out of 255 × 10,000.
fn light([red, green, blue, _]: Pixel) -> u32 {
    2126 * u32::from(red) + 7152 * u32::from(green) + 722 * u32::from(blue)
}

/// A blur is `stretch` times as wide as it says.
pub fn apply(image: &mut RgbaImage, name: &str, amount: Option<f64>, stretch: f64) -> Result<()> {
    let (width, pixels) = (image.width() as usize, image.as_chunks_mut::<4>().0);
    let recolor = |pixels: &mut [Pixel], change: &dyn Fn(Pixel) -> [u8; 3]| {
        for pixel in pixels {
            let [red, green, blue] = change(*pixel);
            *pixel = [red, green, blue, pixel[3]];
        }
    };
    match name {
        "threshold" => {
            let least = (amount.unwrap_or(0.5) * 255.0).floor() * 10_000.0;
            recolor(pixels, &|pixel| [if f64::from(light(pixel)) >= least { 255 } else { 0 }; 3]);
        }
        "gray" => recolor(pixels, &|pixel| [((light(pixel) + 5000) / 10_000) as u8; 3]),
        "invert" => recolor(pixels, &|[red, green, blue, _]| [!red, !green, !blue]),
        "opaque" => pixels.iter_mut().for_each(|pixel| pixel[3] = u8::MAX),
        "posterize" => {
            let count @ 2..=255 = amount.unwrap_or(4.0) as u32 else { fail!("POSTERIZE takes from 2 to 255 levels") };
            let level = |level: u8| ((u32::from(level) * count / 256 * 255 + (count - 1) / 2) / (count - 1)) as u8;
            recolor(pixels, &|[red, green, blue, _]| [red, green, blue].map(level));
        }
        "erode" => spread(pixels, width, |other, best| other < best),
        "dilate" => spread(pixels, width, |other, best| other > best),
        "blur" => blur(pixels, width, (amount.unwrap_or(4.0) * stretch * 3.5).clamp(1.0, WIDEST_BLUR) as usize),
        _ => return Err(unknown("filter", name, NAMES)),
    }
    Ok(())
}

/// Each pixel becomes whichever of it and its four neighbours has the light that `wins`.
fn spread(pixels: &mut [Pixel], width: usize, wins: fn(u32, u32) -> bool) {
    let old = pixels.to_vec();
    for (at, pixel) in pixels.iter_mut().enumerate() {
        let beside = [at.wrapping_sub(1), at + 1].into_iter().filter(|other| other / width == at / width);
        for &other in beside.chain([at.wrapping_sub(width), at + width]).filter_map(|other| old.get(other)) {
            if wins(light(other), light(*pixel)) {
                *pixel = other;
            }
        }
    }
}

/// A pixel's weight falls with the square of its nearness to `reach`.
fn blur(pixels: &mut [Pixel], width: usize, reach: usize) {
    let height = pixels.len() / width;
    for (count, length, between, along) in [(height, width, width, 1), (width, height, 1, width)] {
        for start in (0..count).map(|line| line * between) {
            let line: Vec<[u32; 4]> = (0..length).map(|at| pixels[start + at * along].map(u32::from)).collect();
            for at in 0..length {
                let (mut sums, mut total) = ([0; 4], 0);
                for (other, pixel) in line.iter().enumerate().take(at + reach).skip((at + 1).saturating_sub(reach)) {
                    let weight = ((reach - other.abs_diff(at)) as u32).pow(2);
                    sums = [0, 1, 2, 3].map(|channel| sums[channel] + weight * pixel[channel]);
                    total += weight;
                }
                pixels[start + at * along] = sums.map(|sum| ((sum + total / 2) / total) as u8);
            }
        }
    }
}
