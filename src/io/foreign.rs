//! Kinds of file that people have and we do not read.

use crate::error::{Result, fail};

/// Names such a kind, with a command that turns it into one that we do read.
pub fn refuse(bytes: &[u8]) -> Result<()> {
    let start = &bytes[..bytes.len().min(64)];
    let has = |tag: &[u8]| start.windows(tag.len()).any(|window| window == tag);
    let is_branded = |brands: &[&[u8]]| start.get(4..8) == Some(b"ftyp") && brands.iter().any(|brand| has(brand));
    let (kind, command) = match start {
        _ if is_branded(&[b"avif", b"avis"]) => ("AVIF", "ffmpeg -i in.avif out.png"),
        _ if is_branded(&[b"heic", b"heix", b"hevc", b"mif1"]) => ("HEIC", "heif-convert in.heic out.jpg"),
        [b'O', b'g', b'g', b'S', ..] if has(b"OpusHead") => ("Opus", "ffmpeg -i in.opus out.flac"),
        [0x1a, 0x45, 0xdf, 0xa3, ..] => ("WebM or Matroska", "ffmpeg -i in.webm out.flac"),
        [0xff, 0x0a, ..] | [0, 0, 0, 12, b'J', b'X', b'L', ..] => ("JPEG XL", "djxl in.jxl out.png"),
        [b'%', b'P', b'D', b'F', ..] => ("PDF", "pdftoppm -png -singlefile in.pdf out"),
        _ => return Ok(()),
    };
    fail!("this file is {kind}, which wanderbook does not read; convert it first, as with `{command}`")
}
