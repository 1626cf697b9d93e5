//! The thread that ticks a session in real time. However slow a frame is, the window stays quick.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Instant;

use super::devices::Devices;
use super::lock;
use super::speakers::Speakers;
use crate::error::{Brake, Error};
use crate::math::Size;
use crate::raster::Pixel;
use crate::session::{Command, FRAME, News, Session, Status};

/// What the session has left for the window to take.
#[derive(Default)]
pub struct Outbox {
    pub status: Option<Status>,
    /// No new one is drawn until this has been taken.
    pub picture: Option<(Size, Vec<Pixel>)>,
    pub news: Vec<News>,
}

pub struct SessionThread {
    commands: Sender<Command>,
    brake: Arc<Brake>,
    outbox: Arc<Mutex<Outbox>>,
    thread: JoinHandle<Vec<News>>,
}

impl SessionThread {
    pub fn start(session: Session, speakers: Speakers, devices: Devices) -> Self {
        let ((commands, inbox), outbox) = (mpsc::channel(), Arc::<Mutex<Outbox>>::default());
        let shared = Arc::clone(&outbox);
        Self {
            commands,
            brake: session.brake(),
            outbox,
            thread: std::thread::spawn(move || run(session, &inbox, &shared, &speakers, &devices)),
        }
    }

    pub fn send(&self, command: Command) {
        let is_urgent = command.is_urgent();
        self.commands.send(command).ok();
        if is_urgent {
            self.brake.pull();
        }
    }

    pub fn collect(&self) -> Outbox {
        std::mem::take(&mut lock(&self.outbox))
    }

    pub fn has_something_new(&self) -> bool {
        let outbox = lock(&self.outbox);
        outbox.picture.is_some() || !outbox.news.is_empty()
    }

    /// True only after a panic in our own code. A sketch's is caught.
    pub fn has_crashed(&self) -> bool {
        self.thread.is_finished()
    }

    /// Obeys what has been sent, waits for the exports, and returns the last news.
    pub fn close(self) -> Vec<News> {
        drop(self.commands);
        self.brake.pull();
        let crash = |_| vec![News::Trouble(Error::new("wanderbook crashed; the take is saved up to here"))];
        let last = self.thread.join().unwrap_or_else(crash);
        [std::mem::take(&mut lock(&self.outbox).news), last].concat()
    }
}

fn run(
    mut session: Session,
    inbox: &Receiver<Command>,
    outbox: &Mutex<Outbox>,
    speakers: &Speakers,
    devices: &Devices,
) -> Vec<News> {
    let (mut wake, brake) = (Instant::now(), session.brake());
    loop {
        let mut next = inbox.recv_timeout(wake.saturating_duration_since(Instant::now())).ok();
        // The brake is pulled after sending, so whatever it was pulled for is in the inbox by now.
        brake.release();
        loop {
            match next.take().map_or_else(|| inbox.try_recv(), Ok) {
                Ok(command) => session.obey(command),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return session.close(),
            }
        }
        session.hear(devices.take_arrivals());
        wake = session.tick(Instant::now());
        for beat in session.take_beats() {
            speakers.play(beat);
        }

        let mut picture = None;
        if session.has_new_picture() && lock(outbox).picture.is_none() {
            picture = session.with_picture(|size, pixels| (size, pixels.to_vec()));
        }
        let status = session.status();
        devices.rewire(status.wiring);
        // Devices wake nobody, so in a pause they are looked at as often as in play.
        if session.has_new_picture() || status.wiring.has_any() {
            wake = wake.min(Instant::now() + FRAME);
        }
        let mut outbox = lock(outbox);
        outbox.picture = picture.or(outbox.picture.take());
        outbox.status = Some(status);
        outbox.news.extend(session.take_news());
    }
}
