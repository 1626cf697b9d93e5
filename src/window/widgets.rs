//! Drawing the session's rows and controls with egui.

use std::collections::HashMap;

use nannou::prelude::egui::{self, Align, Button, DragValue, Label, Layout, ProgressBar, Response, Ui, Vec2, vec2};

use super::microphone::Listening;
use super::requests::Requests;
use super::thumbnails::Thumbnails;
use super::{charts, menus, slider, text_field, theme};
use crate::params::css_color;
use crate::session::Command;
use crate::session::messages::Field;
use crate::session::panel::{Control, Deed, Emphasis, Row, Widget, Words};

const LABEL_WIDTH: f32 = 92.0;
const LINE_HEIGHT: f32 = 18.0;
const NUMBER_WIDTH: f32 = 52.0;
const SWATCH: f32 = 19.0;

/// What the controls remember from one frame to the next.
#[derive(Default)]
pub struct Held {
    /// What has been entered, until the session has answered. A slider must not jump back meanwhile.
    pub unanswered: HashMap<Field, String>,
    pub listening: Option<Listening>,
}

pub struct Widgets<'a> {
    pub held: &'a mut Held,
    pub thumbnails: &'a mut Thumbnails,
    pub requests: &'a mut Requests,
}

/// A line that is filled from its right end.
pub fn from_the_right(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), LINE_HEIGHT), Layout::right_to_left(Align::Center), add);
}

/// Whatever is left of such a line, filled from its left end.
pub fn in_the_rest(ui: &mut Ui, add: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::left_to_right(Align::Center), add);
}

impl Widgets<'_> {
    pub fn rows(&mut self, ui: &mut Ui, rows: &[Row]) {
        for row in rows {
            // With an id of its own, a field keeps the keyboard while other rows come and go.
            let own = egui::UiBuilder::new().id(ui.id().with(&row.key));
            ui.scope_builder(own, |ui| self.row(ui, row));
        }
    }

    fn row(&mut self, ui: &mut Ui, row: &Row) {
        let mut lines = |ui: &mut Ui| {
            for line in &row.lines {
                self.line(ui, line, &row.help);
            }
            if let Some(text) = row.trouble.clone() {
                ui.add(Label::new(theme::words(&Words { text, emphasis: Emphasis::Alarm })).wrap());
            }
        };
        let Some(label) = &row.label else { return lines(ui) };
        ui.horizontal_top(|ui| {
            let labels = ui.vertical(|ui| {
                ui.set_width(LABEL_WIDTH);
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add_space(3.0);
                ui.add(Label::new(label).wrap());
                if let Some(param_name) = &row.param_name {
                    ui.add(Label::new(theme::quiet(param_name)).wrap());
                }
            });
            with_help(labels.response, &row.help);
            ui.vertical(lines);
        });
    }

    pub fn line(&mut self, ui: &mut Ui, controls: &[Control], help: &str) {
        if controls.iter().any(|control| self.is_listening_for(control)) {
            return self.meter(ui);
        }
        match controls.iter().position(|control| control.is_wide) {
            Some(_) if controls.len() == 1 => self.control(ui, &controls[0], help),
            Some(wide) => from_the_right(ui, |ui| {
                // A number that cannot move has no menu, and stays in line with those that have.
                if matches!(controls, [Control { widget: Widget::Slider { .. }, .. }, _]) {
                    ui.add_space(menus::WAVE_WIDTH + ui.spacing().item_spacing.x);
                }
                self.each(ui, controls[wide + 1..].iter().rev(), help);
                in_the_rest(ui, |ui| self.each(ui, &controls[..=wide], help));
            }),
            // A palette may have more swatches than fit on one line.
            None if controls.iter().any(|control| matches!(control.widget, Widget::Color { .. })) => {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = Vec2::splat(3.0);
                    ui.spacing_mut().button_padding = vec2(6.0, 1.0);
                    self.each(ui, controls, help);
                });
            }
            None => {
                ui.horizontal(|ui| self.each(ui, controls, help));
            }
        }
    }

    pub fn each<'c>(&mut self, ui: &mut Ui, controls: impl IntoIterator<Item = &'c Control>, help: &str) {
        for control in controls {
            self.control(ui, control, help);
        }
    }

    /// `help` is its row's.
    pub fn control(&mut self, ui: &mut Ui, control: &Control, help: &str) {
        let response = self.widget(ui, control);
        if !matches!(control.widget, Widget::Words(_)) {
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(&*control.name));
        }
        with_help(response, if control.help.is_empty() { help } else { &control.help });
    }

    fn widget(&mut self, ui: &mut Ui, control: &Control) -> Response {
        match &control.widget {
            Widget::Words(words) if control.is_wide => ui.add(Label::new(theme::words(words)).wrap()),
            Widget::Words(words) => ui.label(theme::words(words)),
            Widget::Button { text, emphasis, deed } => self.button(ui, text, *emphasis, deed.as_ref()),
            Widget::Text { field, text, hint, on_enter } => {
                let typing = text_field::show(ui, &control.name, control.refused.as_ref().unwrap_or(text), hint);
                if let Some(typed) = typing.typed {
                    self.enter(*field, typed);
                }
                if let Some(command) = on_enter.as_ref().filter(|_| typing.pressed_enter) {
                    self.requests.commands.push(command.clone());
                }
                typing.response
            }
            &Widget::Number { field, number, range: [least, most], is_whole, speed } => {
                self.edit(field, number, |number| {
                    let drag = DragValue::new(number).range(least..=most).clamp_existing_to_range(false).speed(speed);
                    let drag = drag.max_decimals(if is_whole { 0 } else { 4 }).update_while_editing(false);
                    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding.x, 2.0);
                    let response = ui
                        .add_sized([NUMBER_WIDTH, LINE_HEIGHT], drag.custom_formatter(|number, _| number.to_string()));
                    ui.spacing_mut().button_padding.x = padding;
                    response
                })
            }
            &Widget::Slider { field, stop, last_stop, .. } => {
                self.edit(field, stop, |stop| slider::show(ui, stop, last_stop))
            }
            Widget::Menu { field, text, look, items } => {
                let (response, chosen) = menus::show(ui, &control.name, text, *look, items, self.thumbnails);
                if let Some(item) = chosen {
                    self.enter(*field, item.value.clone());
                }
                response
            }
            Widget::Toggle { field, is_on, text } => self.edit(*field, *is_on, |is_on| ui.checkbox(is_on, text)),
            Widget::Color { field, color, has_opacity } => self.color(ui, *field, color, *has_opacity),
            Widget::Progress { text, share } => ui.add(ProgressBar::new(*share as f32).text(theme::small(text))),
            Widget::Bars { title, bars } => charts::bars(ui, title, bars),
            Widget::Curves { title, curves } => charts::curves(ui, title, curves),
            Widget::Wheel { colors, arrow } => charts::wheel(ui, colors, *arrow),
        }
    }

    fn enter(&mut self, field: Field, text: String) {
        self.held.unanswered.insert(field, text.clone());
        self.requests.commands.push(Command::Enter { field, text });
    }

    /// Lets `add` change a field's value, and enters it if it has.
    fn edit<T>(&mut self, field: Field, value: T, add: impl FnOnce(&mut T) -> Response) -> Response
    where
        T: Copy + PartialEq + ToString + std::str::FromStr,
    {
        let before = self.held.unanswered.get(&field).and_then(|text| text.parse().ok()).unwrap_or(value);
        let mut value = before;
        let response = add(&mut value);
        if response.changed() && value != before {
            self.enter(field, value.to_string());
        }
        response
    }

    fn color(&mut self, ui: &mut Ui, field: Field, color: &str, has_opacity: bool) -> Response {
        let text = self.held.unanswered.get(&field).map_or(color, String::as_str);
        let mut rgba = css_color::parse(text).unwrap_or_default();
        let usual_size = std::mem::replace(&mut ui.spacing_mut().interact_size, Vec2::splat(SWATCH));
        let response = match rgba.first_chunk_mut() {
            Some(rgb) if !has_opacity => ui.color_edit_button_srgb(rgb),
            _ => ui.color_edit_button_srgba_unmultiplied(&mut rgba),
        };
        ui.spacing_mut().interact_size = usual_size;
        if response.changed() {
            self.enter(field, css_color::text(rgba));
        }
        response
    }

    fn button(&mut self, ui: &mut Ui, text: &str, emphasis: Emphasis, deed: Option<&Deed>) -> Response {
        let button = match emphasis {
            Emphasis::Accent => Button::new(text).fill(theme::ACCENT.gamma_multiply(0.45)),
            Emphasis::Alarm => Button::new(egui::RichText::new(text).color(theme::ALARM)),
            Emphasis::Plain | Emphasis::Quiet => Button::new(text),
        };
        let response = ui.add_enabled(deed.is_some(), button);
        match deed.filter(|_| response.clicked()) {
            Some(&Deed::Listen { index }) => self.held.listening = Some(Listening::start(index)),
            Some(Deed::CopyText { text }) => ui.ctx().copy_text(text.clone()),
            Some(deed) => self.requests.add(deed.clone()),
            None => {}
        }
        response
    }

    fn is_listening_for(&self, control: &Control) -> bool {
        let Widget::Button { deed: Some(Deed::Listen { index }), .. } = control.widget else { return false };
        self.held.listening.as_ref().is_some_and(|listening| listening.index == index)
    }

    fn meter(&mut self, ui: &mut Ui) {
        from_the_right(ui, |ui| {
            if ui.button("cancel").clicked() {
                self.held.listening = None;
            }
            if let Some(listening) = &self.held.listening {
                in_the_rest(ui, |ui| listening.show_meter(ui));
            }
        });
    }
}

fn with_help(response: Response, help: &str) {
    if !help.is_empty() {
        response.on_hover_text(help);
    }
}
