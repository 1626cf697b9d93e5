//! A sketch's bars, curves and colour wheel, in the panel.

use std::f32::consts::TAU;

use nannou::prelude::egui::{Align2, Color32, FontId, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::theme::{self, ACCENT, QUIET, TEXT, WELL};
use crate::math::clusters::Rgb;
use crate::session::panel::Bar;

const CHART_HEIGHT: f32 = 84.0;
const WHEEL_RADIUS: f32 = 27.0;

fn chart(ui: &mut Ui, title: &str) -> Response {
    ui.label(theme::quiet(title));
    ui.allocate_response(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover())
}

pub fn bars(ui: &mut Ui, title: &str, bars: &[Bar]) -> Response {
    let chart = chart(ui, title);
    let has_figures = bars.iter().any(|bar| bar.figures.is_some());
    let plot = chart.rect.with_max_y(chart.rect.max.y - if has_figures { 40.0 } else { 14.0 });
    let (width, painter) = (plot.width() / bars.len() as f32, ui.painter());
    let level = |height: f32| plot.max.y - plot.height() * height;
    for (index, bar) in bars.iter().enumerate() {
        let left = plot.min.x + width * index as f32;
        let across = left + 0.12 * width..=left + 0.88 * width;
        let seen = Rect::from_x_y_ranges(across.clone(), level(bar.seen)..=plot.max.y);
        painter.rect_filled(seen, 2.0, ACCENT.gamma_multiply(0.7));
        painter.hline(across, level(bar.expected), Stroke::new(1.5_f32, TEXT));
        let texts = [&bar.name].into_iter().chain(bar.figures.iter().flatten());
        for (line, (text, color)) in texts.zip([QUIET, ACCENT, TEXT]).enumerate() {
            let at = pos2(left + width / 2.0, plot.max.y + 3.0 + 12.5 * line as f32);
            painter.text(at, Align2::CENTER_TOP, text, FontId::proportional(10.0), color);
        }
    }
    chart
}

pub fn curves(ui: &mut Ui, title: &str, curves: &[Vec<f32>]) -> Response {
    let chart = chart(ui, title);
    let plot = chart.rect.shrink(5.0);
    ui.painter().rect_filled(chart.rect, 4.0, WELL);
    for (curve, color) in curves.iter().zip([ACCENT, QUIET, TEXT].into_iter().cycle()) {
        let last = curve.len().saturating_sub(1).max(1) as f32;
        let points =
            curve.iter().enumerate().map(|(index, height)| plot.lerp_inside(vec2(index as f32 / last, 1.0 - height)));
        ui.painter().add(Shape::line(points.collect(), Stroke::new(1.5_f32, color)));
    }
    chart
}

pub fn wheel(ui: &mut Ui, colors: &[Rgb], [x, y]: [f64; 2]) -> Response {
    let wheel = ui.allocate_response(Vec2::splat(2.0 * WHEEL_RADIUS + 8.0), Sense::hover());
    let (middle, painter) = (wheel.rect.center(), ui.painter());
    let on_rim = |part: f32| middle + WHEEL_RADIUS * Vec2::angled(TAU * part / colors.len() as f32);
    for (part, &[red, green, blue]) in colors.iter().enumerate() {
        let ends = [on_rim(part as f32 - 0.8), on_rim(part as f32 + 0.8)];
        painter.line_segment(ends, Stroke::new(7.0_f32, Color32::from_rgb(red, green, blue)));
    }
    painter.circle_filled(middle, 2.0, TEXT);
    painter.arrow(middle, vec2(x as f32, y as f32) * (WHEEL_RADIUS - 4.0), Stroke::new(1.8_f32, TEXT));
    wheel
}
