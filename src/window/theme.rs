//! How the panel and gallery look.

use nannou::prelude::egui::{
    self, Color32, CornerRadius, FontData, FontFamily, FontId, Margin, RichText, Stroke, TextStyle, Ui, vec2,
};

use crate::session::News;
use crate::session::panel::{Emphasis, Words};
use crate::sketch::text::BUILT_IN;

pub const PANEL: Color32 = Color32::from_rgb(0x17, 0x19, 0x24);
pub const WELL: Color32 = Color32::from_rgb(0x26, 0x29, 0x39);
pub const TEXT: Color32 = Color32::from_rgb(0xe2, 0xe4, 0xf0);
pub const QUIET: Color32 = Color32::from_rgb(0x96, 0x9b, 0xb3);
pub const ACCENT: Color32 = Color32::from_rgb(0x4f, 0xd1, 0xc5);
pub const GOLD: Color32 = Color32::from_rgb(0xf2, 0xc1, 0x6b);
pub const ALARM: Color32 = Color32::from_rgb(0xff, 0x7d, 0x75);

pub fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    fonts.font_data.insert("ours".into(), FontData::from_static(BUILT_IN).into());
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.entry(family).or_default().insert(0, "ours".into());
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        for (text, size) in
            [(TextStyle::Heading, 22.0), (TextStyle::Body, 12.0), (TextStyle::Button, 12.0), (TextStyle::Small, 11.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.slider_rail_height = 4.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.override_text_color, visuals.weak_text_color) = (Some(TEXT), Some(QUIET));
        (visuals.slider_trailing_fill, visuals.handle_shape) = (true, egui::style::HandleShape::Circle);
        visuals.selection.bg_fill = ACCENT.gamma_multiply(0.6);
        visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0_f32, WELL);
        let widgets = &mut visuals.widgets;
        for (look, lift) in [
            (&mut widgets.inactive, 0.0),
            (&mut widgets.hovered, 0.12),
            (&mut widgets.open, 0.12),
            (&mut widgets.active, 0.25),
        ] {
            let fill = WELL.lerp_to_gamma(TEXT, lift);
            (look.bg_fill, look.weak_bg_fill, look.bg_stroke, look.corner_radius) =
                (fill, fill, Stroke::NONE, CornerRadius::same(5));
        }
    });
}

pub fn frame(margin: Margin) -> egui::Frame {
    egui::Frame::NONE.fill(PANEL).inner_margin(margin)
}

pub fn quiet(text: impl Into<String>) -> RichText {
    RichText::new(text).color(QUIET).small()
}

pub fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).small()
}

pub fn words(Words { text, emphasis }: &Words) -> RichText {
    match emphasis {
        Emphasis::Plain => RichText::new(text),
        Emphasis::Quiet => quiet(text),
        Emphasis::Accent => small(text).color(ACCENT),
        Emphasis::Alarm => small(text).color(ALARM),
    }
}

pub fn news(news: &News) -> RichText {
    words(&news.into()).small()
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(10.0);
    ui.label(RichText::new(title).color(ACCENT).small());
}
