//! A palette's row in the panel: a menu of the named ones, and a swatch with a picker for each colour.

use nannou::prelude::egui::{Button, Color32, ComboBox, Sense, Ui, vec2};

use super::controls::{beside, line};
use crate::math::clusters::Rgb;
use crate::params::{Choice, color_list};
use crate::sketch::Palette;

const SWATCH: f32 = 19.0;

/// Returns the new palette as text, if the user gave one.
pub fn show(ui: &mut Ui, id: &str, current: &str, file_button: impl FnOnce(&mut Ui)) -> Option<String> {
    // What was typed may be a file's name, until the session has read it.
    let palette = current.parse().unwrap_or(Palette::Night);
    let all = ui.vertical(|ui| {
        let (named, picked) = (beside(ui, |ui| menu(ui, id, palette), file_button).0, swatches(ui, palette.listed()));
        named.or(picked).or(line(ui, id, "", "paste colours or coolors.co"))
    });
    all.inner
}

fn menu(ui: &mut Ui, id: &str, current: Palette) -> Option<String> {
    let mut chosen = None;
    ComboBox::from_id_salt(id).selected_text(current.name()).width(ui.available_width()).show_ui(ui, |ui| {
        for &palette in Palette::ALL {
            ui.horizontal(|ui| {
                let (strip, response) = ui.allocate_exact_size(vec2(6.0 * 16.0, 16.0), Sense::click());
                for (place, [red, green, blue]) in (0_u8..).zip(palette.listed()) {
                    let swatch = strip.with_min_x(strip.min.x + 16.0 * f32::from(place));
                    ui.painter().rect_filled(swatch, 0.0, Color32::from_rgb(red, green, blue));
                }
                if ui.selectable_label(palette == current, palette.name()).clicked() || response.clicked() {
                    chosen = Some(palette.to_string());
                }
            });
        }
    });
    chosen
}

fn swatches(ui: &mut Ui, before: Vec<Rgb>) -> Option<String> {
    let mut colors = before.clone();
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().interact_size, ui.spacing_mut().item_spacing) = (vec2(SWATCH, SWATCH), vec2(3.0, 3.0));
        ui.spacing_mut().button_padding = vec2(2.0, 0.0);
        for (index, color) in colors.iter_mut().enumerate() {
            ui.color_edit_button_srgb(color).on_hover_text(if index == 0 { "The background." } else { "A colour." });
        }
        let mut button = |label: &str, help: &str, is_possible: bool| {
            ui.add_enabled(is_possible, Button::new(label).min_size(vec2(SWATCH, SWATCH))).on_hover_text(help).clicked()
        };
        if button("+", "Adds a colour.", colors.len() < color_list::MOST_COLORS) {
            colors.extend(before.last());
        }
        if button("-", "Takes the last one away.", colors.len() > 2) {
            colors.pop();
        }
    });
    (colors != before).then(|| color_list::text(&colors))
}
