//! A take in an address: `SITE#take=`, and then its text, raw-deflated, in unpadded base64url.

use std::io::Write;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc, Decompress, FlushDecompress, Status};

use super::Take;
use crate::error::{Context, Result, fail};
use crate::io::MEGABYTE;

const MARKER: &str = "#take=";
/// Starts a comment with the checksum of all that follows it, since raw deflate has none.
const CHECK: &str = "# crc32 ";
/// In characters. Some mail and chat programs cut a longer address.
pub const LONGEST_SAFE: usize = 8000;
const LONGEST: usize = 200_000;
const MOST_TEXT_BYTES: usize = 16 * MEGABYTE as usize;

/// The packed take, if this is a link.
pub fn packed_in(source: &str) -> Option<&str> {
    source.split_once(MARKER).map(|(_, packed)| packed)
}

/// The take's text.
pub fn unpack(packed: &str) -> Result<String> {
    if packed.len() > 2 * LONGEST {
        fail!("this link is too long: the limit is {LONGEST} characters");
    }
    // Mail breaks and quotes its lines, and a sentence may go on after it.
    let is_own = |letter: &char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let joined: String = packed.replace("%20", "").lines().map(|line| line.trim_start_matches(['>', ' '])).collect();
    let mut letters: String = joined.chars().filter(|letter| !letter.is_whitespace()).take_while(is_own).collect();
    let bytes = loop {
        match BASE64_URL_SAFE_NO_PAD.decode(&letters) {
            Ok(bytes) => break bytes,
            // A cut can leave a last letter that makes no whole byte.
            Err(_) => drop(letters.pop()),
        }
    };
    let (mut inflater, mut text) = (Decompress::new(false), Vec::with_capacity(MOST_TEXT_BYTES));
    match inflater.decompress_vec(&bytes, &mut text, FlushDecompress::None) {
        Ok(Status::StreamEnd) => checked(
            String::from_utf8(text).ok().filter(|text| !text.is_empty()).ok_or("it holds no text").context(damaged)?,
        ),
        Ok(_) if text.len() >= MOST_TEXT_BYTES => {
            fail!("the take in this link is too large: the limit is {} MB", MOST_TEXT_BYTES as u64 / MEGABYTE)
        }
        Ok(_) => fail!("this link is cut short; copy all of it, or ask for it again"),
        Err(_) => fail!("{}", damaged()),
    }
}

fn check_line(text: &str) -> String {
    let mut crc = Crc::new();
    crc.update(text.as_bytes());
    format!("{CHECK}{:08x}", crc.sum())
}

/// Without its checksum. A link that was made by hand may have none.
fn checked(text: String) -> Result<String> {
    match text.split_once('\n').filter(|_| text.starts_with(CHECK)) {
        Some((first, rest)) if first == check_line(rest) => Ok(rest.into()),
        Some(_) => fail!("{}; ask for it again", damaged()),
        None => Ok(text),
    }
}

fn damaged() -> &'static str {
    "this link is damaged"
}

impl Take {
    /// To its first `frames` frames, on the `site`.
    pub fn link(&self, site: &str, frames: u64) -> Result<String> {
        if self.has_copies(frames) {
            fail!("this take needs a sound, a picture or a font, which no link can hold");
        }
        let (text, mut deflater) = (self.text(frames), DeflateEncoder::new(Vec::new(), Compression::best()));
        let text = format!("{}\n{text}", check_line(&text));
        let bytes = deflater.write_all(text.as_bytes()).and_then(|()| deflater.finish())?;
        let link = [site.split('#').next().unwrap_or_default(), MARKER, &BASE64_URL_SAFE_NO_PAD.encode(bytes)].concat();
        if link.len() > LONGEST || text.len() >= MOST_TEXT_BYTES {
            fail!(
                "this take is too long for a link: it would have {} characters, and the limit is {LONGEST}",
                link.len()
            );
        }
        Ok(link)
    }
}
