//! What an output's name asks for.

use std::path::{Path, PathBuf, is_separator};

use crate::error::{Error, Result};
use crate::io::{Disk, Storage, files};
use crate::params::{Choice, choices};

choices! {
    /// Named by file ending, but for `frames`, which is a folder.
    pub enum Format {
        Png = "png",
        Jpeg = "jpg",
        Pdf = "pdf",
        Frames = "frames",
        Gif = "gif",
        Mp4 = "mp4",
        WebM = "webm",
        Svg = "svg",
        Wav = "wav",
        Page = "html",
        Take = "toml",
        Zip = "zip",
        Trace = "jsonl",
    }
}

impl Format {
    /// Whether it shows only the last frame.
    pub fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg | Self::Svg | Self::Pdf)
    }

    pub fn is_picture(self) -> bool {
        self.is_still() || matches!(self, Self::Frames | Self::Gif | Self::Mp4 | Self::WebM)
    }

    pub fn can_loop(self) -> bool {
        matches!(self, Self::Frames | Self::Gif | Self::Mp4 | Self::WebM | Self::Wav)
    }

    /// Whether it carries the take, but not the take's sounds and pictures.
    pub fn needs_copies(self) -> bool {
        self.is_still() || matches!(self, Self::Frames | Self::Take)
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
        let by_ending =
            Format::named(&files::ending(path).replace("jpeg", "jpg")).filter(|&format| format != Format::Frames);
        let format = match by_ending {
            _ if path.to_string_lossy().ends_with(is_separator) => Format::Frames,
            Some(format) => format,
            None if Disk.stamp(path).is_some_and(|stamp| stamp.is_folder) => Format::Frames,
            None => {
                return Err(Error::usage(format!(
                    "cannot tell the format of {}; end it in .png, .jpg, .svg, .pdf, .gif, .mp4, .webm, .wav, .html, \
                     .toml, .zip or .jsonl, or in / for numbered PNGs",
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
