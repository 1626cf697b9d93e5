//! Setting how a number moves: a menu beside its slider, and a row below it while it does.

use super::slider::Slider;
use super::widgets::{Control, MenuItem, MenuLook, Numbers, Row, five_figures};
use crate::error::{Result, fail};
use crate::params::motion::{KEYS, STILL, Signal, Wave};
use crate::params::{Choice, Motion, Param, Value};
use crate::session::messages::{Field, MotionField};

/// In seconds.
const USUAL_PERIOD: f64 = 4.0;
const PERIODS: Numbers = Numbers { range: 0.05..=3600.0, usual: 0.0..=15.0, is_whole: false };

/// Each motion's first word, and what the panel calls it.
const DESCRIPTIONS: [(&str, &str); 12] = [
    (STILL, "still"),
    ("sine", "a smooth wave"),
    ("triangle", "an even wave"),
    ("saw", "a sawtooth"),
    ("noise", "wandering"),
    (KEYS, "keyframes"),
    ("level", "the song's level"),
    ("bass", "the song's bass"),
    ("mid", "the song's middle"),
    ("treble", "the song's treble"),
    ("x", "the pointer, across"),
    ("y", "the pointer, down"),
];

fn described(motion: Option<&Motion>) -> &'static str {
    let name = motion.map_or(STILL, Motion::name);
    DESCRIPTIONS.iter().find(|(known, _)| *known == name).map_or(name, |(_, description)| description)
}

pub fn menu(index: usize, title: &str, motion: Option<&Motion>, has_song: bool) -> Control {
    let items = DESCRIPTIONS.map(|(name, description)| {
        let lacks_song = !has_song && Signal::named(name).is_some_and(Signal::is_music);
        MenuItem { obstacle: lacks_song.then_some("Choose a song first."), ..MenuItem::new(description, name) }
    });
    let look = if motion.is_some() { MenuLook::LitWave } else { MenuLook::Wave };
    Control::menu(
        &format!("how {title} moves"),
        Field::Motion(index, MotionField::Kind),
        described(motion),
        look,
        items.into(),
    )
    .help("Have it move by itself.")
}

pub fn row(index: usize, param: &Param, motion: &Motion) -> Option<Row> {
    let (title, numbers) = (param.title(), Slider::of(&param.kind)?.numbers);
    let field = |part: MotionField| Field::Motion(index, part);
    let ends = |[from, to]: [f64; 2]| {
        vec![
            Control::number(&format!("{title} moves from"), field(MotionField::From), from, &numbers),
            Control::note("to"),
            Control::number(&format!("{title} moves to"), field(MotionField::To), to, &numbers),
        ]
    };
    let controls = match motion {
        Motion::Follow { ends: own, .. } => ends(*own),
        Motion::Wave { ends: own, period, .. } => {
            let period =
                Control::number(&format!("the period of {title}"), field(MotionField::Period), *period, &PERIODS);
            [ends(*own), vec![period, Control::note("s")]].concat()
        }
        Motion::Keys(_) => {
            let (name, text) = (format!("the keyframes of {title}"), motion.to_string());
            vec![Control::text(&name, field(MotionField::Keyframes), text[KEYS.len()..].trim(), "0s:2 4s:8")]
        }
    };
    let help = "Moving the slider stops it. Keyframes are TIME:VALUE, counted from when they are set.";
    Some(Row { key: format!("{} motion", param.name), ..Row::new(described(Some(motion)), help, controls) })
}

/// How the parameter moves once `text` is entered for a part of its `present` motion.
pub fn entered_motion(
    param: &Param,
    value: &Value,
    present: Option<&Motion>,
    part: MotionField,
    text: &str,
) -> Result<Option<Motion>> {
    let (Some(slider), &Value::Number(value)) = (Slider::of(&param.kind), value) else {
        fail!("only a number can move, and `{}` is {}", param.name, param.kind)
    };
    let mut motion = present.cloned();
    match (part, &mut motion) {
        (MotionField::Kind, _) => return param.accept_motion(&of_kind(text, present, value, &slider)),
        (MotionField::Keyframes, _) => return param.accept_motion(&format!("{KEYS} {text}")),
        (MotionField::From, Some(Motion::Wave { ends, .. } | Motion::Follow { ends, .. })) => {
            ends[0] = slider.numbers.read(text)?;
        }
        (MotionField::To, Some(Motion::Wave { ends, .. } | Motion::Follow { ends, .. })) => {
            ends[1] = slider.numbers.read(text)?;
        }
        (MotionField::Period, Some(Motion::Wave { period, .. })) => *period = PERIODS.read(text)?,
        // The motion that it was meant for has been replaced meanwhile.
        _ => {}
    }
    Ok(motion)
}

/// A motion of this kind, as text. It keeps the `present` one's ends and period, or else sets out from the `value`.
fn of_kind(kind: &str, present: Option<&Motion>, value: f64, slider: &Slider) -> String {
    let [from, to] = match present {
        Some(Motion::Wave { ends, .. } | Motion::Follow { ends, .. }) => *ends,
        Some(keys @ Motion::Keys(_)) => keys.extremes(),
        None => {
            let rounded = five_figures(value);
            [if slider.numbers.range.contains(&rounded) { rounded } else { value }, slider.half_way_from(value)]
        }
    };
    let period = if let Some(&Motion::Wave { period, .. }) = present { period } else { USUAL_PERIOD };
    match kind {
        STILL => STILL.into(),
        KEYS => format!("{KEYS} 0s:{from} {period}s:{to} {}s:{from}", 2.0 * period),
        _ if Wave::named(kind).is_some() => format!("{kind} {from}..{to} {period}s"),
        _ => format!("{kind} {from}..{to}"),
    }
}

#[test]
fn every_motion_is_in_the_menu() {
    assert!([STILL].into_iter().chain(Motion::names()).eq(DESCRIPTIONS.map(|(name, _)| name)));
}
