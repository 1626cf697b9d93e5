//! One row of the panel for each parameter, made from its declaration.

use std::path::PathBuf;

use nannou::prelude::egui::{
    ComboBox, DragValue, Event, Key, KeyboardShortcut, Label, Modifiers, Slider, SliderClamping, TextEdit, Ui,
};

use super::palette;
use crate::params::{Given, Kind, Param, Value, css_color};

const LABEL_WIDTH: f32 = 78.0;
const NUMBER_WIDTH: f32 = 60.0;

/// A label, and then whatever `add` adds in the rest of the row.
pub fn row<T>(ui: &mut Ui, label: &str, help: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal_top(|ui| {
        ui.scope(|ui| {
            ui.set_width(LABEL_WIDTH);
            ui.add(Label::new(label).truncate()).on_hover_text(help);
        });
        add(ui)
    });
    row.inner
}

/// Returns the new value, if the user gave one. `edit` is the last that they gave, if `value` may not have it yet.
pub fn show(ui: &mut Ui, param: &Param, value: &Value, edit: Option<&Given>) -> Option<Given> {
    let help = format!(
        "{}\n\n{} is {}.{}",
        param.help,
        param.name,
        param.kind,
        if param.restarts { " A change starts over." } else { "" }
    );
    let label = param.label.as_ref().unwrap_or(&param.name);
    row(ui, if matches!(param.kind, Kind::Button) { "" } else { label }, &help, |ui| match (&param.kind, value) {
        (Kind::Button, &Value::Number(presses)) => {
            let presses = if let Some(&Given::Number(edited)) = edit { edited } else { presses };
            ui.button(label).on_hover_text(&help).clicked().then_some(Given::Number(presses + 1.0))
        }
        (Kind::Number { whole, range, slider, logarithmic }, &Value::Number(number)) => {
            let number = if let Some(&Given::Number(edited)) = edit { edited } else { number };
            ui.spacing_mut().slider_width = ui.available_width() - NUMBER_WIDTH - ui.spacing().item_spacing.x;
            let decimals = if *whole { 0 } else { 4 };
            let mut moved = number;
            let rail = Slider::new(&mut moved, slider.clone()).show_value(false).clamping(SliderClamping::Never);
            let rail = rail
                .logarithmic(*logarithmic)
                .smallest_positive(if *whole { 1.0 } else { 1e-3 })
                .max_decimals(decimals);
            let slid = ui.add(rail).on_hover_text(&help).changed();
            let field = DragValue::new(&mut moved)
                .range(range.clone())
                .clamp_existing_to_range(false)
                .update_while_editing(false);
            let field = field.speed((slider.end() - slider.start()) / 300.0).max_decimals(decimals);
            let field = field.custom_formatter(|number, _| ((number * 1e4).round() / 1e4).to_string());
            let typed = ui.add_sized([NUMBER_WIDTH, 18.0], field).changed();
            let moved = if *whole { moved.round() } else { moved }.clamp(*range.start(), *range.end());
            ((slid || typed) && moved.is_finite() && moved != number).then_some(Given::Number(moved))
        }
        (Kind::Toggle, &Value::Toggle(mut on)) => ui.checkbox(&mut on, "").changed().then_some(Given::Toggle(on)),
        (Kind::Color, value) => {
            let text = edit.map_or(value.to_string(), Given::to_string);
            let mut rgba = css_color::parse(&text).unwrap_or_default();
            let picked = ui.color_edit_button_srgba_unmultiplied(&mut rgba).changed().then(|| css_color::text(rgba));
            picked.or(line(ui, &param.name, &text, "a colour")).map(Given::Text)
        }
        (Kind::Place(within), &Value::Place(mut at)) => {
            let parts = [(&mut at.x, within.min.x, within.max.x, "x "), (&mut at.y, within.min.y, within.max.y, "y ")];
            let moved = parts.map(|(part, least, most, name)| {
                let field = DragValue::new(part).range(least..=most).speed((most - least) / 300.0).prefix(name);
                ui.add(field.max_decimals(4).update_while_editing(false)).changed()
            });
            moved.contains(&true).then(|| Given::Text(Value::Place(at).to_string()))
        }
        (Kind::Palette(_), value) => {
            palette::show(ui, &param.name, &edit.map_or(value.to_string(), Given::to_string)).map(Given::Text)
        }
        (Kind::Choice(names), value) => menu(ui, &param.name, &value.to_string(), names).cloned().map(Given::Text),
        (Kind::File(kind), value) => {
            let chosen = ui.allocate_ui([ui.available_width() / 2.0, 18.0].into(), |ui| {
                menu(ui, &param.name, &value.to_string(), &(kind.names)()).copied()
            });
            chosen.inner.map(String::from).or(path(ui, &param.name, "or a file")).map(Given::Text)
        }
        (_, value) => line(ui, &param.name, &value.to_string(), "type here").map(Given::Text),
    })
}

pub fn menu<'a, Name: AsRef<str>>(ui: &mut Ui, id: &str, current: &str, names: &'a [Name]) -> Option<&'a Name> {
    let menu = ComboBox::from_id_salt(id).selected_text(current).width(ui.available_width()).height(400.0).truncate();
    let mut chosen = None;
    menu.show_ui(ui, |ui| {
        for name in names {
            chosen = ui.selectable_label(name.as_ref() == current, name.as_ref()).clicked().then_some(name).or(chosen);
        }
    });
    chosen
}

pub fn file_to_open(ui: &mut Ui) -> Option<PathBuf> {
    let help = "A take, an exported picture, or a file for one of the parameters.";
    row(ui, "open", help, |ui| path(ui, "open", "a file's path")).map(PathBuf::from)
}

/// File managers copy a path with quotes round it.
fn path(ui: &mut Ui, id: &str, hint: &str) -> Option<String> {
    line(ui, id, "", hint).map(|path| path.trim().trim_matches(['"', '\'']).to_owned()).filter(|path| !path.is_empty())
}

/// A text field that counts only when the user leaves it, and not by Escape. Shift and Enter break its line.
pub fn line(ui: &mut Ui, id: &str, current: &str, hint: &str) -> Option<String> {
    let id = ui.id().with((id, "text"));
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.into());
    let is_break = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.shift);
    let is_breaking = ui.input(|input| input.events.iter().any(is_break));
    let field = if is_breaking || text.contains('\n') {
        TextEdit::multiline(&mut text).desired_rows(1).return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
    } else {
        TextEdit::singleline(&mut text)
    };
    let field = ui.add(field.id(id).hint_text(hint).desired_width(f32::INFINITY));
    if field.has_focus() && !is_breaking && ui.input(|input| input.key_pressed(Key::Enter)) {
        field.surrender_focus();
    }
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (field.lost_focus() && text != current && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
}
