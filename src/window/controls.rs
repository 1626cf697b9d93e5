//! The few widgets that the panel is made of.

use nannou::prelude::egui::{
    Align, ComboBox, Event, Key, KeyboardShortcut, Label, Layout, Modifiers, TextEdit, Ui, WidgetText,
};

const LABEL_WIDTH: f32 = 92.0;

/// A label, on as many lines as it needs, and then whatever `add` adds in the rest of the row.
pub fn row<T>(ui: &mut Ui, label: impl Into<WidgetText>, help: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(LABEL_WIDTH);
            ui.add_space(3.0);
            ui.add(Label::new(label).wrap()).on_hover_text(help);
        });
        ui.horizontal(add).inner
    });
    row.inner
}

/// `buttons` go at the right, last first, and `main` has the rest.
pub fn beside<T, U>(ui: &mut Ui, main: impl FnOnce(&mut Ui) -> T, buttons: impl FnOnce(&mut Ui) -> U) -> (T, U) {
    let both = |ui: &mut Ui| {
        let buttons = buttons(ui);
        (ui.with_layout(Layout::left_to_right(Align::Center), main).inner, buttons)
    };
    ui.allocate_ui_with_layout([ui.available_width(), 18.0].into(), Layout::right_to_left(Align::Center), both).inner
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
