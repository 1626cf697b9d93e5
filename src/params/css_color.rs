//! Colours as CSS writes them, to and from red, green, blue and alpha.

use vello_cpu::color::{Srgb, parse_color};

/// Hexadecimal digits need no `#`, which a shell may take for a comment.
pub fn parse(text: &str) -> Option<[u8; 4]> {
    let color = parse_color(text.trim()).or_else(|_| parse_color(&format!("#{}", text.trim()))).ok()?;
    Some(color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array())
}

/// From 0 to 1, with all of its alpha.
pub fn parse_exactly(text: &str) -> Option<[f64; 4]> {
    let color = parse_color(text).ok()?.to_alpha_color::<Srgb>();
    let [red, green, blue, _] = color.to_rgba8().to_u8_array().map(|level| f64::from(level) / 255.0);
    Some([red, green, blue, (f64::from(color.components[3]) * 1e6).round() / 1e6])
}

pub fn text([red, green, blue, alpha]: [u8; 4]) -> String {
    let alpha = if alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") };
    format!("#{red:02x}{green:02x}{blue:02x}{alpha}")
}
