//! The one error type. Its message is written for the person at the keyboard.

mod brake;
mod panics;

use std::fmt::{self, Display};

pub(crate) use self::brake::{Brake, checkpoint};
pub(crate) use self::panics::catch_panic;

/// Something went wrong, and the message names the cause.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    pub(crate) fault: Fault,
    message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// The command line asked for something that does not exist.
    Usage,
    Failed,
    Cancelled,
}

/// A result whose failure is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// A failure with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self { fault: Fault::Failed, message: message.into() }
    }

    pub(crate) fn usage(message: impl Display) -> Self {
        Self { fault: Fault::Usage, message: message.to_string() }
    }

    pub(crate) fn cancelled() -> Self {
        Self { fault: Fault::Cancelled, message: "cancelled".into() }
    }
}

impl Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::new(cause.to_string())
    }
}

pub(crate) trait Context<T> {
    /// Turns any failure into ours, saying first what was being done.
    fn context<D: Display>(self, doing: impl FnOnce() -> D) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn context<D: Display>(self, doing: impl FnOnce() -> D) -> Result<T> {
        self.map_err(|cause| Error::new(format!("{}: {cause}", doing())))
    }
}

/// Returns early with a formatted [`Error`].
macro_rules! fail {
    ($($message:tt)*) => { return Err($crate::error::Error::new(format!($($message)*))) };
}
pub(crate) use fail;

/// The error for a name that is none of `known`, with the nearest one if it is a likely slip.
pub(crate) fn unknown<S: AsRef<str>>(noun: &str, name: &str, known: impl IntoIterator<Item = S>) -> Error {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let name = excerpt(name);
    Error::usage(match nearest(&name, &known) {
        Some(nearest) => format!("unknown {noun} `{name}`; did you mean `{nearest}`?"),
        None if known.is_empty() => format!("unknown {noun} `{name}`; there are none"),
        None => format!("unknown {noun} `{name}`; choose from {}", known.join(", ")),
    })
}

/// The one of the `known` names that `name` is likely to be a slip for.
pub(crate) fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let (lower, length) = (excerpt(name).to_lowercase(), name.chars().count());
    let known: Vec<S> = known.into_iter().collect();
    // Among hundreds of names, one is likely to be near by chance.
    let most_slips = if known.len() < 100 { length / 2 } else { length / 3 }.min(2);
    let near =
        known.into_iter().filter(|other| other.as_ref() != name && other.as_ref().len().abs_diff(name.len()) <= 2);
    let slips = near.map(|other| (strsim::damerau_levenshtein(&lower, &other.as_ref().to_lowercase()), other));
    let likely = slips.filter(|&(slips, _)| slips <= most_slips);
    // A slip is seldom in the first letter.
    likely.min_by_key(|(slips, other)| (*slips, other.as_ref().get(..1) != name.get(..1))).map(|(_, other)| other)
}

/// Enough of a user's text to recognise it by, safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    let mut chars = text.chars().map(|letter| if letter.is_control() { '\u{fffd}' } else { letter });
    let start: String = chars.by_ref().take(80).collect();
    if chars.next().is_some() { start + "…" } else { start }
}

/// A message without its advice for the command line, which always stands in a clause of its own, after the first.
pub(crate) fn without_flags(message: &str) -> String {
    let clauses = message.split("; ").enumerate();
    let kept = clauses.filter(|(place, clause)| *place == 0 || !clause.split(' ').any(|word| word.starts_with("--")));
    kept.map(|(_, clause)| clause).collect::<Vec<_>>().join("; ")
}
