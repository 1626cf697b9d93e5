//! The rows for playing live.

use super::facts::Facts;
use super::knob::Link;
use super::widgets::{Control, Deed, Emphasis, MenuItem, MenuLook, Numbers, Row, Widget};
use crate::params::Choice;
use crate::session::messages::{Command, Field, Learner, LiveField, Switch};
use crate::session::setup::FrontEnd;
use crate::session::wiring::Wiring;
use crate::take::BPMS;

const BARS: [u32; 5] = [1, 2, 4, 8, 16];

pub fn rows(facts: &Facts) -> Vec<Row> {
    let mut rows: Vec<Row> = sketch(facts).into_iter().collect();
    let switches = [
        (Switch::Presets, presets(facts)),
        (Switch::Next, next(facts)),
        (Switch::Tap, tempo(facts)),
        (Switch::Black, black(facts)),
    ];
    for (switch, mut row) in switches {
        let link = Link::of(Learner::Switch(switch), switch.name(), facts);
        link.add_to(&mut row);
        rows.push(row);
        rows.extend(link.waiting_row());
    }
    rows.push(midi(facts));
    if let Some(address) = facts.setup.wiring.osc {
        let words = Control::words("OSC", address.to_string(), Emphasis::Quiet).wide();
        rows.push(Row::new("OSC", "Where messages are received.", vec![words]));
    }
    if facts.setup.front_end == FrontEnd::Window {
        rows.extend([listening(facts), bars()]);
    }
    rows
}

/// A page plays scripts and Rust sketches in different workers, and a script's belongs to its editor.
fn sketch(facts: &Facts) -> Option<Row> {
    let (catalog, sketch) = (&facts.setup.catalog, &facts.timeline.take.sketch);
    let by_name = |name: &str| MenuItem::new(name, name);
    let items = match facts.setup.front_end {
        FrontEnd::Window => {
            let own = facts.live.scripts.iter().filter(|(_, path)| !catalog.has(&path.to_string_lossy()));
            let own = own.map(|(name, path)| MenuItem::new(name, path.display()));
            own.chain(catalog.titles().map(|(name, _)| by_name(name))).collect()
        }
        FrontEnd::Page if sketch.script.is_some() => return None,
        FrontEnd::Page => catalog.sketches.iter().map(|sketch| by_name(&sketch.name)).collect(),
    };
    let menu = Control::menu("another sketch", Field::Live(LiveField::Sketch), &sketch.name, MenuLook::List, items);
    Some(Row::new("sketch", "Starts a take of another. The song, the tempo and the mappings go on.", vec![menu]))
}

fn presets(facts: &Facts) -> Row {
    let (count, _) = facts.presets.place_among(&facts.timeline.take.sketch);
    let keys = if count > 1 { format!("keys 0 to {}", (count - 1).min(9)) } else { "it has none yet".into() };
    let words = Control::words("the presets' keys", keys, Emphasis::Quiet).wide();
    Row::new("presets", "The numbers glide to a preset, and the take goes on.", vec![words])
}

fn next(facts: &Facts) -> Row {
    let entries = facts.presets.entries(&facts.timeline.take.sketch);
    let (count, present) = facts.presets.place_among(&facts.timeline.take.sketch);
    let preset = (present + 1) % count;
    let controls = vec![
        Control::words("the next preset", entries[preset].title(), Emphasis::Quiet).wide(),
        Control::button("glide", Deed::of(Command::Glide { preset })).named("glide to the next preset"),
    ];
    Row::new("next", "Glides to the next preset.", controls)
}

fn tempo(facts: &Facts) -> Row {
    let numbers = Numbers { usual: 100.0..=160.0, ..Numbers::within(BPMS) };
    let controls = vec![
        Control::number("beats a minute", Field::Live(LiveField::Bpm), facts.timeline.live().tempo(), &numbers),
        Control::note("bpm").wide(),
        Control::button("tap", Deed::of(Command::Tap))
            .help("Press this, or T, on each beat. Start on the first of a bar."),
    ];
    Row::new("tempo", "Numbers can follow the beat, and waves can last so many beats.", controls)
}

fn black(facts: &Facts) -> Row {
    let (text, emphasis) = if facts.timeline.live().is_black {
        ("fade back", Emphasis::Accent)
    } else {
        ("fade to black", Emphasis::Plain)
    };
    let controls = vec![
        Control::words("the key for black", "key B", Emphasis::Quiet).wide(),
        Control::strong_button(text, emphasis, Deed::of(Command::ToggleBlack)).named("black"),
    ];
    Row::new("black", "The piece and its sound go on in the dark.", controls)
}

fn midi(facts: &Facts) -> Row {
    let is_on = facts.setup.wiring.has_midi;
    let devices = match &facts.live.devices[..] {
        _ if !is_on => "off".into(),
        [] => "nothing is plugged in".into(),
        devices => devices.join(", "),
    };
    let controls = vec![
        Control::toggle("use MIDI", Field::Live(LiveField::Midi), is_on, ""),
        Control::words("MIDI devices", devices, Emphasis::Quiet).wide(),
    ];
    Row::new("MIDI", "Notes reach the sketch. To give a control a knob, click the wave beside it.", controls)
}

fn listening(facts: &Facts) -> Row {
    let (wiring, listener) = (facts.setup.wiring, &facts.live.listener);
    let state = match (wiring.listens, listener.has_sound()) {
        (false, _) => Control::words("the room", "off", Emphasis::Quiet),
        (true, false) => Control::words("the room", "no sound comes in", Emphasis::Alarm),
        (true, true) => {
            Control::new("the room's level", Widget::Progress { text: String::new(), share: listener.levels[0] })
        }
    };
    let toggle = Control::toggle("listen to the room", Field::Live(LiveField::Listen), wiring.listens, "");
    let mut row =
        Row::new("listen", "Numbers follow the sound card's input, as they would a song.", vec![toggle, state.wide()]);
    if wiring.listens {
        let gains = Numbers { usual: 0.0..=20.0, ..Numbers::within(Wiring::GAINS) };
        row.lines.push(vec![
            Control::note("gain"),
            Control::number("the room's gain", Field::Live(LiveField::Gain), wiring.gain, &gains)
                .help("Raise it until the loudest moments just fill the bar."),
            Control::note("smooth"),
            Control::number(
                "smoothing",
                Field::Live(LiveField::Smoothing),
                wiring.smoothing,
                &Numbers::within(Wiring::SMOOTHINGS),
            )
            .help("What is left of a level a frame later."),
        ]);
    }
    row
}

fn bars() -> Row {
    let items = BARS.map(|bars| MenuItem::new(format!("{bars} {}", if bars == 1 { "bar" } else { "bars" }), bars));
    let menu =
        Control::menu("mark so many bars", Field::Live(LiveField::Bars), "mark bars", MenuLook::List, items.into());
    Row::new("clip", "Marks a clip to save as a loop: from its start if that is marked, or else up to now.", vec![menu])
}
