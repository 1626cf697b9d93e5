//! A row for each of the sketch's parameters, made from its declaration.

use super::facts::Facts;
use super::knob::Link;
use super::motion;
use super::slider::Slider;
use super::widgets::{Control, Deed, MenuItem, MenuLook, Numbers, Row, Widget, five_figures};
use crate::error::{Result, fail};
use crate::math::clusters::Rgb;
use crate::params::{Choice, FileKind, Kind, Param, Value, color_list};
use crate::session::messages::{Command, Field, Learner, ParamField};
use crate::sketch::Palette;
use crate::sound::Sound;

/// One parameter, as it is just now.
struct Setting<'a> {
    index: usize,
    param: &'a Param,
    title: String,
    value: &'a Value,
}

/// The rows of the parameters that apply just now, under their sections' titles.
pub fn sections<'a>(facts: &Facts<'a>) -> Vec<(&'a str, Vec<Row>)> {
    let (take, wiring) = (&facts.timeline.take, facts.setup.wiring);
    let (params, values, motions) = (&take.sketch.params, facts.timeline.values(), facts.timeline.motions());
    let mut sections: Vec<(&str, Vec<Row>)> = Vec::new();
    for (index, param) in params.iter().enumerate() {
        let motion = facts.live.mappings.motion_shown(param, motions.get(&index));
        let motion = motion.as_ref();
        if motion.is_none() && !param.applies(params, &values) {
            continue;
        }
        let setting = Setting { index, param, title: param.title(), value: &values[index] };
        let mut row = setting.row(param.help_for(params, &values));
        let link = Link::of(Learner::Param(index), &setting.title, facts);
        if param.can_move() {
            row.lines[0].push(motion::menu(index, &setting.title, motion, &link, facts));
        } else if !matches!(param.kind, Kind::Text) && (wiring.has_midi || wiring.osc.is_some() || link.knob.is_some())
        {
            link.add_to(&mut row);
        }
        let mut rows = vec![row];
        rows.extend(link.waiting_row());
        rows.extend(motion.and_then(|motion| motion::row(index, param, motion, wiring.listens)));
        let title = param.showing.section.as_deref().unwrap_or("parameters");
        match sections.iter_mut().find(|(known, _)| *known == title) {
            Some((_, own)) => own.extend(rows),
            None => sections.push((title, rows)),
        }
    }
    sections
}

impl Setting<'_> {
    fn field(&self, part: ParamField) -> Field {
        Field::Param(self.index, part)
    }

    fn row(&self, help: &str) -> Row {
        let Param { name, kind, restarts, .. } = self.param;
        let restarts = if *restarts { " A change starts over." } else { "" };
        let label = if matches!(kind, Kind::Button) { "" } else { &self.title };
        Row {
            key: name.clone(),
            label: Some(label.into()),
            param_name: (label != name.replace('_', " ")).then(|| name.clone()),
            help: format!("{help}\n\n{name} is {kind}.{restarts}"),
            lines: self.lines(),
            trouble: None,
        }
    }

    fn lines(&self) -> Vec<Vec<Control>> {
        let (title, field, text) = (&self.title, self.field(ParamField::Value), self.value.to_string());
        let controls = match (&self.param.kind, self.value) {
            (Kind::Palette(_), _) => return self.palette(),
            (Kind::Number { .. }, &Value::Number(number)) => self.number(number),
            (Kind::Toggle, &Value::Toggle(is_on)) => vec![Control::toggle(title, field, is_on, "")],
            (Kind::Button, _) => {
                vec![Control::button(title, Deed::of(Command::enter(self.field(ParamField::Press), "")))]
            }
            (Kind::Choice(names), _) => vec![Control::list(title, field, &text, names)],
            (Kind::Color, _) => vec![
                Control::new(title, Widget::Color { field, color: text.clone(), has_opacity: true }),
                Control::text(&format!("{title}, as text"), field, text, "a colour"),
            ],
            (Kind::Place(within), Value::Place(at)) => {
                let axis = |axis: &str, part: ParamField, number: f64, least: f64, most: f64| {
                    let numbers = Numbers { range: least..=most, usual: least..=most, is_whole: false };
                    [
                        Control::note(axis),
                        Control::number(&format!("{title} {axis}"), self.field(part), number, &numbers),
                    ]
                };
                let x = axis("x", ParamField::X, at.x, within.min.x, within.max.x);
                [x, axis("y", ParamField::Y, at.y, within.min.y, within.max.y)].concat()
            }
            (Kind::File(kind), _) => self.file(kind),
            _ => vec![Control::text(title, field, text, "type here")],
        };
        vec![controls]
    }

    fn number(&self, number: f64) -> Vec<Control> {
        let Some(slider) = Slider::of(&self.param.kind) else { return Vec::new() };
        let rail = Widget::Slider {
            field: self.field(ParamField::Slider),
            stop: slider.stop_nearest(number),
            last_stop: slider.last_stop,
            value_text: five_figures(number).to_string(),
        };
        let exactly = format!("{}, exactly", self.title);
        vec![
            Control::new(&self.title, rail).wide(),
            Control::number(&exactly, self.field(ParamField::Value), number, &slider.numbers),
        ]
    }

    fn file(&self, kind: &FileKind) -> Vec<Control> {
        let field = self.field(ParamField::Value);
        let mut controls =
            vec![Control::list(&self.title, field, &self.value.to_string(), (kind.names)()), self.picker(kind.endings)];
        if self.param.kind.is_file_of::<Sound>() {
            let listen = Control::button("mic", Deed::Listen { index: self.index })
                .named(format!("record {} from the microphone", self.title))
                .help("Records three seconds from the microphone, and plays with those.");
            controls.push(listen);
        }
        controls
    }

    fn picker(&self, endings: &'static [&'static str]) -> Control {
        Control::button("file", Deed::PickFile { field: Some(self.field(ParamField::Value)), endings })
            .named(format!("a file for {}", self.title))
            .help("Choose a file of your own.")
    }

    /// A menu of the named palettes, a swatch for each colour, and a field to paste others in.
    fn palette(&self) -> Vec<Vec<Control>> {
        let (field, palette) = (self.field(ParamField::Value), palette_of(self.value));
        let items = Palette::ALL.iter().map(|named| MenuItem { colors: named.listed(), ..MenuItem::new(named, named) });
        let name = if Palette::ALL.contains(&palette) { palette.name() } else { "your own" };
        let menu = Control::menu(&self.title, field, name, MenuLook::List, items.collect());

        let colors = palette.listed();
        let mut swatches = Vec::new();
        for (place, &color) in colors.iter().enumerate() {
            let name = if place == 0 { "background".into() } else { format!("colour {place}") };
            let (field, color) = (self.field(ParamField::Swatch(place)), color_list::text(&[color]));
            swatches.push(Control::new(&name, Widget::Color { field, color, has_opacity: false }).help(&name));
        }
        let with = |colors: &[Rgb]| {
            let is_palette = (2..=color_list::MOST_COLORS).contains(&colors.len());
            is_palette.then(|| Deed::of(Command::enter(field, color_list::text(colors))))
        };
        let (all_but_last, last) = colors.split_at(colors.len() - 1);
        swatches
            .push(Control::button("+", with(&[&colors, last].concat())).named("add a colour").help("Adds a colour."));
        swatches
            .push(Control::button("-", with(all_but_last)).named("remove a colour").help("Takes the last one away."));

        let pasted = Control::text("your own colours", field, "", "paste colours or coolors.co");
        vec![vec![menu, self.picker(&color_list::ENDINGS)], swatches, vec![pasted]]
    }
}

fn palette_of(value: &Value) -> Palette {
    value.to_string().parse().unwrap_or(Palette::Night)
}

/// The parameter's whole value, as `-p` would be given it, once `text` is entered for a part of it.
pub fn entered_value(param: &Param, value: &Value, part: ParamField, text: String) -> Result<String> {
    Ok(match (part, value) {
        (ParamField::Value, _) => text,
        (ParamField::Slider, _) => match (Slider::of(&param.kind), text.parse()) {
            (Some(slider), Ok(stop)) => slider.value_at(stop).to_string(),
            _ => fail!("the slider of `{}` has no such stop", param.name),
        },
        (ParamField::Press, Value::Number(presses)) => (presses + 1.0).to_string(),
        (ParamField::X, Value::Place(at)) => format!("{text},{}", at.y),
        (ParamField::Y, Value::Place(at)) => format!("{},{text}", at.x),
        (ParamField::Swatch(place), _) => {
            let mut colors: Vec<String> =
                palette_of(value).listed().iter().map(|&rgb| color_list::text(&[rgb])).collect();
            if let Some(color) = colors.get_mut(place) {
                *color = text;
            }
            colors.join(", ")
        }
        _ => fail!("`{}` is {}", param.name, param.kind),
    })
}
