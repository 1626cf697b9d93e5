//! For programs written in plain [nannou](https://nannou.cc) 0.20.
//!
//! [`Point`](crate::Point) and `Vec2` convert into each other with `into()`, and so do the two kinds of `Color`. That
//! keeps the numbers: our `y` points down from the top left, and nannou's up from the middle. A [`Viewport`] carries
//! places from one to the other, and a [`Bridge`] shows a whole sketch.
//!
//! ```
//! use nannou::prelude::{Color, Vec2, vec2};
//!
//! assert_eq!(Vec2::from(wanderbook::point(3.0, 4.0)), vec2(3.0, 4.0));
//! assert_eq!(Color::from(wanderbook::Color::hex(0xff8000)), Color::srgb_u8(255, 128, 0));
//! assert_eq!(wanderbook::Color::from(Color::srgb_u8(255, 128, 0)), wanderbook::Color::hex(0xff8000));
//! ```

mod convert;
mod show;

pub use self::convert::Viewport;
pub use self::show::Bridge;
