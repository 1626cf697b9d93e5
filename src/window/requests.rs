//! What the widgets ask for in one frame.

use super::keys::Shortcut;
use super::picker::Wanted;
use crate::session::panel::Deed;
use crate::session::{Command, News};

#[derive(Default)]
pub struct Requests {
    pub commands: Vec<Command>,
    /// A button that does what a key does.
    pub shortcuts: Vec<Shortcut>,
    pub file: Option<Wanted>,
    pub news: Vec<News>,
}

impl Requests {
    pub fn add(&mut self, deed: Deed) {
        match deed {
            Deed::Command { command } => self.commands.push(command),
            Deed::PickFile { field, endings } => self.file = Some(Wanted { field, endings }),
            Deed::Gallery => self.shortcuts.push(Shortcut::Gallery),
            Deed::Help => self.shortcuts.push(Shortcut::Help),
            // The button itself sees to the first two, and only a page is offered the others.
            Deed::Listen { .. } | Deed::CopyText { .. } | Deed::CopyLink | Deed::Download | Deed::DownloadStarred => {}
        }
    }
}
