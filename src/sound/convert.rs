//! What our decoder cannot find its way into, such as AAC with more than two channels, by way of the `ffmpeg` program.

use std::io::{ErrorKind, Write};
use std::process::Command;

use crate::error::{Context, Result, fail};
use crate::params::Bytes;

/// Its first `seconds` as FLAC, in one channel. `None` if this is no M4A, CAF or AIFF, or ffmpeg cannot read it either.
pub fn to_flac(bytes: &[u8], seconds: usize) -> Result<Option<Bytes>> {
    let kind = match bytes {
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => "mov",
        [b'c', b'a', b'f', b'f', ..] => "caf",
        [b'F', b'O', b'R', b'M', ..] => "aiff",
        _ => return Ok(None),
    };
    let converting = || "cannot convert it";
    // An M4A cannot be read from a pipe, since its index may come last.
    let mut file = tempfile::NamedTempFile::new().context(converting)?;
    file.write_all(bytes).context(converting)?;
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-nostdin", "-f", kind, "-i"]).arg(file.path()).args(["-t", &seconds.to_string()]);
    ffmpeg.args("-vn -ac 1 -map_metadata -1 -sample_fmt s16 -bitexact -f flac -".split(' '));
    match ffmpeg.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fail!(
                "this sound is damaged, compressed unusually, or an M4A with more than two channels; for the last two, install ffmpeg"
            )
        }
        output => {
            Ok(Some(output.context(converting)?).filter(|ran| ran.status.success()).map(|ran| (ran.stdout, "flac")))
        }
    }
}
