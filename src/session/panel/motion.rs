//! Setting how a number moves: a menu beside its slider, and a row below it while it does.

use super::facts::Facts;
use super::knob::Link;
use super::slider::Slider;
use super::widgets::{Control, MenuItem, MenuLook, Numbers, Row, five_figures};
use crate::error::{Result, fail};
use crate::math::time::{BEATS_IN_A_BAR, Span, Unit};
use crate::params::motion::{FEWEST_BEATS, KEYS, STILL, Signal, Wave};
use crate::params::{Choice, Motion, Param, Value};
use crate::session::messages::{Field, MotionField};

const USUAL_PERIOD: Span = Span(4.0, Unit::Seconds);
const PERIODS: Numbers = Numbers { range: 0.05..=3600.0, usual: 0.0..=15.0, is_whole: false };
const BEATS: Numbers = Numbers { range: FEWEST_BEATS..=3600.0, ..PERIODS };
const UNITS: [&str; 2] = ["s", "beats"];

/// Each motion's first word, and what the panel calls it.
const DESCRIPTIONS: [(&str, &str); 13] = [
    (STILL, "still"),
    ("sine", "a smooth wave"),
    ("triangle", "an even wave"),
    ("saw", "a sawtooth"),
    ("noise", "wandering"),
    (KEYS, "keyframes"),
    ("beat", "the beat"),
    ("level", "the song's level"),
    ("bass", "the song's bass"),
    ("mid", "the song's middle"),
    ("treble", "the song's treble"),
    ("x", "the pointer, across"),
    ("y", "the pointer, down"),
];

fn described(motion: Option<&Motion>, listens: bool) -> String {
    match motion {
        Some(Motion::Knob { knob, .. }) => knob.to_string(),
        _ => description(motion.map_or(STILL, Motion::name), listens),
    }
}

fn description(name: &str, listens: bool) -> String {
    let own = DESCRIPTIONS.iter().find(|(known, _)| *known == name).map_or(name, |(_, description)| description);
    if listens { own.replace("song", "room") } else { own.into() }
}

pub fn menu(index: usize, title: &str, motion: Option<&Motion>, link: &Link, facts: &Facts) -> Control {
    let listens = facts.setup.wiring.listens;
    let mut items = Vec::new();
    for (name, _) in DESCRIPTIONS {
        let lacks_song =
            !listens && facts.timeline.take.song.is_none() && Signal::named(name).is_some_and(Signal::is_music);
        let obstacle = lacks_song.then_some("Choose a song first.");
        items.push(MenuItem { obstacle, ..MenuItem::new(description(name, listens), name) });
    }
    items.extend(link.items());
    let look = if motion.is_some() || link.is_learning { MenuLook::LitWave } else { MenuLook::Wave };
    Control::menu(
        &format!("how {title} moves"),
        Field::Motion(index, MotionField::Kind),
        described(motion, listens),
        look,
        items,
    )
    .help("Have it move by itself, or learn a knob.")
}

pub fn row(index: usize, param: &Param, motion: &Motion, listens: bool) -> Option<Row> {
    let (title, numbers) = (param.title(), Slider::of(&param.kind)?.numbers);
    let field = |part: MotionField| Field::Motion(index, part);
    let ends = |[from, to]: [f64; 2]| {
        vec![
            Control::number(&format!("{title} moves from"), field(MotionField::From), from, &numbers),
            Control::note("to"),
            Control::number(&format!("{title} moves to"), field(MotionField::To), to, &numbers),
        ]
    };
    let lines = match motion {
        Motion::Follow { ends: own, .. } | Motion::Knob { ends: own, .. } | Motion::Glide { ends: own, .. } => {
            vec![ends(*own)]
        }
        &Motion::Wave { ends: own, period: Span(period, unit), .. } => {
            let every = vec![
                Control::note("every"),
                Control::number(&format!("the period of {title}"), field(MotionField::Period), period, periods(unit)),
                Control::list(
                    &format!("the unit of {title}'s period"),
                    field(MotionField::PeriodUnit),
                    UNITS[unit as usize],
                    UNITS,
                ),
            ];
            vec![ends(own), every]
        }
        Motion::Keys(_) => {
            let (name, text) = (format!("the keyframes of {title}"), motion.to_string());
            vec![vec![Control::text(&name, field(MotionField::Keyframes), text[KEYS.len()..].trim(), "0s:2 4s:8")]]
        }
    };
    let help = "Moving the slider stops it. Keyframes are TIME:VALUE, counted from when they are set.";
    Some(Row {
        key: format!("{} motion", param.name),
        lines,
        ..Row::new(&described(Some(motion), listens), help, Vec::new())
    })
}

fn periods(unit: Unit) -> &'static Numbers {
    if unit == Unit::Beats { &BEATS } else { &PERIODS }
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
        (MotionField::From | MotionField::To, Some(motion)) => {
            if let Some(ends) = motion.ends_mut() {
                ends[usize::from(part == MotionField::To)] = slider.numbers.read(text)?;
            }
        }
        (MotionField::Period, Some(Motion::Wave { period: Span(period, unit), .. })) => {
            *period = periods(*unit).read(text)?
        }
        (MotionField::PeriodUnit, Some(Motion::Wave { period, head_start, .. }))
            if text != UNITS[period.1 as usize] =>
        {
            *period = if period.1 == Unit::Seconds { Span(BEATS_IN_A_BAR, Unit::Beats) } else { USUAL_PERIOD };
            *head_start = 0.0;
        }
        // The motion that it was meant for has been replaced meanwhile.
        _ => {}
    }
    Ok(motion)
}

/// A motion of this kind, as text. It keeps the `present` one's ends and period, or else sets out from the `value`.
fn of_kind(kind: &str, present: Option<&Motion>, value: f64, slider: &Slider) -> String {
    let [from, to] = match present {
        Some(motion) => motion.ends().unwrap_or_else(|| motion.extremes()),
        None => {
            let rounded = five_figures(value);
            [if slider.numbers.range.contains(&rounded) { rounded } else { value }, slider.half_way_from(value)]
        }
    };
    let period = if let Some(&Motion::Wave { period, .. }) = present { period } else { USUAL_PERIOD };
    match kind {
        STILL => STILL.into(),
        KEYS => format!("{KEYS} 0s:{from} {}s:{to} {}s:{from}", period.0, 2.0 * period.0),
        _ if Wave::named(kind).is_some() => format!("{kind} {from}..{to} {period}"),
        _ => format!("{kind} {from}..{to}"),
    }
}

#[test]
fn every_motion_is_in_the_menu_unless_it_is_learnt_or_brief() {
    let missing = Motion::names().filter(|name| DESCRIPTIONS.iter().all(|(own, _)| own != name));
    assert!(missing.eq(["cc", "note", "osc", "glide"]));
}
