//! MP4 and WebM, through the `ffmpeg` program.
//!
//! Pictures go down a pipe while the sound waits in a file, and a second run of ffmpeg joins the two.
//! Both are counted in frames, so they cannot drift.

mod ffmpeg;
mod yuv;

use std::io::{self, Write};
use std::path::Path;

use self::ffmpeg::{Encoder, Encoders, Ffmpeg};
use self::yuv::Yuv;
use super::Export;
use super::job::Job;
use super::shot::Shot;
use super::wav::pcm;
use super::workers::Workers;
use crate::error::{Context, Error, Result};
use crate::io::{Disk, Scratch, Storage};
use crate::math::{FRAMES_PER_SECOND, Size};
use crate::sound::SAMPLE_RATE;

pub struct Container {
    name: &'static str,
    /// H.264 as phones play it cannot have an odd side.
    side_multiple: u32,
    /// Each from the best down, since builds of ffmpeg differ in which they have.
    video: &'static [Encoder],
    audio: &'static [Encoder],
    options: &'static str,
}

pub const MP4: Container = Container {
    name: "mp4",
    side_multiple: 2,
    video: &[
        Encoder { name: "libx264", options: "-preset medium -crf 18" },
        // It has no setting for quality, so this rate is never reached and `qmax` decides.
        Encoder { name: "libopenh264", options: "-b:v 50M -qmin 16 -qmax 20" },
    ],
    audio: &[Encoder { name: "aac", options: "-b:a 192k" }],
    options: "-movflags +faststart",
};

pub const WEBM: Container = Container {
    name: "webm",
    side_multiple: 1,
    video: &[Encoder { name: "libvpx-vp9", options: "-crf 24 -b:v 0 -deadline good -cpu-used 5 -row-mt 1" }],
    audio: &[Encoder { name: "libopus", options: "-b:a 128k" }, Encoder { name: "libvorbis", options: "-q:a 5" }],
    options: "",
};

const COLORS: &str =
    "-color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -chroma_sample_location center";
/// The encoders take no more.
const LONGEST_SIDE: u32 = 16_384;

pub struct Video {
    container: &'static Container,
    audio: Encoder,
    fps: u32,
    started: bool,
    encoder: Ffmpeg,
    yuv: Yuv,
    pipe: Workers<(), u8>,
    pictures: Scratch,
    sound: Scratch,
    joined: Scratch,
}

impl Video {
    /// ffmpeg needs real files to work in. They go beside `path`, since the temporary folder may be small.
    pub fn new(path: &Path, container: &'static Container, job: &Job) -> Result<Self> {
        if job.size.width.max(job.size.height) > LONGEST_SIDE {
            return Err(Error::usage(format!(
                "{} is too large for a video; the limit is {LONGEST_SIDE} a side",
                job.size
            )));
        }
        let encoders = Encoders::find()?;
        let (video, audio) = (encoders.first_of(container.video)?, encoders.first_of(container.audio)?);
        let scratch = || Disk::scratch_beside(&Disk.target(path));
        let (pictures, sound, joined) = (scratch()?, scratch()?, scratch()?);
        let fps = job.fps.unwrap_or(FRAMES_PER_SECOND as u32);
        let [width, height] =
            [job.size.width, job.size.height].map(|side| side.next_multiple_of(container.side_multiple));
        let size = Size { width, height };
        let layout = if job.finish.transparent { "yuva420p" } else { "yuv420p" };
        let arguments = format!(
            "-f rawvideo -pix_fmt {layout} -s {size} -r {fps} {COLORS} -i - -c:v {video} {COLORS} -f {}",
            container.name
        );
        let (encoder, mut input) = Ffmpeg::start(&[(&arguments, pictures.path())])?;
        let yuv = Yuv::new(job.size, size, job.finish.transparent);
        let pipe =
            Workers::new([move |(), planes: &[u8]| input.write_all(planes).context(|| "ffmpeg stopped")], job.threads);
        Ok(Self { container, audio, fps, started: false, encoder, yuv, pipe, pictures, sound, joined })
    }

    fn add_sound(&mut self, shot: &Shot) -> io::Result<()> {
        self.sound.as_file().write_all(&pcm(shot.sound).flat_map(i16::to_le_bytes).collect::<Vec<_>>())
    }
}

impl Export for Video {
    fn needs_pixels(&self) -> bool {
        true
    }

    fn needs_sound(&self) -> bool {
        true
    }

    fn frame(&mut self, shot: &mut Shot, _: &mut dyn Write) -> Result<()> {
        self.started |= shot.sample(self.fps).is_some();
        if self.started {
            self.add_sound(shot)?;
        }
        if shot.sample(self.fps).is_some()
            && let Err(broken_pipe) = self.pipe.send((), self.yuv.convert(shot.picture()?))
        {
            // Why ffmpeg stopped says more than that it did.
            self.pipe.finish().ok();
            return self.encoder.wait(shot.progress).and(Err(broken_pipe));
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        if !self.started {
            self.add_sound(last)?;
            self.pipe.send((), self.yuv.convert(last.picture()?)).ok();
        }
        let piped = self.pipe.finish();
        self.encoder.wait(last.progress).and(piped)?;
        let (Container { name, options, .. }, audio) = (self.container, self.audio);
        let (mut joiner, _) = Ffmpeg::start(&[
            (&format!("-f {name} -i"), self.pictures.path()),
            (&format!("-f s16le -ar {SAMPLE_RATE} -ac 2 -i"), self.sound.path()),
            (&format!("-nostdin -c:v copy -c:a {audio} {options} -f {name}"), self.joined.path()),
        ])?;
        joiner.wait(last.progress)?;
        io::copy(&mut Disk.open(self.joined.path())?, out)?;
        Ok(())
    }
}
