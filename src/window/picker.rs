//! Choosing a file. The dialog is drawn in our own window, so it needs nothing from the desktop.

use std::path::PathBuf;

use egui_file_dialog::{DialogState, FileDialog, Filter};
use nannou::prelude::egui::{Align2, Context};

use crate::io::files;
use crate::params::Given;
use crate::session::Command;

#[derive(Clone, Copy)]
pub enum Wanted {
    /// Whatever can be dropped on the window.
    Anything,
    Song(&'static [&'static str]),
    /// The parameter's index, and the endings that suit it.
    Param(usize, &'static [&'static str]),
}

impl Wanted {
    pub fn command(self, path: PathBuf) -> Command {
        match self {
            Self::Anything => Command::Open(path),
            Self::Song(_) => Command::Song(Some(path)),
            Self::Param(index, _) => Command::Set(index, Given::Text(path.to_string_lossy().into())),
        }
    }
}

#[derive(Default)]
pub struct Picker {
    open: Option<(Wanted, FileDialog)>,
    /// Where the last file was.
    folder: Option<PathBuf>,
}

impl Picker {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn ask(&mut self, wanted: Wanted) {
        let folder = self.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let mut dialog = FileDialog::new()
            .title("choose a file")
            .initial_directory(folder)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .show_new_folder_button(false);
        if let Wanted::Song(endings) | Wanted::Param(_, endings) = wanted {
            let suits = Filter::new(move |path: &std::path::Path| endings.contains(&files::ending(path).as_str()));
            dialog = dialog.add_file_filter("suitable files", suits).default_file_filter("suitable files");
        }
        dialog.pick_file();
        self.open = Some((wanted, dialog));
    }

    /// Returns the file, once it has been chosen.
    pub fn show(&mut self, context: &Context) -> Option<(Wanted, PathBuf)> {
        self.open.as_mut()?.1.update(context);
        let (wanted, mut dialog) = self.open.take_if(|(_, dialog)| !matches!(dialog.state(), DialogState::Open))?;
        let path = dialog.take_picked()?;
        self.folder = path.parent().map(PathBuf::from);
        Some((wanted, path))
    }
}
