//! A script's pictures, sounds and fonts. Each is decoded once, however often the script starts again.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use super::files::locate;
use super::pixels::Shown;
use super::svg;
use super::typeface::Typeface;
use crate::error::{Context, Result, catch_panic, excerpt, fail};
use crate::io::{MEGABYTE, Photo, files, foreign};
use crate::params::{Asset, Bundle, Bytes, Kept, TakeFormat};
use crate::sketch::{Font, Picture};
use crate::sound::Sound;

const MOST_DECODED: u64 = 1024 * MEGABYTE;
pub const LONGEST_SIDE: u32 = 16_384;
const DATA_ENDINGS: &[&str] = &["txt", "json", "csv", "tsv", "xml"];

/// Each with how many milliseconds it shows for. Only a GIF has more than one.
pub type Frames = Arc<[(Shown, f64)]>;

type Cache<T> = Mutex<HashMap<String, T>>;

#[derive(Default)]
pub struct Assets {
    pictures: Cache<Frames>,
    sounds: Cache<Arc<[Sound]>>,
    fonts: Cache<Typeface>,
    decoded_bytes: AtomicU64,
}

/// What an address holds. `shareable` may put something else in a file's place, with its ending.
fn fetch(
    bundle: &Bundle,
    address: &str,
    endings: &[&'static str],
    shareable: fn(&[u8]) -> Result<Option<Bytes>>,
) -> Result<Arc<Kept>> {
    if let Some((kind, data)) = address.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let plain: Vec<u8> = percent_encoding::percent_decode_str(data).collect();
        let bytes = if kind.ends_with("base64") {
            BASE64_STANDARD.decode(plain).context(|| "this data is damaged")?
        } else {
            plain
        };
        return Ok(Kept::beside((bytes, "bin")).into());
    }
    let name = locate(bundle, &bundle.entry, address)?;
    let ending = endings.iter().copied().find(|&known| known == files::ending(name.as_ref())).unwrap_or("bin");
    bundle.file(&name, |bytes| Ok(shareable(&bytes).context(|| excerpt(&name))?.unwrap_or((bytes, ending))))
}

pub fn data(bundle: &Bundle, address: &str) -> Result<Arc<Kept>> {
    fetch(bundle, address, DATA_ENDINGS, |_| Ok(None))
}

fn cached<T: Clone>(cache: &Cache<T>, address: &str, load: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
    if !cache.contains_key(address) {
        cache.insert(address.into(), load()?);
    }
    Ok(cache[address].clone())
}

impl Assets {
    fn make_room(&self, bytes: usize) -> Result<()> {
        if self.decoded_bytes.fetch_add(bytes as u64, Relaxed) + bytes as u64 > MOST_DECODED {
            fail!(
                "this sketch's pictures, sounds and fonts are too large: the limit is {} MB once decoded",
                MOST_DECODED / MEGABYTE
            );
        }
        Ok(())
    }

    pub fn picture(&self, bundle: &Bundle, address: &str) -> Result<Frames> {
        let shareable = |bytes: &[u8]| {
            foreign::refuse(bytes)?;
            match bytes {
                [b'G', b'I', b'F', ..] => Ok(None),
                _ if svg::is_svg(bytes) => Ok(Some((bytes.into(), "svg"))),
                _ => Photo::without_metadata(bytes).map(Some),
            }
        };
        cached(&self.pictures, address, || {
            let file = fetch(bundle, address, Picture::ENDINGS, shareable)?;
            catch_panic(|| self.frames(file.bytes()))
                .unwrap_or_else(|_| fail!("this picture is broken"))
                .context(|| excerpt(address))
        })
    }

    fn frames(&self, bytes: &[u8]) -> Result<Frames> {
        let first = if svg::is_svg(bytes) { svg::decode(bytes) } else { Photo::colors(bytes, LONGEST_SIDE) }?;
        if !bytes.starts_with(b"GIF8") {
            self.make_room(first.len())?;
            return Ok([(Shown::of(first, false), 0.0)].into());
        }
        let broken = || "this GIF is broken";
        let frames = GifDecoder::new(Cursor::new(bytes)).context(broken)?.into_frames().map(|frame| {
            let frame = frame.context(broken)?;
            self.make_room(frame.buffer().len())?;
            let milliseconds = std::time::Duration::from(frame.delay()).as_millis() as f64;
            Ok((Shown::of(frame.into_buffer(), false), if milliseconds > 0.0 { milliseconds } else { 100.0 }))
        });
        frames.collect()
    }

    pub fn sound(&self, bundle: &Bundle, address: &str, format: TakeFormat) -> Result<Arc<[Sound]>> {
        cached(&self.sounds, address, || {
            let file = fetch(bundle, address, Sound::ENDINGS, |bytes| foreign::refuse(bytes).map(|()| None))?;
            let channels = Sound::whole(file.bytes(), format).context(|| excerpt(address))?;
            self.make_room(channels.iter().map(|channel| size_of_val(channel.samples())).sum())?;
            Ok(channels.into())
        })
    }

    pub fn font(&self, bundle: &Bundle, address: &str) -> Result<Typeface> {
        cached(&self.fonts, address, || {
            let file = fetch(bundle, address, Font::ENDINGS, |_| Ok(None))?;
            self.make_room(2 * file.bytes().len())?;
            Font::from_bytes(file.bytes()).map(Typeface::new).context(|| excerpt(address))
        })
    }
}
