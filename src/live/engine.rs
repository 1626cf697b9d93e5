//! The thread that runs a studio in real time. However slow a frame is, the window stays quick.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::studio::{Command, News, Studio};
use super::tasks::Task;
use crate::sketch::frame::FRAMES_PER_SECOND;
use crate::sketch::page::Page;
use crate::sketch::param::Value;
use crate::take::size::Size;
use crate::{Color, Error, Note, Readouts};

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND);
/// Further behind than this, the piece slows down instead of hurrying.
const MOST_LATE: Duration = Duration::from_millis(50);
const LOOK_AROUND: Duration = Duration::from_millis(250);

/// All that the window shows besides the picture.
#[derive(Clone)]
pub struct Status {
    pub page: Arc<Page>,
    pub seed: u32,
    pub shape: Size,
    pub values: Vec<Value>,
    pub readouts: Readouts,
    pub background: Color,
    pub played: u64,
    pub length: u64,
    pub seeking: Option<u64>,
    pub paused: bool,
    pub recording: bool,
    pub tasks: Vec<Task>,
    pub take_file: Option<PathBuf>,
    /// How many commands it has answered.
    pub obeyed: u64,
}

/// What the engine has left for the window to take.
#[derive(Default)]
pub struct Outbox {
    pub status: Option<Status>,
    /// In sRGB with alpha. No new one is drawn until this has been taken.
    pub picture: Option<(Size, Vec<u8>)>,
    pub news: Vec<News>,
}

pub struct Engine {
    commands: Sender<Command>,
    outbox: Arc<Mutex<Outbox>>,
    thread: JoinHandle<()>,
}

fn lock(outbox: &Mutex<Outbox>) -> MutexGuard<'_, Outbox> {
    outbox.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn status(studio: &Studio, obeyed: u64) -> Status {
    let timeline = &studio.timeline;
    Status {
        page: Arc::clone(&timeline.take.page),
        seed: timeline.take.seed,
        shape: timeline.take.size,
        values: timeline.values(),
        readouts: timeline.player.sketch.readouts(),
        background: timeline.player.sketch.background(),
        played: timeline.player.played,
        length: timeline.length,
        seeking: timeline.seeking,
        paused: studio.paused,
        recording: studio.recording.is_some(),
        tasks: studio.tasks.running(),
        take_file: studio.journal.as_ref().map(|journal| journal.path.clone()),
        obeyed,
    }
}

impl Engine {
    pub fn start(studio: Studio, speakers: Sender<Note>) -> Self {
        let ((commands, inbox), outbox) = (mpsc::channel(), Arc::<Mutex<Outbox>>::default());
        let shared = Arc::clone(&outbox);
        Self { commands, outbox, thread: std::thread::spawn(move || run(studio, &inbox, &shared, &speakers)) }
    }

    pub fn send(&self, command: Command) {
        self.commands.send(command).ok();
    }

    pub fn collect(&self) -> Outbox {
        std::mem::take(&mut lock(&self.outbox))
    }

    pub fn has_something_new(&self) -> bool {
        let outbox = lock(&self.outbox);
        outbox.picture.is_some() || !outbox.news.is_empty()
    }

    /// True only if the sketch has panicked.
    pub fn has_stopped(&self) -> bool {
        self.thread.is_finished()
    }

    /// Obeys what has been sent, waits for the exports, and returns the last news.
    pub fn close(self) -> Vec<News> {
        drop(self.commands);
        let crash = self
            .thread
            .join()
            .err()
            .map(|_| News::Trouble(Error::new("the sketch crashed; its take is saved up to here")));
        std::mem::take(&mut lock(&self.outbox).news).into_iter().chain(crash).collect()
    }
}

fn run(mut studio: Studio, inbox: &Receiver<Command>, outbox: &Mutex<Outbox>, speakers: &Sender<Note>) {
    let (mut next_frame, mut next_look, mut obeyed) = (Instant::now(), Instant::now(), 0);
    let (mut unseen, mut shown) = (true, 0);
    loop {
        let wake = match (studio.timeline.seeking, studio.paused) {
            (Some(_), _) => Instant::now(),
            (None, true) if unseen => Instant::now() + FRAME,
            (None, true) => next_look,
            (None, false) => next_frame,
        };
        let first = match inbox.recv_timeout(wake.saturating_duration_since(Instant::now())) {
            Err(RecvTimeoutError::Disconnected) => break,
            received => received.ok(),
        };
        for command in first.into_iter().chain(inbox.try_iter()) {
            unseen |= !matches!(command, Command::Act(_) | Command::Set(..));
            studio.obey(command);
            obeyed += 1;
        }
        if Instant::now() >= next_look {
            studio.look_around();
            unseen |= !studio.news.is_empty();
            next_look = Instant::now() + LOOK_AROUND;
        }
        if studio.timeline.seeking.is_some() {
            studio.timeline.catch_up(2 * FRAME);
            next_frame = Instant::now() + FRAME;
        } else if !studio.paused && Instant::now() >= next_frame {
            studio.play_frame();
            studio.timeline.player.notes.drain(..).for_each(|note| drop(speakers.send(note)));
            next_frame = (next_frame + FRAME).max(Instant::now() - MOST_LATE);
        }

        unseen |= studio.timeline.player.played != shown;
        let wanted = unseen && studio.timeline.seeking.is_none() && lock(outbox).picture.is_none();
        let picture =
            wanted.then(|| studio.timeline.picture()).map(|(size, pixels)| (size, pixels.as_flattened().to_vec()));
        let status = status(&studio, obeyed);
        let mut outbox = lock(outbox);
        if let Some(picture) = picture {
            (unseen, shown) = (false, status.played);
            outbox.picture = Some(picture);
        }
        outbox.status = Some(status);
        outbox.news.append(&mut studio.news);
    }
    studio.close();
    lock(outbox).news.append(&mut studio.news);
}
