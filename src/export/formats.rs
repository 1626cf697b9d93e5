//! Which file writes each format, and what each refuses.

use super::job::Job;
use super::machine::Language;
use super::output::{Format, Output};
use super::plot_files::PlotFile;
use super::{Export, frames, gif, jpeg, midi, page, pdf, still, svg, text, video, wav};
use crate::error::{Error, Result};
use crate::math::Size;

/// A still can be drawn in bands, but a moving picture is held whole.
const LARGEST_MOVING: Size = Size { width: 8192, height: 8192 };

/// Refuses, before anything is written, what could only be a slip.
pub fn check(Output { path, format }: &Output, job: &Job) -> Result<()> {
    let (size, shown) = (job.pixels()?.size, path.display());
    if job.outputs.iter().filter(|other| job.storage.is_same_file(&other.path, path)).count() > 1 {
        return Err(Error::usage(format!("{shown} is named twice")));
    }
    let largest = match format {
        Format::Frames | Format::Gif | Format::Mp4 | Format::WebM => Some(("a moving picture", LARGEST_MOVING)),
        Format::Jpeg => Some(("a JPEG", jpeg::LARGEST)),
        _ => None,
    };
    if let Some((kind, largest)) = largest
        && size.area() > largest.area()
    {
        return Err(Error::usage(format!("{size} is too large for {kind}; the limit is the area of {largest}")));
    }
    if job.finish.transparent && format.needs_background() {
        return Err(Error::usage(format!(
            "{shown} cannot be transparent; a PNG, numbered PNGs, a TIFF, an SVG, a GIF or a WebM can"
        )));
    }
    if job.trimming.bleed > 0.0 && !format.is_print() && (format.is_picture() || format.is_plot()) {
        return Err(Error::usage(format!(
            "{shown} cannot have a bleed; a PDF, a TIFF, a PNG, a JPEG or a plain SVG can"
        )));
    }
    match format {
        Format::Frames => frames::check(path, job),
        _ => job.storage.check(path, job.existing),
    }
}

pub fn start(output: &Output, job: &Job) -> Result<Box<dyn Export>> {
    Ok(match output.format {
        Format::Png | Format::Jpeg | Format::Tiff => Box::new(still::Still::new(output.format, job)?),
        Format::Plot => Box::new(PlotFile::Svg),
        Format::Preview => Box::new(PlotFile::Preview(job.dpi)),
        Format::Gcode => Box::new(PlotFile::in_language(Language::Gcode, job)?),
        Format::Hpgl => Box::new(PlotFile::in_language(Language::Hpgl, job)?),
        Format::Traits => Box::new(text::TraitsText),
        Format::Pdf => Box::new(pdf::Pdf::new(job)),
        Format::Frames => Box::new(frames::Frames::new(&output.path, job)),
        Format::Gif => Box::new(gif::Gif::new(job)?),
        Format::Mp4 => Box::new(video::Video::new(&output.path, &video::MP4, job)?),
        Format::WebM => Box::new(video::Video::new(&output.path, &video::WEBM, job)?),
        Format::Svg => Box::new(svg::Svg::new(job)),
        Format::Wav => Box::new(wav::Wav::new(job)?),
        Format::Midi => Box::new(midi::Midi::default()),
        Format::Page => Box::new(page::Page::new(job)?),
        Format::Take => Box::new(text::TakeText),
        Format::Zip => Box::new(text::TakeZip),
        Format::Trace => Box::new(text::TraceText),
    })
}
