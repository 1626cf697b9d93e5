//! The versions of the take format.

/// A take keeps the moves of the format that it was made in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TakeFormat {
    One = 1,
    Two = 2,
    Three = 3,
}

impl TakeFormat {
    pub const NEWEST: Self = Self::Three;

    /// Of a take whose `format` is this. One that is too new has been refused already.
    pub fn numbered(number: f64) -> Self {
        [Self::One, Self::Two].into_iter().find(|&format| f64::from(format as u8) == number).unwrap_or(Self::NEWEST)
    }
}
