//! What a sound file's container says that our decoders do not heed.

use std::borrow::Cow;

/// One stream of a file. Most files have only one.
pub struct Part<'a> {
    pub bytes: Cow<'a, [u8]>,
    /// An MP3 with no header to count its frames does not, and a decoder's guess may be far out.
    pub knows_its_length: bool,
}

impl<'a> Part<'a> {
    pub fn of(bytes: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { bytes: bytes.into(), knows_its_length: true }
    }
}

/// In order, and never none. Ogg files and MP3s can be joined by putting one after the other.
pub fn parts(file: &[u8]) -> Vec<Part<'_>> {
    if file.starts_with(b"OggS") {
        ogg_links(file)
    } else if is_mp3_frame(after_tags(file)) {
        joined_mp3s(file)
    } else {
        vec![Part::of(with_true_sizes(file))]
    }
}

fn big_word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn little_word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn find(bytes: &[u8], tag: &[u8]) -> Option<usize> {
    bytes.windows(tag.len()).position(|window| window == tag)
}

/// A WAV that was written to a pipe could not go back to fill in its sizes, and states none or the most.
pub fn with_true_sizes(file: &[u8]) -> Cow<'_, [u8]> {
    let mut at = if file.starts_with(b"RIFF") { 12 } else { file.len() };
    while let Some(size) = little_word(file, at + 4) {
        let rest = file.len() - (at + 8);
        if file[at..].starts_with(b"data") && (size == 0 || size > rest) {
            let mut mended = file.to_vec();
            mended[4..8].copy_from_slice(&(file.len() as u32 - 8).to_le_bytes());
            mended[at + 4..at + 8].copy_from_slice(&(rest as u32).to_le_bytes());
            return mended.into();
        }
        at += 8 + size.min(rest).next_multiple_of(2);
    }
    file.into()
}

/// A link begins with one page for each of its streams, flagged as that stream's first.
fn ogg_links(file: &[u8]) -> Vec<Part<'_>> {
    const HEADER: usize = 27;
    let (mut links, mut start, mut at, mut was_first) = (Vec::new(), 0, 0, true);
    while let Some(&[b'O', b'g', b'g', b'S', _, flags, .., segments]) = file.get(at..at + HEADER) {
        let is_first = flags & 2 != 0;
        if is_first && !was_first {
            links.push(Part::of(&file[start..at]));
            start = at;
        }
        was_first = is_first;
        let sizes = file[at + HEADER..].iter().take(segments.into());
        at += HEADER + sizes.map(|&size| 1 + usize::from(size)).sum::<usize>();
    }
    links.push(Part::of(&file[start..]));
    links
}

fn joined_mp3s(file: &[u8]) -> Vec<Part<'_>> {
    let (mut parts, mut rest) = (Vec::new(), file);
    loop {
        let frames = after_tags(rest);
        let stated = stated_mp3_bytes(frames);
        let next = stated.and_then(|length| frames.get(length..)).filter(|next| is_mp3_frame(after_tags(next)));
        let own = &rest[..rest.len() - next.map_or(0, <[u8]>::len)];
        parts.push(Part { bytes: own.into(), knows_its_length: counting_header(frames).is_some() });
        match next {
            Some(next) => rest = after_tags(next),
            None => return parts,
        }
    }
}

fn is_mp3_frame(bytes: &[u8]) -> bool {
    // Eleven bits to find it by, any version, and layer 3.
    matches!(bytes, [0xff, second, ..] if second & 0b1110_0110 == 0b1110_0010)
}

/// Skips titles, covers and padding.
fn after_tags(mut bytes: &[u8]) -> &[u8] {
    loop {
        let length = match bytes {
            [b'I', b'D', b'3', _, _, _, size @ ..] => {
                10 + size.iter().take(4).fold(0, |size, &byte| size << 7 | usize::from(byte & 0x7f))
            }
            [b'T', b'A', b'G', ..] => 128,
            [b'A', b'P', b'E', b'T', ..] => little_word(bytes, 12).unwrap_or(0).saturating_add(32),
            [0, ..] => 1,
            _ => return bytes,
        };
        bytes = bytes.get(length..).unwrap_or_default();
    }
}

/// From the tag by which an encoder fills the first frame with facts about the rest.
fn counting_header(frames: &[u8]) -> Option<&[u8]> {
    let start = frames.get(..48)?;
    [b"Xing", b"Info", b"VBRI"].into_iter().find_map(|tag| Some(&frames[find(start, tag)?..]))
}

fn stated_mp3_bytes(frames: &[u8]) -> Option<usize> {
    let header = counting_header(frames)?;
    let at = match big_word(header, 4)? & 3 {
        _ if header.starts_with(b"VBRI") => 10,
        2 => 8,
        3 => 12,
        _ => return None,
    };
    big_word(header, at).filter(|&length| length > 0)
}

/// How many samples at the start of an M4A only warm its decoder up. iTunes says so in a tag, and others in an edit list.
pub fn priming(file: &[u8], sample_rate: u32) -> Option<usize> {
    let movie = atoms(file, b"moov").next()?;
    let in_tag = || {
        let tag = &movie[find(movie, b"iTunSMPB")?..];
        let figures = tag.get(find(tag, b"data")? + 12..)?.get(..19)?;
        usize::from_str_radix(str::from_utf8(figures).ok()?.split_whitespace().nth(1)?, 16).ok()
    };
    let in_edit_list = |track: &[u8]| {
        let media = atoms(track, b"mdia").next()?;
        atoms(media, b"hdlr").find(|handler| handler.get(8..12) == Some(b"soun"))?;
        let (heading, edits) = (atoms(media, b"mdhd").next()?, atoms(atoms(track, b"edts").next()?, b"elst").next()?);
        // In version 1, each time has twice the bytes.
        let ticks_a_second = big_word(heading, if heading.first() == Some(&1) { 20 } else { 12 })?;
        let ticks = big_word(edits, if edits.first() == Some(&1) { 20 } else { 12 })?;
        let samples = (ticks as u64 * u64::from(sample_rate)).checked_div(ticks_a_second as u64)?;
        // An edit that is a silence starts at −1.
        (ticks != u32::MAX as usize).then_some(samples as usize)
    };
    atoms(movie, b"trak").find_map(in_edit_list).filter(|&samples| samples > 0).or_else(in_tag)
}

/// The contents of each box of this kind.
fn atoms<'a>(mut bytes: &'a [u8], kind: &'static [u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let next = move || {
        let size = match big_word(bytes, 0)? {
            1 => big_word(bytes, 12)?,
            size => size,
        };
        let (atom, rest) = bytes.split_at_checked(size).filter(|_| size >= 8)?;
        bytes = rest;
        Some(atom)
    };
    std::iter::from_fn(next).filter(move |atom| &atom[4..8] == kind).map(|atom| &atom[8..])
}
