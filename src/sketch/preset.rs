//! Settings worth coming back to, and how long a piece runs.

/// A named set of parameter values.
#[derive(Debug, Clone, Copy)]
pub struct Preset {
    pub(crate) name: &'static str,
    pub(crate) params: &'static str,
    pub(crate) motion: &'static str,
    pub(crate) length: Option<Length>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Length {
    Frames(u64),
    UntilDone,
}

impl Preset {
    /// `params` is written as inside a take's `set = { … }`, such as `speed = 30, palette = 'ink'`.
    pub const fn new(name: &'static str, params: &'static str) -> Self {
        Self { name, params, motion: "", length: None }
    }

    /// With parameters that move, written as `step = 'sine 2..8 4s', fade = 'y 0..0.1'`.
    #[must_use]
    pub const fn moving(self, motion: &'static str) -> Self {
        Self { motion, ..self }
    }

    /// A render of it has this many frames, and not 600, unless `--frames` says otherwise.
    #[must_use]
    pub const fn frames(self, frames: u64) -> Self {
        Self { length: Some(Length::Frames(if frames == 0 { 1 } else { frames })), ..self }
    }

    /// A render of it goes on until the sketch's [`ending`](super::Sketch::ending).
    #[must_use]
    pub const fn until_done(self) -> Self {
        Self { length: Some(Length::UntilDone), ..self }
    }
}

/// Whether a piece is complete.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub enum Ending {
    /// As it is set, it goes on for ever.
    #[default]
    Never,
    /// Not yet.
    Ahead,
    /// Nothing more will be drawn.
    Reached,
}

impl Ending {
    /// [`Reached`](Self::Reached) if it `is_done`, and otherwise [`Ahead`](Self::Ahead).
    pub fn when(is_done: bool) -> Self {
        if is_done { Self::Reached } else { Self::Ahead }
    }
}
