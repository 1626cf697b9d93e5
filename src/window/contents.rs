//! What is in the window: the gallery or a sketch, and the latest news.

use std::path::Path;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use nannou::prelude::egui::{self, FocusDirection, LayerId, Rect, Ui, UiBuilder};

use super::devices::Devices;
use super::gallery::Gallery;
use super::keys::{self, Keyboard, Shortcut};
use super::picker::Picker;
use super::requests::Requests;
use super::sketch_view::SketchView;
use super::speakers::Speakers;
use super::thumbnails::Thumbnails;
use super::{Launch, Output, theme};
use crate::error::{Error, Fault, Result};
use crate::io::{print, tell};
use crate::math::Size;
use crate::raster::Pixel;
use crate::session::live::Backing;
use crate::session::messages::Choosing;
use crate::session::{Command, Folders, FrontEnd, News, Opening, Screen, Setup};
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
    /// The picture's shape, and the colour round it, if the audience has one to see.
    pub piece: Option<(Size, [u8; 3])>,
    pub full_screen: bool,
    pub is_moving: bool,
    pub quit: bool,
}

pub struct Contents {
    catalog: Catalog,
    folders: Folders,
    pub screen: Screen,
    pub output: Option<Output>,
    /// Its size in pixels, if that is known.
    monitor: Option<Size>,
    /// How many pixels the audience's window has, while there is one.
    pub projector: Option<Size>,
    /// Keys that were pressed there, until the next frame.
    pub projector_keys: Vec<egui::Event>,
    speakers: Speakers,
    devices: Devices,
    /// What goes on from the sketch that was left.
    backing: Option<Backing>,
    /// Opened once the window has, so that no frame goes by unseen.
    first: Option<Opening>,
    pub view: Option<SketchView>,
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
            thumbnails: Thumbnails::new(&launch.catalog, &launch.folders),
            catalog: launch.catalog,
            folders: launch.folders,
            screen: launch.screen,
            output: launch.output.clone(),
            monitor: None,
            projector: None,
            projector_keys: Vec::new(),
            speakers,
            devices: launch.devices,
            backing: None,
            first: launch.opening,
            view: None,
            gallery: None,
            picker: Picker::default(),
            is_asked_to_quit: launch.is_asked_to_quit,
            closing: Vec::new(),
            news: None,
            scene: Scene {
                full_screen: launch.output.is_none() && !matches!(launch.screen, Screen::Window(_)),
                ..Scene::default()
            },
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
            background: self.view.as_ref().map_or([red, green, blue], SketchView::surround),
            canvas: self.view.as_ref().and_then(SketchView::canvas),
            piece: self
                .view
                .as_ref()
                .filter(|view| view.has_picture())
                .map(|view| (view.status.shape, view.status.background)),
            is_moving: self.last_input.is_none_or(|last| last.elapsed() < ATTENTION)
                || self.thumbnails.is_busy()
                || self.picker.is_open()
                || self.view.as_ref().is_some_and(SketchView::is_moving),
            quit: self.is_quitting(),
            ..self.scene
        }
    }

    fn is_quitting(&self) -> bool {
        self.scene.quit || (self.is_asked_to_quit)() || self.view.as_ref().is_some_and(SketchView::must_quit)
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

    pub fn update(&mut self, context: &egui::Context, monitor: Option<Size>) -> Scene {
        self.monitor = monitor;
        if self.last_input.is_none() {
            theme::install(context);
            self.last_input = Some(Instant::now());
            return self.scene();
        }
        if let Some(opening) = self.first.take()
            && let Err(error) = self.begin_first(opening)
        {
            self.fail(error);
        }
        context.input_mut(|input| input.events.append(&mut self.projector_keys));
        if context.input(|input| !input.events.is_empty()) {
            self.last_input = Some(Instant::now());
        }
        self.gather_news();
        let claimed = self.view.as_ref().map_or(&[][..], |view| view.status.sketch.claimed_keys());
        for shortcut in self.keyboard.shortcuts(context, claimed, self.typing) {
            self.press(shortcut);
        }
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
            view.show(&mut ui, news, self.speakers.is_muted(), self.projector, &mut self.thumbnails, &mut requests);
        } else if !self.scene.quit {
            let gallery = self.gallery.get_or_insert_with(|| Gallery::new(&self.catalog, &self.folders));
            gallery.show(&mut ui, news, &mut self.thumbnails, &mut requests);
        }
        if let Some(command) = self.picker.show(context) {
            requests.commands.push(command);
        }
        self.grant(requests);
        self.speakers.hush(self.view.as_ref().is_some_and(SketchView::is_listening));
        keys::show_help(context, &mut self.shows_help, self.view.as_ref().map(|view| &*view.status.sketch));
        self.typing = self.picker.is_open() || context.memory(|memory| memory.focused().is_some());
        self.scene()
    }

    /// Closes the window, and has the program end with this error.
    pub fn fail(&mut self, error: Error) {
        (self.failure, self.first, self.scene.quit) = (Some(error), None, true);
    }

    fn grant(&mut self, Requests { commands, shortcuts, file, news }: Requests) {
        for shortcut in commands.into_iter().map(Shortcut::Session).chain(shortcuts) {
            self.press(shortcut);
        }
        if let Some(wanted) = file {
            self.picker.ask(wanted);
        }
        for news in news {
            self.announce(news);
        }
    }

    fn press(&mut self, shortcut: Shortcut) {
        match shortcut {
            Shortcut::Quit => self.scene.quit = true,
            Shortcut::FullScreen => self.scene.full_screen = !self.scene.full_screen,
            Shortcut::Help => self.shows_help = !self.shows_help,
            Shortcut::Gallery if self.shows_help => self.shows_help = false,
            Shortcut::Gallery if self.view.as_ref().is_some_and(SketchView::shows_wall) => {
                self.press(Shortcut::Session(Choosing::ToggleWall.into()));
            }
            Shortcut::Gallery if self.view.as_ref().is_some_and(|view| view.status.is_unsaved) => {
                self.announce(News::Note("this sketch stays open until its take is saved".into()));
            }
            Shortcut::Gallery => {
                if let Some(view) = self.view.take() {
                    self.backing = Some(view.status.backing.clone());
                    self.closing.push(std::thread::spawn(|| view.close()));
                }
            }
            Shortcut::Mute => self.speakers.toggle_mute(),
            Shortcut::Panel => {
                if let Some(view) = &mut self.view {
                    view.shows_panel = !view.shows_panel;
                }
            }
            Shortcut::Session(Command::Open { path }) => self.open(&path),
            Shortcut::Session(command) => {
                if let Some(view) = &mut self.view {
                    view.send(command);
                }
            }
        }
    }

    /// Opens a sketch's name or a file.
    pub fn open(&mut self, path: &Path) {
        self.last_input = self.last_input.map(|_| Instant::now());
        if let Some(view) = &mut self.view {
            view.send(Command::Open { path: path.to_owned() });
        } else if let Err(error) = self.open_from_gallery(Source::of(path)) {
            self.announce(News::Trouble(error));
        }
    }

    fn open_from_gallery(&mut self, source: Source) -> Result<()> {
        let size = if let Screen::Window(size) = self.screen { size } else { None };
        let opened = source.open(&self.catalog, size.or(self.projector).into(), &*self.folders.storage)?;
        if let Some(warning) = opened.warning.clone() {
            self.announce(News::Note(warning));
        }
        let backing = self.backing.clone().filter(|_| !source.is_take(&self.catalog, &*self.folders.storage));
        self.begin(Opening { backing, ..Opening::new(source, opened) })?;
        Ok(())
    }

    fn begin_first(&mut self, mut opening: Opening) -> Result<()> {
        let storage = &*self.folders.storage;
        let filled = self.projector.or(self.monitor).filter(|_| self.screen == Screen::Filled);
        if filled.is_some() && !opening.source.is_take(&self.catalog, storage) {
            let source = Source { seed: Some(opening.take.seed), ..opening.source.clone() };
            opening.take = source.open(&self.catalog, filled.into(), storage)?.take;
        }
        let shows_panel = !self.scene.full_screen;
        self.begin(opening)?.shows_panel = shows_panel;
        Ok(())
    }

    fn begin(&mut self, opening: Opening) -> Result<&mut SketchView> {
        let setup = Setup {
            catalog: self.catalog.clone(),
            folders: self.folders.clone(),
            front_end: FrontEnd::Window,
            room: Size::USUAL,
            monitor: self.monitor,
            spawn: Some(|work| drop(std::thread::spawn(work))),
            wiring: self.devices.wiring(),
        };
        // Whatever came while the gallery was open is stale.
        self.devices.take_arrivals();
        let view = SketchView::new(setup, opening, self.speakers.clone(), self.devices.clone())?;
        // `--take` is for the run that the command line asked for.
        self.folders.take = None;
        self.gallery = None;
        Ok(self.view.insert(view))
    }

    fn gather_news(&mut self) {
        let closed = self.closing.extract_if(.., |closing| closing.is_finished());
        let mut all: Vec<News> = closed.flat_map(|closing| closing.join().unwrap_or_default()).collect();
        // The take that has just been left has its last name only now.
        if !all.is_empty() {
            self.gallery = None;
        }
        if let Some(view) = &mut self.view {
            all.extend(view.collect());
        }
        for news in all {
            self.announce(news);
        }
    }

    fn announce(&mut self, news: News) {
        match &news {
            News::Saved(path) | News::Unchanged(path) => drop(print(path.display())),
            News::Note(note) => tell(note),
            News::Trouble(error) => tell(format_args!("warning: {error}")),
        }
        self.news = Some((news, Instant::now()));
    }

    pub fn close(mut self) -> Result<()> {
        if !self.closing.is_empty() || self.view.as_ref().is_some_and(|view| view.status.is_exporting) {
            tell("finishing what is being written; Ctrl-C twice gives up");
        }
        let mut last = self.view.take().map(SketchView::close).unwrap_or_default();
        for closing in std::mem::take(&mut self.closing) {
            last.extend(closing.join().unwrap_or_default());
        }
        for news in last {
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
