//! The whole panel, as data. The window and the page only draw it, and hand back what its controls say.
//!
//! Each file here describes some rows, and reads what is entered in them.

mod facts;
mod knob;
mod live;
mod motion;
mod parameters;
mod readouts;
mod saving;
mod slider;
mod start;
mod transport;
mod wall;
mod widgets;

use serde::Serialize;

pub(super) use self::facts::Facts;
pub(super) use self::knob::{entered_by_knob, picked_by_knob, usual_ends};
pub(super) use self::motion::entered_motion;
pub(super) use self::parameters::entered_value;
pub(super) use self::saving::enter_save_choice;
pub use self::transport::{Alarm, Transport};
pub(super) use self::wall::filtered_traits;
pub use self::wall::{SeedCard, WallView};
pub(super) use self::widgets::Numbers;
pub use self::widgets::{Bar, Control, Deed, Emphasis, MenuItem, MenuLook, Row, Widget, Words};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Panel {
    /// The buttons beside the sketch's name.
    pub top: Vec<Control>,
    /// The part that scrolls.
    pub sections: Vec<Section>,
    /// How to save. They are out of sight until they are asked for.
    pub save_options: Vec<Row>,
    /// The exports under way, and then the buttons that save. They never scroll out of view.
    pub foot: Vec<Row>,
    pub transport: Transport,
    pub alarms: Vec<Alarm>,
    /// While it is open, it is in place of the canvas.
    pub wall: Option<WallView>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Section {
    /// One with a title can be folded.
    pub title: Option<String>,
    pub starts_open: bool,
    pub rows: Vec<Row>,
}

/// The rest of the parameters' sections start folded.
const OPEN_SECTIONS: usize = 2;

impl Panel {
    pub(super) fn of(facts: &Facts) -> Self {
        let untitled = |rows: Vec<Row>| Section { title: None, starts_open: true, rows };
        let (mut first, readouts) = (start::rows(facts), readouts::rows(facts.readouts));
        let mut last = Vec::new();
        // Readouts that grow must not push the controls about.
        if facts.timeline.take.sketch.has_a_console() || facts.wall.is_open {
            last = readouts;
        } else {
            first.extend(readouts);
        }
        let mut sections = vec![untitled(first)];
        for (place, (title, rows)) in parameters::sections(facts).into_iter().enumerate() {
            sections.push(Section { title: Some(title.into()), starts_open: place < OPEN_SECTIONS, rows });
        }
        let is_live = facts.setup.wiring.has_any() || facts.timeline.take.bpm.is_some();
        let place = if facts.live.was_live_at_first { 1 } else { sections.len() };
        sections.insert(place, Section { title: Some("live".into()), starts_open: is_live, rows: live::rows(facts) });
        if !last.is_empty() {
            sections.push(untitled(last));
        }
        let wall = WallView::of(facts);
        if let Some(view) = &wall {
            sections.insert(
                1,
                Section { title: Some("the wall".into()), starts_open: true, rows: wall::rows(facts, view) },
            );
        }
        let mut save_options = saving::options(facts);
        if let Some(refusal) = facts.refusal {
            let rows = sections.iter_mut().flat_map(|section| &mut section.rows).chain(&mut save_options);
            rows.for_each(|row| row.show(refusal));
        }
        Self {
            top: top(),
            sections,
            save_options,
            foot: saving::foot(facts),
            transport: Transport::of(facts),
            alarms: transport::alarms(facts),
            wall,
        }
    }
}

fn top() -> Vec<Control> {
    let open = Control::button("open", Deed::PickFile { field: None, endings: &[] })
        .help("A take, an exported picture, a song, a p5.js sketch, or a file for a parameter.");
    vec![open, Control::button("gallery", Deed::Gallery), Control::button("?", Deed::Help).named("help")]
}
