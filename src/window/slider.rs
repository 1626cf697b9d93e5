//! A slider that stays where it was let go.
//!
//! egui looks at the pointer once a frame. So it misses a click that is over within one, and follows a pointer that
//! has moved on since its release.

use nannou::prelude::egui::{Event, PointerButton, Response, Slider, Ui, remap_clamp};

pub fn show(ui: &mut Ui, stop: &mut u32, last_stop: u32) -> Response {
    ui.spacing_mut().slider_width = ui.available_width();
    let mut response = ui.add(Slider::new(stop, 0..=last_stop).show_value(false).smart_aim(false));
    if let Some(x) = place_of_release(ui, &response) {
        // egui keeps the handle's radius free at each end.
        let rail = response.rect.x_range().shrink(response.rect.height() / 2.5);
        *stop = remap_clamp(x, rail, 0.0..=last_stop as f32).round() as u32;
        response.mark_changed();
    }
    response
}

fn place_of_release(ui: &Ui, slider: &Response) -> Option<f32> {
    let mut is_held = slider.drag_stopped();
    let is_in_reach = slider.enabled() && slider.contains_pointer();
    ui.input(|input| {
        for event in &input.events {
            let &Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } = event else { continue };
            if pressed {
                is_held = is_in_reach && slider.rect.contains(pos);
            } else if is_held {
                return Some(pos.x);
            }
        }
        None
    })
}
