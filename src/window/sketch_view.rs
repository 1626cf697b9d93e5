//! An open sketch: its session, with the canvas, panel and timeline around it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use nannou::prelude::egui::{self, Margin, Rect, Ui};

use super::canvas::CanvasArea;
use super::devices::Devices;
use super::requests::Requests;
use super::session_thread::SessionThread;
use super::speakers::Speakers;
use super::thumbnails::Thumbnails;
use super::wall::WallPictures;
use super::widgets::{Held, Widgets};
use super::{alarm, panel, theme, transport};
use crate::error::Result;
use crate::math::Size;
use crate::raster::Pixel;
use crate::session::messages::Gesture;
use crate::session::{Command, News, Opening, Session, Setup, Status};

const PANEL_WIDTH: f32 = 340.0;
/// A sketch may take Q for itself, but not if it is stuck for this long.
const TIME_TO_ANSWER_Q: Duration = Duration::from_secs(3);

pub struct SketchView {
    session: SessionThread,
    pub status: Status,
    pub picture: Option<(Size, Vec<Pixel>)>,
    has_picture: bool,
    /// How many commands have been sent.
    sent: u64,
    /// Which of them was the last press of Q, and when.
    last_q: Option<(u64, Instant)>,
    area: CanvasArea,
    /// How many pixels the session was last told of.
    room: Option<Size>,
    wall: WallPictures,
    held: Held,
    pub shows_panel: bool,
    shows_save_options: bool,
}

impl SketchView {
    pub fn new(setup: Setup, opening: Opening, speakers: Speakers, devices: Devices) -> Result<Self> {
        let mut session = Session::new(setup, opening)?;
        Ok(Self {
            status: session.status(),
            session: SessionThread::start(session, speakers, devices),
            picture: None,
            has_picture: false,
            sent: 0,
            last_q: None,
            area: CanvasArea::default(),
            room: None,
            wall: WallPictures::default(),
            held: Held::default(),
            shows_panel: true,
            shows_save_options: false,
        })
    }

    pub fn canvas(&self) -> Option<Rect> {
        self.area.rect.filter(|_| self.has_picture && !self.shows_wall())
    }

    pub fn has_picture(&self) -> bool {
        self.has_picture
    }

    pub fn shows_wall(&self) -> bool {
        self.status.panel.wall.is_some()
    }

    /// What is round the canvas. With no panel the piece is on show, and has no edge.
    pub fn surround(&self) -> [u8; 3] {
        if self.shows_panel { self.status.surround } else { self.status.background }
    }

    pub fn is_moving(&self) -> bool {
        let Status { is_paused, is_seeking, is_exporting, .. } = self.status;
        !is_paused
            || is_seeking
            || is_exporting
            || !self.is_answered()
            || self.area.is_settling()
            || self.wall.is_busy()
            || self.is_listening()
            || self.status.wiring.has_any()
    }

    /// Whether the status takes account of every command that has been sent.
    pub fn is_answered(&self) -> bool {
        self.status.obeyed == self.sent
    }

    pub fn is_listening(&self) -> bool {
        self.held.listening.is_some()
    }

    pub fn has_something_new(&self) -> bool {
        self.session.has_something_new()
    }

    pub fn must_quit(&self) -> bool {
        let is_unanswered =
            |(number, when): (u64, Instant)| self.status.obeyed < number && when.elapsed() > TIME_TO_ANSWER_Q;
        self.session.has_crashed() || self.last_q.is_some_and(is_unanswered)
    }

    pub fn send(&mut self, command: Command) {
        self.sent += 1;
        if matches!(&command, Command::Gesture { gesture: Gesture::Key(key) } if key == "q") {
            self.last_q = Some((self.sent, Instant::now()));
        }
        self.session.send(command);
    }

    pub fn collect(&mut self) -> Vec<News> {
        let outbox = self.session.collect();
        self.has_picture |= outbox.picture.is_some();
        self.picture = outbox.picture;
        if let Some(status) = outbox.status {
            // A recording is for a parameter of the sketch that was open when it began.
            if !Arc::ptr_eq(&status.sketch, &self.status.sketch) {
                self.held.listening = None;
            }
            self.status = status;
        }
        if self.is_answered() {
            self.held.unanswered.clear();
        }
        outbox.news
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        news: Option<&News>,
        is_muted: bool,
        projector: Option<Size>,
        thumbnails: &mut Thumbnails,
        requests: &mut Requests,
    ) {
        if let Some(listening) = &mut self.held.listening {
            let is_over = listening.collect(requests);
            if is_over {
                self.held.listening = None;
            }
        }
        if self.shows_panel {
            let mut widgets = Widgets { held: &mut self.held, thumbnails, requests };
            let side = egui::Panel::right("panel").resizable(false).exact_size(PANEL_WIDTH);
            side.frame(theme::frame(Margin::symmetric(16, 12)))
                .show_inside(ui, |ui| panel::show(ui, &self.status, &mut self.shows_save_options, &mut widgets));
            let below = egui::Panel::bottom("transport").resizable(false).exact_size(transport::HEIGHT);
            below
                .frame(theme::frame(Margin::symmetric(12, 7)))
                .show_inside(ui, |ui| transport::show(ui, &self.status, news, is_muted, &mut widgets));
        }
        let free = ui.available_rect_before_wrap();
        let own_room = self.area.place(free, self.status.shape, ui.pixels_per_point());
        // The picture is drawn for the audience, and scaled for this window.
        let room = projector.or(own_room);
        if let Some(Size { width, height }) = room.filter(|_| room != self.room) {
            self.room = room;
            self.send(Command::Resize { width, height });
        }
        if let Some(view) = &self.status.panel.wall {
            return self.wall.show(ui, view, requests);
        }
        self.wall.rest();
        alarm::show(ui.ctx(), free, &self.status.panel.alarms);
        for gesture in self.area.gestures(ui.ctx()) {
            self.send(gesture.into());
        }
    }

    pub fn close(self) -> Vec<News> {
        self.session.close()
    }
}
