//! The word that frost can grow from.

use wanderbook::prelude::*;
use wanderbook::{Font, Path, Text, Transform};

params! {
    pub struct Word {
        /// For `word`: the word.
        pub text: String = text("frost").restarts(),
        /// For `word`: its font.
        pub font: Font = file("comfortaa").restarts(),
        /// For `word`: the room beside it, as a share of half the page.
        fringe: f64 = number(0.42, 0.0..=0.9).restarts(),
        /// For `word`: how far the frost reaches. Letters that are not solid need it short, to be read.
        pub reach: f64 = number(0.6, 0.2..=3.0).restarts(),
        /// For `word`: whether its letters are filled in, over the frost.
        solid: bool = toggle(false),
    }
}

impl Word {
    /// As large as fits.
    pub fn outline(&self, room: Bounds) -> Path {
        let room = room.inset(self.fringe * (room.size().x.min(room.size().y) / 2.0));
        let letters = Text::new(&self.text, 200.0).font(&self.font).align(Align::Center).path(Point::default());
        let (from, to) = (letters.bounds(), room.fit(letters.bounds().size()));
        let scale = to.size().x / from.size().x;
        letters.transformed(Transform::IDENTITY.translate(to.min).scale(scale).translate(-from.min))
    }

    /// A plot has the outline already.
    pub fn draw(&self, outline: &Path, weight: f64, palette: Palette, stage: &mut Canvas) {
        if self.solid {
            stage.path(outline, palette.ink().fill().outlined(palette.ink(), weight).unplotted());
        }
    }
}
