//! The three kinds of menu: a list, a grid of pictures, and the little wave beside a slider.

use nannou::prelude::egui::{Button, Color32, ComboBox, Popup, Response, ScrollArea, Sense, Stroke, Ui, vec2};

use super::theme;
use super::thumbnails::Thumbnails;
use crate::math::clusters::Rgb;
use crate::session::panel::{MenuItem, MenuLook};

pub const WAVE_WIDTH: f32 = 22.0;
const CARD_SIDE: f32 = 104.0;
const CARDS_ACROSS: usize = 3;
const CARDS_HEIGHT: f32 = 520.0;
const SWATCH: f32 = 16.0;

/// Also returns the item that has just been chosen.
pub fn show<'a>(
    ui: &mut Ui,
    name: &str,
    text: &str,
    look: MenuLook,
    items: &'a [MenuItem],
    thumbnails: &mut Thumbnails,
) -> (Response, Option<&'a MenuItem>) {
    match look {
        MenuLook::List => {
            let menu = ComboBox::from_id_salt(name).selected_text(text).width(ui.available_width()).height(400.0);
            let shown = menu.truncate().show_ui(ui, |ui| list(ui, text, items));
            (shown.response, shown.inner.flatten())
        }
        MenuLook::Cards => {
            let button =
                ui.add(Button::new(text).right_text("⏷").truncate().min_size(vec2(ui.available_width(), 18.0)));
            let popup = Popup::menu(&button).width(CARDS_ACROSS as f32 * (CARD_SIDE + 8.0));
            let chosen = popup.show(|ui| cards(ui, text, items, thumbnails)).and_then(|shown| shown.inner);
            (button, chosen)
        }
        MenuLook::Wave | MenuLook::LitWave => {
            let button = ui.add_sized([WAVE_WIDTH, 18.0], Button::new(""));
            let wave = (-7_i8..=7).map(f32::from).map(|x| button.rect.center() + vec2(x, 3.0 * (0.45 * x).sin()));
            let color = if look == MenuLook::LitWave { theme::ACCENT } else { theme::QUIET };
            ui.painter().line(wave.collect(), Stroke::new(1.4_f32, color));
            let chosen = Popup::menu(&button).show(|ui| list(ui, text, items)).and_then(|shown| shown.inner);
            (button, chosen)
        }
    }
}

fn list<'a>(ui: &mut Ui, current: &str, items: &'a [MenuItem]) -> Option<&'a MenuItem> {
    let mut chosen = None;
    // Every kind of file then fits with no scrolling.
    ui.spacing_mut().item_spacing.y = 2.0;
    for item in items {
        let add = |ui: &mut Ui| {
            let entry = ui.add_enabled(item.obstacle.is_none(), Button::selectable(item.text == current, &item.text));
            entry.on_disabled_hover_text(item.obstacle.unwrap_or_default())
        };
        let response =
            if item.colors.is_empty() { add(ui) } else { ui.horizontal(|ui| strip(ui, &item.colors) | add(ui)).inner };
        if response.clicked() {
            chosen = Some(item);
        }
    }
    chosen
}

fn strip(ui: &mut Ui, colors: &[Rgb]) -> Response {
    let (strip, response) = ui.allocate_exact_size(vec2(colors.len() as f32 * SWATCH, SWATCH), Sense::click());
    for (place, &[red, green, blue]) in colors.iter().enumerate() {
        let swatch = strip.with_min_x(strip.min.x + SWATCH * place as f32);
        ui.painter().rect_filled(swatch, 0.0, Color32::from_rgb(red, green, blue));
    }
    response
}

fn cards<'a>(ui: &mut Ui, current: &str, items: &'a [MenuItem], thumbnails: &mut Thumbnails) -> Option<&'a MenuItem> {
    let mut chosen = None;
    ScrollArea::vertical().max_height(CARDS_HEIGHT).min_scrolled_height(CARDS_HEIGHT).show(ui, |ui| {
        for row in items.chunks(CARDS_ACROSS) {
            ui.horizontal_top(|ui| {
                for item in row {
                    let Some(subject) = item.picture.clone() else { continue };
                    let lines = [item.text.as_str().into()];
                    if thumbnails.card(ui, subject, CARD_SIDE, item.text == current, &lines).clicked() {
                        chosen = Some(item);
                    }
                }
            });
        }
    });
    chosen
}
