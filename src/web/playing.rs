//! An open sketch.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::commands::Asked;
use super::{Host, catalog, files, parse, status};
use crate::error::Error;
use crate::io::{Stamp, Storage};
use crate::math::{Size, seed_from};
use crate::params::Kept;
use crate::session::{Folders, News, Opening, Session};
use crate::sound::{Mixer, SAMPLES_PER_FRAME};
use crate::take::link::LONGEST_SAFE;
use crate::take::{Shape, Source};

/// How often the take goes to the browser's storage.
const KEEP_UP: Duration = Duration::from_millis(400);
const LONGEST_UNPAINTED: Duration = Duration::from_millis(80);
/// Where the session keeps its takes, and the files that they need.
const TAKES: &str = "takes";
const EXPORTED: &str = "exported";

#[derive(Deserialize)]
struct Wish {
    source: PathBuf,
    preset: Option<String>,
    seed: Option<String>,
    /// How many frames to skip, of those that there are.
    at: u64,
    paused: bool,
    room: [u64; 2],
}

#[wasm_bindgen]
pub struct Playing {
    session: Session,
    host: Host,
    mixer: Mixer,
    news: Vec<News>,
    painted_at: Option<Instant>,
    /// The files as the browser's storage has them, when that was seen to, and how long the take was then.
    kept: BTreeMap<PathBuf, Option<Stamp>>,
    kept_at: Option<(Instant, u64)>,
}

fn stamps() -> BTreeMap<PathBuf, Option<Stamp>> {
    files().list(Path::new(TAKES)).into_iter().map(|path| (path.clone(), files().stamp(&path))).collect()
}

#[wasm_bindgen]
impl Playing {
    #[wasm_bindgen(constructor)]
    pub fn new(wish: &str, host: Host) -> Result<Self, JsError> {
        let (wish, catalog, kept): (Wish, _, _) = (parse(wish)?, catalog()?, stamps());
        let source =
            Source { preset: wish.preset, seed: wish.seed.as_deref().map(seed_from), ..Source::of(wish.source) };
        let opened = source.open(&catalog, Shape::Usual, &files())?;
        // A paused sketch shows its first frame.
        let at = wish.at.min(opened.take.frames.unwrap_or(0)).max(wish.paused.into());
        let opening = Opening { at, paused: wish.paused, ..Opening::new(source, opened.take) };
        let folders = Folders {
            storage: Arc::new(files()),
            saved: "saved".into(),
            data: Some(PathBuf::new()),
            take: None,
            handover: None,
        };
        let room = Size::new(wish.room[0], wish.room[1]).map_err(Error::usage)?;
        let (session, news) =
            (Session::new(catalog, folders, opening, room, None)?, Vec::from_iter(opened.warning.map(News::Note)));
        Ok(Self { session, host, mixer: Mixer::default(), news, painted_at: None, kept, kept_at: None })
    }

    pub fn declarations(&self) -> String {
        status::declarations(self.session.take().0).to_string()
    }

    pub fn status(&mut self) -> String {
        self.news.extend(self.session.take_news());
        status::status(&self.session.status(), std::mem::take(&mut self.news)).to_string()
    }

    pub fn obey(&mut self, asked: &str) {
        match parse(asked).and_then(|asked: Asked| asked.command(self.session.take().0)) {
            Ok(command) => command.into_iter().for_each(|command| self.session.obey(command)),
            Err(error) => self.news.push(News::Trouble(error)),
        }
    }

    /// Does what is due, and returns the milliseconds until more will be.
    pub fn tick(&mut self) -> f64 {
        let now = Instant::now();
        let next = self.session.tick(now);
        for beat in self.session.take_beats() {
            self.mixer.start(beat.notes, beat.cue);
            self.host.sound(std::array::from_fn::<_, SAMPLES_PER_FRAME, _>(|_| self.mixer.advance()).as_flattened());
        }
        // When it is behind, the sound matters more than the picture.
        let can_wait = next <= now && self.painted_at.is_some_and(|then| now < then + LONGEST_UNPAINTED);
        if self.session.has_new_picture() && !can_wait {
            self.painted_at = Some(now);
            self.session.with_picture(|size, pixels| self.host.paint(size, pixels));
        }
        if self.kept_at.is_none_or(|(then, _)| now >= then + KEEP_UP) {
            self.keep_up();
        }
        next.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0
    }

    /// Hands the host whichever files have changed.
    #[wasm_bindgen(js_name = keepUp)]
    pub fn keep_up(&mut self) {
        let length = self.session.take().1;
        if self.kept_at.replace((Instant::now(), length)).is_some_and(|(_, before)| before != length) {
            self.session.note_length();
        }
        let before = std::mem::replace(&mut self.kept, stamps());
        for (path, _) in self.kept.iter().filter(|(path, stamp)| before.get(*path) != Some(stamp)) {
            self.host.keep(&path.to_string_lossy(), files().read(path, u64::MAX - 1).ok());
        }
        before
            .keys()
            .filter(|path| !self.kept.contains_key(*path))
            .for_each(|path| self.host.keep(&path.to_string_lossy(), None));
    }

    pub fn link(&self, site: &str) -> Result<String, JsError> {
        let (take, length) = self.session.take();
        let link = take.link(site, length.max(1))?;
        Ok(json!({ "isLong": link.len() > LONGEST_SAFE, "link": link }).to_string())
    }

    /// Hands `host` the whole take and its files, for another worker to export, and returns the take's path.
    #[wasm_bindgen(js_name = handOver)]
    pub fn hand_over(&self, host: &Host) -> String {
        let (take, length) = self.session.take();
        for file in take.files(&take.events) {
            if let Kept::Beside { name, bytes } = &*file {
                host.keep(&format!("{EXPORTED}/{name}"), Some(bytes.clone()));
            }
        }
        let path = format!("{EXPORTED}/take.toml");
        host.keep(&path, Some(take.text(length.max(1)).into()));
        path
    }
}
