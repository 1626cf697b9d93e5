//! The first rows, which say how the take starts: its seed, preset, shape and song.

use super::facts::Facts;
use super::widgets::{Control, Deed, Emphasis, MenuItem, MenuLook, Row};
use crate::export::paper_size::PaperSize;
use crate::params::{Asset, Choice};
use crate::session::messages::{Choosing, Command, Field};
use crate::session::presets::{DEFAULTS, Entry};
use crate::session::reloader::OnEdit;
use crate::sound::Song;

pub fn rows(facts: &Facts) -> Vec<Row> {
    let sketch = &facts.timeline.take.sketch;
    let how_to_play = Control::words("how to play", &sketch.controls, Emphasis::Quiet).wide();
    let mut rows = vec![Row::wide("how to play", vec![how_to_play]), seed(facts), preset(facts)];
    if sketch.own_canvas().is_none() {
        rows.push(shape(facts));
    }
    rows.push(song(facts));
    if sketch.origin().is_some() {
        rows.push(on_edit(facts));
    }
    rows
}

fn on_edit(facts: &Facts) -> Row {
    let menu = Control::list("on an edit", Field::OnEdit, facts.reloader.on_edit.name(), OnEdit::NAMES);
    Row::new("on an edit", "New code can replay all that you did, up to this moment, or start again.", vec![menu])
}

fn seed(facts: &Facts) -> Row {
    let controls = vec![
        Control::text("seed", Field::Seed, facts.timeline.take.seed, ""),
        Control::button("new", Deed::of(Command::NewSeed)).named("new seed"),
        Control::button("restart", Deed::of(Command::Restart)),
    ];
    let (seed, is_open) = (facts.timeline.take.seed, facts.wall.is_open);
    let is_starred = facts.stars.seeds.contains(&seed);
    let lit = |is_on: bool| if is_on { Emphasis::Accent } else { Emphasis::Plain };
    let star = Deed::of(Choosing::Star { seed, is_on: !is_starred }.into());
    let choosing = vec![
        Control::button("back", facts.has_earlier_seed.then(|| Deed::of(Choosing::Back.into())))
            .named("the seed before")
            .help("Goes back to the seed before."),
        Control::strong_button(if is_starred { "starred" } else { "star" }, lit(is_starred), star)
            .named("star this seed")
            .help("Keeps this seed on the wall."),
        Control::strong_button("wall", lit(is_open), Deed::of(Choosing::ToggleWall.into()))
            .help("Shows this piece from a hundred seeds."),
    ];
    let help = "A number, or any text. The same seed gives the same run. A change starts a new take.";
    let mut row = Row::new("seed", help, controls);
    row.lines.push(choosing);
    row
}

fn preset(facts: &Facts) -> Row {
    let (timeline, chosen) = (facts.timeline, &facts.presets.chosen);
    let sketch = &timeline.take.sketch;
    let card =
        |entry: Entry| MenuItem { picture: Some(entry.subject.clone()), ..MenuItem::new(entry.title(), &entry.value) };
    let items = facts.presets.entries(sketch).into_iter().map(card).collect();
    let (values, motions) = timeline.settled();
    let mut text = chosen.name.clone().unwrap_or(DEFAULTS.into());
    if !chosen.matches(&values, &motions) {
        text += ", changed";
    }
    let reset =
        Control::button("reset", Deed::of(Command::ResetParams)).help("Puts every parameter back to its default.");
    let menu = Control::menu("preset", Field::Preset, text, MenuLook::Cards, items);
    Row::new(
        "preset",
        "Starts a new take with other parameters. The song, the tempo and the mappings go on.",
        vec![menu, reset],
    )
}

fn shape(facts: &Facts) -> Row {
    let mut items = Vec::new();
    if let Some(monitor) = facts.setup.monitor {
        items.push(MenuItem::new("this screen", monitor));
    }
    items.extend(PaperSize::shapes().iter().map(|shape| MenuItem::new(&shape.name, shape.size)));
    let size = facts.timeline.take.shape().to_string();
    let text = items.iter().find(|item| item.value == size).map_or(size.clone(), |item| item.text.clone());
    let menu = Control::menu("canvas", Field::Shape, text, MenuLook::List, items);
    Row::new("canvas", "Its shape. A change starts a new take.", vec![menu])
}

fn song(facts: &Facts) -> Row {
    let song = facts.timeline.take.song.as_ref();
    let mut controls = vec![Control::words("song", song.map_or("none", |song| &song.label), Emphasis::Quiet).wide()];
    if song.is_some() {
        controls.push(Control::button("remove", Deed::of(Command::enter(Field::Song, ""))).named("remove the song"));
    }
    let pick = Deed::PickFile { field: Some(Field::Song), endings: Song::ENDINGS };
    controls.push(Control::button("file", pick).named("a file for the song"));
    Row::new("song", "It plays with the piece, and numbers can follow it. A change starts a new take.", controls)
}
