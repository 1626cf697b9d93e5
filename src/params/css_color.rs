//! Colours as CSS writes them, to and from red, green, blue and alpha.

use vello_cpu::color::{Srgb, parse_color};

/// Hexadecimal digits need no `#`, which a shell may take for a comment.
pub fn parse(text: &str) -> Option<[u8; 4]> {
    let color = parse_color(text.trim()).or_else(|_| parse_color(&format!("#{}", text.trim()))).ok()?;
    Some(color.to_alpha_color::<Srgb>().to_rgba8().to_u8_array())
}

pub fn text([red, green, blue, alpha]: [u8; 4]) -> String {
    let alpha = if alpha == u8::MAX { String::new() } else { format!("{alpha:02x}") };
    format!("#{red:02x}{green:02x}{blue:02x}{alpha}")
}
