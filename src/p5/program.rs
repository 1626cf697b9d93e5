//! All that the runs of one script share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::{Map, Value as Json, json};

use super::assets::Assets;
use super::desk::Rules;
use super::guesses::Guesses;
use super::page::Page;
use crate::error::Result;
use crate::params::{Bundle, TakeFormat};
use crate::sketch::{ScriptOptions, Start, Version};

pub struct Program {
    pub bundle: Arc<Bundle>,
    pub page: Page,
    pub assets: Assets,
    /// `None` while nothing has said which it is. It is then played as the first.
    pub version: Option<Version>,
    pub forced_density: Option<f64>,
    pub query: String,
    /// Only an old take has them.
    pub guesses: Option<Guesses>,
    /// Until a run has shown that it does, the canvas's pixels are not kept up.
    pub reads_canvas: AtomicBool,
    pub listens_to_keys: Arc<AtomicBool>,
}

/// One run of a program.
#[derive(Clone)]
pub struct Plan {
    pub program: Arc<Program>,
    pub start: Start,
    /// The controls' values, by name. A probe has none.
    pub given: Option<Map<String, Json>>,
}

impl Program {
    /// The density of `options` is forced.
    pub fn new(bundle: &Arc<Bundle>, format: TakeFormat, options: &ScriptOptions) -> Result<Self> {
        let (page, guesses) = if format < TakeFormat::Three {
            Guesses::make(bundle).map(|(page, guesses)| (page, Some(guesses)))?
        } else {
            (Page::read(bundle)?, None)
        };
        let guessed = |guess: fn(&Guesses) -> bool| AtomicBool::new(guesses.as_ref().is_some_and(guess));
        Ok(Self {
            bundle: Arc::clone(bundle),
            assets: Assets::default(),
            version: options.version.or(page.version),
            forced_density: options.density,
            query: options.query.clone().unwrap_or_default(),
            reads_canvas: guessed(|guesses| guesses.reads_canvas),
            listens_to_keys: guessed(|guesses| guesses.listens_to_keys).into(),
            page,
            guesses,
        })
    }

    pub fn rules(&self) -> Rules {
        match self.version {
            _ if self.guesses.is_some() => Rules::Old,
            Some(Version::Two) => Rules::Second,
            Some(Version::One) | None => Rules::First,
        }
    }
}

impl Plan {
    /// As `js/types.d.ts` has them.
    pub fn facts(&self) -> Json {
        let Self { program, start, given } = self;
        json!({
            "windowWidth": start.size.width,
            "windowHeight": start.size.height,
            "seed": start.seed,
            "entry": program.bundle.entry,
            "elements": program.page.elements,
            "query": program.query,
            "displayDensity": program.forced_density.unwrap_or(1.0),
            "isSecondVersion": program.version == Some(Version::Two),
            "isVersionOpen": program.version.is_none(),
            "given": given,
            "old": program.guesses.as_ref().map(|guesses| json!({ "isPlain": guesses.is_plain })),
        })
    }
}
