//! Running `ffmpeg`, and saying why it failed.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::Duration;

use crate::error::{Context, Result, fail};
use crate::io::Progress;

#[derive(Clone, Copy)]
pub struct Encoder {
    pub name: &'static str,
    pub options: &'static str,
}

impl Display for Encoder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.name, self.options)
    }
}

/// The list of those that this machine's ffmpeg has.
pub struct Encoders(String);

impl Encoders {
    pub fn find() -> Result<Self> {
        let listed = started(command().arg("-encoders").output())?;
        if !listed.status.success() {
            fail!("ffmpeg failed ({}): {}", listed.status, String::from_utf8_lossy(&listed.stderr).trim());
        }
        Ok(Self(String::from_utf8_lossy(&listed.stdout).into()))
    }

    pub fn first_of(&self, wanted: &[Encoder]) -> Result<Encoder> {
        let is_there =
            |encoder: &&Encoder| self.0.lines().any(|line| line.split_whitespace().nth(1) == Some(encoder.name));
        let Some(&found) = wanted.iter().find(is_there) else {
            let names = wanted.iter().map(|encoder| encoder.name).collect::<Vec<_>>().join(" or ");
            fail!("this ffmpeg was built without {names}; install a fuller one, or choose another format");
        };
        Ok(found)
    }
}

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

fn starting() -> &'static str {
    "cannot start ffmpeg"
}

fn started<T>(outcome: io::Result<T>) -> Result<T> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fail!(
                "video needs the program ffmpeg, which is not on the PATH; install it, or export a GIF or numbered PNGs"
            )
        }
        outcome => outcome.context(starting),
    }
}

/// Stopped when dropped.
pub struct Ffmpeg {
    child: Child,
    complaints: File,
}

impl Ffmpeg {
    /// Each part is some options, which are split at spaces, and then a file, which is passed whole.
    pub fn start(parts: &[(&str, &Path)]) -> Result<(Self, ChildStdin)> {
        let complaints = tempfile::tempfile().context(starting)?;
        let mut command = command();
        command.arg("-y");
        for (options, path) in parts {
            // Otherwise a name could pass for an option or a protocol.
            let mut file = OsString::from("file:");
            file.push(path);
            command.args(options.split_whitespace()).arg(file);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(complaints.try_clone().context(starting)?);
        let mut child = started(command.spawn())?;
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
