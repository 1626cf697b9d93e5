//! Where the canvas is in the window, and what the mouse does on it.

use std::time::{Duration, Instant};

use nannou::prelude::egui::{
    Context, Event, MouseWheelUnit, Order, PointerButton, Popup, Pos2, Rect, Vec2, pos2, vec2,
};

use crate::math::Size;
use crate::session::messages::{Gesture, MouseButton, Place};

/// A window that is still being resized is not worth drawing afresh.
const SETTLING: Duration = Duration::from_millis(120);
/// Places are rounded to this many parts of the canvas, which keeps takes short.
const PARTS: f64 = 1e5;
/// A trackpad scrolls in points.
const POINTS_TO_A_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct CanvasArea {
    pub rect: Option<Rect>,
    /// How many pixels there are for it.
    room: Option<Size>,
    /// When the room last changed, until the session has been told.
    resized_at: Option<Instant>,
    press: Option<Press>,
    /// Whether a menu was open at the end of the last frame. The click that closes it is not for the sketch.
    menu_was_open: bool,
}

/// Where the button that is held went down.
#[derive(Clone, Copy, PartialEq)]
enum Press {
    OnCanvas(MouseButton),
    Elsewhere,
}

impl CanvasArea {
    /// Fits the canvas in `free`, on whole pixels. Returns the room, in pixels, once that has settled.
    pub fn place(&mut self, free: Rect, shape: Size, pixels_per_point: f32) -> Option<Size> {
        let pixels = (free.size() * pixels_per_point).floor().clamp(vec2(16.0, 16.0), vec2(4096.0, 4096.0));
        let room = Size { width: pixels.x as u32, height: pixels.y as u32 };
        let size = room.fit(shape.as_point());
        let size = vec2(size.width as f32, size.height as f32);
        let corner = (free.center().to_vec2() * pixels_per_point - size / 2.0).floor();
        self.rect = Some(Rect::from_min_size(pos2(corner.x, corner.y), size) / pixels_per_point);

        match self.room.replace(room) {
            None => return Some(room),
            Some(before) if before != room => self.resized_at = Some(Instant::now()),
            Some(_) => {}
        }
        if self.resized_at.is_some_and(|then| then.elapsed() < SETTLING) {
            return None;
        }
        self.resized_at = None;
        Some(room)
    }

    pub fn is_settling(&self) -> bool {
        self.room.is_none() || self.resized_at.is_some()
    }

    pub fn gestures(&mut self, context: &Context) -> Vec<Gesture> {
        let Some(rect) = self.rect else { return Vec::new() };
        let menu_was_open = std::mem::replace(&mut self.menu_was_open, Popup::is_any_open(context));
        let is_on_canvas = |at: Pos2| {
            rect.contains(at) && context.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background)
        };
        let place = |at: Pos2| -> Place {
            let share = (at - rect.min) / rect.size();
            [share.x, share.y].map(|share| (f64::from(share) * PARTS).round() / PARTS + 0.0)
        };
        let mut gestures = Vec::new();
        for event in context.input(|input| input.events.clone()) {
            match (event, self.press) {
                (Event::PointerMoved(at), Some(Press::OnCanvas(_))) => gestures.push(Gesture::Pointer(place(at))),
                (Event::PointerMoved(at), None) if is_on_canvas(at) => gestures.push(Gesture::Pointer(place(at))),
                (Event::PointerButton { pos, button, pressed: true, .. }, None | Some(Press::Elsewhere)) => {
                    self.press = Some(Press::Elsewhere);
                    if let Some(button) = ours(button)
                        && is_on_canvas(pos)
                        && !menu_was_open
                    {
                        self.press = Some(Press::OnCanvas(button));
                        gestures.push(Gesture::Press(place(pos), button));
                    }
                }
                (Event::PointerButton { pos, button, pressed: false, .. }, Some(Press::OnCanvas(held)))
                    if ours(button) == Some(held) =>
                {
                    self.press = None;
                    gestures.push(Gesture::Release(place(pos), held));
                }
                (Event::PointerButton { pressed: false, .. }, Some(Press::Elsewhere)) => self.press = None,
                (Event::MouseWheel { unit, delta, .. }, _)
                    if context.pointer_latest_pos().is_some_and(is_on_canvas) && delta != Vec2::ZERO =>
                {
                    let notches = -delta / if unit == MouseWheelUnit::Point { POINTS_TO_A_NOTCH } else { 1.0 };
                    let rounded = [notches.x, notches.y].map(|part| (f64::from(part) * 1e3).round() / 1e3 + 0.0);
                    gestures.push(Gesture::Wheel(rounded));
                }
                _ => {}
            }
        }
        gestures
    }
}

fn ours(button: PointerButton) -> Option<MouseButton> {
    match button {
        PointerButton::Primary => Some(MouseButton::Left),
        PointerButton::Secondary => Some(MouseButton::Right),
        _ => None,
    }
}
