//! The flags that `run`, `render` and `sheet` share: what to play.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::error::{Error, Fault, Result};
use crate::export::paper_size::{PaperSize, USUAL_DPI};
use crate::io::{Disk, Leave, Storage, allow, tell};
use crate::math::{Size, seed_from, seed_warning};
use crate::sketch::{Catalog, Length, ScriptOptions, Version};
use crate::take::seeds::{Seed, warning_for_script};
use crate::take::{BPMS, Opened, Shape, Source, Take};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct SourceFlags {
    /// A sketch's name; a p5.js sketch's .js, index.html, folder or .zip; a take; a link; or a PNG, JPEG, TIFF, SVG, PDF, HTML or zip file that wanderbook exported
    pub source: PathBuf,
    /// The seed of all randomness: a number, or any text [default: the take's, or a new one]
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    pub seed: Option<u32>,
    /// Start from one of the sketch's presets
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Set a parameter; may be repeated
    #[arg(short = 'p', long = "param", value_name = "NAME=VALUE", value_parser = parse_param)]
    pub params: Vec<(String, String)>,
    /// Have a number move: `sine A..B 4s` (or triangle, saw, noise), `keys 0s:2 4s:8`, `sine A..B 1bar`, `beat A..B`, `level A..B` (or bass, mid, treble), `x A..B` (or y), `cc 21 A..B`, `osc /fader1 A..B`, or `none`; may be repeated
    #[arg(long = "move", value_name = "NAME=MOTION", value_parser = parse_param)]
    pub motions: Vec<(String, String)>,
    /// Play this sound file with the piece
    #[arg(long, value_name = "FILE")]
    pub song: Option<PathBuf>,
    /// The tempo, in beats a minute [default: the take's, or 120]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number_in(BPMS))]
    pub bpm: Option<f64>,
    /// For `run`, which has the flag.
    #[arg(skip)]
    pub listens: bool,
    /// Play a p5.js sketch as this version [default: as its page or its code shows]
    #[arg(long, value_name = "1|2", value_parser = ["1", "2"], hide_possible_values = true, help_heading = SCRIPTS)]
    pub p5: Option<String>,
    /// Pixels to a unit, for all that the sketch reads back, filters or buffers
    #[arg(long, value_name = "N", value_parser = number_in(ScriptOptions::DENSITIES), help_heading = SCRIPTS)]
    pub density: Option<f64>,
    /// What follows ? in its page's address
    #[arg(long, value_name = "TEXT", help_heading = SCRIPTS)]
    pub query: Option<String>,
    /// The hash of a piece for fxhash or Art Blocks [default: one made from the seed]
    #[arg(long, value_name = "TEXT", value_parser = parse_hash, help_heading = SCRIPTS)]
    pub hash: Option<String>,
    /// A folder above the sketch's own that it may also read
    #[arg(long, value_name = "DIR", help_heading = SCRIPTS)]
    pub root: Option<PathBuf>,
}

const SCRIPTS: &str = "For a p5.js sketch";

/// A script that cannot even start with so many seeds is taken to be broken.
const MOST_TRIED: usize = 100;

pub fn warn_of_neighbours(take: &Take, seeds: impl Iterator<Item = u32>) {
    if let Some(warning) = warning_for_script(seeds).filter(|_| take.sketch.script.is_some()) {
        tell(format_args!("warning: {warning}"));
    }
}

pub fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| Error::usage(format!("give a number from {} to {}", range.start(), range.end())))
    }
}

fn parse_hash(text: &str) -> Result<String> {
    let is_plain = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_plain { Ok(text.into()) } else { Err(Error::usage("a hash has only letters and digits")) }
}

pub fn parse_seed(text: &str) -> Result<u32> {
    if let Some(warning) = seed_warning(text) {
        tell(warning);
    }
    Ok(seed_from(text))
}

/// It must not depend on --dpi, or a proof would be another piece than the print.
pub fn shape(paper: Option<PaperSize>, size: Option<Size>) -> Result<Shape> {
    paper.map_or(Ok(size.into()), |paper| paper.pixels(USUAL_DPI).map(Shape::Print))
}

fn parse_param(text: &str) -> Result<(String, String)> {
    text.split_once('=')
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or_else(|| Error::usage("write NAME=VALUE"))
}

impl SourceFlags {
    /// A hash is a part of the query, as it is on fxhash.
    fn query(&self) -> Option<String> {
        let hash = self.hash.as_ref().map(|hash| format!("fxhash={hash}"));
        let rest = self.query.as_ref().map(|query| query.trim_start_matches('?').to_owned());
        hash.into_iter().chain(rest).reduce(|hash, rest| format!("{hash}&{rest}"))
    }

    pub fn to_source(&self) -> Source {
        Source {
            path: self.source.clone(),
            seed: self.seed,
            preset: self.preset.clone(),
            params: self.params.clone(),
            motions: self.motions.clone(),
            song: self.song.clone(),
            bpm: self.bpm,
            listens: self.listens,
            script: ScriptOptions {
                version: self.p5.as_ref().and_then(|number| number.parse().ok()).map(Version::numbered),
                density: self.density,
                query: self.query(),
            },
            root: self.root.clone(),
        }
    }

    /// How long the preset runs, if there is one and it says.
    pub fn preset_length(&self, take: &Take) -> Option<Length> {
        take.sketch.preset(self.preset.as_ref()?).ok()?.length
    }

    /// With another seed, and without saying again what was said when it was opened.
    pub fn reopen(&self, seed: u32, catalog: &Catalog, shape: Shape) -> Result<Take> {
        Ok(Source { seed: Some(seed), ..self.to_source() }.open(catalog, shape, &Disk)?.take)
    }

    /// Opens it with the first of these that a script does not fail with, and warns if they suit it badly.
    pub fn open_with_any(&self, seeds: &[Seed], catalog: &Catalog, shape: Shape) -> Result<Take> {
        let mut failure = None;
        for seed in seeds.iter().take(MOST_TRIED) {
            let seeded = Self { seed: Some(seed.number), ..self.clone() };
            match seeded.open(catalog, shape) {
                Ok(Opened { take, .. }) => {
                    warn_of_neighbours(&take, seeds.iter().map(|seed| seed.number));
                    return Ok(take);
                }
                Err(error) if error.fault == Fault::Failed && Disk.stamp(&self.source).is_some() => {
                    failure.get_or_insert(Error::new(format!("seed {seed}: {error}")));
                }
                Err(error) => return Err(error),
            }
        }
        Err(failure.unwrap_or_else(|| Error::usage("there are no seeds")))
    }

    /// Opens it, and says what the user would want to know about it.
    pub fn open(&self, catalog: &Catalog, shape: Shape) -> Result<Opened> {
        for path in self.params.iter().map(|(_, value)| Path::new(value)).chain(self.song.as_deref()) {
            allow(Leave::File { path });
        }
        let opened = self.to_source().open(catalog, shape, &Disk)?;
        if let Some(warning) = &opened.warning {
            tell(format_args!("warning: {}: {warning}", self.source.display()));
        }
        if opened.seed_is_fresh {
            tell(format_args!("seed {}", opened.take.seed));
        }
        Ok(opened)
    }
}
