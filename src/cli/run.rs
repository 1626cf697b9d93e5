//! `wanderbook run`, and the gallery.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use super::open;
use super::progress::PROGRESS;
use crate::Book;
use crate::error::{Result, fail};
use crate::files::Existing;
use crate::live::folders::{Folders, USUAL_SAVED};
use crate::live::{Launch, Opening, handover};
use crate::take::MOST_FRAMES;
use crate::take::origin::Origin;
use crate::take::size::Size;

/// Open a sketch or a take in the window
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wanderbook run snake -p snakes=3 --take mine.toml
  wanderbook run mine.toml")]
pub struct Run {
    #[command(flatten)]
    origin: Origin,
    /// The window's size, and the canvas's shape if SOURCE is a bare sketch
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Where this run's take goes [default: the data folder]
    #[arg(long, value_name = "FILE")]
    take: Option<PathBuf>,
    /// Where pictures, recordings and exports go
    #[arg(long, value_name = "DIR", default_value = USUAL_SAVED)]
    out: PathBuf,
    /// Skip ahead to this frame
    #[arg(long, value_name = "FRAME", default_value_t = 0, value_parser = clap::value_parser!(u64).range(0..MOST_FRAMES))]
    at: u64,
    /// Replace the --take file if it exists
    #[arg(long)]
    force: bool,
    /// For `watch`: go on from this file if it exists, and write it on quitting, which closing the input causes
    #[arg(long, hide = true)]
    handover: Option<PathBuf>,
}

impl Run {
    pub fn run(self, book: &Book) -> Result<()> {
        let handed_over = self.handover.as_ref().filter(|path| path.exists());
        if let Some(path) = &self.take {
            Existing::forced(self.force || handed_over.is_some()).check(path)?;
        }
        let opening = match handed_over {
            Some(path) => handover::read(book, path)?,
            None => Opening { at: self.at, ..Opening::new(self.origin.clone(), open(&self.origin, book, self.size)?) },
        };
        if self.handover.is_some() {
            std::thread::spawn(|| {
                std::io::stdin().lines().count();
                PROGRESS.cancelled.store(true, Relaxed);
            });
        }
        let folders = Folders { handover: self.handover, ..Folders::new(self.out, self.take) };
        show(Launch { book: book.clone(), opening: Some(opening), size: self.size, folders })
    }
}

pub fn gallery(book: &Book) -> Result<()> {
    let opening = match &book.pages[..] {
        [only] => Some(Opening::new(Origin::of(only.name), open(&Origin::of(only.name), book, None)?)),
        _ => None,
    };
    show(Launch { book: book.clone(), opening, size: None, folders: Folders::new(USUAL_SAVED.into(), None) })
}

fn show(launch: Launch) -> Result<()> {
    let opened = launch.opening.as_ref().map(|opening| opening.take.page.name);
    let sketch = opened.or(launch.book.pages.first().map(|page| page.name)).unwrap_or("SKETCH");
    let instead = format!("`wanderbook render {sketch} -o {sketch}.png` needs none");
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        fail!("there is no display to open a window on; {instead}");
    }
    #[cfg(feature = "window")]
    return crate::window::open(launch, &instead);
    #[cfg(not(feature = "window"))]
    fail!("this wanderbook was built without the `window` feature, so it has no window; {instead}")
}
