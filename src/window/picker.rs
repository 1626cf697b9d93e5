//! Choosing a file. The dialog is drawn in our own window, so it needs nothing from the desktop.

use std::path::PathBuf;

use egui_file_dialog::{DialogState, FileDialog, Filter};
use nannou::prelude::egui::{Align2, Context};

use crate::io::files;
use crate::session::Command;
use crate::session::messages::Field;

pub struct Wanted {
    /// What the file is for. Without one, it is opened as if it had been dropped.
    pub field: Option<Field>,
    /// With none, any file will do.
    pub endings: &'static [&'static str],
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
        let endings = wanted.endings;
        if !endings.is_empty() {
            let suits = Filter::new(move |path: &std::path::Path| endings.contains(&files::ending(path).as_str()));
            dialog = dialog.add_file_filter("suitable files", suits).default_file_filter("suitable files");
        }
        dialog.pick_file();
        self.open = Some((wanted, dialog));
    }

    /// Returns what to do with the file, once it has been chosen.
    pub fn show(&mut self, context: &Context) -> Option<Command> {
        let (_, dialog) = self.open.as_mut()?;
        dialog.update(context);
        if matches!(dialog.state(), DialogState::Open) {
            return None;
        }
        let (wanted, mut dialog) = self.open.take()?;
        let path = dialog.take_picked()?;
        self.folder = path.parent().map(PathBuf::from);
        Some(match wanted.field {
            Some(field) => Command::enter(field, path.display()),
            None => Command::Open { path },
        })
    }
}
