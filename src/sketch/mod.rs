//! What a sketch author sees.

mod canvas;
mod catalog;
mod clock;
mod color;
mod definition;
mod frame;
mod gradient;
mod grid_view;
mod input;
mod mark;
mod palette;
mod pen;
mod picture;
mod preset;
mod report;
mod script;
mod shape;
mod surface;
pub mod text;
mod tool;
mod trail;
mod traits;
mod typed;
mod voice;

pub use self::canvas::{Canvas, Paper};
pub use self::catalog::{BuiltInScript, Catalog, Interpreter};
pub use self::clock::Clock;
pub use self::color::{Color, color};
pub use self::definition::{Definition, Factory, Instance, Start};
pub use self::frame::Frame;
pub(crate) use self::frame::Pace;
pub(crate) use self::gradient::Spread;
pub use self::gradient::{Brush, Gradient};
pub use self::grid_view::GridView;
pub use self::input::{Button, Input, Key};
pub use self::mark::{Figure, Mark};
pub use self::palette::{Palette, Swatches};
pub use self::pen::{Blend, Cap, Join, Pen};
pub(crate) use self::pen::{Nib, Role};
pub use self::picture::{Picture, Separation, premultiplied, scaled};
pub(crate) use self::preset::Length;
pub use self::preset::{Ending, Preset};
pub(crate) use self::report::Readout;
pub use self::report::{Readouts, Trace};
pub use self::script::{AskedExport, AskedKind, Saved, Script, ScriptOptions, ScriptRequest, Version};
pub use self::shape::Shape;
pub use self::surface::{
    Clip, HintWords, LiftingHints, MITER_LIMIT, Paint, Style, Surface, Unseen, Writing, WrittenLine,
};
pub use self::text::{Align, Font, Text, wrapped};
pub use self::tool::Tool;
pub use self::trail::Trail;
pub use self::traits::Traits;
pub use self::voice::Voice;
use crate::error::Result;
use crate::params::Params;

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
    /// Keys that it wants although wanderbook has a use for them, or would keep them back: letters such as S, and
    /// [`Key::Space`], [`Key::Shift`] and symbols. Our own shortcuts then need Ctrl.
    const KEYS: &[Key] = &[];
    /// Whether the digits always choose its presets, T taps the tempo and B fades to black. If not, those keys are its own,
    /// until it is played with MIDI, OSC, a tempo, `--listen` or `--output`. Any that it [claims](Self::KEYS) are its own even then.
    const LIVE_KEYS: bool = false;
    /// What a touch screen offers in place of the right button and the keys. A finger starts with the first.
    /// Without any, they are guessed from [`CONTROLS`](Self::CONTROLS).
    const TOOLS: &[Tool] = &[];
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

    /// Says what sets this seed's piece apart. It is asked after the last frame.
    fn traits(&self, _params: &Self::Params, _traits: &mut Traits) {}

    /// Whether the piece is complete, if nobody touches it again. `--frames done` renders until it is.
    fn ending(&self, _params: &Self::Params) -> Ending {
        Ending::Never
    }

    /// The text of something made in the sketch, which the K key and the panel save.
    fn keepsake(&self, _params: &Self::Params) -> Option<String> {
        None
    }
}
