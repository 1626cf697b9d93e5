//! What an output's name asks for.

use std::path::{Path, PathBuf, is_separator};

use super::machine::Language;
use crate::error::{Error, Result};
use crate::io::{Disk, Storage, files};
use crate::params::{Choice, choices};

choices! {
    /// Named by file ending, but for the last three.
    pub enum Format {
        Png = "png",
        Jpeg = "jpg",
        Tiff = "tif",
        Pdf = "pdf",
        Gif = "gif",
        Mp4 = "mp4",
        WebM = "webm",
        Svg = "svg",
        Gcode = "gcode",
        Hpgl = "hpgl",
        Wav = "wav",
        Midi = "mid",
        Page = "html",
        Take = "toml",
        Zip = "zip",
        Trace = "jsonl",
        Traits = "csv",
        Frames = "numbered PNGs",
        Plot = "an SVG for a plotter",
        Preview = "a PNG of a plot",
    }
}

const OTHER_ENDINGS: [(&str, Format); 5] = [
    ("jpeg", Format::Jpeg),
    ("tiff", Format::Tiff),
    ("nc", Format::Gcode),
    ("plt", Format::Hpgl),
    ("midi", Format::Midi),
];

impl Format {
    /// `None` for a folder.
    pub fn ending(self) -> Option<&'static str> {
        match self {
            Self::Frames => None,
            Self::Plot => Some("svg"),
            Self::Preview => Some("png"),
            _ => Some(self.name()),
        }
    }

    /// Whether it shows only the last frame.
    pub fn is_still(self) -> bool {
        self.is_print() || self.is_plot()
    }

    /// Whether it is the last frame as the canvas shows it.
    pub fn is_print(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg | Self::Tiff | Self::Svg | Self::Pdf)
    }

    pub fn is_plot(self) -> bool {
        matches!(self, Self::Plot | Self::Gcode | Self::Hpgl | Self::Preview)
    }

    /// Whether it looks as the canvas does.
    pub fn is_picture(self) -> bool {
        self.is_print() || matches!(self, Self::Frames | Self::Gif | Self::Mp4 | Self::WebM)
    }

    /// That of the machine that reads it.
    pub fn language(self) -> Option<Language> {
        match self {
            Self::Gcode => Some(Language::Gcode),
            Self::Hpgl => Some(Language::Hpgl),
            _ => None,
        }
    }

    pub fn can_loop(self) -> bool {
        matches!(self, Self::Frames | Self::Gif | Self::Mp4 | Self::WebM | Self::Wav)
    }

    /// Whether it carries the take, but not the take's sounds and pictures.
    pub fn needs_copies(self) -> bool {
        self.is_print() || matches!(self, Self::Plot | Self::Preview | Self::Frames | Self::Take)
    }

    pub fn needs_background(self) -> bool {
        matches!(self, Self::Jpeg | Self::Pdf | Self::Mp4)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Output {
    pub path: PathBuf,
    pub format: Format,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let ending = files::ending(path);
        let other = OTHER_ENDINGS.iter().find(|(own, _)| *own == ending).map(|&(_, format)| format);
        let by_ending = other.or(Format::named(&ending)).filter(|format| !format.name().contains(' '));
        let format = match by_ending {
            _ if path.to_string_lossy().ends_with(is_separator) => Format::Frames,
            Some(format) => format,
            None if Disk.stamp(path).is_some_and(|stamp| stamp.is_folder) => Format::Frames,
            None => {
                return Err(Error::usage(format!(
                    "cannot tell the format of {}; end it in .png, .jpg, .tif, .svg, .pdf, .gif, .mp4, .webm, .wav, \
                     .mid, .gcode, .hpgl, .html, .toml, .zip, .jsonl or .csv, or in / for numbered PNGs",
                    path.display()
                )));
            }
        };
        Ok(Self { path: path.to_owned(), format })
    }

    /// The folder that needs copies of the take's sounds and pictures, if this output carries the take.
    pub fn take_folder(&self) -> Option<&Path> {
        let folder = if self.format == Format::Frames { &self.path } else { files::folder_of(&self.path) };
        self.format.needs_copies().then_some(folder)
    }
}
