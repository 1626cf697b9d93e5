//! Samples, and the notes made of them.
//!
//! A [`Sketch`](crate::Sketch) usually needs only a [`Voice`](crate::Voice). A program that plays its own sound takes
//! a [`Sound`]'s samples, and a rate from a [`Scale`].

mod audible;
mod deck;
mod effects;
mod held;
mod layout;
pub(crate) mod midi;
mod mixer;
mod music;
mod note;
mod sample;
mod scale;
mod schedule;
mod song;
mod stream;
mod tape;

pub(crate) use self::audible::{Audible, FULL_LEVELS};
pub(crate) use self::deck::Cue;
#[cfg(feature = "p5")]
pub(crate) use self::effects::{Bus, MOST_BUSES, Routing, SPEAKERS};
#[cfg(feature = "p5")]
pub(crate) use self::held::Held;
pub(crate) use self::mixer::{Mixer, SAMPLE_RATE, SAMPLES_PER_FRAME};
pub use self::music::Music;
pub(crate) use self::music::{Meter, RELEASE};
pub(crate) use self::note::Hold;
pub use self::note::Note;
pub use self::sample::Sound;
pub(crate) use self::scale::MIDDLE_C;
pub use self::scale::Scale;
pub(crate) use self::schedule::Beat;
#[cfg(feature = "window")]
pub(crate) use self::schedule::Schedule;
pub(crate) use self::song::{MOST_SONG_MINUTES, Song};
