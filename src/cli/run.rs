//! `wanderbook run`, and the gallery.

use std::path::PathBuf;
use std::sync::Arc;

use super::live_flags::LiveFlags;
#[cfg(not(target_family = "wasm"))]
use super::quit;
use super::source_flags::{SourceFlags, shape};
use super::{only_native, player};
use crate::error::{Error, Result, fail};
use crate::export::paper_size::PaperSize;
use crate::io::{Disk, Existing, Leave, Storage, allow, files};
use crate::math::{Size, time};
use crate::params::Bundle;
use crate::session::{Folders, OnEdit, Opening, Screen, handover};
use crate::sketch::Catalog;
use crate::take::{MOST_FRAMES, Shape, embedded};
#[cfg(feature = "window")]
use crate::window::{self, Devices, Launch, Output};

const USUAL_SAVED: &str = "wanderbook-saved";

/// Open a sketch or a take in the window
#[derive(clap::Args)]
#[cfg_attr(target_family = "wasm", command(about = "Open a sketch or a take in a browser, and follow each save"))]
#[command(after_help = "Examples:
  wanderbook run snake -p snakes=3 --take mine.toml
  wanderbook run mine.toml
  wanderbook run flight --preset pulse --listen --midi --output")]
pub struct Run {
    #[command(flatten)]
    source: SourceFlags,
    /// The window's size, and the canvas's shape if SOURCE is a sketch and not a take
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The canvas has this paper's shape, if SOURCE is a sketch and not a take
    #[arg(long)]
    paper: Option<PaperSize>,
    /// Where this run's take goes; if it is SOURCE, that take goes on [default: the data folder]
    #[arg(long, value_name = "FILE")]
    take: Option<PathBuf>,
    /// Where pictures, recordings and exports go
    #[arg(long, value_name = "DIR", default_value = USUAL_SAVED)]
    out: PathBuf,
    /// Skip ahead to this frame, or to a time such as 1:17
    #[arg(long, value_name = "FRAME", default_value_t = 0, value_parser = parse_moment)]
    at: u64,
    /// Fill the screen, with the panel hidden; a sketch that is not a take gets the screen's shape
    #[arg(long)]
    fullscreen: bool,
    /// When a p5.js sketch's code is saved: `replay` to the same moment, or `restart`
    #[arg(long, value_name = "WHAT", default_value = "replay")]
    on_edit: OnEdit,
    /// Replace the --take file if it exists
    #[arg(long)]
    force: bool,
    /// For `watch`: go on from this file if it exists, and write it on quitting, which closing the input causes
    #[arg(long, hide = true)]
    handover: Option<PathBuf>,
    #[command(flatten)]
    live: LiveFlags,
}

impl Run {
    pub fn run(mut self, catalog: &Catalog) -> Result<()> {
        if cfg!(target_family = "wasm") && (self.take.is_some() || self.fullscreen || self.handover.is_some()) {
            return Err(only_native("--take and --fullscreen"));
        }
        if cfg!(target_family = "wasm") && self.live.midi.is_some() {
            return Err(Error::usage("the npm package plays in a browser; tick MIDI there, under `live` in the panel"));
        }
        if cfg!(target_family = "wasm") && self.live.wiring().has_any() {
            return Err(only_native("--osc, --listen and --output"));
        }
        self.source.listens = self.live.listen;
        allow(Leave::Saved { path: &self.out });
        let handed_over = self.handover.as_ref().filter(|path| path.exists());
        let existing_take = Existing::forced(self.force || handed_over.is_some());
        if let Some(path) = &self.take {
            let goes_on = Disk.is_same_file(path, &self.source.source);
            if goes_on && embedded::ENDINGS.contains(&files::ending(path).as_str()) {
                return Err(Error::usage("--take is for a text file, and this is a picture; give it another name"));
            }
            if goes_on && Bundle::is_source(path, &Disk) {
                return Err(Error::usage("--take would replace the sketch itself; give it another name"));
            }
            let is_sketch = !self.source.to_source().is_take(catalog, &Disk);
            Disk.check(path, if goes_on && !is_sketch { Existing::Replace } else { existing_take })?;
        }
        let opening = match handed_over {
            Some(path) => handover::read(catalog, path, &Disk)?,
            None => Opening { at: self.at, ..opening(&self.source, catalog, shape(self.paper, self.size)?)? },
        };
        #[cfg(not(target_family = "wasm"))]
        if self.handover.is_some() {
            std::thread::spawn(|| {
                std::io::stdin().lines().count();
                quit::request();
            });
        }
        let screen = match self.fullscreen || self.live.output.is_some() {
            false => Screen::Window(self.size),
            true if self.size.is_some() || self.paper.is_some() || handed_over.is_some() => Screen::Full,
            true => Screen::Filled,
        };
        show(
            catalog,
            Some(Opening { existing_take, on_edit: self.on_edit, ..opening }),
            screen,
            Folders { take: self.take, handover: self.handover, ..folders(self.out) },
            self.live,
        )
    }
}

fn parse_moment(text: &str) -> Result<u64> {
    time::frames(text)
        .filter(|&frame| frame < MOST_FRAMES)
        .ok_or_else(|| Error::usage(format!("give a frame below {MOST_FRAMES}, or a time such as 1:17")))
}

pub fn gallery(catalog: &Catalog) -> Result<()> {
    allow(Leave::Saved { path: USUAL_SAVED.as_ref() });
    let opening = match catalog.titles().collect::<Vec<_>>()[..] {
        [(only, _)] => {
            Some(opening(&SourceFlags { source: only.into(), ..Default::default() }, catalog, Shape::Usual)?)
        }
        _ => None,
    };
    show(catalog, opening, Screen::Window(None), folders(USUAL_SAVED.into()), LiveFlags::default())
}

fn opening(source: &SourceFlags, catalog: &Catalog, shape: Shape) -> Result<Opening> {
    Ok(Opening::new(source.to_source(), source.open(catalog, shape)?))
}

fn folders(saved: PathBuf) -> Folders {
    Folders { storage: Arc::new(Disk), saved, data: player::data_folder(), take: None, handover: None }
}

#[cfg(target_family = "wasm")]
fn show(_: &Catalog, opening: Option<Opening>, _: Screen, _: Folders, _: LiveFlags) -> Result<()> {
    super::serve::serve(opening)
}

#[cfg(not(target_family = "wasm"))]
#[cfg_attr(not(feature = "window"), expect(unused_variables, reason = "they are for the window"))]
fn show(catalog: &Catalog, opening: Option<Opening>, screen: Screen, folders: Folders, live: LiveFlags) -> Result<()> {
    let sketch = opening.as_ref().map(|opening| &opening.take.sketch).or(catalog.sketches.first());
    let sketch = sketch.map_or("SKETCH", |sketch| &sketch.name);
    let script = opening.as_ref().filter(|opening| opening.take.sketch.travels_with_its_take());
    let source = script.map_or(sketch.into(), |opening| opening.source.path.to_string_lossy());
    let program = std::env::current_exe().ok().and_then(|path| Some(path.file_stem()?.to_str()?.to_owned()));
    let program = program.unwrap_or("wanderbook".into());
    let instead = format!("`{program} render {source} -o {sketch}.png` needs none");
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") {
        fail!("there is no display to open a window on; {instead}");
    }
    // Otherwise nannou would claim Ctrl-C, and not hear it while the window is idle.
    quit::listen();
    #[cfg(feature = "window")]
    return window::open(
        Launch {
            catalog: catalog.clone(),
            opening,
            screen,
            folders,
            devices: Devices::open(live.wiring(), live.midi.unwrap_or_default())?,
            output: live.output.map(|screen| if screen.is_empty() { Output::Usual } else { Output::Screen(screen) }),
            is_asked_to_quit: quit::is_requested,
        },
        &instead,
    );
    #[cfg(not(feature = "window"))]
    fail!("this wanderbook was built without the `window` feature, so it has no window; {instead}")
}
