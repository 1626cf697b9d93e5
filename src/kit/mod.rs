//! The figures and parts that the built-in sketches are made of, for sketches of your own.
//!
//! ```
//! use wanderbook::kit::{Apple, MARGIN, SnakeFigure};
//! use wanderbook::prelude::*;
//! use wanderbook::walk::Snake;
//!
//! fn draw(snake: &Snake, palette: Palette, stage: &mut Canvas) {
//!     let view = GridView::new(snake.maze().grid(), stage.bounds().inset(MARGIN));
//!     view.draw_dots(stage, palette);
//!     SnakeFigure::new(palette, 0.7 * view.cell_size()).draw(stage, view, snake.body());
//!     for apple in snake.apples() {
//!         Apple::new(palette, 0.3 * view.cell_size()).draw(stage, view.center(apple));
//!     }
//! }
//! ```

mod apple;
mod board;
mod caption;
mod compass;
mod keyboard;
mod paint;
mod plotter;
mod snake;
#[expect(missing_docs, reason = "public only through `internals`")]
pub(crate) mod thoughts;
mod word;

pub use self::apple::{Apple, Ripples};
pub use self::board::Board;
pub use self::caption::{Hint, MARGIN, draw_caption, draw_hint, margin};
pub use self::compass::compass;
pub use self::keyboard::Keyboard;
pub use self::paint::Paint;
pub use self::plotter::Plotter;
pub use self::snake::{Mood, SnakeFigure};
pub use self::word::Word;
pub use crate::sketch::Separation;
