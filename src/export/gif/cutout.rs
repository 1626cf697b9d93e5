//! GIF frames with no background. A GIF's pixel is either there or not, and cannot be taken back, so each frame is whole.

use gif::{DisposalMethod, Frame};

use super::quantise::Quantiser;
use crate::raster::{CLEAR, Pixel};

const NEARLY_OPAQUE: u8 = 224;
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub fn frame(picture: &[Pixel], width: usize, quantiser: &mut Quantiser) -> Frame<'static> {
    // The edge of something solid is cut cleanly, and whatever is faint all over is stippled.
    let shows = |at: usize| {
        let beside = [at.wrapping_sub(1), at + 1, at.wrapping_sub(width), at + width];
        let is_edge = || beside.iter().any(|&at| picture.get(at).is_some_and(|pixel| pixel[3] >= NEARLY_OPAQUE));
        picture[at][3] > 0
            && picture[at][3] >= if is_edge() { 128 } else { 8 + 16 * BAYER[at / width % 4][at % width % 4] }
    };
    let shown: Vec<usize> = (0..picture.len()).filter(|&at| shows(at)).collect();
    let (mut palette, mut entries) = (vec![CLEAR; 2], vec![0; picture.len()]);
    quantiser.extend(&mut palette, shown.iter().map(|&at| picture[at]), 6, 256);
    shown.into_iter().for_each(|at| entries[at] = quantiser.entry(picture[at]));
    Frame {
        dispose: DisposalMethod::Background,
        transparent: Some(0),
        width: width as u16,
        height: (picture.len() / width) as u16,
        palette: Some(palette.iter().flat_map(|color| &color[..3]).copied().collect()),
        buffer: entries.into(),
        ..Frame::default()
    }
}
