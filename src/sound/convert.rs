//! AAC with more than two channels, which our decoder cannot read, by way of the `ffmpeg` program.

use std::io::{ErrorKind, Write};
use std::process::Command;

use crate::error::{Context, Result, fail};
use crate::params::Bytes;

/// Its first `seconds` as FLAC, in one channel. `None` if this is no M4A, or ffmpeg cannot read it either.
pub fn m4a_to_flac(bytes: &[u8], seconds: usize) -> Result<Option<Bytes>> {
    if bytes.get(4..8) != Some(b"ftyp") {
        return Ok(None);
    }
    let converting = || "cannot convert it";
    // An M4A cannot be read from a pipe, since its index may come last.
    let mut file = tempfile::NamedTempFile::new().context(converting)?;
    file.write_all(bytes).context(converting)?;
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-nostdin", "-f", "mov", "-i"]).arg(file.path()).args(["-t", &seconds.to_string()]);
    ffmpeg.args("-vn -ac 1 -map_metadata -1 -sample_fmt s16 -bitexact -f flac -".split(' '));
    match ffmpeg.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fail!(
                "this M4A cannot be read; if it has more than two channels, install ffmpeg, which is needed for those"
            )
        }
        output => {
            Ok(Some(output.context(converting)?).filter(|ran| ran.status.success()).map(|ran| (ran.stdout, "flac")))
        }
    }
}
