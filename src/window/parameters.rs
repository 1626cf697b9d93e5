//! The panel's rows for a sketch's parameters, made from their declarations.

use std::collections::BTreeMap;

use nannou::prelude::egui::{CollapsingHeader, DragValue, RichText, Slider, SliderClamping, Ui};

use super::controls::{beside, line, menu, row};
use super::microphone::Listening;
use super::motion::{self, Number};
use super::picker::Wanted;
use super::requests::Requests;
use super::{palette, theme};
use crate::params::{Asset, Given, Kind, Motion, Param, Value, color_list, css_color};
use crate::session::{Command, Status};
use crate::sound::Sound;

const NUMBER_WIDTH: f32 = 52.0;
/// The rest start folded.
const OPEN_SECTIONS: usize = 2;

#[derive(Default)]
pub struct Parameters {
    /// By parameter: what was sent and is not yet answered. A slider must not jump back meanwhile.
    edits: BTreeMap<usize, Given>,
    motion_edits: BTreeMap<usize, Option<Motion>>,
    pub listening: Option<Listening>,
}

impl Parameters {
    pub fn forget_edits(&mut self) {
        self.edits.clear();
        self.motion_edits.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, status: &Status, requests: &mut Requests) {
        let params = &status.sketch.params;
        let section_of = |index: usize| params[index].showing.section.as_deref().unwrap_or("parameters");
        let shown = (0..params.len())
            .filter(|index| params[*index].applies(params, &status.values) || status.motions.contains_key(index));
        let mut sections: Vec<(&str, Vec<usize>)> = Vec::new();
        for index in shown {
            match sections.iter_mut().find(|(title, _)| *title == section_of(index)) {
                Some((_, own)) => own.push(index),
                None => sections.push((section_of(index), vec![index])),
            }
        }
        for (place, (title, own)) in sections.into_iter().enumerate() {
            let header =
                CollapsingHeader::new(RichText::new(title).color(theme::ACCENT)).id_salt((&status.sketch.name, title));
            header.default_open(place < OPEN_SECTIONS).show_unindented(ui, |ui| {
                own.into_iter()
                    .for_each(|index| drop(ui.push_id(index, |ui| self.show_one(ui, index, status, requests))));
                ui.add_space(4.0);
            });
        }
    }

    fn show_one(&mut self, ui: &mut Ui, index: usize, status: &Status, requests: &mut Requests) {
        let (param, value) = (&status.sketch.params[index], &status.values[index]);
        let restarts = if param.restarts { " A change starts over." } else { "" };
        let help = format!(
            "{}\n\n{} is {}.{restarts}",
            param.help_for(&status.sketch.params, &status.values),
            param.name,
            param.kind
        );
        let edit = self.edits.get(&index).cloned();
        let given = match (&param.kind, value) {
            (Kind::Number { range, slider, .. }, &Value::Number(value)) => {
                let value = if let Some(Given::Number(edited)) = edit { edited } else { value };
                self.show_number(ui, index, &Number { value, range, slider }, &help, status, requests)
            }
            (Kind::Button, _) => row(ui, "", &help, |ui| {
                let presses: f64 = edit.map_or(value.to_string(), |edit| edit.to_string()).parse().unwrap_or_default();
                ui.button(param.title()).on_hover_text(&help).clicked().then_some(Given::Number(presses + 1.0))
            }),
            _ => row(ui, param.title(), &help, |ui| self.control(ui, index, param, value, requests)),
        };
        if let Some(given) = given {
            self.edits.insert(index, given.clone());
            requests.commands.push(Command::Set(index, given));
        }
    }

    fn show_number(
        &mut self,
        ui: &mut Ui,
        index: usize,
        number: &Number,
        help: &str,
        status: &Status,
        requests: &mut Requests,
    ) -> Option<Given> {
        let param = &status.sketch.params[index];
        let current =
            self.motion_edits.get(&index).map_or(status.motions.get(&index).map(|motion| &**motion), Option::as_ref);
        let (given, chosen) = row(ui, param.title(), help, |ui| {
            let given = slide(ui, param, number, help);
            (given, param.can_move().then(|| motion::choose(ui, number, current, status.song.is_some())).flatten())
        });
        if let Some(text) = chosen.or(current.and_then(|current| motion::edit(ui, &param.name, number, current))) {
            self.motion_edits.extend(param.accept_motion(&text).map(|motion| (index, motion)));
            requests.commands.push(Command::Move(index, text));
        }
        given
    }

    fn control(
        &mut self,
        ui: &mut Ui,
        index: usize,
        param: &Param,
        value: &Value,
        requests: &mut Requests,
    ) -> Option<Given> {
        let text = self.edits.get(&index).map_or(value.to_string(), Given::to_string);
        let mut pick = |ui: &mut Ui, endings: &'static [&'static str]| {
            if ui.button("file").on_hover_text("Choose a file of your own.").clicked() {
                requests.file = Some(Wanted::Param(index, endings));
            }
        };
        match (&param.kind, value) {
            (Kind::Toggle, &Value::Toggle(mut on)) => ui.checkbox(&mut on, "").changed().then_some(Given::Toggle(on)),
            (Kind::Color, _) => {
                let mut rgba = css_color::parse(&text).unwrap_or_default();
                let picked =
                    ui.color_edit_button_srgba_unmultiplied(&mut rgba).changed().then(|| css_color::text(rgba));
                picked.or(line(ui, &param.name, &text, "a colour")).map(Given::Text)
            }
            (Kind::Place(within), &Value::Place(mut at)) => {
                let parts =
                    [(&mut at.x, within.min.x, within.max.x, "x "), (&mut at.y, within.min.y, within.max.y, "y ")];
                let moved = parts.map(|(part, least, most, name)| {
                    let field = DragValue::new(part).range(least..=most).speed((most - least) / 300.0).prefix(name);
                    ui.add(field.max_decimals(4).update_while_editing(false)).changed()
                });
                moved.contains(&true).then(|| Given::Text(Value::Place(at).to_string()))
            }
            (Kind::Palette(_), _) => {
                palette::show(ui, &param.name, &text, |ui| pick(ui, &color_list::ENDINGS)).map(Given::Text)
            }
            (Kind::Choice(names), _) => menu(ui, &param.name, &value.to_string(), names).cloned().map(Given::Text),
            (Kind::File(_), _) if self.listening.as_ref().is_some_and(|listening| listening.index == index) => {
                self.listening.take_if(|listening| {
                    beside(ui, |ui| listening.show_meter(ui), |ui| ui.button("cancel").clicked()).1
                });
                None
            }
            (Kind::File(kind), _) => {
                let named = |ui: &mut Ui| menu(ui, &param.name, &value.to_string(), &(kind.names)()).copied();
                let buttons = |ui: &mut Ui| {
                    let help = "Record three seconds from the microphone, and play with those.";
                    if kind.noun == Sound::NOUN && ui.button("mic").on_hover_text(help).clicked() {
                        self.listening = Some(Listening::start(index));
                    }
                    pick(ui, kind.endings);
                };
                beside(ui, named, buttons).0.map(|name| Given::Text(name.into()))
            }
            _ => line(ui, &param.name, &value.to_string(), "type here").map(Given::Text),
        }
    }
}

fn slide(ui: &mut Ui, param: &Param, &Number { value: number, range, slider }: &Number, help: &str) -> Option<Given> {
    let Kind::Number { whole, logarithmic, .. } = param.kind else { return None };
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.spacing_mut().button_padding.x = 2.0;
    ui.spacing_mut().slider_width = ui.available_width() - NUMBER_WIDTH - motion::BUTTON_WIDTH - 8.0;
    let (decimals, mut moved) = (if whole { 0 } else { 4 }, number);
    let rail = Slider::new(&mut moved, slider.clone()).show_value(false).clamping(SliderClamping::Never);
    let rail = rail.logarithmic(logarithmic).smallest_positive(if whole { 1.0 } else { 1e-3 }).max_decimals(decimals);
    let slid = ui.add(rail).on_hover_text(help).changed();
    let field =
        DragValue::new(&mut moved).range(range.clone()).clamp_existing_to_range(false).update_while_editing(false);
    let field = field.speed((slider.end() - slider.start()) / 300.0).max_decimals(decimals);
    // Five figures fit.
    let field = field.custom_formatter(|number, _| {
        let parts = 10_f64.powi(4 - number.abs().log10().clamp(0.0, 4.0) as i32);
        ((number * parts).round() / parts).to_string()
    });
    let typed = ui.add_sized([NUMBER_WIDTH, 18.0], field).changed();
    let moved = if whole { moved.round() } else { moved }.clamp(*range.start(), *range.end());
    ((slid || typed) && moved.is_finite() && moved != number).then_some(Given::Number(moved))
}
