//! An open sketch.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::protocol::{Download, Link, Report, ToOpen, from_json, to_json};
use super::{Host, catalog, files};
use crate::error::Error;
use crate::io::{Stamp, Storage};
use crate::math::{Size, seed_from};
use crate::params::Kept;
use crate::session::panel::Words;
use crate::session::{Folders, FrontEnd, News, Opening, SaveKind, Session, Setup};
use crate::sound::{Mixer, SAMPLES_PER_FRAME};
use crate::take::link::LONGEST_SAFE;
use crate::take::{Shape, Source};

/// How often the take goes to the browser's storage.
const STORE_EVERY: Duration = Duration::from_millis(400);
const LONGEST_UNPAINTED: Duration = Duration::from_millis(80);
/// Where the session keeps its takes, and the files that they need.
const TAKES: &str = "takes";
const EXPORTED: &str = "exported";

#[wasm_bindgen]
pub struct OpenSketch {
    session: Session,
    host: Host,
    mixer: Mixer,
    /// What was wrong with the take, until the page has been told.
    warning: Option<String>,
    painted_at: Option<Instant>,
    /// The files as the browser's storage has them.
    stored: BTreeMap<PathBuf, Option<Stamp>>,
    stored_at: Option<Instant>,
}

fn stamps() -> BTreeMap<PathBuf, Option<Stamp>> {
    files().list(Path::new(TAKES)).into_iter().map(|path| (path.clone(), files().stamp(&path))).collect()
}

#[wasm_bindgen]
impl OpenSketch {
    /// `width` and `height` are how many pixels there are for the picture.
    #[wasm_bindgen(constructor)]
    pub fn new(to_open: &str, width: u32, height: u32, host: Host) -> Result<Self, JsError> {
        let ToOpen { source, preset, seed, at, paused } = from_json(to_open)?;
        let (catalog, stored) = (catalog()?, stamps());
        let source = Source { preset, seed: seed.as_deref().map(seed_from), ..Source::of(source) };
        let opened = source.open(&catalog, Shape::Usual, &files())?;
        // A paused sketch shows its first frame.
        let at = at.min(opened.take.frames.unwrap_or(0)).max(paused.into());
        let opening = Opening { at, paused, ..Opening::new(source, opened.take) };
        let folders = Folders {
            storage: Arc::new(files()),
            saved: "saved".into(),
            data: Some(PathBuf::new()),
            take: None,
            handover: None,
        };
        let room = Size::new(width.into(), height.into()).map_err(Error::usage)?;
        let setup = Setup { catalog, folders, front_end: FrontEnd::Page, room, monitor: None, spawn: None };
        let session = Session::new(setup, opening)?;
        Ok(Self {
            session,
            host,
            mixer: Mixer::default(),
            warning: opened.warning,
            painted_at: None,
            stored,
            stored_at: None,
        })
    }

    pub fn report(&mut self) -> Result<String, JsError> {
        let status = self.session.status();
        // The page must not hear of a file before it has it.
        if !self.stored.contains_key(&status.take_file) {
            self.store();
        }
        let news = self.warning.take().map(News::Note).into_iter().chain(self.session.take_news());
        Ok(to_json(&Report { status, news: news.map(|news| Words::from(&news)).collect() })?)
    }

    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file(&self) -> String {
        self.session.take_file().to_string_lossy().into()
    }

    pub fn obey(&mut self, command: &str) -> Result<(), JsError> {
        self.session.obey(from_json(command)?);
        Ok(())
    }

    /// Does what is due, and returns the milliseconds until more will be.
    pub fn tick(&mut self) -> f64 {
        let now = Instant::now();
        let next = self.session.tick(now);
        for beat in self.session.take_beats() {
            self.mixer.start(beat.notes, beat.cue);
            let samples: [_; SAMPLES_PER_FRAME] = std::array::from_fn(|_| self.mixer.advance());
            self.host.sound(samples.as_flattened());
        }
        // When it is behind, the sound matters more than the picture.
        let can_wait = next <= now && self.painted_at.is_some_and(|then| now < then + LONGEST_UNPAINTED);
        if self.session.has_new_picture() && !can_wait {
            self.painted_at = Some(now);
            self.session.with_picture(|size, pixels| self.host.paint(size, pixels));
        }
        if self.stored_at.is_none_or(|then| now >= then + STORE_EVERY) {
            self.store();
        }
        next.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0
    }

    /// Hands the host whichever files have changed.
    pub fn store(&mut self) {
        self.session.save_take();
        self.stored_at = Some(Instant::now());
        let before = std::mem::replace(&mut self.stored, stamps());
        for (path, stamp) in &self.stored {
            if before.get(path) != Some(stamp) {
                self.host.keep(&path.to_string_lossy(), files().contents(path).ok());
            }
        }
        for gone in before.keys().filter(|path| !self.stored.contains_key(*path)) {
            self.host.keep(&gone.to_string_lossy(), None);
        }
    }

    pub fn link(&self, site: &str) -> Result<String, JsError> {
        let (take, length) = self.session.take();
        let address = take.link(site, length.max(1))?;
        Ok(to_json(&Link { is_long: address.len() > LONGEST_SAFE, address })?)
    }

    /// Hands `host` the whole take and its files, and returns the download that another worker is to make of them.
    pub fn download(&self, host: &Host) -> Result<String, JsError> {
        let ((take, length), (choices, frames)) = (self.session.take(), self.session.to_be_saved());
        for file in take.files(&take.events) {
            if let Kept::Beside { name, bytes } = &*file {
                host.keep(&format!("{EXPORTED}/{name}"), Some(bytes.clone()));
            }
        }
        let source = format!("{EXPORTED}/take.toml");
        host.keep(&source, Some(take.text(length.max(1)).into()));
        Ok(to_json(&Download {
            name: choices.file_name(take, frames.end - 1),
            source: source.into(),
            is_video: choices.kind == SaveKind::Video,
            needs_player: choices.kind == SaveKind::Html,
            needs_copies: choices.kind.format().needs_copies(),
            choices,
            frames,
        })?)
    }
}
