//! An open sketch: its session, with the canvas, panel and timeline around it.

use std::sync::Arc;

use nannou::prelude::egui::{self, Margin, Rect, Ui};

use super::canvas::CanvasArea;
use super::keys::Shortcut;
use super::panel::Panel;
use super::requests::Requests;
use super::session_thread::SessionThread;
use super::speakers::Speakers;
use super::thumbnails::Thumbnails;
use super::{alarm, theme, transport};
use crate::error::Result;
use crate::math::{Size, fresh_seed};
use crate::raster::Pixel;
use crate::session::{Command, Folders, News, Opening, Session, Status};
use crate::sketch::Catalog;
use crate::take::Action;

const PANEL_WIDTH: f32 = 340.0;

pub struct SketchView {
    session: SessionThread,
    pub status: Status,
    pub picture: Option<(Size, Vec<Pixel>)>,
    has_picture: bool,
    sent: u64,
    area: CanvasArea,
    pub panel: Panel,
    pub shows_panel: bool,
}

impl SketchView {
    pub fn new(catalog: &Catalog, folders: &Folders, opening: Opening, speakers: Speakers) -> Result<Self> {
        let on_a_thread = |work| drop(std::thread::spawn(work));
        let mut session = Session::new(catalog.clone(), folders.clone(), opening, Size::USUAL, Some(on_a_thread))?;
        Ok(Self {
            status: session.status(),
            session: SessionThread::start(session, speakers),
            picture: None,
            has_picture: false,
            sent: 0,
            area: CanvasArea::default(),
            panel: Panel::default(),
            shows_panel: true,
        })
    }

    pub fn canvas(&self) -> Option<Rect> {
        self.area.rect.filter(|_| self.has_picture)
    }

    pub fn is_moving(&self) -> bool {
        let Status { paused, seeking, exports, obeyed, .. } = &self.status;
        !paused
            || seeking.is_some()
            || !exports.is_empty()
            || *obeyed < self.sent
            || self.area.is_settling()
            || self.is_listening()
    }

    pub fn is_listening(&self) -> bool {
        self.panel.parameters.listening.is_some()
    }

    pub fn has_something_new(&self) -> bool {
        self.session.has_something_new()
    }

    pub fn has_crashed(&self) -> bool {
        self.session.has_crashed()
    }

    pub fn send(&mut self, command: Command) {
        self.sent += 1;
        self.session.send(command);
    }

    pub fn collect(&mut self) -> Vec<News> {
        let outbox = self.session.collect();
        self.has_picture |= outbox.picture.is_some();
        self.picture = outbox.picture;
        if let Some(status) = outbox.status {
            if status.obeyed == self.sent {
                self.panel.parameters.forget_edits();
            }
            // A recording is for a parameter of the sketch that was open when it began.
            self.panel.parameters.listening.take_if(|_| !Arc::ptr_eq(&status.sketch, &self.status.sketch));
            self.status = status;
        }
        outbox.news
    }

    pub fn press(&mut self, shortcut: Shortcut) {
        self.send(match shortcut {
            Shortcut::Panel => return self.shows_panel = !self.shows_panel,
            Shortcut::Pause => Command::TogglePause,
            Shortcut::OneFrame => Command::OneFrame,
            Shortcut::Restart => Command::Restart { seed: self.status.seed },
            Shortcut::NewSeed => Command::Restart { seed: fresh_seed() },
            Shortcut::Picture => Command::SavePicture,
            Shortcut::Record => Command::ToggleRecording(self.panel.saving.recording_choice()),
            Shortcut::Keepsake => Command::SaveKeepsake,
            Shortcut::Mark(mark) => Command::Mark(mark, None),
            Shortcut::Sketch(key) => Command::Act(Action::Key(key)),
            Shortcut::SketchUp(key) => Command::Act(Action::KeyUp(key)),
            Shortcut::Mute | Shortcut::FullScreen | Shortcut::Help | Shortcut::Gallery | Shortcut::Quit => return,
        });
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        news: Option<&News>,
        muted: bool,
        thumbnails: &mut Thumbnails,
        requests: &mut Requests,
    ) {
        self.panel.parameters.listening.take_if(|listening| listening.collect(requests));
        if self.shows_panel {
            let side = egui::Panel::right("panel").resizable(false).exact_size(PANEL_WIDTH);
            side.frame(theme::frame(Margin::symmetric(16, 12)))
                .show_inside(ui, |ui| self.panel.show(ui, &self.status, thumbnails, requests));
            let below = egui::Panel::bottom("transport").resizable(false).exact_size(transport::HEIGHT);
            below
                .frame(theme::frame(Margin::symmetric(12, 7)))
                .show_inside(ui, |ui| transport::show(ui, &self.status, news, muted, requests));
        }
        alarm::show(ui.ctx(), ui.available_rect_before_wrap(), &self.status);
        let room = self.area.place(ui.available_rect_before_wrap(), self.status.shape, ui.pixels_per_point());
        let actions = self.area.actions(ui.ctx()).into_iter().map(Command::Act);
        room.map(Command::Resize).into_iter().chain(actions).for_each(|command| self.send(command));
    }

    pub fn close(self) -> Vec<News> {
        self.session.close()
    }
}
