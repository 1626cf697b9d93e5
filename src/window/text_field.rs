//! A text field that counts only when the user leaves it, and not by Escape. Shift and Enter break its line.

use nannou::prelude::egui::{Event, Key, KeyboardShortcut, Modifiers, Response, TextEdit, Ui};

pub struct Typing {
    pub response: Response,
    /// The new text, in the frame in which the user leaves the field.
    pub typed: Option<String>,
    pub pressed_enter: bool,
}

pub fn show(ui: &mut Ui, name: &str, current: &str, hint: &str) -> Typing {
    let id = ui.id().with((name, "text"));
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.into());
    let is_break = |event: &Event| matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.shift);
    let is_breaking = ui.input(|input| input.events.iter().any(is_break));
    let field = if is_breaking || text.contains('\n') {
        TextEdit::multiline(&mut text).desired_rows(1).return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
    } else {
        TextEdit::singleline(&mut text)
    };
    let response = ui.add(field.id(id).hint_text(hint).desired_width(f32::INFINITY));
    let is_enter = !is_breaking && ui.input(|input| input.key_pressed(Key::Enter));
    if response.has_focus() && is_enter {
        response.surrender_focus();
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let counts = response.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    Typing { response, typed: (counts && text != current).then_some(text), pressed_enter: counts && is_enter }
}
