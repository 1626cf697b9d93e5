//! Many seeds at once: a range, a list, a file of them, or so many scattered ones.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::Path;

use crate::error::{Context, Error, Result, excerpt, fail};
use crate::io::{MEGABYTE, Storage, files};
use crate::math::{Random, seed_from};

const MOST_SEEDS: usize = 100_000;
/// Scattered seeds are as short as new ones.
const SCATTERED_BELOW: usize = 1_000_000;
/// With p5's generator, seeds that are this near give first numbers within a hundredth of each other.
const NEAR: u32 = 25;
/// A run of this many takes that first number all the way from 0 to 1.
const ONE_ROUND: usize = 2580;

#[derive(Debug, Clone, PartialEq)]
pub struct Seed {
    pub number: u32,
    /// The text that it was given as, if that is safe in a file's name and in a spreadsheet.
    word: Option<String>,
}

impl From<u32> for Seed {
    fn from(number: u32) -> Self {
        Self { number, word: None }
    }
}

impl Seed {
    fn typed(text: &str) -> Self {
        let is_word = text.starts_with(char::is_alphabetic) && files::plain_name(text, "") == text;
        Self { number: seed_from(text), word: is_word.then(|| text.into()) }
    }
}

/// As `--seed` would take it.
impl Display for Seed {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.word {
            Some(word) => word.fmt(out),
            None => self.number.fmt(out),
        }
    }
}

/// Always the same ones in the same order, and none twice.
pub fn scattered() -> impl Iterator<Item = u32> {
    let (mut random, mut seen) = (Random::new(0), HashSet::new());
    let any = std::iter::repeat_with(move || random.below(SCATTERED_BELOW) as u32);
    any.filter(move |&seed| seen.insert(seed)).take(MOST_SEEDS)
}

/// What `--seeds` is given. A seed that comes twice counts once.
pub fn parse(text: &str, storage: &dyn Storage) -> Result<Vec<Seed>> {
    let text = text.trim();
    let mut seeds = match text.strip_prefix('@') {
        Some(name) => in_file(name.as_ref(), storage)?,
        None if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            let count = text.parse().ok().filter(|count| (1..=MOST_SEEDS).contains(count));
            let count = count.ok_or_else(|| {
                Error::usage(format!(
                    "a number alone says how many seeds, from 1 to {MOST_SEEDS}; for one seed, use --seed"
                ))
            })?;
            scattered().take(count).map(Seed::from).collect()
        }
        None if text.contains('.') && storage.stamp(text.as_ref()).is_some_and(|stamp| stamp.is_file) => {
            return Err(Error::usage(format!("{text} is a file; to read seeds from it, write @{text}")));
        }
        None => listed(text.split(','))?,
    };
    let (mut numbers, mut words) = (HashSet::new(), HashSet::new());
    seeds.retain(|seed| numbers.insert(seed.number));
    // Many disks would give two that differ only in case the same file.
    for seed in &mut seeds {
        seed.word = seed.word.take().filter(|word| words.insert(word.to_lowercase()));
    }
    if seeds.is_empty() {
        return Err(Error::usage("there are no seeds here; give 1..12, 7,41,hello, a count such as 100, or @file"));
    }
    Ok(seeds)
}

/// One on each line, or a table with a column of them.
pub fn in_file(path: &Path, storage: &dyn Storage) -> Result<Vec<Seed>> {
    let text = storage.read_text(path, 64 * MEGABYTE)?;
    if matches!(files::ending(path).as_str(), "csv" | "tsv") {
        return in_table(&text).context(|| path.display());
    }
    listed(text.lines().filter_map(|line| line.split('#').next()))
}

/// In much of the world, a spreadsheet parts its cells with semicolons.
fn in_table(text: &str) -> Result<Vec<Seed>> {
    for delimiter in *b";\t," {
        let mut table = csv::ReaderBuilder::new();
        let table = table.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let mut rows = table.into_records().flatten();
        let is_heading = |cell: &str| cell.trim().eq_ignore_ascii_case("seed");
        let Some(column) = rows.find_map(|row| row.iter().position(is_heading)) else { continue };
        let mut seeds = Vec::new();
        for row in rows {
            let (cell, line) = (row.get(column).unwrap_or_default().trim(), row.position().map_or(0, |at| at.line()));
            let cell = cell.strip_suffix(".0").unwrap_or(cell);
            let seed = Seed::typed(cell);
            if seed.word.is_some() || is_number(cell) {
                seeds.push(seed);
            } else if !cell.is_empty() {
                fail!(
                    "line {line}: `{}` is not a seed; it must be one word, or a number with only digits",
                    excerpt(cell)
                );
            }
        }
        return if seeds.len() > MOST_SEEDS { Err(too_many()) } else { Ok(seeds) };
    }
    fail!("this table has no column that is headed `seed`")
}

fn too_many() -> Error {
    Error::usage(format!("that is too many seeds: the limit is {MOST_SEEDS}"))
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<u32>().is_ok()
}

/// Several numbers in a row are several seeds, and not one text.
fn parted(item: &str) -> Vec<&str> {
    let parts: Vec<&str> = item.split([',', ';', ' ', '\t']).filter(|part| !part.is_empty()).collect();
    if parts.iter().all(|part| is_number(part)) { parts } else { vec![item.trim()] }
}

fn listed<'a>(items: impl Iterator<Item = &'a str>) -> Result<Vec<Seed>> {
    let mut seeds = Vec::new();
    for item in items.flat_map(parted).filter(|item| !item.is_empty()) {
        match item.split_once("..") {
            None if item.split_once('-').is_some_and(|(first, last)| is_number(first) && is_number(last)) => {
                return Err(Error::usage(format!("write the range {item} as {}", item.replace('-', ".."))));
            }
            None => seeds.push(Seed::typed(item)),
            Some((first, last)) => match [first, last.trim_start_matches('=')].map(|end| end.trim().parse::<u32>()) {
                [Ok(first), Ok(last)] if first <= last => {
                    seeds.extend((first..=last).take(MOST_SEEDS + 1).map(Seed::from))
                }
                _ => {
                    let item = excerpt(item);
                    return Err(Error::usage(format!(
                        "`{item}` is not a range of seeds; write one as 1..12, the lesser first"
                    )));
                }
            },
        }
        if seeds.len() > MOST_SEEDS {
            return Err(too_many());
        }
    }
    Ok(seeds)
}

/// What to say of running a p5.js sketch with these, if most of them are neighbours.
pub fn warning_for_script(seeds: impl Iterator<Item = u32>) -> Option<String> {
    let mut seeds: Vec<u32> = seeds.collect();
    seeds.sort_unstable();
    let (count, near) = (seeds.len(), seeds.windows(2).filter(|pair| pair[1] - pair[0] <= NEAR).count());
    let is_a_run = count >= 3 && 2 * near >= count && count < ONE_ROUND;
    is_a_run.then(|| {
        format!("neighbouring seeds give p5's `random` nearly the same first numbers, so these pieces may be alike; --seeds {count} scatters them")
    })
}
