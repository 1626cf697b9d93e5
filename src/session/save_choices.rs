//! What the user has chosen to save, and how: the settings at the foot of the panel.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::setup::FrontEnd;
use crate::error::{Error, Result};
use crate::export::machine::Machine;
use crate::export::paper_size::{MILLIMETRES_PER_INCH, PaperSize, USUAL_DPI};
use crate::export::{Finish, Format, Job, Output, PlotSettings, Trimming};
use crate::io::Storage;
use crate::math::Size;
use crate::params::choices;
use crate::sketch::{AskedExport, AskedKind};
use crate::take::Take;

choices! {
    /// Each by its name in the panel.
    #[derive(Serialize, Deserialize)]
    pub enum SaveKind {
        Frames = "numbered PNGs",
        Gif = "GIF",
        Mp4 = "MP4",
        WebM = "WebM",
        /// Whichever kind the browser can encode.
        Video = "video",
        Png = "PNG",
        Jpeg = "JPEG",
        Tiff = "TIFF",
        Pdf = "PDF",
        Svg = "SVG",
        Plot = "SVG for a plotter",
        Gcode = "G-code",
        Hpgl = "HPGL",
        Preview = "preview of a plot",
        Wav = "WAV",
        Midi = "MIDI",
        Take = "take",
        /// A take with its copies.
        Zip = "zip",
        Html = "HTML file",
        Trace = "trace",
    }
}

impl SaveKind {
    pub const RECORDABLE: [Self; 4] = [Self::Frames, Self::Gif, Self::Mp4, Self::WebM];

    pub fn offered_by(front_end: FrontEnd) -> &'static [Self] {
        use SaveKind::*;
        match front_end {
            FrontEnd::Window => &[
                Frames, Gif, Mp4, WebM, Png, Jpeg, Tiff, Pdf, Svg, Plot, Gcode, Hpgl, Preview, Wav, Midi, Take, Zip,
                Trace,
            ],
            FrontEnd::Page => {
                &[Png, Jpeg, Tiff, Pdf, Svg, Plot, Gcode, Hpgl, Preview, Gif, Video, Wav, Midi, Take, Html, Trace]
            }
        }
    }

    pub fn format(self) -> Format {
        match self {
            Self::Frames => Format::Frames,
            Self::Gif => Format::Gif,
            Self::Mp4 | Self::Video => Format::Mp4,
            Self::WebM => Format::WebM,
            Self::Png => Format::Png,
            Self::Jpeg => Format::Jpeg,
            Self::Pdf => Format::Pdf,
            Self::Tiff => Format::Tiff,
            Self::Svg => Format::Svg,
            Self::Plot => Format::Plot,
            Self::Gcode => Format::Gcode,
            Self::Hpgl => Format::Hpgl,
            Self::Preview => Format::Preview,
            Self::Wav => Format::Wav,
            Self::Midi => Format::Midi,
            Self::Take => Format::Take,
            Self::Zip => Format::Zip,
            Self::Html => Format::Page,
            Self::Trace => Format::Trace,
        }
    }

    /// Whether it looks as the canvas does. A plot does not.
    pub fn is_picture(self) -> bool {
        self.format().is_picture()
    }

    pub fn can_be_transparent(self) -> bool {
        self.is_picture() && !self.format().needs_background()
    }

    pub fn can_loop(self) -> bool {
        self != Self::Video && self.format().can_loop()
    }
}

/// A setting that does not apply to the chosen kind is kept for later, and has no effect.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SaveChoices {
    pub kind: SaveKind,
    /// What a recording is.
    pub recorded_kind: SaveKind,
    /// In pixels. `None` is the take's own.
    pub short_side: Option<u32>,
    pub paper: Option<PaperSize>,
    pub dpi: u32,
    pub finish: Finish,
    pub loops: bool,
    pub trimming: Trimming,
    pub plot: PlotSettings,
    pub hatches: bool,
}

impl SaveChoices {
    /// At the take's own size.
    pub fn plain(kind: SaveKind) -> Self {
        Self {
            kind,
            recorded_kind: SaveKind::Frames,
            short_side: None,
            paper: None,
            dpi: USUAL_DPI,
            finish: Finish::default(),
            loops: false,
            trimming: Trimming::default(),
            plot: PlotSettings::USUAL,
            hatches: false,
        }
    }

    /// A plot is as large as the script says, with no margin but its own.
    pub fn asked_by_script(asked: &AskedExport, canvas: Size) -> Self {
        let kind = match asked.kind {
            AskedKind::Png => SaveKind::Png,
            AskedKind::Svg => SaveKind::Svg,
            AskedKind::Plot => SaveKind::Plot,
            AskedKind::Gif => SaveKind::Gif,
            AskedKind::Mp4 => SaveKind::Mp4,
            AskedKind::Webm => SaveKind::WebM,
            AskedKind::Frames => SaveKind::Frames,
        };
        Self {
            short_side: Some((f64::from(canvas.short_side()) * asked.density).round() as u32),
            paper: asked.dpi.map(|dpi| PaperSize(canvas.as_point() / dpi * MILLIMETRES_PER_INCH)),
            plot: PlotSettings { margin: 0.0, ..PlotSettings::USUAL },
            ..Self::plain(kind)
        }
    }

    pub fn usual_in(front_end: FrontEnd) -> Self {
        // A canvas in a paper's shape has a print's many pixels, which are too many for a phone's GIF or video.
        let short_side = (front_end == FrontEnd::Page).then_some(Size::USUAL.width);
        Self { short_side, ..Self::plain(SaveKind::Png) }
    }

    pub fn for_recording(&self) -> Self {
        Self { kind: self.recorded_kind, loops: false, ..self.clone() }
    }

    /// The paper, if what is saved goes on one.
    pub fn paper_in_use(&self) -> Option<PaperSize> {
        self.paper.filter(|_| self.kind.format().is_still())
    }

    pub fn uses_dpi(&self) -> bool {
        self.paper.is_some() && matches!(self.kind, SaveKind::Png | SaveKind::Jpeg | SaveKind::Tiff)
    }

    pub fn uses_trimming(&self) -> bool {
        self.paper.is_some() && self.kind.format().is_print()
    }

    /// The one that was chosen, if it reads what is saved.
    pub fn machine(&self) -> Option<&Machine> {
        self.plot.machine.as_ref().filter(|machine| Some(machine.language) == self.kind.format().language())
    }

    pub fn uses_short_side(&self) -> bool {
        self.kind.is_picture() && self.paper_in_use().is_none()
    }

    /// The size, without a paper, of what is saved from a canvas of this `shape`.
    pub fn size(&self, shape: Size) -> Result<Size> {
        let Some(side) = self.short_side.filter(|_| self.uses_short_side()) else { return Ok(shape) };
        let scaled = shape.as_point() * f64::from(side) / f64::from(shape.short_side());
        Size::new(scaled.x.round() as u64, scaled.y.round() as u64).map_err(Error::usage)
    }

    pub fn file_name(&self, take: &Take, frame: u64) -> String {
        self.with_ending(&format!("{}-{}-{frame:06}", take.sketch.name, take.seed))
    }

    pub fn with_ending(&self, stem: &str) -> String {
        self.kind.format().ending().map_or(stem.into(), |ending| format!("{stem}.{ending}"))
    }

    pub fn job(&self, take: Take, frames: Range<u64>, path: PathBuf, storage: Arc<dyn Storage>) -> Result<Job> {
        let (kind, paper) = (self.kind, self.paper_in_use());
        let dpi = if self.uses_dpi() { self.dpi } else { USUAL_DPI };
        let hatch = self.hatches.then_some(PlotSettings::USUAL_HATCH * self.plot.pen_width);
        Ok(Job {
            frames,
            size: match paper {
                Some(paper) => paper.pixels(dpi)?,
                None => self.size(take.shape())?,
            },
            paper,
            dpi: paper.map(|_| dpi),
            trimming: if self.uses_trimming() { self.trimming } else { Trimming::default() },
            plot: kind.format().is_plot().then(|| PlotSettings {
                hatch,
                machine: self.machine().cloned(),
                ..self.plot.clone()
            }),
            finish: Finish {
                bare: self.finish.bare && kind.is_picture(),
                transparent: self.finish.transparent && kind.can_be_transparent(),
                ..Finish::default()
            },
            loops: self.loops && kind.can_loop(),
            ..Job::new(take, vec![Output { path, format: kind.format() }], storage)
        })
    }
}
