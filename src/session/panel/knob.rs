//! Giving a control a knob, and what that knob then enters in it.

use super::facts::Facts;
use super::slider::Slider;
use super::widgets::{Control, Deed, Emphasis, MenuItem, MenuLook, Row, five_figures};
use crate::math::lerp;
use crate::params::{Kind, Knob, Param, Value};
use crate::session::live::{Target, Turned};
use crate::session::messages::{Command, FORGET, Field, LEARN, Learner};

/// One control, and its knob.
pub struct Link<'a> {
    learner: Learner,
    title: &'a str,
    pub knob: Option<&'a Knob>,
    pub is_learning: bool,
}

impl<'a> Link<'a> {
    pub fn of(learner: Learner, title: &'a str, facts: &Facts<'a>) -> Self {
        let target = Target::of(learner, &facts.timeline.take.sketch);
        let knob =
            target.as_ref().and_then(|target| facts.live.mappings.in_use.get(target)).map(|mapping| &mapping.knob);
        Self { learner, title, knob, is_learning: target.is_some() && facts.live.learning == target }
    }

    pub fn items(&self) -> Vec<MenuItem> {
        let mut items = vec![MenuItem::new("learn a knob", LEARN)];
        items.extend(self.knob.map(|knob| MenuItem::new(format!("forget {knob}"), FORGET)));
        items
    }

    /// For a control that has no menu of motions to hold those items, and no row that names its knob.
    pub fn add_to(&self, row: &mut Row) {
        let look = if self.knob.is_some() || self.is_learning { MenuLook::LitWave } else { MenuLook::Wave };
        let text = self.knob.map_or("no knob".into(), Knob::to_string);
        let menu =
            Control::menu(&format!("the knob of {}", self.title), Field::Knob(self.learner), &text, look, self.items());
        row.lines[0].push(menu.help("Have a MIDI knob or pad, or an OSC address, move it."));
        if self.knob.is_some() {
            row.lines.push(vec![Control::note(&text).wide()]);
        }
    }

    /// What stands under the control while it learns.
    pub fn waiting_row(&self) -> Option<Row> {
        if !self.is_learning {
            return None;
        }
        let cancel = Deed::of(Command::enter(Field::Knob(self.learner), FORGET));
        let controls = vec![
            Control::words("learning", "turn a knob now", Emphasis::Accent).wide(),
            Control::button("cancel", cancel).named("stop learning"),
        ];
        Some(Row { key: "learning".into(), ..Row::new("", "Or strike a pad, or send an OSC message.", controls) })
    }
}

/// What a number that can move goes between, once it has learnt a knob.
pub fn usual_ends(param: &Param, value: &Value) -> Option<[f64; 2]> {
    let (Kind::Number { slider, logarithmic, .. }, &Value::Number(value), true) =
        (&param.kind, value, param.can_move())
    else {
        return None;
    };
    let (least, most) = (*slider.start(), *slider.end());
    // A knob turns evenly, and most of such a slider's span is far more than anyone wants.
    let near = five_figures((4.0 * value).max(lerp(least, most, 0.05))).clamp(least, most);
    Some([least, if *logarithmic { near } else { most }])
}

/// Which of `count` things a knob picks. A pad steps on from the `present` one.
pub fn picked_by_knob(count: usize, present: usize, knob: &Knob, turned: Turned) -> Option<usize> {
    match knob {
        _ if count == 0 => None,
        Knob::Note(_) => turned.was_pressed.then_some((present + 1) % count),
        _ => Some(((turned.value / knob.full() * count as f64) as usize).min(count - 1)),
    }
}

/// The value, as `-p` would be given it, of a parameter that does not follow its knob as a motion.
pub fn entered_by_knob(param: &Param, value: &Value, knob: &Knob, turned: Turned) -> Option<String> {
    let pick = |names: Vec<&str>| {
        let present = names.iter().position(|name| *name == value.to_string()).unwrap_or(names.len().saturating_sub(1));
        picked_by_knob(names.len(), present, knob, turned).map(|place| names[place].to_owned())
    };
    let share = turned.value / knob.full();
    match (&param.kind, value) {
        (Kind::Button, Value::Number(presses)) => turned.was_pressed.then(|| (presses + 1.0).to_string()),
        (Kind::Toggle, _) => pick(vec!["false", "true"]),
        (Kind::Choice(names), _) => pick(names.iter().map(String::as_str).collect()),
        (Kind::Palette(names), _) => pick(names.to_vec()),
        (Kind::File(kind), _) => pick((kind.names)()),
        (Kind::Color, _) => Some(format!("hsl({:.0}, 75%, 60%)", 360.0 * share)),
        (Kind::Place(within), Value::Place(at)) => {
            Some(format!("{},{}", lerp(within.min.x, within.max.x, share).clamp(within.min.x, within.max.x), at.y))
        }
        _ => {
            let slider = Slider::of(&param.kind)?;
            Some(slider.value_at((share * f64::from(slider.last_stop)).round() as u32).to_string())
        }
    }
}
