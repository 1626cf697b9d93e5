//! What a sketch author sees.

pub(crate) mod asset;
#[expect(missing_docs, reason = "public only through `internals`")]
pub(crate) mod board;
pub(crate) mod canvas;
pub(crate) mod color;
pub(crate) mod declare;
#[expect(missing_docs, reason = "public only through `internals`")]
pub(crate) mod figures;
pub(crate) mod font;
pub(crate) mod frame;
pub(crate) mod grid_view;
pub(crate) mod input;
pub(crate) mod page;
pub(crate) mod palette;
pub(crate) mod param;
pub(crate) mod report;
pub(crate) mod shape;
#[expect(missing_docs, reason = "public only through `internals`")]
pub(crate) mod subject;

use crate::{Canvas, Color, Frame, Palette, Params, Readouts, Result, Trace};

/// A piece that unfolds from a seed, its parameters and the user's inputs, 60 frames to the second.
///
/// A sketch never looks at a clock, a file or the window. That is what lets a take replay it exactly.
pub trait Sketch: Clone + Send + 'static {
    /// Its parameters, declared with [`params!`](crate::params).
    type Params: Params;

    /// What it is called on the command line.
    const NAME: &str;
    /// One line about it, for the gallery and for `list`.
    const ABOUT: &str = "";
    /// What the mouse and keys do in it.
    const CONTROLS: &str = "";
    /// Settings worth coming back to. If one is named `demo`, the gallery shows it instead of the defaults.
    const PRESETS: &[Preset] = &[];
    /// The name of the file that [`keepsake`](Self::keepsake) makes, such as `maze.txt`.
    const KEEPSAKE: Option<&str> = None;

    /// Sets the scene, just before the first [`update`](Self::update).
    fn new(params: &Self::Params, frame: &mut Frame) -> Self;

    /// Moves on by one frame. What it draws on `frame.paper` stays.
    fn update(&mut self, params: &Self::Params, frame: &mut Frame);

    /// Draws what shows for this frame only, above the paper. Frames that nobody sees are not drawn.
    fn draw(&self, _params: &Self::Params, _stage: &mut Canvas) {}

    /// The colour behind everything.
    fn background(_params: &Self::Params) -> Color {
        Palette::Night.background()
    }

    /// Refuses parameters that are each in range but make no sense together.
    fn check(_params: &Self::Params) -> Result<()> {
        Ok(())
    }

    /// Says what the panel should show.
    fn readouts(&self, _params: &Self::Params, _readouts: &mut Readouts) {}

    /// Says what a `.jsonl` export should hold.
    fn trace(&self, _params: &Self::Params, _trace: &mut Trace) {}

    /// The text of something made in the sketch, which the K key and the panel save.
    fn keepsake(&self, _params: &Self::Params) -> Option<String> {
        None
    }
}

/// A named set of parameter values.
#[derive(Debug, Clone, Copy)]
pub struct Preset {
    pub(crate) name: &'static str,
    pub(crate) params: &'static str,
}

impl Preset {
    /// `params` is written as inside a take's `set = { … }`, such as `speed = 30, palette = 'ink'`.
    pub const fn new(name: &'static str, params: &'static str) -> Self {
        Self { name, params }
    }
}
