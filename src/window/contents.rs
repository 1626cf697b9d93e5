//! What is in the window: the gallery or a sketch, and the latest news.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use nannou::prelude::egui::{self, FocusDirection, LayerId, Rect, Ui, UiBuilder};

use super::gallery::Gallery;
use super::keys::{self, Keyboard, Shortcut};
use super::sketch_view::SketchView;
use super::speakers::Speakers;
use super::{Launch, theme};
use crate::error::{Error, Fault, Result};
use crate::io::{print, tell};
use crate::math::Size;
use crate::raster::Pixel;
use crate::session::{Command, Folders, News, Opening, gallery};
use crate::sketch::Catalog;
use crate::take::Source;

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

pub struct Contents {
    catalog: Catalog,
    folders: Folders,
    pub size: Option<Size>,
    speakers: Speakers,
    /// Opened once the window has, so that no frame goes by unseen.
    first: Option<Opening>,
    view: Option<SketchView>,
    gallery: Option<Gallery>,
    /// Listed when the gallery comes into view.
    recent_takes: Option<Vec<(String, PathBuf)>>,
    is_asked_to_quit: fn() -> bool,
    /// Sketches that have been left, and are finishing their exports.
    closing: Vec<JoinHandle<Vec<News>>>,
    news: Option<(News, Instant)>,
    scene: Scene,
    last_input: Option<Instant>,
    keyboard: Keyboard,
    shows_help: bool,
    /// Whether a text field had the keyboard at the end of the last frame.
    typing: bool,
    failure: Option<Error>,
}

impl Contents {
    pub fn new(launch: Launch, speakers: Speakers) -> Self {
        Self {
            catalog: launch.catalog,
            folders: launch.folders,
            size: launch.size,
            speakers,
            first: launch.opening,
            view: None,
            gallery: None,
            recent_takes: None,
            is_asked_to_quit: launch.is_asked_to_quit,
            closing: Vec::new(),
            news: None,
            scene: Scene::default(),
            last_input: None,
            keyboard: Keyboard::default(),
            shows_help: false,
            typing: false,
            failure: None,
        }
    }

    pub fn scene(&self) -> Scene {
        let first = self.first.as_ref().map(|opening| &opening.take.sketch.name);
        let sketch = self.view.as_ref().map(|view| &view.status.sketch.name).or(first);
        let [red, green, blue, _] = theme::PANEL.to_array();
        Scene {
            title: sketch.map_or("wanderbook".into(), |sketch| format!("wanderbook: {sketch}")),
            background: self.view.as_ref().map_or([red, green, blue], |view| view.status.background.rgb),
            canvas: self.view.as_ref().and_then(SketchView::canvas),
            is_moving: self.last_input.is_none_or(|last| last.elapsed() < ATTENTION)
                || self
                    .view
                    .as_ref()
                    .map_or(self.gallery.as_ref().is_some_and(Gallery::is_moving), SketchView::is_moving),
            quit: self.is_quitting(),
            ..self.scene
        }
    }

    fn is_quitting(&self) -> bool {
        self.scene.quit || (self.is_asked_to_quit)() || self.view.as_ref().is_some_and(SketchView::has_crashed)
    }

    /// Whether a window that is idle should be drawn again.
    pub fn wants_waking(&self) -> bool {
        self.is_quitting()
            || self.news.as_ref().is_some_and(|(_, since)| since.elapsed() >= NEWS_LASTS)
            || self.view.as_ref().is_some_and(SketchView::has_something_new)
            || self.closing.iter().any(JoinHandle::is_finished)
    }

    pub fn take_picture(&mut self) -> Option<(Size, Vec<Pixel>)> {
        self.view.as_mut()?.picture.take()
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
        let claimed = self.view.as_ref().map_or(&[][..], |view| &view.status.sketch.keys);
        self.keyboard.shortcuts(context, claimed, self.typing).into_iter().for_each(|shortcut| self.press(shortcut));
        if !self.typing {
            // Tab and the arrows are ours, and must not wander among the widgets.
            context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }

        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.content_rect());
        let mut ui = Ui::new(context.clone(), "contents".into(), whole);
        self.news.take_if(|(_, since)| since.elapsed() >= NEWS_LASTS);
        let news = self.news.as_ref().map(|(news, _)| news);
        if let Some(view) = &mut self.view {
            let clicked = view.show(&mut ui, news, self.speakers.is_muted());
            clicked.into_iter().for_each(|shortcut| self.press(shortcut));
        } else if !self.scene.quit {
            let gallery = self.gallery.get_or_insert_with(|| Gallery::new(&self.catalog));
            let recent = self.recent_takes.get_or_insert_with(|| gallery::recent_takes(&self.folders));
            if let Some(chosen) = gallery.show(&mut ui, recent, news) {
                self.open(&chosen);
            }
        }
        keys::show_help(context, &mut self.shows_help, self.view.as_ref().map(|view| &*view.status.sketch));
        self.typing = context.memory(|memory| memory.focused().is_some());
        self.scene()
    }

    fn press(&mut self, shortcut: Shortcut) {
        match shortcut {
            Shortcut::Quit => self.scene.quit = true,
            Shortcut::FullScreen => self.scene.full_screen = !self.scene.full_screen,
            Shortcut::Help => self.shows_help = !self.shows_help,
            Shortcut::Gallery if self.shows_help => self.shows_help = false,
            Shortcut::Gallery if self.view.as_ref().is_some_and(|view| view.status.unsaved.is_some()) => {
                self.announce(News::Note("this sketch stays open until its take is saved".into()));
            }
            Shortcut::Gallery => self.closing.extend(self.view.take().map(|old| std::thread::spawn(|| old.close()))),
            Shortcut::Mute => self.speakers.toggle_mute(),
            _ => self.view.iter_mut().for_each(|view| view.press(shortcut)),
        }
    }

    /// Opens a sketch's name or a file.
    pub fn open(&mut self, path: &Path) {
        self.last_input = self.last_input.map(|_| Instant::now());
        if let Some(view) = &mut self.view {
            return view.send(Command::Open(path.to_owned()));
        }
        let source = Source::of(path);
        let begun = source.open(&self.catalog, self.size.into(), &*self.folders.storage).and_then(|opened| {
            opened.warning.into_iter().for_each(|warning| self.announce(News::Note(warning)));
            self.begin(Opening::new(source, opened.take))
        });
        begun.unwrap_or_else(|error| self.announce(News::Trouble(error)));
    }

    fn begin(&mut self, opening: Opening) -> Result<()> {
        self.view = Some(SketchView::new(&self.catalog, &self.folders, opening, self.speakers.clone())?);
        // `--take` is for the run that the command line asked for.
        self.folders.take = None;
        self.recent_takes = None;
        Ok(())
    }

    fn gather_news(&mut self) {
        let closed =
            self.closing.extract_if(.., |closing| closing.is_finished()).flat_map(|closing| closing.join()).flatten();
        let news: Vec<News> = closed.chain(self.view.iter_mut().flat_map(SketchView::collect)).collect();
        news.into_iter().for_each(|news| self.announce(news));
    }

    fn announce(&mut self, news: News) {
        match &news {
            News::Saved(path) => drop(print(path.display())),
            News::Note(note) => tell(note),
            News::Trouble(error) => tell(format_args!("warning: {error}")),
        }
        self.news = Some((news, Instant::now()));
    }

    pub fn close(mut self) -> Result<()> {
        if !self.closing.is_empty() || self.view.as_ref().is_some_and(|view| !view.status.exports.is_empty()) {
            tell("finishing what is being written; Ctrl-C twice gives up");
        }
        let open = self.view.take().into_iter().flat_map(SketchView::close);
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
