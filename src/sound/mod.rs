//! Samples, the notes made of them, and the mixer that feeds both the speakers and the exports.

pub(crate) mod mixer;
pub(crate) mod sample;
pub(crate) mod voice;
