//! What is in the window: the gallery or a sketch, and the latest news.

use std::path::Path;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use nannou::prelude::egui::{self, FocusDirection, LayerId, Rect, Ui, UiBuilder};

use super::gallery::Gallery;
use super::keys::{self, Keyboard, Shortcut};
use super::picker::Picker;
use super::requests::Requests;
use super::sketch_view::SketchView;
use super::speakers::Speakers;
use super::thumbnails::Thumbnails;
use super::{Launch, theme};
use crate::error::{Error, Fault, Result};
use crate::io::{print, tell};
use crate::math::Size;
use crate::raster::Pixel;
use crate::session::{Command, Folders, News, Opening, Screen};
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
    pub screen: Screen,
    speakers: Speakers,
    /// Opened once the window has, so that no frame goes by unseen.
    first: Option<Opening>,
    view: Option<SketchView>,
    /// Made afresh each time that it comes into view.
    gallery: Option<Gallery>,
    thumbnails: Thumbnails,
    picker: Picker,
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
            thumbnails: Thumbnails::new(&launch.catalog, &launch.folders.storage),
            catalog: launch.catalog,
            folders: launch.folders,
            screen: launch.screen,
            speakers,
            first: launch.opening,
            view: None,
            gallery: None,
            picker: Picker::default(),
            is_asked_to_quit: launch.is_asked_to_quit,
            closing: Vec::new(),
            news: None,
            scene: Scene { full_screen: !matches!(launch.screen, Screen::Window(_)), ..Scene::default() },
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
                || self.thumbnails.is_busy()
                || self.picker.is_open()
                || self.view.as_ref().is_some_and(SketchView::is_moving),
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

    /// `screen` is the size of the monitor, in pixels, if that is known.
    pub fn update(&mut self, context: &egui::Context, screen: Option<Size>) -> Scene {
        if self.last_input.is_none() {
            theme::install(context);
            self.last_input = Some(Instant::now());
            return self.scene();
        }
        if let Some(Err(error)) = self.first.take().map(|opening| self.begin_first(opening, screen)) {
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
        let mut requests = Requests::default();
        self.thumbnails.collect(&ui);
        if let Some(view) = &mut self.view {
            view.panel.screen = screen;
            view.show(&mut ui, news, self.speakers.is_muted(), &mut self.thumbnails, &mut requests);
        } else if !self.scene.quit {
            let gallery = self.gallery.get_or_insert_with(|| Gallery::new(&self.catalog, &self.folders));
            gallery.show(&mut ui, news, &mut self.thumbnails, &mut requests);
        }
        requests.commands.extend(self.picker.show(context).map(|(wanted, path)| wanted.command(path)));
        self.grant(requests);
        self.speakers.hush(self.view.as_ref().is_some_and(SketchView::is_listening));
        keys::show_help(context, &mut self.shows_help, self.view.as_ref().map(|view| &*view.status.sketch));
        self.typing = self.picker.is_open() || context.memory(|memory| memory.focused().is_some());
        self.scene()
    }

    fn grant(&mut self, Requests { commands, shortcuts, file, news }: Requests) {
        for command in commands {
            match (&mut self.view, command) {
                (Some(view), command) => view.send(command),
                (None, Command::Open(path)) => self.open(&path),
                (None, _) => {}
            }
        }
        shortcuts.into_iter().for_each(|shortcut| self.press(shortcut));
        file.into_iter().for_each(|wanted| self.picker.ask(wanted));
        news.into_iter().for_each(|news| self.announce(news));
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
        let size = if let Screen::Window(size) = self.screen { size } else { None };
        let begun = source.open(&self.catalog, size.into(), &*self.folders.storage).and_then(|opened| {
            opened.warning.into_iter().for_each(|warning| self.announce(News::Note(warning)));
            self.begin(Opening::new(source, opened.take))
        });
        begun.unwrap_or_else(|error| self.announce(News::Trouble(error)));
    }

    fn begin_first(&mut self, mut opening: Opening, screen: Option<Size>) -> Result<()> {
        let storage = &*self.folders.storage;
        if self.screen == Screen::Filled && screen.is_some() && !opening.source.is_take(&self.catalog, storage) {
            let source = Source { seed: Some(opening.take.seed), ..opening.source.clone() };
            opening.take = source.open(&self.catalog, screen.into(), storage)?.take;
        }
        self.begin(opening)?;
        self.view.iter_mut().for_each(|view| view.shows_panel = !self.scene.full_screen);
        Ok(())
    }

    fn begin(&mut self, opening: Opening) -> Result<()> {
        self.view = Some(SketchView::new(&self.catalog, &self.folders, opening, self.speakers.clone())?);
        // `--take` is for the run that the command line asked for.
        self.folders.take = None;
        self.gallery = None;
        Ok(())
    }

    fn gather_news(&mut self) {
        let closed =
            self.closing.extract_if(.., |closing| closing.is_finished()).flat_map(|closing| closing.join()).flatten();
        let closed: Vec<News> = closed.collect();
        // The take that has just been left has its last name only now.
        self.gallery.take_if(|_| !closed.is_empty());
        let news: Vec<News> = closed.into_iter().chain(self.view.iter_mut().flat_map(SketchView::collect)).collect();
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
