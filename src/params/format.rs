//! The versions of the take format.

/// A take keeps the moves of the format that it was made in.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TakeFormat {
    One = 1,
    Two = 2,
}

impl TakeFormat {
    pub const NEWEST: Self = Self::Two;
}
