//! A sketch's numbers, bars and curves, in the panel.

use nannou::prelude::egui::{Align2, Color32, FontId, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};

use super::controls::row;
use super::theme::{self, ACCENT, QUIET, TEXT, WELL};
use crate::math::Point;
use crate::sketch::{Color, Readout, Readouts};

const CHART_HEIGHT: f32 = 84.0;
const WHEEL_RADIUS: f32 = 27.0;
/// More bars than this are a histogram, with no room for figures.
const MOST_LABELLED_BARS: usize = 6;

pub fn show(ui: &mut Ui, readouts: &Readouts) {
    for (label, readout) in &readouts.0 {
        match readout {
            Readout::Text(text) => {
                drop(row(ui, label, label, |ui| ui.add(nannou::prelude::egui::Label::new(text).wrap())))
            }
            Readout::Bars(bars) => draw_bars(ui, label, bars),
            Readout::Wheel(colors, arrow) => row(ui, label, label, |ui| draw_wheel(ui, colors, *arrow)),
            Readout::Curves(curves) => draw_curves(ui, label, curves),
        }
    }
}

fn chart(ui: &mut Ui, label: String) -> Rect {
    ui.label(theme::quiet(label));
    ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover()).0
}

fn draw_bars(ui: &mut Ui, label: &str, bars: &[(String, f64, f64)]) {
    let whole = chart(ui, format!("{label}: seen (bar) and expected (line)"));
    let with_figures = bars.len() <= MOST_LABELLED_BARS;
    let plot = whole.with_max_y(whole.max.y - if with_figures { 40.0 } else { 14.0 });
    let tallest = bars.iter().map(|&(_, seen, expected)| seen.max(expected)).fold(1e-9, f64::max);
    let (width, painter) = (plot.width() / bars.len() as f32, ui.painter());
    for (index, (name, seen, expected)) in bars.iter().enumerate() {
        let (left, level) =
            (plot.min.x + width * index as f32, |share: f64| plot.max.y - plot.height() * (share / tallest) as f32);
        let across = left + 0.12 * width..=left + 0.88 * width;
        painter.rect_filled(
            Rect::from_x_y_ranges(across.clone(), level(*seen)..=plot.max.y),
            2.0,
            ACCENT.gamma_multiply(0.7),
        );
        painter.hline(across, level(*expected), Stroke::new(1.5_f32, TEXT));
        let figures =
            [(format!("{seen:.3}"), ACCENT), (format!("{expected:.3}"), TEXT)].into_iter().filter(|_| with_figures);
        for (line, (text, color)) in (0..).zip([(name.clone(), QUIET)].into_iter().chain(figures)) {
            let at = pos2(left + width / 2.0, plot.max.y + 3.0 + 12.5 * line as f32);
            painter.text(at, Align2::CENTER_TOP, text, FontId::proportional(10.0), color);
        }
    }
}

fn draw_curves(ui: &mut Ui, label: &str, curves: &[Vec<f64>]) {
    let (low, high) =
        curves.iter().flatten().fold((0.0_f64, 0.0_f64), |(low, high), &value| (low.min(value), high.max(value)));
    let whole = chart(ui, format!("{label}, up to {high:.1}"));
    let plot = whole.shrink(5.0);
    ui.painter().rect_filled(whole, 4.0, WELL);
    for (curve, color) in curves.iter().zip([ACCENT, QUIET, TEXT].into_iter().cycle()) {
        let place = |(index, value): (usize, &f64)| {
            plot.lerp_inside(vec2(
                index as f32 / (curve.len() - 1).max(1) as f32,
                ((high - value) / (high - low).max(1e-9)) as f32,
            ))
        };
        ui.painter().add(Shape::line(curve.iter().enumerate().map(place).collect(), Stroke::new(1.5_f32, color)));
    }
}

fn draw_wheel(ui: &mut Ui, colors: &[Color], arrow: Point) {
    let middle = ui.allocate_exact_size(Vec2::splat(2.0 * WHEEL_RADIUS + 8.0), Sense::hover()).0.center();
    let on_rim = |part: f32| middle + WHEEL_RADIUS * Vec2::angled(std::f32::consts::TAU * part / colors.len() as f32);
    for (part, &Color { rgb: [red, green, blue], .. }) in (0_u16..).map(f32::from).zip(colors) {
        ui.painter().line_segment(
            [on_rim(part - 0.8), on_rim(part + 0.8)],
            Stroke::new(7.0_f32, Color32::from_rgb(red, green, blue)),
        );
    }
    ui.painter().circle_filled(middle, 2.0, TEXT);
    ui.painter().arrow(middle, vec2(arrow.x as f32, arrow.y as f32) * (WHEEL_RADIUS - 4.0), Stroke::new(1.8_f32, TEXT));
}
