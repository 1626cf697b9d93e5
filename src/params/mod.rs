//! Parameters: how a sketch declares them, the values that they accept, and the files that they name.

mod asset;
mod bundle;
mod choice;
pub mod color_list;
pub mod css_color;
mod declare;
mod format;
mod knob;
pub mod motion;
mod param;
mod showing;

pub use self::asset::{Asset, Bytes, COPY_PREFIX, FileKind, Kept, Loaded, Loader, is_copy, load};
pub use self::bundle::{Bundle, Carried, Origin};
pub use self::choice::Choice;
pub(crate) use self::choice::choices;
pub(crate) use self::declare::params;
pub use self::declare::{Declarations, Declared, Params, Values, choice, file, group, number, place, text, toggle};
pub use self::format::TakeFormat;
pub use self::knob::{Knob, MIDI_MOST};
pub use self::motion::Motion;
pub use self::param::{Given, Kind, Param, PlotFact, Value};
