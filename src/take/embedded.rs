//! The take that travels inside every exported picture.

use std::borrow::Cow;
use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use png::chunk::{ChunkType, tEXt, zTXt};

use super::Take;
use super::read::MOST_TAKE_BYTES;
use crate::error::{Context, Result, fail};
use crate::io::photo_parts::{PNG_SIGNATURE, jpeg_heading, png_chunks};
use crate::io::{files, foreign};

/// Of the files that may carry one.
pub const ENDINGS: [&str; 5] = ["png", "svg", "pdf", "jpg", "jpeg"];

const KEYWORD: &[u8] = b"wanderbook\0";
const NAMESPACE: &str = "urn:wanderbook";
const XMP_START: &str = "<wanderbook:take";
const JPEG_COMMENT: u8 = 0xfe;
/// Left uncompressed, a take shows up in `strings`.
const LONGEST_PLAIN: usize = 4096;
/// Pillow refuses a picture whose text inflates to more than a megabyte, so a longer take is compressed by us.
const LONGEST_COMPRESSED: usize = 1_000_000;
const PACKED: &str = "zlib and base64: ";
/// libxml2 reads no text of over ten megabytes.
const LONGEST_ELEMENT: usize = 1 << 20;

/// A chunk's kind and body. Other programs keep one text for each keyword, and ImageMagick keeps no iTXt.
pub fn png_chunk(text: &str) -> (ChunkType, Vec<u8>) {
    let text = in_ascii(text);
    match text.len() {
        ..LONGEST_PLAIN => (tEXt, [KEYWORD, text.as_bytes()].concat()),
        LONGEST_PLAIN..LONGEST_COMPRESSED => (zTXt, [KEYWORD, &[0], &deflated(text.as_bytes())].concat()),
        _ => (tEXt, [KEYWORD, packed(&text).as_bytes()].concat()),
    }
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::new(3));
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory succeeds")
}

fn packed(text: &str) -> String {
    PACKED.to_owned() + &BASE64_STANDARD.encode(deflated(text.as_bytes()))
}

/// For a PDF or a TIFF.
pub fn xmp_packet(take: &str) -> String {
    format!(
        r#"<?xpacket begin="" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="">{}</rdf:Description>
</rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>"#,
        xmp_element(take)
    )
}

/// It is found again by searching, as XMP is meant to be.
fn xmp_element(text: &str) -> String {
    format!("{XMP_START} xmlns:wanderbook=\"{NAMESPACE}\">{}</wanderbook:take>", packed(text))
}

/// Whole segments. Comments outlast more editors than any other kind.
pub fn jpeg_comments(text: &str) -> Vec<u8> {
    let segment = |part: &[u8]| [&[0xff, JPEG_COMMENT], &(part.len() as u16 + 2).to_be_bytes(), part].concat();
    xmp_element(text).as_bytes().chunks(usize::from(u16::MAX) - 2).flat_map(segment).collect()
}

/// A take as we write it, with escapes for all that is not ASCII. An embedded file then needs the other kind of quotes.
fn in_ascii(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut parts = text.split("'''\n");
    let mut quoted = parts.next().unwrap_or_default().to_owned();
    for (file, after) in parts.filter_map(|part| part.split_once("'''")) {
        quoted += &format!("\"\"\"\n{}\"\"\"{after}", file.replace('\\', "\\\\").replace('"', "\\\""));
    }
    let escaped =
        |letter: char| if letter.is_ascii() { letter.into() } else { format!("\\U{:08X}", u32::from(letter)) };
    quoted.chars().map(escaped).collect::<String>().into()
}

pub fn svg_metadata(take: &Take, frames: u64) -> String {
    let text = take.text(frames).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let (mut elements, mut rest) = (String::new(), text.as_str());
    while !rest.is_empty() {
        let least = rest.floor_char_boundary(LONGEST_ELEMENT);
        let (part, after) = rest.split_at(rest[least..].find("\n[[event]]").map_or(rest.len(), |event| least + event));
        elements += &format!("<take xmlns=\"{NAMESPACE}\">\n{part}</take>");
        rest = after;
    }
    format!("<metadata>{elements}</metadata>\n")
}

/// The text of a take, from a take file or from inside a picture.
pub fn take_text(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.starts_with(PNG_SIGNATURE) {
        return from_png(bytes).map(Cow::Owned);
    }
    if bytes.starts_with(b"%PDF") {
        return from_xmp(bytes, "PDF").map(Cow::Owned);
    }
    if bytes.starts_with(b"II*\0") || bytes.starts_with(b"MM\0*") {
        return from_xmp(bytes, "TIFF").map(Cow::Owned);
    }
    if bytes.starts_with(b"\xff\xd8\xff") {
        let comments = jpeg_heading(bytes).0.into_iter().filter(|&(marker, _)| marker == JPEG_COMMENT);
        return from_xmp(&comments.flat_map(|(_, body)| body).copied().collect::<Vec<_>>(), "JPEG").map(Cow::Owned);
    }
    foreign::refuse(bytes)?;
    let text = files::text(bytes);
    if text.trim_start().starts_with('<') { from_svg(&text).map(Cow::Owned) } else { Ok(text) }
}

fn unless_empty(text: String, kind: &str) -> Result<String> {
    if text.is_empty() {
        fail!(
            "this {kind} carries no take; only those that wanderbook exports do, and many editors and sites strip it out"
        );
    }
    Ok(text)
}

fn from_svg(text: &str) -> Result<String> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let svg = roxmltree::Document::parse_with_options(text, options).context(|| "this SVG is broken")?;
    let is_take = |node: &roxmltree::Node| node.has_tag_name((NAMESPACE, "take"));
    // A drawing that others were pasted into has their takes too, elsewhere.
    let parts = svg.descendants().find(is_take).into_iter().flat_map(|first| first.next_siblings()).filter(is_take);
    unless_empty(parts.filter_map(|part| part.text()).collect(), "SVG")
}

fn from_xmp(bytes: &[u8], kind: &str) -> Result<String> {
    let start = bytes.windows(XMP_START.len()).position(|window| window == XMP_START.as_bytes());
    let element = start.and_then(|start| bytes[start..].split(|&byte| byte == b'<' || byte == b'>').nth(2));
    unless_empty(String::from_utf8(unpacked(element.unwrap_or_default().into())?).context(damaged)?, kind)
}

fn unpacked(mut text: Vec<u8>) -> Result<Vec<u8>> {
    if let Some(packed) = text.strip_prefix(PACKED.as_bytes()) {
        let compressed = BASE64_STANDARD.decode(packed).context(damaged)?;
        text.clear();
        inflate(&compressed, &mut text)?;
    }
    Ok(text)
}

fn damaged() -> &'static str {
    "the take inside this picture is damaged"
}

/// Format 1 spread a take over several chunks.
fn from_png(bytes: &[u8]) -> Result<String> {
    let Some(chunks) = png_chunks(bytes) else { fail!("this PNG is cut short") };
    let mut text = Vec::new();
    for chunk in chunks {
        let Some(body) = chunk.body().strip_prefix(KEYWORD) else { continue };
        if !chunk.is_whole() {
            fail!("{}", damaged());
        }
        // Other programs may turn one kind of text chunk into another, and name a language in an iTXt.
        match (chunk.kind(), body) {
            (b"tEXt", plain) => text.extend(plain),
            (b"zTXt", [0, compressed @ ..]) => inflate(compressed, &mut text)?,
            (b"iTXt", [is_compressed, _, rest @ ..]) => {
                match rest.splitn(3, |&byte| byte == 0).nth(2).unwrap_or_default() {
                    plain if *is_compressed == 0 => text.extend(plain),
                    compressed => inflate(compressed, &mut text)?,
                }
            }
            _ => {}
        }
    }
    let text = unpacked(text)?;
    // Format 1 wrote UTF-8. Pillow turns that into Latin-1, as tEXt should be, and other programs leave it.
    let text = String::from_utf8(text).unwrap_or_else(|latin| encoding_rs::mem::decode_latin1(latin.as_bytes()).into());
    unless_empty(text, "PNG")
}

fn inflate(compressed: &[u8], text: &mut Vec<u8>) -> Result<()> {
    let room = (MOST_TAKE_BYTES + 1).saturating_sub(text.len() as u64);
    ZlibDecoder::new(compressed).take(room).read_to_end(text).context(damaged)?;
    if text.len() as u64 > MOST_TAKE_BYTES {
        fail!("the take inside this picture is too large: the limit is {} MB", MOST_TAKE_BYTES / files::MEGABYTE);
    }
    Ok(())
}
