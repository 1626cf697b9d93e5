//! An open sketch.

use std::path::Path;
use std::time::Duration;

use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::code::hand_over;
use super::mirror::{Mirror, folders};
use super::protocol::{Claim, Download, Link, Report, ToOpen, from_json, to_json};
use super::{Host, catalog, files, plainly};
use crate::error::Error;
use crate::export::batch::PLACE_OF_SEED;
use crate::export::page::player_files;
use crate::io::Storage;
use crate::math::{Size, seed_from, seed_warning};
use crate::session::panel::Words;
use crate::session::wall::{Lengths, Plan};
use crate::session::{Arrival, Command, FrontEnd, News, Opening, SaveKind, Session, Setup, Wiring};
use crate::sound::{Mixer, SAMPLES_PER_FRAME};
use crate::take::link::LONGEST_SAFE;
use crate::take::{MOST_FRAMES, Shape, Source};

/// How often the take goes to the browser's storage.
const STORE_EVERY: Duration = Duration::from_millis(400);
/// All of it goes each time, so a long one waits as long again for each so many events. That is about a megabyte.
const EVENTS_PER_WAIT: usize = 20_000;
const LONGEST_UNPAINTED: Duration = Duration::from_millis(80);

#[wasm_bindgen]
pub struct OpenSketch {
    session: Session,
    host: Host,
    mixer: Mixer,
    /// What was wrong with the take or its seed, until the page has been told.
    warning: Option<String>,
    painted_at: Option<Instant>,
    mirror: Mirror,
    /// `None` if it is due at once.
    stored_at: Option<Instant>,
}

fn opening(
    ToOpen { source, root, preset, seed, claim, at, paused, on_edit }: ToOpen,
) -> Result<(Opening, Option<String>), Error> {
    let source = Source { root, preset, seed: seed.as_deref().map(seed_from), ..Source::of(source) };
    let stored = format!("{}: ", source.path.display());
    // Where the browser keeps a take means nothing to the user.
    let unplaced = |error: Error| match claim {
        Some(Claim::Import) => error,
        _ => Error::new(error.to_string().replacen(&stored, "", 1)),
    };
    let opened = source.open(&catalog()?, Shape::Usual, &files()).map_err(unplaced)?;
    let warning = opened.warning.clone().or_else(|| seed_warning(&seed?));
    let at = if at < MOST_FRAMES { at } else { opened.take.frames.unwrap_or(0) };
    let mut opening = Opening { at, paused, ..Opening::new(source, opened) };
    opening.on_edit = on_edit.map_or(Ok(opening.on_edit), |name| name.parse())?;
    match claim {
        Some(Claim::Resume) => opening.arrival = Arrival::Resumed(opening.source.path.clone()),
        Some(Claim::Import) => opening.arrival = Arrival::Fresh,
        None => {}
    }
    Ok((opening, warning))
}

#[wasm_bindgen]
impl OpenSketch {
    /// `width` and `height` are how many pixels there are for the picture.
    #[wasm_bindgen(constructor)]
    pub fn new(to_open: &str, width: u32, height: u32, host: Host) -> Result<Self, JsError> {
        let (mirror, (opening, warning)) = (Mirror::new(), opening(from_json(to_open)?).map_err(plainly)?);
        let (catalog, room) = (catalog()?, Size::new(width.into(), height.into()).map_err(Error::usage)?);
        let setup = Setup {
            catalog,
            folders: folders(),
            front_end: FrontEnd::Page,
            room,
            monitor: None,
            spawn: None,
            wiring: Wiring::NONE,
        };
        let session = Session::new(setup, opening).map_err(plainly)?;
        Ok(Self { session, host, mixer: Mixer::default(), warning, painted_at: None, mirror, stored_at: None })
    }

    pub fn report(&mut self) -> Result<String, JsError> {
        let status = self.session.status();
        // The page must not hear of a file before it has it.
        if !status.is_viewed && !self.mirror.has(&status.take_file) {
            self.store();
        }
        let mut news = Vec::new();
        for one in self.warning.take().map(News::Note).into_iter().chain(self.session.take_news()) {
            match one {
                News::Saved(path) => {
                    self.host.save(&path.file_name().unwrap_or_default().to_string_lossy(), files().contents(&path)?);
                    files().remove(&path).ok();
                }
                told => news.push(Words::from(&told)),
            }
        }
        Ok(to_json(&Report { status, news, code: self.session.code_status() })?)
    }

    pub fn obey(&mut self, command: &str) -> Result<(), JsError> {
        let command: Command = from_json(command)?;
        if !command.comes_in_streams() {
            self.stored_at = None;
        }
        self.session.obey(command);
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
        let wait = STORE_EVERY * (1 + self.session.event_count() / EVENTS_PER_WAIT) as u32;
        if self.stored_at.is_none_or(|then| now >= then + wait) {
            self.store();
        }
        next.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0
    }

    /// Hands the host whichever files have changed.
    pub fn store(&mut self) {
        self.session.save_take();
        self.stored_at = Some(Instant::now());
        self.mirror.update(&self.host);
    }

    pub fn code(&self, host: &Host) -> Option<String> {
        self.session.script().map(|script| hand_over(&script.bundle, Some(script.version), host))
    }

    /// Tries the script that is at `source`, with its files in `root`, in place of the one that runs.
    pub fn edit(&mut self, source: &str, root: &str) -> Result<(), JsError> {
        let open = catalog()?.interpreter()?.open;
        self.session.try_code(open(Path::new(source), Some(Path::new(root)), &files())?);
        Ok(())
    }

    #[wasm_bindgen(js_name = isTrying)]
    pub fn is_trying(&self) -> bool {
        self.session.is_trying_code()
    }

    /// Hands `host` the picture as it is now.
    pub fn portray(&mut self, host: &Host) {
        self.session.with_picture(|size, pixels| {
            self.host.paint(size, pixels);
            host.paint(size, pixels);
        });
    }

    pub fn link(&mut self, site: &str) -> Result<String, JsError> {
        self.stored_at = None;
        let (take, length) = self.session.hand_out();
        let address = take.link(site, length)?;
        Ok(to_json(&Link { is_long: address.len() > LONGEST_SAFE, address })?)
    }

    /// Hands `host` the whole take and its files, and returns the download that another worker is to make of them.
    pub fn download(&mut self, host: &Host) -> Result<String, JsError> {
        self.stored_at = None;
        let ((choices, frames), (take, length)) = (self.session.next_download(), self.session.hand_out());
        for (name, contents) in take.parcel(length) {
            host.keep(&name, Some(contents));
        }
        let site_files = if choices.kind == SaveKind::Html { player_files(&take.sketch) } else { Vec::new() };
        Ok(to_json(&Download {
            name: choices.file_name(take, frames.end - 1),
            is_video: choices.kind == SaveKind::Video,
            is_of_script: take.sketch.script.is_some(),
            site_files: site_files.into_iter().map(String::from).collect(),
            lacks_copies: choices.kind.format().needs_copies() && take.has_copies(frames.end),
            seeds: Vec::new(),
            lengths: Lengths::default(),
            choices,
            frames,
        })?)
    }

    /// Hands `host` the wall's take and its files, and returns the download of the starred seeds.
    #[wasm_bindgen(js_name = downloadStarred)]
    pub fn download_starred(&mut self, host: &Host) -> Result<String, JsError> {
        let (choices, frames) = self.session.next_download();
        let (plan, seeds) = self.hand_out_wall(host)?;
        Ok(to_json(&Download {
            name: choices.with_ending(&format!("{}-{PLACE_OF_SEED}", plan.take.sketch.name)),
            is_video: false,
            is_of_script: plan.take.sketch.script.is_some(),
            site_files: Vec::new(),
            lacks_copies: choices.kind.format().needs_copies() && plan.take.has_copies(0),
            seeds: seeds.into(),
            lengths: plan.lengths,
            choices,
            frames,
        })?)
    }

    /// Hands `host` the same, and returns the plan's number and what a [`WallPainter`](super::wall::WallPainter) is to be told.
    pub fn wall(&self, host: &Host) -> Result<Vec<String>, JsError> {
        let (plan, _) = self.hand_out_wall(host)?;
        Ok(vec![plan.number.to_string(), to_json(&plan.lengths)?])
    }

    fn hand_out_wall(&self, host: &Host) -> Result<(&Plan, &[u32]), Error> {
        let (plan, stars) = self.session.wall().ok_or_else(|| Error::new("the wall has not been opened"))?;
        for (name, contents) in plan.take.parcel(1) {
            host.keep(&name, Some(contents));
        }
        Ok((plan, stars))
    }
}
