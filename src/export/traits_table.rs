//! The traits of many pieces, and how rare each is.

use std::collections::HashMap;

use crate::error::{Context, Result};
use crate::sketch::Traits;
use crate::take::seeds::Seed;

/// Scripts can make up any number of names.
const MOST_COLUMNS: usize = 256;

/// How many pieces have each value of each trait.
pub struct Tally<'a> {
    pub pieces: usize,
    /// In the order that they were first met.
    pub traits: Vec<(&'a str, HashMap<&'a str, usize>)>,
}

impl<'a> Tally<'a> {
    pub fn of(pieces: impl Iterator<Item = &'a Traits>) -> Self {
        let mut tally = Self { pieces: 0, traits: Vec::new() };
        for piece in pieces {
            tally.pieces += 1;
            for (name, value) in &piece.0 {
                match tally.traits.iter().position(|(known, _)| known == name) {
                    Some(place) => *tally.traits[place].1.entry(value).or_default() += 1,
                    None if tally.traits.len() < MOST_COLUMNS => tally.traits.push((name, [(&**value, 1)].into())),
                    None => {}
                }
            }
        }
        tally
    }
}

/// A row for each seed: the seed, its traits, and then for each of those the share of the rows that have the same.
pub fn csv(pieces: &[(Seed, Traits)]) -> Result<Vec<u8>> {
    let (tally, mut table) = (Tally::of(pieces.iter().map(|(_, traits)| traits)), csv::Writer::from_writer(Vec::new()));
    let mut write =
        |cells: Vec<String>| table.write_record(cells.iter().map(|cell| as_text(cell))).context(|| "the table");
    let names = tally.traits.iter().map(|(name, _)| name.to_string());
    write(["seed".into()].into_iter().chain(names.clone()).chain(names.map(|name| name + " share")).collect())?;
    for (seed, own) in pieces {
        let values = tally.traits.iter().map(|(name, _)| own.get(name).unwrap_or_default().into());
        let shares = tally.traits.iter().map(|(name, counts)| {
            let alike =
                own.get(name).map_or_else(|| tally.pieces - counts.values().sum::<usize>(), |value| counts[value]);
            ((alike as f64 / tally.pieces as f64 * 1e5).round() / 1e5).to_string()
        });
        write([seed.to_string()].into_iter().chain(values).chain(shares).collect())?;
    }
    table.into_inner().context(|| "the table")
}

/// With an apostrophe before whatever a spreadsheet would take for a formula, a date or a time.
fn as_text(cell: &str) -> String {
    let is_number = cell.parse::<f64>().is_ok_and(|number| number.is_finite() && number.to_string() == cell);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    let is_figures = cell.starts_with(|first: char| first.is_ascii_digit())
        && cell.chars().all(|letter| letter.is_ascii_digit() || "-/:.,eE".contains(letter));
    if !is_number && (is_formula || is_figures) { format!("'{cell}") } else { cell.into() }
}
