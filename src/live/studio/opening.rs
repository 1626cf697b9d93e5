//! Files that come into an open window: dropped on it, or edited while it shows them.

use std::path::Path;
use std::time::SystemTime;

use super::{Command, News, Studio};
use crate::live::folders::Folders;
use crate::sketch::param::{Given, Kind};
use crate::take::Take;
use crate::take::origin::Origin;
use crate::{Book, Result, files};

pub struct Watched {
    origin: Origin,
    stamp: Option<(SystemTime, u64)>,
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watched {
    pub fn new(origin: &Origin, book: &Book, folders: &Folders) -> Option<Self> {
        // Our own writing is no edit.
        let is_journal =
            folders.take.as_ref().is_some_and(|take| take.canonicalize().ok() == origin.source.canonicalize().ok());
        (origin.is_file(book) && !is_journal).then(|| Self { origin: origin.clone(), stamp: stamp(&origin.source) })
    }
}

impl Studio {
    pub(super) fn open(&mut self, path: &Path) -> Result<()> {
        let origin = Origin::of(path);
        let not_a_take = match self.read(&origin) {
            Ok(take) => {
                self.watched = Watched::new(&origin, &self.book, &self.folders);
                return self.switch_to(take);
            }
            Err(error) => error,
        };
        let ending = files::ending(path);
        let takes_it = |kind: &Kind| matches!(kind, Kind::File(kind) if kind.endings.contains(&ending.as_str()));
        let index =
            self.timeline.take.page.params.iter().position(|param| takes_it(&param.kind)).ok_or(not_a_take.clone())?;
        let command = Command::Set(index, Given::Text(path.to_string_lossy().into()));
        // A .toml may be a take, a level or an agent, and its own complaint is the one that helps.
        let says_sketch = || std::fs::read_to_string(path).is_ok_and(|text| text.to_lowercase().contains("sketch"));
        self.try_to_obey(command).map_err(|error| if ending == "toml" && says_sketch() { not_a_take } else { error })
    }

    pub(super) fn reload_if_edited(&mut self) -> Result<()> {
        let Some(watched) = &mut self.watched else { return Ok(()) };
        // While an editor is replacing the file, it may be missing for a moment.
        let Some(now) = stamp(&watched.origin.source).filter(|&now| Some(now) != watched.stamp) else { return Ok(()) };
        watched.stamp = Some(now);
        let (origin, played) = (watched.origin.clone(), self.timeline.player.played);
        let take = self.read(&origin)?;
        self.news.push(News::Note(format!("reloaded {}", origin.source.display())));
        self.switch_to(take)?;
        if self.timeline.length > 1 {
            self.try_to_obey(Command::Seek(played))?;
        }
        Ok(())
    }

    /// A file with no seed of its own keeps the present one.
    fn read(&mut self, origin: &Origin) -> Result<Take> {
        let opened = origin.open(&self.book, None)?;
        self.news.extend(opened.warning.map(News::Note));
        Ok(Take { seed: if opened.seed_is_fresh { self.timeline.take.seed } else { opened.take.seed }, ..opened.take })
    }
}
