//! What the widgets ask for in one frame.

use super::keys::Shortcut;
use super::picker::Wanted;
use crate::session::{Command, News};

#[derive(Default)]
pub struct Requests {
    pub commands: Vec<Command>,
    /// A button that does what a key does.
    pub shortcuts: Vec<Shortcut>,
    pub file: Option<Wanted>,
    pub news: Vec<News>,
}
