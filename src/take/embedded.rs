//! The take that travels inside every exported PNG and SVG.

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::Take;
use super::read::MOST_TAKE_BYTES;
use crate::error::{Context, Error, Result, fail};
use crate::io::files;

const KEYWORD: &[u8] = b"wanderbook\0";
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const NAMESPACE: &str = "urn:wanderbook";
const EVENTS_PER_CHUNK: usize = 512;

/// The body of an iTXt chunk.
pub type Chunk = Arc<[u8]>;

/// Splits a take into PNG chunks, so that the frames of a sequence share the work of compressing its past.
#[derive(Default)]
pub struct PngChunks {
    full: Vec<Chunk>,
}

impl PngChunks {
    /// `frames` may only grow from one call to the next.
    pub fn of(&mut self, take: &Take, frames: u64) -> Vec<Chunk> {
        let events = take.events_before(frames).chunks_exact(EVENTS_PER_CHUNK);
        let rest = events.remainder();
        self.full.extend(events.skip(self.full.len()).map(|events| compressed(&take.events_text(events))));
        // Left uncompressed, the heading shows up in `strings`.
        let heading = [KEYWORD, &[0; 4], take.heading(Some(frames)).as_bytes()].concat().into();
        let rest = (!rest.is_empty()).then(|| compressed(&take.events_text(rest)));
        [heading].into_iter().chain(self.full.iter().cloned()).chain(rest).collect()
    }
}

fn compressed(text: &str) -> Chunk {
    let mut encoder = ZlibEncoder::new([KEYWORD, &[1, 0, 0, 0]].concat(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).expect("writing to memory succeeds").into()
}

pub fn svg_metadata(take: &Take, frames: u64) -> String {
    let text = take.text(frames).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!("<metadata><take xmlns=\"{NAMESPACE}\">\n{text}</take></metadata>\n")
}

/// The text of a take, from a take file or from inside a picture.
pub fn take_text(bytes: &[u8]) -> Result<String> {
    if let Some(chunks) = bytes.strip_prefix(PNG_SIGNATURE) {
        return from_png(chunks);
    }
    let text = files::text(bytes);
    if text.trim_start().starts_with('<') { from_svg(&text) } else { Ok(text) }
}

fn from_svg(text: &str) -> Result<String> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let svg = roxmltree::Document::parse_with_options(text, options).context(|| "this SVG is broken")?;
    let take = svg.descendants().find(|node| node.has_tag_name((NAMESPACE, "take"))).and_then(|node| node.text());
    take.map(str::to_owned).ok_or_else(|| Error::new("this SVG carries no take; only those that wanderbook exports do"))
}

fn from_png(mut rest: &[u8]) -> Result<String> {
    let mut text = Vec::new();
    loop {
        let chunk = rest.split_first_chunk().and_then(|(length, rest)| {
            let (named, rest) = rest.split_at_checked(4 + u32::from_be_bytes(*length) as usize)?;
            rest.split_first_chunk().map(|(stated, rest)| (named, u32::from_be_bytes(*stated), rest))
        });
        let Some((named, stated_crc, after)) = chunk else { fail!("this PNG is cut short") };
        rest = after;
        let (kind, body) = named.split_at(4);
        if kind == b"IEND" {
            break;
        }
        let Some(body) = body.strip_prefix(KEYWORD) else { continue };
        let mut crc = flate2::Crc::new();
        crc.update(named);
        if crc.sum() != stated_crc {
            fail!("the take inside this PNG is damaged");
        }
        // Other programs may turn one kind of text chunk into another.
        match (kind, body) {
            (b"tEXt", plain) | (b"iTXt", [0, _, 0, 0, plain @ ..]) => text.extend(plain),
            (b"zTXt", [0, packed @ ..]) | (b"iTXt", [1, 0, 0, 0, packed @ ..]) => {
                let room = (MOST_TAKE_BYTES + 1).saturating_sub(text.len() as u64);
                ZlibDecoder::new(packed)
                    .take(room)
                    .read_to_end(&mut text)
                    .context(|| "the take inside this PNG is damaged")?;
            }
            _ => {}
        }
        if text.len() as u64 > MOST_TAKE_BYTES {
            fail!("the take inside this PNG is too large: the limit is {} MB", MOST_TAKE_BYTES / files::MEGABYTE);
        }
    }
    if text.is_empty() {
        fail!("this PNG carries no take; only those that wanderbook exports do");
    }
    Ok(files::text(&text))
}
