//! What is in the window: the gallery or a sketch, and the latest news.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use nannou::prelude::egui::{self, LayerId, Rect, Ui, UiBuilder};

use super::gallery::Gallery;
use super::keys::{self, Shortcut};
use super::speakers::Speakers;
use super::theme;
use super::workbench::Workbench;
use crate::Book;
use crate::cli::{self, PROGRESS};
use crate::error::{Error, Fault, Result};
use crate::live::folders::Folders;
use crate::live::studio::{Command, News};
use crate::live::{Launch, Opening};
use crate::take::origin::Origin;
use crate::take::size::Size;

/// How long the window keeps its full rate after the user last did something.
const ATTENTION: Duration = Duration::from_millis(700);
const NEWS_LASTS: Duration = Duration::from_secs(12);

/// What nannou is to do this frame.
#[derive(Clone, Default)]
pub struct Scene {
    pub title: String,
    pub background: [u8; 3],
    /// Where the picture goes, in points from the top left.
    pub canvas: Option<Rect>,
    pub full_screen: bool,
    pub is_moving: bool,
    pub quit: bool,
}

pub struct Desk {
    book: Book,
    folders: Folders,
    pub size: Option<Size>,
    speakers: Speakers,
    /// Opened once the window has, so that no frame goes by unseen.
    first: Option<Opening>,
    workbench: Option<Workbench>,
    gallery: Option<Gallery>,
    /// Sketches that have been left, and are finishing their exports.
    closing: Vec<JoinHandle<Vec<News>>>,
    news: Option<(News, Instant)>,
    scene: Scene,
    last_input: Option<Instant>,
    shows_help: bool,
    /// Whether a text field had the keyboard at the end of the last frame.
    typing: bool,
    failure: Option<Error>,
}

impl Desk {
    pub fn new(launch: Launch, speakers: Speakers) -> Self {
        Self {
            book: launch.book,
            folders: launch.folders,
            size: launch.size,
            speakers,
            first: launch.opening,
            workbench: None,
            gallery: None,
            closing: Vec::new(),
            news: None,
            scene: Scene::default(),
            last_input: None,
            shows_help: false,
            typing: false,
            failure: None,
        }
    }

    pub fn scene(&self) -> Scene {
        let first = self.first.as_ref().map(|opening| opening.take.page.name);
        let sketch = self.workbench.as_ref().map(|workbench| workbench.status.page.name).or(first);
        let [red, green, blue, _] = theme::PANEL.to_array();
        Scene {
            title: sketch.map_or("wanderbook".into(), |sketch| format!("wanderbook: {sketch}")),
            background: self.workbench.as_ref().map_or([red, green, blue], |workbench| workbench.status.background.rgb),
            canvas: self.workbench.as_ref().and_then(Workbench::canvas),
            is_moving: self.last_input.is_none_or(|last| last.elapsed() < ATTENTION)
                || self
                    .workbench
                    .as_ref()
                    .map_or(self.gallery.as_ref().is_some_and(Gallery::is_moving), Workbench::is_moving),
            quit: self.scene.quit
                || PROGRESS.cancelled.load(Relaxed)
                || self.workbench.as_ref().is_some_and(Workbench::has_crashed),
            ..self.scene
        }
    }

    /// Whether a window that is idle should be drawn again.
    pub fn wants_waking(&self) -> bool {
        self.scene().quit
            || self.news.as_ref().is_some_and(|(_, since)| since.elapsed() >= NEWS_LASTS)
            || self.workbench.as_ref().is_some_and(Workbench::has_something_new)
            || self.closing.iter().any(JoinHandle::is_finished)
    }

    pub fn take_picture(&mut self) -> Option<(Size, Vec<u8>)> {
        self.workbench.as_mut()?.picture.take()
    }

    pub fn update(&mut self, context: &egui::Context) -> Scene {
        if self.last_input.is_none() {
            theme::install(context);
            self.last_input = Some(Instant::now());
            return self.scene();
        }
        if let Some(Err(error)) = self.first.take().map(|opening| self.begin(opening)) {
            (self.failure, self.scene.quit) = (Some(error), true);
        }
        if context.input(|input| !input.events.is_empty()) {
            self.last_input = Some(Instant::now());
        }
        self.gather_news();
        if !self.typing {
            keys::pressed(context).into_iter().for_each(|shortcut| self.press(shortcut));
        }

        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.content_rect());
        let mut ui = Ui::new(context.clone(), "desk".into(), whole);
        self.news.take_if(|(_, since)| since.elapsed() >= NEWS_LASTS);
        let news = self.news.as_ref().map(|(news, _)| news);
        if let Some(workbench) = &mut self.workbench {
            let clicked = workbench.show(&mut ui, news, self.speakers.muted.load(Relaxed));
            clicked.into_iter().for_each(|shortcut| self.press(shortcut));
        } else if !self.scene.quit {
            let gallery = self.gallery.get_or_insert_with(|| Gallery::new(&self.book));
            if let Some(chosen) = gallery.show(&mut ui, &self.folders, news) {
                self.open(&chosen);
            }
        }
        keys::show_help(
            context,
            &mut self.shows_help,
            self.workbench.as_ref().map(|workbench| &*workbench.status.page),
        );
        self.typing = context.memory(|memory| memory.focused().is_some());
        self.scene()
    }

    fn press(&mut self, shortcut: Shortcut) {
        match shortcut {
            Shortcut::Quit => self.scene.quit = true,
            Shortcut::FullScreen => self.scene.full_screen = !self.scene.full_screen,
            Shortcut::Help => self.shows_help = !self.shows_help,
            Shortcut::Gallery if self.shows_help => self.shows_help = false,
            Shortcut::Gallery => {
                self.closing.extend(self.workbench.take().map(|old| std::thread::spawn(|| old.close())))
            }
            Shortcut::Mute => drop(self.speakers.muted.fetch_not(Relaxed)),
            _ => self.workbench.iter_mut().for_each(|workbench| workbench.press(shortcut)),
        }
    }

    /// Opens a sketch's name or a file.
    pub fn open(&mut self, source: &Path) {
        self.last_input = self.last_input.map(|_| Instant::now());
        if let Some(workbench) = &mut self.workbench {
            return workbench.send(Command::Open(source.to_owned()));
        }
        let origin = Origin::of(source);
        let begun = origin.open(&self.book, self.size).and_then(|opened| {
            opened.warning.into_iter().for_each(|warning| self.announce(News::Note(warning)));
            self.begin(Opening::new(origin, opened.take))
        });
        begun.unwrap_or_else(|error| self.announce(News::Trouble(error)));
    }

    fn begin(&mut self, opening: Opening) -> Result<()> {
        self.workbench = Some(Workbench::new(&self.book, &self.folders, opening, self.speakers.notes.clone())?);
        // `--take` is for the run that the command line asked for.
        self.folders.take = None;
        self.gallery.iter_mut().for_each(Gallery::forget_takes);
        Ok(())
    }

    fn gather_news(&mut self) {
        let closed =
            self.closing.extract_if(.., |closing| closing.is_finished()).flat_map(|closing| closing.join()).flatten();
        let news: Vec<News> = closed.chain(self.workbench.iter_mut().flat_map(Workbench::collect)).collect();
        news.into_iter().for_each(|news| self.announce(news));
    }

    fn announce(&mut self, news: News) {
        match &news {
            News::Saved(path) => drop(cli::print(path.display())),
            News::Note(note) => cli::tell(note),
            News::Trouble(error) => cli::tell(format_args!("warning: {error}")),
        }
        self.news = Some((news, Instant::now()));
    }

    pub fn close(mut self) -> Result<()> {
        if !self.closing.is_empty()
            || self.workbench.as_ref().is_some_and(|workbench| !workbench.status.tasks.is_empty())
        {
            cli::tell("finishing what is being written; Ctrl-C twice gives up");
        }
        let open = self.workbench.take().into_iter().flat_map(Workbench::close);
        for news in
            open.chain(std::mem::take(&mut self.closing).into_iter().flat_map(|closing| closing.join()).flatten())
        {
            match news {
                News::Trouble(error) if self.failure.is_none() && error.fault != Fault::Cancelled => {
                    self.failure = Some(error)
                }
                news => self.announce(news),
            }
        }
        self.failure.map_or(Ok(()), Err)
    }
}
