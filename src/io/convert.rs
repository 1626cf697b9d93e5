//! Unusual files of kinds that we read, which our decoders cannot, by way of the `ffmpeg` program.

use std::io::{ErrorKind, Write};
use std::process::Command;

use crate::error::{Context, Result, fail};

/// The first `seconds` as FLAC, in one channel. `None` if this is no M4A, CAF or AIFF, or ffmpeg cannot read it either.
pub fn to_flac(bytes: &[u8], seconds: usize) -> Result<Option<Vec<u8>>> {
    let kind = match bytes {
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => "mov",
        [b'c', b'a', b'f', b'f', ..] => "caf",
        [b'F', b'O', b'R', b'M', ..] => "aiff",
        _ => return Ok(None),
    };
    let unusual = "this sound is damaged, compressed unusually, or an M4A with more than two channels";
    convert(bytes, kind, &format!("-t {seconds} -vn -ac 1 -sample_fmt s16 -f flac"), unusual)
}

/// `None` if this is no TIFF, or ffmpeg cannot read it either.
pub fn to_png(bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    if !bytes.starts_with(b"II*\0") && !bytes.starts_with(b"MM\0*") {
        return Ok(None);
    }
    let unusual = "this TIFF is damaged, too large, or of an unusual kind, such as one with a palette";
    convert(bytes, "tiff_pipe -max_pixels 128000000", "-frames:v 1 -c:v png -f image2pipe", unusual)
}

fn convert(bytes: &[u8], from: &str, to: &str, unusual: &str) -> Result<Option<Vec<u8>>> {
    if cfg!(target_family = "wasm") {
        fail!("{unusual}; the desktop program can read more");
    }
    let converting = || "cannot convert it";
    // An M4A cannot be read from a pipe, since its index may come last.
    let mut file = tempfile::NamedTempFile::new().context(converting)?;
    file.write_all(bytes).context(converting)?;
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-nostdin", "-f"]).args(from.split(' ')).arg("-i").arg(file.path());
    match ffmpeg.args(to.split(' ')).args(["-map_metadata", "-1", "-bitexact", "-"]).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fail!("{unusual}; with ffmpeg installed, more can be read")
        }
        output => Ok(Some(output.context(converting)?).filter(|ran| ran.status.success()).map(|ran| ran.stdout)),
    }
}
