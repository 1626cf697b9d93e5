//! Pixels as video encoders want them: BT.709, limited range, colour at half size.
//!
//! Converting here sends ffmpeg three eighths of the bytes, and skips what has not changed.

use crate::math::Size;
use crate::raster::{CLEAR, Pixel};

/// Weights of red, green and blue, in 65,536ths.
const LUMA: [i32; 3] = [11_966, 40_254, 4_064];
const BLUE: [i32; 3] = [-6_596, -22_188, 28_784];
const RED: [i32; 3] = [28_784, -26_145, -2_639];
/// An even number of pixels to compare at a time.
const RUN: usize = 32;

pub struct Yuv {
    from: Size,
    /// At most a pixel larger each way. The edge is repeated to fill it.
    to: Size,
    /// The length of each plane of colour.
    chroma: usize,
    previous: Vec<Pixel>,
    planes: Vec<u8>,
}

impl Yuv {
    pub fn new(from: Size, to: Size, has_alpha: bool) -> Self {
        let chroma = to.width.div_ceil(2) as usize * to.height.div_ceil(2) as usize;
        let planes = [vec![16; to.area()], vec![128; 2 * chroma], vec![0; usize::from(has_alpha) * to.area()]].concat();
        Self { from, to, chroma, previous: vec![CLEAR; from.area()], planes }
    }

    pub fn convert(&mut self, picture: &[Pixel]) -> &[u8] {
        let [width, height, to_width, to_height] =
            [self.from.width, self.from.height, self.to.width, self.to.height].map(|side| side as usize);
        let (luma, rest) = self.planes.split_at_mut(self.to.area());
        let (blue, rest) = rest.split_at_mut(self.chroma);
        let (red, alpha) = rest.split_at_mut(self.chroma);
        let weigh =
            |weights: [i32; 3], color: [i32; 3]| weights[0] * color[0] + weights[1] * color[1] + weights[2] * color[2];
        for top in (0..height).step_by(2) {
            let rows = [top, (top + 1).min(height - 1)].map(|y| y * width);
            for left in (0..width).step_by(RUN) {
                let runs = rows.map(|row| row + left..row + width.min(left + RUN));
                if runs
                    .iter()
                    .all(|run| picture[run.clone()].as_flattened() == self.previous[run.clone()].as_flattened())
                {
                    continue;
                }
                runs.into_iter().for_each(|run| self.previous[run.clone()].copy_from_slice(&picture[run]));
                for x in (left..width.min(left + RUN)).step_by(2) {
                    let mut sum = [0; 3];
                    for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                        let pixel = picture[rows[down] + (x + across).min(width - 1)];
                        let color = [pixel[0], pixel[1], pixel[2]].map(i32::from);
                        sum = [sum[0] + color[0], sum[1] + color[1], sum[2] + color[2]];
                        if x + across < to_width && top + down < to_height {
                            luma[(top + down) * to_width + x + across] =
                                (16 + ((weigh(LUMA, color) + (1 << 15)) >> 16)) as u8;
                        }
                    }
                    if !alpha.is_empty() {
                        let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
                            .map(|(across, down)| rows[down] + (x + across).min(width - 1));
                        four.into_iter().for_each(|at| alpha[at / width * to_width + at % width] = picture[at][3]);
                        sum = seen_sum(four.map(|at| picture[at]));
                    }
                    let at = top / 2 * to_width.div_ceil(2) + x / 2;
                    [blue[at], red[at]] =
                        [BLUE, RED].map(|weights| (128 + ((weigh(weights, sum) + (1 << 17)) >> 18)) as u8);
                }
            }
        }
        &self.planes
    }
}

/// Four times the mean colour of what shows. Counting clear pixels would give every edge a grey fringe.
fn seen_sum(pixels: [Pixel; 4]) -> [i32; 3] {
    let seen = |part: &dyn Fn(Pixel) -> u8| {
        pixels.iter().map(|&pixel| i32::from(part(pixel)) * i32::from(pixel[3])).sum::<i32>()
    };
    [0, 1, 2].map(|channel| 4 * seen(&|pixel| pixel[channel]) / seen(&|_| 1).max(1))
}
