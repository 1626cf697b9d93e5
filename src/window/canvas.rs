//! Where the canvas is in the window, and what the mouse does on it.

use std::time::{Duration, Instant};

use nannou::prelude::egui::{
    Context, Event, MouseWheelUnit, Order, PointerButton, Popup, Pos2, Rect, Vec2, pos2, vec2,
};

use crate::math::{Bounds, Point, Size, point};
use crate::sketch::Button;
use crate::take::{Action, MOST_NOTCHES};

/// A window that is still being resized is not worth drawing afresh.
const SETTLING: Duration = Duration::from_millis(120);
/// Places are rounded to this many parts of the canvas, which keeps takes short.
const PARTS: f64 = 1e5;
/// A trackpad scrolls in points.
const POINTS_TO_A_NOTCH: f32 = 40.0;

#[derive(Default)]
pub struct CanvasArea {
    pub rect: Option<Rect>,
    /// The pixels there are for it, and since when, until the engine has been told.
    room: Option<(Size, Option<Instant>)>,
    held: Option<Held>,
    /// Whether a menu was open at the end of the last frame. The click that closes it is not for the sketch.
    menu_was_open: bool,
}

#[derive(Clone, Copy)]
enum Held {
    OnCanvas(Button),
    Elsewhere,
}

impl CanvasArea {
    /// Fits the canvas in `free`, on whole pixels. Returns the room, in pixels, when that has changed.
    pub fn place(&mut self, free: Rect, shape: Size, pixels_per_point: f32) -> Option<Size> {
        let pixels = (free.size() * pixels_per_point).floor().clamp(vec2(16.0, 16.0), vec2(4096.0, 4096.0));
        let room = Size { width: pixels.x as u32, height: pixels.y as u32 };
        let size = room.fit(shape.as_point());
        let size = vec2(size.width as f32, size.height as f32);
        let corner = (free.center().to_vec2() * pixels_per_point - size / 2.0).floor();
        self.rect = Some(Rect::from_min_size(pos2(corner.x, corner.y), size) / pixels_per_point);

        let first = self.room.is_none();
        if self.room.is_none_or(|(known, _)| known != room) {
            self.room = Some((room, Some(Instant::now())));
        }
        self.room.as_mut()?.1.take_if(|since| first || since.elapsed() > SETTLING).map(|_| room)
    }

    pub fn is_settling(&self) -> bool {
        self.room.is_none_or(|(_, since)| since.is_some())
    }

    pub fn actions(&mut self, context: &Context) -> Vec<Action> {
        let Some(rect) = self.rect else { return Vec::new() };
        let menu_was_open = std::mem::replace(&mut self.menu_was_open, Popup::is_any_open(context));
        let is_on_canvas = |at: Pos2| {
            rect.contains(at) && context.layer_id_at(at).is_none_or(|layer| layer.order == Order::Background)
        };
        let fraction = |at: Pos2| -> Point {
            let share = (at - rect.min) / rect.size();
            let [x, y] = [share.x, share.y].map(|share| (f64::from(share).clamp(0.0, 1.0) * PARTS).round() / PARTS);
            point(x, y)
        };
        let hover = context.pointer_latest_pos();
        let action = |event: Event| match (event, self.held) {
            (Event::PointerMoved(at), Some(Held::OnCanvas(_))) => Some(Action::Pointer(fraction(at))),
            (Event::PointerMoved(at), None) if is_on_canvas(at) => Some(Action::Pointer(fraction(at))),
            (Event::PointerButton { pos, button, pressed: true, .. }, None | Some(Held::Elsewhere)) => {
                let button = ours(button).filter(|_| is_on_canvas(pos) && !menu_was_open);
                self.held = Some(button.map_or(Held::Elsewhere, Held::OnCanvas));
                button.map(|button| Action::Press(fraction(pos), button))
            }
            (Event::PointerButton { pos, button, pressed: false, .. }, Some(Held::OnCanvas(held)))
                if ours(button) == Some(held) =>
            {
                self.held = None;
                Some(Action::Release(fraction(pos), held))
            }
            (Event::PointerButton { pressed: false, .. }, Some(Held::Elsewhere)) => self.held.take().and(None),
            (Event::MouseWheel { unit, delta, .. }, _) if hover.is_some_and(is_on_canvas) && delta != Vec2::ZERO => {
                let notches = -delta / if unit == MouseWheelUnit::Point { POINTS_TO_A_NOTCH } else { 1.0 };
                let [x, y] = [notches.x, notches.y].map(|part| (f64::from(part) * 1e3).round() / 1e3 + 0.0);
                Some(Action::Wheel(Bounds::default().inset(-MOST_NOTCHES).clamp(point(x, y))))
            }
            _ => None,
        };
        context.input(|input| input.events.clone()).into_iter().filter_map(action).collect()
    }
}

fn ours(button: PointerButton) -> Option<Button> {
    match button {
        PointerButton::Primary => Some(Button::Left),
        PointerButton::Secondary => Some(Button::Right),
        _ => None,
    }
}
