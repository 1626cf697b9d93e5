//! The user's takes, as both galleries show them: finding, naming, starring, forgetting and tidying.
//!
//! None of that changes a take's file. What the user says of one is in a small file of its own.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{DateTime, Datelike, Local};
use serde::{Deserialize, Serialize};

use super::folders::Folders;
use super::take_file::was_only_watched;
use super::take_name;
use crate::error::{Context, Result, excerpt, fail};
use crate::io::{Existing, MEGABYTE, Storage, files};
use crate::params::is_copy;
use crate::take::MOST_TAKE_BYTES;

const WATCHED_RUNS_KEPT: usize = 20;
const DAYS_UNTIL_DELETED: i64 = 30;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Group {
    pub heading: &'static str,
    pub about: String,
    pub starts_open: bool,
    /// Newest first.
    pub cards: Vec<Card>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Card {
    pub path: PathBuf,
    pub title: String,
    pub when: String,
    /// For its buttons.
    pub offers: Vec<Offer>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Offer {
    pub text: &'static str,
    /// The user is first asked for the title of a [`Change::Rename`].
    pub change: Change,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Change {
    /// With no text, it gets its first name back.
    Rename(String),
    Star,
    Unstar,
    Forget,
    BringBack,
    Delete,
}

/// What to say of a change, and how to take it back.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Changed {
    pub said: String,
    pub path: PathBuf,
    pub undo: Option<Change>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Note {
    title: String,
    starred: bool,
    /// When, in seconds since 1970.
    forgotten: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Starred,
    Yours,
    Watched,
    Forgotten,
}

struct Entry {
    path: PathBuf,
    time: SystemTime,
    place: Place,
    note: Note,
}

pub struct Shelf<'a> {
    folders: &'a Folders,
    storage: &'a dyn Storage,
}

impl<'a> Shelf<'a> {
    pub fn new(folders: &'a Folders) -> Self {
        Self { folders, storage: &*folders.storage }
    }

    /// Those that have any takes.
    pub fn groups(&self) -> Vec<Group> {
        let entries = self.entries();
        let group = |place: Place, heading: &'static str, about: String| Group {
            heading,
            about,
            starts_open: matches!(place, Place::Starred | Place::Yours),
            cards: entries.iter().filter(|entry| entry.place == place).map(Entry::card).collect(),
        };
        let groups = [
            group(Place::Starred, "starred", String::new()),
            group(Place::Yours, "your takes", String::new()),
            group(
                Place::Watched,
                "only watched",
                format!("The newest {WATCHED_RUNS_KEPT} are kept. Star one to keep it."),
            ),
            group(Place::Forgotten, "forgotten", format!("Each is deleted after {DAYS_UNTIL_DELETED} days.")),
        ];
        groups.into_iter().filter(|group| !group.cards.is_empty()).collect()
    }

    pub fn change(&self, path: &Path, change: Change) -> Result<Changed> {
        let mut note = self.note(path);
        let title = note.title_of(path);
        if self.storage.stamp(path).is_none() {
            fail!("{title} is no longer there");
        }
        let (said, undo) = match change {
            Change::Rename(new) => {
                let old = std::mem::replace(&mut note.title, excerpt(new.trim()));
                (format!("{title} is now {}", note.title_of(path)), Change::Rename(old))
            }
            Change::Star => {
                note.starred = true;
                (format!("{title} is starred"), Change::Unstar)
            }
            Change::Unstar => {
                note.starred = false;
                (format!("{title} has lost its star"), Change::Star)
            }
            Change::Forget => {
                note.forgotten = Some(Local::now().timestamp());
                (format!("{title} is forgotten"), Change::BringBack)
            }
            Change::BringBack => {
                note.forgotten = None;
                (format!("{title} is back"), Change::Forget)
            }
            Change::Delete => {
                self.delete(path)?;
                return Ok(Changed { said: format!("{title} is deleted"), path: path.into(), undo: None });
            }
        };
        let text = serde_json::to_vec(&note).context(|| "cannot note that")?;
        self.storage.write(&self.note_path(path)?, &text, Existing::Replace)?;
        Ok(Changed { said, path: path.into(), undo: Some(undo) })
    }

    /// Deletes the older runs that were only watched, and what was forgotten long ago, but none that is `open`.
    pub fn tidy(&self, open: &[PathBuf]) {
        let entries = self.entries();
        let is_closed = |entry: &&Entry| {
            !open.iter().any(|path| take_name::lasting_part(path) == take_name::lasting_part(&entry.path))
        };
        for entry in
            entries.iter().filter(|entry| entry.place == Place::Watched).skip(WATCHED_RUNS_KEPT).filter(is_closed)
        {
            self.storage.remove(&entry.path).ok();
        }
        let long_ago = Local::now().timestamp() - DAYS_UNTIL_DELETED * 24 * 3600;
        for entry in entries.iter().filter(is_closed) {
            if entry.note.forgotten.is_some_and(|then| then < long_ago) {
                self.delete(&entry.path).ok();
            }
        }
    }

    /// With its note, and the copies that no other take names.
    fn delete(&self, path: &Path) -> Result<()> {
        let text = self.storage.read_text(path, MOST_TAKE_BYTES)?;
        self.storage.remove(path).context(|| format!("cannot delete {}", path.display()))?;
        self.storage.remove(&self.note_path(path)?).ok();

        let folder = files::folder_of(path);
        let beside = self.storage.list(folder).into_iter();
        let names = beside.filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
        let mut unwanted: Vec<String> = names.filter(|name| is_copy(name) && text.contains(name)).collect();
        for (_, other) in self.folders.newest_first(folder) {
            if unwanted.is_empty() {
                break;
            }
            // One that cannot be read may need any of them.
            let text = self.storage.read_text(&other, MOST_TAKE_BYTES).ok();
            unwanted.retain(|name| text.as_ref().is_some_and(|text| !text.contains(name)));
        }
        for name in unwanted {
            self.storage.remove(&folder.join(name)).ok();
        }
        Ok(())
    }

    /// Newest first.
    fn entries(&self) -> Vec<Entry> {
        let takes = self.folders.takes().map(|folder| self.folders.newest_first(&folder)).unwrap_or_default();
        // A browser's files have no times, so there the name says.
        let entry = |(modified, path): (SystemTime, PathBuf)| {
            let (time, note) = (take_name::time_and_title(&path).0.unwrap_or(modified).max(modified), self.note(&path));
            let place = match note {
                Note { forgotten: Some(_), .. } => Place::Forgotten,
                Note { starred: true, .. } => Place::Starred,
                _ if note.title.is_empty() && was_only_watched(&path, self.storage) => Place::Watched,
                _ => Place::Yours,
            };
            Entry { path, time, place, note }
        };
        let mut entries: Vec<Entry> = takes.into_iter().map(entry).collect();
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.time));
        entries
    }

    fn note_path(&self, take: &Path) -> Result<PathBuf> {
        Ok(self.folders.notes()?.join(take_name::lasting_part(take) + ".json"))
    }

    fn note(&self, take: &Path) -> Note {
        let text = self.note_path(take).and_then(|path| self.storage.read_text(&path, MEGABYTE));
        text.ok().and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }
}

impl Note {
    fn title_of(&self, path: &Path) -> String {
        if self.title.is_empty() { take_name::time_and_title(path).1 } else { self.title.clone() }
    }
}

impl Entry {
    fn card(&self) -> Card {
        let (title, time) = (self.note.title_of(&self.path), DateTime::<Local>::from(self.time));
        let rename = ("rename", Change::Rename(title.clone()));
        let offers = match self.place {
            Place::Forgotten => vec![("bring back", Change::BringBack), ("delete", Change::Delete)],
            Place::Starred => vec![("unstar", Change::Unstar), rename, ("forget", Change::Forget)],
            Place::Yours | Place::Watched => vec![("star", Change::Star), rename, ("forget", Change::Forget)],
        };
        let shown = if time.year() == Local::now().year() { "%-d %b %H:%M" } else { "%-d %b %Y" };
        Card {
            path: self.path.clone(),
            title,
            when: time.format(shown).to_string(),
            offers: offers.into_iter().map(|(text, change)| Offer { text, change }).collect(),
        }
    }
}
