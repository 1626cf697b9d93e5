//! `wanderbook sheet`.

use std::path::PathBuf;

use super::source_flags::{SourceFlags, shape, warn_of_neighbours};
use super::{fail_with_each, with_progress};
use crate::error::{Context, Error, Result};
use crate::export::paper_size::PaperSize;
use crate::export::{Finish, sheet};
use crate::io::{Disk, Existing, Leave, Storage, Worth, allow, files, print, writing};
use crate::math::{Size, seed_from};
use crate::params::Kind;
use crate::sketch::{Catalog, Length};
use crate::take::{Shape, Take, parse_length, seeds};

const SEED: &str = "seed";
const MOST_PICTURES: usize = 1024;
const USUAL_SIZE: Size = Size { width: 400, height: 400 };

/// Render a labelled contact sheet, varying one or two parameters or the seed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wanderbook sheet chance --vary spread=0..0.3:4 --vary edge -o sheet.png
  wanderbook sheet snake --seeds 9 -o seeds.png")]
pub struct Sheet {
    #[command(flatten)]
    source: SourceFlags,
    /// N values from A to B, both included; or NAME=a,b,c, with ; between points or palettes; or NAME alone for all its choices. At most twice
    #[arg(long, value_name = "NAME=A..B:N", required_unless_present = "seeds")]
    vary: Vec<String>,
    /// A picture for each seed, with its traits: 1..12, 7,41,hello, 100 for so many scattered ones, or @file with one on each line
    #[arg(long, value_name = "SEEDS", conflicts_with = "seed")]
    seeds: Option<String>,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT", allow_hyphen_values = true)]
    output: PathBuf,
    /// How many frames each picture runs for, or `done` [default: the take's, or the preset's]
    #[arg(long, value_name = "N|done", value_parser = parse_length)]
    frames: Option<Length>,
    /// Each picture is the piece that `render` prints on this paper
    #[arg(long)]
    paper: Option<PaperSize>,
    /// Leave out grids, keys, scores and captions
    #[arg(long)]
    bare: bool,
    /// The size of each picture [default: 400x400]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Sheet {
    pub fn run(mut self, catalog: &Catalog) -> Result<()> {
        if files::ending(&self.output) != "png" {
            return Err(Error::usage("a sheet is a PNG; end the output in .png"));
        }
        // A seed that is varied need not be made up, nor told.
        let varies_seed = self.vary.iter().any(|text| text.to_lowercase().starts_with("seed="));
        self.source.seed = self.source.seed.or(varies_seed.then_some(0));
        allow(Leave::Output { path: &self.output, is_folder: false, replaces: self.force });
        let (shape, mut axes) = (shape(self.paper, self.size)?, Vec::new());
        let base = match &self.seeds {
            Some(text) => {
                let seeds = seeds::parse(text, &Disk)?;
                axes.push(Axis { name: SEED.into(), values: seeds.iter().map(ToString::to_string).collect() });
                self.source.open_with_any(&seeds, catalog, shape)?
            }
            None => self.source.open(catalog, shape)?.take,
        };
        for text in &self.vary {
            let axis = Axis::parse(text, &base)?;
            if axis.name == SEED {
                warn_of_neighbours(&base, axis.values.iter().map(|seed| seed_from(seed)));
            }
            axes.push(axis);
        }
        let columns = match &axes[..] {
            [only] if only.values.len() > 5 => (only.values.len() as f64).sqrt().ceil() as usize,
            [across] => across.values.len(),
            [across, down] if across.name != down.name => across.values.len(),
            _ => return Err(Error::usage("--vary takes one or two different names, and --seeds counts as one")),
        };
        if axes.iter().map(|axis| axis.values.len()).product::<usize>() > MOST_PICTURES {
            return Err(too_many());
        }
        let cells = axes.iter().fold(vec![Cell::new()], |cells, axis| axis.vary(&cells));
        let preset = self.source.preset_length(&base);
        let label =
            |cell: &Cell| cell.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join("   ");
        let sheet = sheet::Sheet {
            labels: cells.iter().map(label).collect(),
            columns: columns as u32,
            size: self.size.unwrap_or(USUAL_SIZE).fit(base.canvas().size()),
            finish: Finish { bare: self.bare, ..Finish::default() },
            is_of_seeds: self.seeds.is_some(),
        };
        let timed = |place: usize, progress: &_| {
            let take = self.take_for(&cells[place], &base, catalog, shape)?;
            take.frames_for(self.frames, preset, progress).map(|frames| (take, frames))
        };
        let gaps = with_progress(|progress| {
            let mut draft = Disk.draft(&self.output, Existing::forced(self.force))?;
            let ((first, frames), gaps) = sheet.write(timed, &mut draft, progress)?;
            first.copy_files(first.events_before(frames), files::folder_of(&self.output), &Disk)?;
            draft.finish(Worth::SlowlyMade).context(|| writing(&self.output)).map(|()| gaps)
        })?;
        print(self.output.display())?;
        fail_with_each(gaps)
    }

    fn take_for(&self, cell: &Cell, base: &Take, catalog: &Catalog, shape: Shape) -> Result<Take> {
        // The seed comes first, since a script's controls may depend on it.
        let mut take = match cell.iter().find(|(name, _)| *name == SEED).map(|(_, seed)| seed_from(seed)) {
            Some(seed) if base.sketch.script.is_some() => self.source.reopen(seed, catalog, shape)?,
            seed => Take { seed: seed.unwrap_or(base.seed), ..base.clone() },
        };
        cell.iter().filter(|(name, _)| *name != SEED).try_for_each(|(name, value)| take.set(name, value, &Disk))?;
        take.check()?;
        Ok(take)
    }
}

/// One picture's name and value on each axis.
type Cell<'a> = Vec<(&'a str, &'a str)>;

fn too_many() -> Error {
    Error::usage(format!("a sheet holds from 1 to {MOST_PICTURES} pictures"))
}

struct Axis {
    name: String,
    values: Vec<String>,
}

impl Axis {
    fn parse(text: &str, take: &Take) -> Result<Self> {
        let (name, values) = text.split_once('=').unwrap_or((text, ""));
        // A script's control also goes by its label or its variable, in which case matters.
        let is_label = take.sketch.param_index(&name.to_lowercase()).is_err() && !name.eq_ignore_ascii_case(SEED);
        let name = if is_label { name.into() } else { name.to_lowercase() };
        let kind = if name == SEED { None } else { Some(&take.sketch.params[take.sketch.param_index(&name)?].kind) };
        let malformed = || Error::usage(format!("cannot read --vary {text}; write {name}=A..B:N or {name}=a,b,c"));
        let values = match (kind, values.split_once("..")) {
            (Some(Kind::Choice(names)), _) if values.is_empty() => names.clone(),
            (Some(Kind::Palette(names)), _) if values.is_empty() => names.iter().map(|&name| name.into()).collect(),
            (Some(Kind::File(kind)), _) if values.is_empty() => (kind.names)().into_iter().map(String::from).collect(),
            (Some(Kind::Toggle), _) if values.is_empty() => vec!["false".into(), "true".into()],
            _ if values.is_empty() => return Err(malformed()),
            (None | Some(Kind::Number { .. }), Some((first, rest))) => {
                let whole = !matches!(kind, Some(Kind::Number { whole: false, .. }));
                let (last, count) = rest.split_once(':').map_or((rest, None), |(last, count)| (last, Some(count)));
                let (Ok(first), Ok(last)) = (first.parse::<f64>(), last.parse::<f64>()) else {
                    return Err(malformed());
                };
                let count = match count {
                    Some(count) => count.parse().map_err(|_| malformed())?,
                    None if whole => ((last - first).abs() + 1.0) as usize,
                    None => return Err(malformed()),
                };
                if !(1..=MOST_PICTURES).contains(&count) {
                    return Err(too_many());
                }
                // What is rendered is what the label says, to the digit.
                let precision = if whole { 1.0 } else { 1e6 };
                let value = |at: usize| first + (last - first) * at as f64 / (count - 1).max(1) as f64;
                (0..count).map(|at| ((value(at) * precision).round() / precision).to_string()).collect()
            }
            (Some(Kind::Place(_)), _) => values.split(';').map(String::from).collect(),
            (Some(Kind::Palette(_)), _) if values.contains(';') => values.split(';').map(String::from).collect(),
            _ => values.split(',').map(String::from).collect(),
        };
        Ok(Self { name, values })
    }

    /// All of `cells` with this axis's first value, then all with its second, and so on.
    fn vary<'a>(&'a self, cells: &[Cell<'a>]) -> Vec<Cell<'a>> {
        let with = |value: &'a String| cells.iter().map(move |cell| [cell, &[(&*self.name, &**value)][..]].concat());
        self.values.iter().flat_map(with).collect()
    }
}
