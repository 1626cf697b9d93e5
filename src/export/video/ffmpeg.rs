//! Running `ffmpeg`, and saying why it failed.

use std::ffi::OsString;
use std::fs::File;
use std::io::{ErrorKind, Read, Seek};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::Duration;

use crate::error::{Context, Result, fail};
use crate::io::Progress;

/// Stopped when dropped.
pub struct Ffmpeg {
    child: Child,
    complaints: File,
}

impl Ffmpeg {
    /// Each part is some options, which are split at spaces, and then a file, which is passed whole.
    pub fn start(parts: &[(&str, &Path)]) -> Result<(Self, ChildStdin)> {
        let starting = || "cannot start ffmpeg";
        let complaints = tempfile::tempfile().context(starting)?;
        let mut command = Command::new("ffmpeg");
        command.args(["-hide_banner", "-loglevel", "error", "-y"]);
        for (options, path) in parts {
            // Otherwise a name could pass for an option or a protocol.
            let mut file = OsString::from("file:");
            file.push(path);
            command.args(options.split(' ')).arg(file);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone().context(starting)?);
        // Ctrl-C is ours to answer: the window still finishes its recording.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = match command.spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fail!(
                    "video needs the program ffmpeg, which is not on the PATH; install it, or export a GIF or numbered PNGs"
                )
            }
            spawned => spawned.context(starting)?,
        };
        let input = child.stdin.take().expect("the input is piped");
        Ok((Self { child, complaints }, input))
    }

    pub fn wait(&mut self, progress: &Progress) -> Result<()> {
        let status = loop {
            progress.check()?;
            match self.child.try_wait().context(|| "lost ffmpeg")? {
                Some(status) => break status,
                None => std::thread::sleep(Duration::from_millis(5)),
            }
        };
        let mut said = Vec::new();
        self.complaints.rewind().and_then(|()| (&self.complaints).take(2000).read_to_end(&mut said)).ok();
        let said = String::from_utf8_lossy(&said);
        // Some versions report a full disk and still claim success.
        if !status.success() || said.contains("Error writing") || said.contains("Error closing") {
            fail!("ffmpeg failed ({status}): {}", said.trim());
        }
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
