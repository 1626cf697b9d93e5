//! JPEG and PNG files as lists of parts, so that some can be read or left out without touching the pixels.

use image::metadata::Orientation;

pub const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A PNG's chunk, from its length to its checksum.
#[derive(Clone, Copy)]
pub struct Chunk<'a>(&'a [u8]);

impl<'a> Chunk<'a> {
    pub fn kind(self) -> &'a [u8] {
        &self.0[4..8]
    }

    pub fn body(self) -> &'a [u8] {
        &self.0[8..self.0.len() - 4]
    }

    pub fn is_whole(self) -> bool {
        let ((named, stated), mut crc) = (self.0[4..].split_at(self.0.len() - 8), flate2::Crc::new());
        crc.update(named);
        crc.sum().to_be_bytes() == stated
    }
}

/// `None` if this is no PNG, or is cut short.
pub fn png_chunks(bytes: &[u8]) -> Option<Vec<Chunk<'_>>> {
    let (mut rest, mut chunks) = (bytes.strip_prefix(PNG_SIGNATURE)?, Vec::<Chunk>::new());
    while chunks.last().is_none_or(|last| last.kind() != b"IEND") {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        chunks.push(Chunk(rest.split_off(..length.checked_add(12)?)?));
    }
    Some(chunks)
}

/// The same PNG with only its pixels.
pub fn bare_png(bytes: &[u8]) -> Option<Vec<u8>> {
    let is_needed = |chunk: &Chunk| matches!(chunk.kind(), b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" | b"IEND");
    let needed = png_chunks(bytes)?.into_iter().filter(is_needed).map(|chunk| chunk.0);
    Some([PNG_SIGNATURE].into_iter().chain(needed).collect::<Vec<_>>().concat())
}

/// The markers and bodies of the segments before a JPEG's first scan, and the rest of the file.
pub fn jpeg_heading(bytes: &[u8]) -> (Vec<(u8, &[u8])>, &[u8]) {
    let (mut segments, mut rest) = (Vec::new(), bytes.get(2..).unwrap_or_default());
    while let &[0xff, marker, high, low, ..] = rest
        && marker != 0xda
    {
        let length = if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        segments.extend(rest.get(4..length).map(|body| (marker, body)));
        rest = rest.get(length..).unwrap_or_default();
    }
    (segments, rest)
}

/// The same JPEG with only its pixels and their orientation. Phones also hide things after its end.
pub fn bare_jpeg(bytes: &[u8], orientation: Orientation) -> Option<Vec<u8>> {
    let mut rest = bytes.strip_prefix(b"\xff\xd8")?;
    let mut bare = b"\xff\xd8".to_vec();
    if orientation != Orientation::NoTransforms {
        // An Exif block with one entry.
        let before = b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
        bare.extend([&before[..], &[orientation.to_exif()], &[0; 6]].concat());
    }
    loop {
        let (marker, length) = match *rest {
            [0xff, 0xd9, ..] => return Some([&bare[..], &rest[..2]].concat()),
            [0xff, 0xff, ..] => (0xff, 1),
            [0xff, marker, high, low, ..] => (marker, 2 + usize::from(u16::from_be_bytes([high, low]))),
            _ => return None,
        };
        let segment = rest.split_off(..length)?;
        // The short JFIF and Adobe segments say how the colours are coded. A longer one holds a thumbnail.
        let is_needed = marker < 0xe0 || (matches!(marker, 0xe0 | 0xee) && length <= 18);
        bare.extend_from_slice(if is_needed { segment } else { &[] });
        if marker == 0xda {
            let scan =
                rest.windows(2).position(|pair| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff))?;
            bare.extend_from_slice(rest.split_off(..scan)?);
        }
    }
}
