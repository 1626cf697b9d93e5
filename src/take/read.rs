//! Reading takes, as the program writes them, as people type them, and as a crash leaves them.

use std::borrow::Cow;
use std::path::Path;

use super::blocks::{Blocks, DROPPED};
use super::events::{is_stub, settings};
use super::script::{read_files, read_options};
use super::{BPMS, MOST_FRAMES, Take, earlier, embedded, link, moving, parcel};
use crate::error::{Context, Error, Result, fail};
use crate::io::memory::Memory;
use crate::io::{Disk, Document, MEGABYTE, Node, Storage, files};
use crate::math::{Size, fresh_seed, seed_from};
use crate::params::{Bundle, Loader, TakeFormat};
use crate::sketch::{Catalog, Preset, ScriptOptions, Start};

/// For a picture with a take inside.
const MOST_FILE_BYTES: u64 = 2048 * MEGABYTE;
pub const MOST_TAKE_BYTES: u64 = 256 * MEGABYTE;

const NO_TAKE: &str = "this is not a take, nor a picture that carries one: it has no line such as sketch = \"snake\"";

const OTHER_BOOK: &str = "a sketch of your own is played by its own crate or site; try `cargo run --release` there";

pub struct Opened {
    pub take: Take,
    /// Whether the seed was made up, because none was given.
    pub seed_is_fresh: bool,
    pub warning: Option<String>,
}

/// What the user wants in place of a take's own, and that decides what parameters a script has.
#[derive(Default)]
pub struct Changes {
    pub seed: Option<u32>,
    pub script: ScriptOptions,
}

/// Opens a take, or an exported picture, page or zip.
pub fn open(catalog: &Catalog, source: &Path, changes: &Changes, storage: &dyn Storage) -> Result<Opened> {
    if parcel::is_in(source, storage) {
        return parcel::unpack(source, storage)
            .and_then(|files| open(catalog, Path::new(parcel::TAKE), changes, &files))
            .context(|| source.display());
    }
    let is_picture = embedded::ENDINGS.contains(&files::ending(source).as_str());
    let bytes = storage.read(source, if is_picture { MOST_FILE_BYTES } else { MOST_TAKE_BYTES })?;
    let parse = |text: Cow<'_, str>| parse_changed(catalog, &text, changes, &mut Loader::beside(source, storage));
    embedded::take_text(&bytes).and_then(parse).context(|| source.display())
}

/// Whether a file is meant as a take, or is a picture that carries one. That take may still be broken.
pub fn holds_take(path: &Path, storage: &dyn Storage) -> bool {
    let Ok(bytes) = storage.read(path, MOST_TAKE_BYTES) else { return false };
    embedded::take_text(&bytes).is_ok_and(|text| names_a_sketch(&text))
}

/// Of all our TOML files, only a take has the key `sketch`. The TOML may be broken, even on that line.
fn names_a_sketch(text: &str) -> bool {
    let first_word = |line: &str| {
        line.split(|letter: char| !letter.is_alphanumeric() && letter != '#')
            .find(|word| !word.is_empty())
            .map(str::to_lowercase)
    };
    text.lines().any(|line| first_word(line).is_some_and(|word| word == "sketch"))
}

/// A link comes from anyone, so no file that it names is read.
pub fn open_link(catalog: &Catalog, packed: &str, changes: &Changes) -> Result<Opened> {
    parse_changed(catalog, &link::unpack(packed)?, changes, &mut Loader::new(&Memory::default()))
        .context(|| "the take in this link")
}

pub fn parse(catalog: &Catalog, text: &str, loader: &mut Loader) -> Result<Opened> {
    parse_changed(catalog, text, &Changes::default(), loader)
}

fn parse_changed(catalog: &Catalog, text: &str, changes: &Changes, loader: &mut Loader) -> Result<Opened> {
    let (mut blocks, seed) = (Blocks::new(text), changes.seed);
    let heading =
        blocks.parse_next().map_err(|error| if names_a_sketch(text) { error } else { Error::new(NO_TAKE) })?;
    let root = heading.versioned(TakeFormat::NEWEST as i64)?;
    let Some(sketch) = root.get("sketch") else { fail!("{NO_TAKE}") };
    root.only(&[
        "format",
        "sketch",
        "script",
        "p5",
        "density",
        "query",
        "seed",
        "frames",
        "size",
        "song",
        "song_from",
        "bpm",
        "earlier",
        "params",
        "motion",
        "files",
        "event",
    ])?;
    loader.format = root.get("format").map_or(Ok(1.0), Node::number).map(TakeFormat::numbered)?;
    let options = changes.script.clone().or(read_options(root, loader.format)?);
    // Only today's rules know of these.
    if !changes.script.is_empty() {
        loader.format = TakeFormat::NEWEST;
    }
    loader.note_labels(text);
    let own_seed =
        |node: Node| node.string().map(seed_from).or_else(|_| node.whole(0..=u32::MAX.into()).map(|seed| seed as u32));
    let stated = root.get("seed").map(own_seed).transpose()?;
    let size = root.get("size").map_or(Ok(Size::USUAL), size)?;
    let start = Start { seed: stated.or(seed).unwrap_or_else(fresh_seed), size, format: loader.format };
    // Under Node, only copies can be read once a script has run.
    let song =
        root.get("song").map(|name| moving::load_song(name.string()?, loader).map_err(|error| name.error(error)));
    let song = song.transpose()?;
    let definition = match root.get("script").or(root.get("files")) {
        Some(_) => {
            let bundle = Bundle::new(sketch.string()?, root.need("script")?.string()?, None);
            read_files(root.need("files")?, &bundle, loader)?;
            (catalog.interpreter()?.define)(bundle, start, &options)?.into()
        }
        None => catalog
            .find(sketch.string()?, start, &options)
            .map_err(|error| sketch.error(format!("{error}; {OTHER_BOOK}")))?,
    };
    let defaults = Take::with_defaults_of((!loader.forgiving).then_some(loader.format), &definition, start.seed)?;
    let song_from = root.get("song_from").map_or(Ok(0), |node| node.whole(0..=MOST_FRAMES as i64))? as u64;
    let bpm = root.get("bpm").map(|node| node.within(BPMS)).transpose()?;
    let mut take = Take { format: loader.format, size: start.size, song, song_from, bpm, ..defaults };
    if let Some(name) = root.get("earlier") {
        for events in earlier::read(name.string()?, loader).map_err(|error| name.error(error))? {
            take.read_blocks(&mut Blocks::new(&events), loader).context(|| "in the earlier events")?;
        }
    }
    take.read_block(root, &mut blocks, loader)?;
    take.read_blocks(&mut blocks, loader)?;
    if !take.events.is_sorted_by_key(|event| event.frame) {
        take.events.sort_by_key(|event| event.frame);
    }
    if let Some(frames) = root.get("frames") {
        take.frames = Some(frames.whole(1..=MOST_FRAMES as i64)? as u64);
    }
    // Its parameters are those of its own seed, so it is read with that.
    if let Some(seed) = seed.filter(|&seed| seed != take.seed) {
        take = take.with_seed(seed)?;
    }
    Ok(Opened { take, seed_is_fresh: stated.or(seed).is_none(), warning: blocks.warning })
}

fn size(node: Node) -> Result<Size> {
    let [width, height] = node.pair()?.map(|side| side.whole(1..=Size::LONGEST_SIDE.into()));
    Size::new(width? as u64, height? as u64).and_then(Size::as_shape).map_err(|error| node.error(error))
}

impl Take {
    fn read_blocks(&mut self, blocks: &mut Blocks, loader: &mut Loader) -> Result<()> {
        while !blocks.is_at_end() {
            if blocks.read_plainly(|block| self.read_plain_event(block, loader)).is_none() {
                self.read_block(blocks.parse_next()?.root().only(&["params", "motion", "event"])?, blocks, loader)?;
            }
        }
        Ok(())
    }

    fn read_block(&mut self, root: Node, blocks: &mut Blocks, loader: &mut Loader) -> Result<()> {
        let mut events = Vec::new();
        for node in root.entries()? {
            if node.is("params") {
                settings(&self.sketch, node, loader)?.into_iter().for_each(|(index, value)| self.values[index] = value);
            } else if node.is("motion") {
                moving::read(&self.sketch, node, loader)?
                    .into_iter()
                    .for_each(|change| moving::change(&mut self.motions, change));
            } else if node.is("event") {
                events.extend(node.items()?);
            }
        }
        events.sort_by_key(|event| event.offset());
        if let Some(stub) = events.pop_if(|last| blocks.is_at_end() && is_stub(*last)) {
            blocks.warning = Some(stub.error(DROPPED).to_string());
        }
        events.into_iter().try_for_each(|event| self.read_event(event, loader))
    }

    /// The same seed, shape, song and tempo, with nothing but the defaults and a preset.
    pub fn as_preset(&self, preset: Option<Preset>) -> Result<Self> {
        let Self { values, motions, .. } = Self::with_defaults(&self.sketch, self.seed)?;
        let mut take = Self { values, motions, ..self.without_events() };
        preset.map_or(Ok(()), |preset| take.apply(preset, &Disk))?;
        Ok(take)
    }

    /// Changes the parameters that a built-in preset names.
    pub fn apply(&mut self, preset: Preset, storage: &dyn Storage) -> Result<()> {
        let text = format!("set = {{ {} }}\nmove = {{ {} }}", preset.params, preset.motion);
        let mut read = || {
            let (document, mut loader) = (Document::parse(&text)?, Loader::new(storage));
            for (index, value) in settings(&self.sketch, document.root().need("set")?, &mut loader)? {
                self.values[index] = value;
                self.motions.remove(&index);
            }
            let changes = moving::read(&self.sketch, document.root().need("move")?, &loader)?;
            changes.into_iter().for_each(|change| moving::change(&mut self.motions, change));
            Ok::<(), Error>(())
        };
        read().context(|| format!("preset {}", preset.name))
    }
}
