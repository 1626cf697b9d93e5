//! All that a front end shows besides the picture.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::live::Backing;
use super::panel::{Facts, Panel};
use super::wiring::Wiring;
use crate::math::{Size, oklab};
use crate::sketch::{Color, Definition, HintWords, Tool};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Status {
    #[serde(serialize_with = "About::serialize_of")]
    #[cfg_attr(test, ts(as = "About"))]
    pub sketch: Arc<Definition>,
    pub seed: u32,
    pub shape: Size,
    /// Red, green and blue.
    pub background: [u8; 3],
    /// For round the canvas. It differs just enough from the background to show the paper's edge.
    pub surround: [u8; 3],
    /// How many frames have been played, or will have been once the seek is done.
    pub position: u64,
    pub length: u64,
    pub is_paused: bool,
    pub is_seeking: bool,
    pub is_exporting: bool,
    pub take_file: PathBuf,
    /// Whether the take has only been looked at. Its file is then yet to be written.
    pub is_viewed: bool,
    /// Whether some take could not be written to its file.
    pub is_unsaved: bool,
    /// How many commands have been answered.
    pub obeyed: u64,
    /// In a page, it is not in the picture.
    pub hint: Option<HintWords>,
    pub panel: Panel,
    /// What is remembered of the sketch's knobs, for a front end that keeps that itself.
    pub knobs: String,
    pub wants_midi: bool,
    #[serde(skip)]
    pub wiring: Wiring,
    /// For the next sketch.
    #[serde(skip)]
    pub backing: Backing,
}

/// What a page needs to know of a sketch.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct About {
    name: String,
    about: String,
    controls: String,
    /// Those that it has claimed.
    keys: Vec<String>,
    tools: Vec<Tool>,
}

impl About {
    fn serialize_of<S: Serializer>(sketch: &Definition, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, about, controls) = (sketch.name.clone(), sketch.about.clone(), sketch.controls.clone());
        let (keys, mut tools) = (sketch.claimed_keys().iter().map(|key| key.name()).collect(), sketch.tools.clone());
        if sketch.script.is_some() {
            tools = vec![Tool::left("touch")];
            if !sketch.claimed_keys().is_empty() {
                tools.push(Tool::arrows("arrows"));
            }
        }
        Self { name, about, controls, keys, tools }.serialize(serializer)
    }
}

impl Status {
    pub(super) fn new(facts: &Facts, panel: Panel, backing: Backing, obeyed: u64) -> Self {
        let timeline = facts.timeline;
        Self {
            sketch: Arc::clone(&timeline.take.sketch),
            seed: timeline.take.seed,
            shape: timeline.take.shape(),
            background: timeline.player.darkened(timeline.background()).rgb,
            surround: surround(timeline.background()).rgb,
            position: timeline.position(),
            length: timeline.length,
            is_paused: facts.is_paused,
            is_seeking: timeline.seeking.is_some() || facts.reloader.under_way().is_some(),
            is_exporting: !facts.exports.under_way().is_empty(),
            take_file: facts.keeper.path().into(),
            is_viewed: facts.keeper.viewed_source().is_some(),
            hint: timeline.hint.clone(),
            is_unsaved: facts.keeper.trouble().is_some(),
            obeyed,
            panel,
            knobs: facts.live.mappings.remembered.clone(),
            wants_midi: facts.setup.wiring.has_midi,
            wiring: facts.setup.wiring,
            backing,
        }
    }
}

fn surround(background: Color) -> Color {
    let is_dark = oklab::lab(background.rgb)[0] < 0.4;
    if is_dark { background.mix(Color::WHITE, 0.12) } else { background.mix(Color::BLACK, 0.14) }
}
