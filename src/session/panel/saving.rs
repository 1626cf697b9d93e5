//! The foot of the panel, from which everything is saved, and the options for that.

use super::facts::Facts;
use super::widgets::{Control, Deed, Emphasis, Numbers, Row, Widget};
use crate::error::{Result, unknown};
use crate::export::machine::{Language, Machine};
use crate::export::paper_size::PaperSize;
use crate::io::Storage;
use crate::params::Choice;
use crate::session::messages::{Command, Field, SaveField};
use crate::session::save_choices::{SaveChoices, SaveKind};
use crate::session::setup::FrontEnd;

const NO_PAPER: &str = "none";
const SIDES: Numbers = Numbers { range: 16.0..=16_384.0, usual: 0.0..=3000.0, is_whole: true };
const DPIS: Numbers = Numbers { range: 10.0..=1200.0, usual: 0.0..=300.0, is_whole: true };
const BLEEDS: Numbers = Numbers { range: 0.0..=100.0, usual: 0.0..=15.0, is_whole: false };
const PEN_WIDTHS: Numbers = Numbers { range: 0.01..=20.0, usual: 0.0..=3.0, is_whole: false };
const MARGINS: Numbers = Numbers { range: 0.0..=1000.0, usual: 0.0..=150.0, is_whole: false };

pub fn foot(facts: &Facts) -> Vec<Row> {
    let mut rows = Vec::new();
    for (path, share) in facts.exports.under_way() {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let progress = Control::new(&name, Widget::Progress { text: name.clone(), share }).wide();
        rows.push(Row::wide(&name, vec![progress, Control::button("cancel", Deed::of(Command::Cancel { path }))]));
    }
    let (choices, front_end) = (&facts.exports.choices, facts.setup.front_end);
    let kinds = SaveKind::offered_by(front_end).iter().map(|kind| kind.name());
    let mut controls = vec![Control::list("what to save", Field::Save(SaveField::Kind), choices.kind.name(), kinds)];
    let help = match (choices.kind.format().is_still(), front_end) {
        (true, _) => "Saves this moment.",
        (false, FrontEnd::Window) => "Saves what is between the marks, or else the whole take.",
        (false, FrontEnd::Page) => "Saves the whole take.",
    };
    match front_end {
        FrontEnd::Window => {
            controls.push(Control::strong_button("save", Emphasis::Accent, Deed::of(Command::Save)).help(help));
            controls.push(record_button(facts));
        }
        FrontEnd::Page => {
            controls.push(Control::button("save", Deed::Download).help(help));
            controls.push(Control::strong_button("copy link", Emphasis::Accent, Deed::CopyLink));
        }
    }
    rows.push(Row::wide("save", controls));
    rows
}

fn record_button(facts: &Facts) -> Control {
    let (text, emphasis) =
        if facts.exports.is_recording() { ("stop", Emphasis::Alarm) } else { ("record", Emphasis::Plain) };
    let kind = facts.exports.choices.recorded_kind.name();
    Control::strong_button(text, emphasis, Deed::of(Command::ToggleRecording))
        .help(format!("Records {kind} from the in mark, or from now, until the out mark or `stop`."))
}

/// Only those that apply to what is chosen.
pub fn options(facts: &Facts) -> Vec<Row> {
    let choices = &facts.exports.choices;
    let mut rows = Vec::new();
    if choices.kind.format().is_still() {
        rows.push(paper(choices));
    }
    if choices.uses_trimming() {
        rows.push(trimming(choices));
    }
    if choices.uses_short_side() {
        rows.push(short_side(facts));
    }
    if choices.kind.is_picture() {
        let mut controls = vec![toggle("no guides", SaveField::NoGuides, choices.finish.bare, "guides")];
        if choices.kind.can_be_transparent() {
            controls.push(toggle("no background", SaveField::NoBackground, choices.finish.transparent, "background"));
        }
        rows.push(Row::new("leave out", "Guides are grids, keys, scores and captions.", controls));
    }
    if choices.kind.can_loop() {
        let toggle = toggle("loop", SaveField::Loop, choices.loops, "");
        rows.push(Row::new("loop", "What is saved joins its own start.", vec![toggle]));
    }
    if choices.kind.format().is_plot() {
        rows.extend(plot(choices));
    }
    if let Some(name) = &facts.timeline.take.sketch.keepsake {
        let keep = Control::button("keep", Deed::of(Command::SaveKeepsake)).named(format!("keep {name}"));
        rows.push(Row::new(name, "What you have made in this sketch.", vec![keep]));
    }
    if facts.setup.front_end == FrontEnd::Window {
        rows.extend(in_folders(facts));
    }
    rows
}

fn toggle(name: &str, field: SaveField, is_on: bool, text: &str) -> Control {
    Control::toggle(name, Field::Save(field), is_on, text)
}

fn number(name: &str, field: SaveField, number: impl Into<f64>, numbers: &Numbers) -> Control {
    Control::number(name, Field::Save(field), number.into(), numbers)
}

fn paper(choices: &SaveChoices) -> Row {
    let chosen = PaperSize::all().find(|&(_, paper)| Some(paper) == choices.paper).map(|(name, _)| name);
    let names = [NO_PAPER.into()].into_iter().chain(PaperSize::all().map(|(name, _)| name));
    let mut controls =
        vec![Control::list("paper", Field::Save(SaveField::Paper), chosen.as_deref().unwrap_or(NO_PAPER), names)];
    if choices.uses_dpi() {
        controls.extend([number("dots an inch", SaveField::Dpi, choices.dpi, &DPIS), Control::note("dpi")]);
    }
    Row::new("paper", "Prints at this true size.", controls)
}

fn short_side(facts: &Facts) -> Row {
    let (choices, shape) = (&facts.exports.choices, facts.timeline.take.shape());
    let size =
        choices.size(shape).map_or("too large".into(), |size| format!("{} x {} pixels", size.width, size.height));
    let controls = vec![
        number("short side", SaveField::ShortSide, choices.short_side.unwrap_or(shape.short_side()), &SIDES),
        Control::words("size", size, Emphasis::Quiet),
    ];
    Row::new("short side", "How large what is saved or recorded is.", controls)
}

fn trimming(choices: &SaveChoices) -> Row {
    let mut controls = vec![number("bleed", SaveField::Bleed, choices.trimming.bleed, &BLEEDS), Control::note("mm")];
    if choices.kind == SaveKind::Pdf {
        controls.push(toggle("crop marks", SaveField::CropMarks, choices.trimming.has_marks, "crop marks"));
    }
    Row::new("bleed", "How far the picture goes on beyond the paper's edge, for a print shop to cut off.", controls)
}

fn plot(choices: &SaveChoices) -> Vec<Row> {
    let pens = Control::text("pens", Field::Save(SaveField::Pens), &choices.plot.pens, "");
    let ways = vec![
        toggle("hatch", SaveField::Hatch, choices.hatches, "hatch").help("Fills shapes with lines."),
        toggle("single-stroke text", SaveField::SingleStroke, choices.plot.has_single_strokes, "single-stroke text"),
    ];
    let width = number("pen width", SaveField::PenWidth, choices.plot.pen_width, &PEN_WIDTHS);
    let margin = number("plot margin", SaveField::Margin, choices.plot.margin, &MARGINS);
    let mut rows = vec![
        Row::new("pens", "How many the plot may use, or the colours of your own, as black, #e4572e, teal.", vec![pens]),
        Row::new("pen width", "How wide a pen's line is.", vec![width, Control::note("mm")]),
        Row::new("plot margin", "From the paper's edge to the drawing.", vec![margin, Control::note("mm")]),
        Row::new("with", "", ways),
    ];
    if let Some(language) = choices.kind.format().language() {
        let (names, field) = (Machine::names(language), Field::Save(SaveField::Plotter));
        let chosen = choices.machine().map(|machine| &*machine.name).or(names.first().copied()).unwrap_or_default();
        let own = Control::button("file", Deed::PickFile { field: Some(field), endings: &["toml"] });
        let controls = vec![Control::list("plotter", field, chosen, &names), own.named("a file for the plotter")];
        rows.push(Row::new("plotter", "The machine that will read it.", controls));
    }
    rows
}

/// The rows for what is kept in the user's folders.
fn in_folders(facts: &Facts) -> Vec<Row> {
    let (field, kind) = (Field::Save(SaveField::RecordedKind), facts.exports.choices.recorded_kind);
    let record_as = Control::list("record as", field, kind.name(), SaveKind::RECORDABLE.map(SaveKind::name));
    let name = Widget::Text {
        field: Field::PresetName,
        text: facts.presets.next_name.clone(),
        hint: "name".into(),
        on_enter: Some(Command::SavePreset),
    };
    let preset = vec![
        Control::new("the preset's name", name).wide(),
        Control::button("keep", Deed::of(Command::SavePreset)).named("keep the preset"),
    ];
    let (path, standing) = match (facts.keeper.viewed_source(), facts.keeper.trouble()) {
        (Some(source), _) => (source, "is as it was"),
        (None, None) => (facts.keeper.path(), "is being kept"),
        (None, Some(_)) => (facts.keeper.path(), "is not saved"),
    };
    let path = path.to_string_lossy();
    let take = vec![
        Control::words("the take", standing, Emphasis::Quiet).wide(),
        Control::button("copy its path", Deed::CopyText { text: path.to_string() }).help(path),
    ];
    vec![
        Row::new("record as", "What `record` and V write.", vec![record_as]),
        Row::new("as a preset", "Keeps the parameters and the seed under a name.", preset),
        Row::new("the take", "It is written as you play.", take),
    ]
}

pub fn enter_save_choice(choices: &mut SaveChoices, field: SaveField, text: &str, storage: &dyn Storage) -> Result<()> {
    let kind = || SaveKind::named(text).ok_or_else(|| unknown("kind of file", text, SaveKind::NAMES));
    let is_on = text == "true";
    match field {
        SaveField::Kind => {
            choices.kind = kind()?;
            if SaveKind::RECORDABLE.contains(&choices.kind) {
                choices.recorded_kind = choices.kind;
            }
        }
        SaveField::RecordedKind => choices.recorded_kind = kind()?,
        SaveField::ShortSide => choices.short_side = Some(SIDES.read(text)? as u32),
        SaveField::Paper if text == NO_PAPER => choices.paper = None,
        SaveField::Paper => choices.paper = Some(text.parse()?),
        SaveField::Dpi => choices.dpi = DPIS.read(text)? as u32,
        SaveField::NoGuides => choices.finish.bare = is_on,
        SaveField::NoBackground => choices.finish.transparent = is_on,
        SaveField::Loop => choices.loops = is_on,
        SaveField::Pens => choices.plot.pens = text.parse()?,
        SaveField::PenWidth => choices.plot.pen_width = PEN_WIDTHS.read(text)?,
        SaveField::Margin => choices.plot.margin = MARGINS.read(text)?,
        SaveField::Hatch => choices.hatches = is_on,
        SaveField::SingleStroke => choices.plot.has_single_strokes = is_on,
        SaveField::Plotter => {
            let machine = Machine::open(text, storage)?;
            if choices.kind.format().language().is_some() {
                choices.kind = if machine.language == Language::Hpgl { SaveKind::Hpgl } else { SaveKind::Gcode };
            }
            choices.plot.machine = Some(machine);
        }
        SaveField::Bleed => choices.trimming.bleed = BLEEDS.read(text)?,
        SaveField::CropMarks => choices.trimming.has_marks = is_on,
    }
    Ok(())
}
