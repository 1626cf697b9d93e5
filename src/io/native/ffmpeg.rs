//! The `ffmpeg` program.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::time::Duration;

use crate::error::{Context, Result};
use crate::io::progress::{Ended, Progress};

/// Ctrl-C is ours to answer, and must not reach it: the window still finishes its recording.
fn command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-loglevel", "error"]);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
    }
    command
}

fn ended(status: ExitStatus, said: &[u8]) -> Ended {
    Ended { is_success: status.success(), status: status.to_string(), said: String::from_utf8_lossy(said).into() }
}

pub fn list_encoders() -> io::Result<(Ended, String)> {
    let listed = command().arg("-encoders").output()?;
    Ok((ended(listed.status, &listed.stderr), String::from_utf8_lossy(&listed.stdout).into()))
}

/// Stopped when dropped.
pub struct Process {
    child: Child,
    complaints: File,
}

impl Process {
    /// Each part is some options, which are split at spaces, and then a file, which is passed whole.
    pub fn start(parts: &[(&str, &Path)]) -> io::Result<(Self, ChildStdin)> {
        let complaints = tempfile::tempfile().map_err(io::Error::other)?;
        let mut command = command();
        command.arg("-y");
        for (options, path) in parts {
            // Otherwise a name could pass for an option or a protocol.
            let mut file = OsString::from("file:");
            file.push(path);
            command.args(options.split_whitespace()).arg(file);
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone()?).spawn()?;
        let input = child.stdin.take().expect("the input is piped");
        Ok((Self { child, complaints }, input))
    }

    pub fn wait(&mut self, progress: &Progress) -> Result<Ended> {
        let status = loop {
            progress.check()?;
            match self.child.try_wait().context(|| "lost ffmpeg")? {
                Some(status) => break status,
                None => std::thread::sleep(Duration::from_millis(5)),
            }
        };
        let mut said = Vec::new();
        self.complaints.rewind().and_then(|()| (&self.complaints).take(2000).read_to_end(&mut said)).ok();
        Ok(ended(status, &said))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
