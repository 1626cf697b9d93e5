//! Setting how a number moves, beside its slider.

use std::ops::RangeInclusive;

use nannou::prelude::egui::{Button, DragValue, Popup, Stroke, Ui, vec2};

use super::controls::{line, row};
use super::theme;
use crate::params::motion::{STILL, Signal, Wave};
use crate::params::{Choice, Motion};

pub const BUTTON_WIDTH: f32 = 22.0;
const USUAL_PERIOD: f64 = 4.0;

/// A number parameter, as a motion needs to know it.
pub struct Number<'a> {
    pub value: f64,
    pub range: &'a RangeInclusive<f64>,
    pub slider: &'a RangeInclusive<f64>,
}

fn described(name: &str) -> &str {
    match name {
        "sine" => "a smooth wave",
        "triangle" => "an even wave",
        "saw" => "a sawtooth",
        "noise" => "wandering",
        "keys" => "keyframes",
        "level" => "the song's level",
        "bass" => "the song's bass",
        "mid" => "the song's middle",
        "treble" => "the song's treble",
        "x" => "the pointer, across",
        "y" => "the pointer, down",
        _ => "still",
    }
}

/// Each of these returns the motion as text, if the user has changed it.
pub fn choose(ui: &mut Ui, number: &Number, current: Option<&Motion>, has_song: bool) -> Option<String> {
    let button = ui.add_sized([BUTTON_WIDTH, 18.0], Button::new("")).on_hover_text("Have it move by itself.");
    let wave = (-7_i8..=7).map(f32::from).map(|x| button.rect.center() + vec2(x, 3.0 * (0.45 * x).sin()));
    ui.painter()
        .line(wave.collect(), Stroke::new(1.4_f32, if current.is_some() { theme::ACCENT } else { theme::QUIET }));
    let mut chosen = None;
    Popup::menu(&button).show(|ui| {
        for name in [STILL].into_iter().chain(Motion::names()) {
            let is_possible = has_song || !Signal::named(name).is_some_and(Signal::is_music);
            let entry = ui.add_enabled(
                is_possible,
                Button::selectable(current.map_or(STILL, Motion::name) == name, described(name)),
            );
            chosen = entry.on_disabled_hover_text("Choose a song first.").clicked().then_some(name).or(chosen);
        }
    });
    let (least, most) = (*number.slider.start(), *number.slider.end());
    let far = if number.value - least > most - number.value { least } else { most };
    let [from, to] = match current {
        Some(Motion::Wave { ends, .. } | Motion::Follow { ends, .. }) => *ends,
        _ => [number.value, number.value.midpoint(far)].map(tidy),
    };
    let period = if let Some(&Motion::Wave { period, .. }) = current { period } else { USUAL_PERIOD };
    chosen.map(|name| match name {
        STILL => STILL.into(),
        _ if Wave::named(name).is_some() => format!("{name} {from}..{to} {period}s"),
        _ if Signal::named(name).is_some() => format!("{name} {from}..{to}"),
        _ => format!("{name} 0s:{from} 4s:{to} 8s:{from}"),
    })
}

fn tidy(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

pub fn edit(ui: &mut Ui, id: &str, number: &Number, current: &Motion) -> Option<String> {
    let mut motion = current.clone();
    let field = |ui: &mut Ui, value: &mut f64, range: RangeInclusive<f64>, speed: f64, suffix: &str| {
        let mut edited = *value;
        let field = DragValue::new(&mut edited).range(range).speed(speed).max_decimals(3).suffix(suffix);
        if ui.add(field.clamp_existing_to_range(false).update_while_editing(false)).changed() {
            *value = tidy(edited);
        }
    };
    let ends = |ui: &mut Ui, [from, to]: &mut [f64; 2]| {
        let speed = (number.slider.end() - number.slider.start()) / 300.0;
        field(ui, from, number.range.clone(), speed, "");
        ui.label(theme::quiet("to"));
        field(ui, to, number.range.clone(), speed, "");
    };
    let (label, help) = (
        theme::quiet(described(current.name())),
        "Moving the slider stops it. Keyframes are TIME:VALUE, from when they are set.",
    );
    let typed = row(ui, label, help, |ui| {
        match &mut motion {
            Motion::Wave { ends: own, period, .. } => {
                ends(ui, own);
                field(ui, period, 0.05..=3600.0, 0.05, " s");
            }
            Motion::Follow { ends: own, .. } => ends(ui, own),
            Motion::Keys(_) => {
                let keys = current.to_string().replacen("keys ", "", 1);
                return line(ui, &format!("{id} keys"), &keys, "0s:2 4s:8").map(|keys| format!("keys {keys}"));
            }
        }
        None
    });
    typed.or((motion != *current).then(|| motion.to_string()))
}
