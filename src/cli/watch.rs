//! `wanderbook watch`.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::new::enclosing_package;
use super::quit;
use crate::error::{Context, Error, Result, fail};
use crate::io::{Disk, tell};
use crate::params::Bundle;

const POLL: Duration = Duration::from_millis(150);

/// Run a sketch, rebuild it whenever a source file is saved, and bring it back at the same frame of the same take
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wanderbook watch drift --seed 7")]
pub struct Watch {
    /// The sketch, and any flags of `run`
    #[arg(value_name = "NAME", required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    source: Vec<OsString>,
}

impl Watch {
    pub fn run(self) -> Result<()> {
        if let Some(source) = self
            .source
            .first()
            .map(Path::new)
            .filter(|source| Bundle::is_source(source, &Disk) && source.to_string_lossy().contains(['.', '/']))
        {
            return Err(Error::usage(format!(
                "a p5.js sketch needs no `watch`: `wanderbook run {}` follows every save",
                source.display()
            )));
        }
        let Some((root, package)) = enclosing_package() else {
            fail!(
                "there is no Cargo.toml here; run this in a wanderbook checkout, or in a crate that `wanderbook new` made"
            );
        };
        let scratch = tempfile::tempdir().context(|| "cannot make a temporary folder")?;
        let handover = scratch.path().join("moment.toml");
        let program = scratch.path().join(&package).with_extension(std::env::consts::EXE_EXTENSION);
        if !cfg!(feature = "window") {
            tell("this wanderbook has no window, so `watch` builds one first; that can take ten minutes, once");
        }
        let (mut window, mut built_from): (Option<Child>, _) = (None, None);
        quit::listen();
        while !quit::is_requested() {
            let sources = Some(fingerprint(&root));
            if std::mem::replace(&mut built_from, sources) != sources {
                let started = Instant::now();
                let Some(built) = build(&root, &package)? else {
                    tell("that did not build; whatever is running stays, until the next save");
                    continue;
                };
                close(&mut window);
                // Some systems cannot replace a program that is running, so it is a copy that runs.
                // It must be a new file, too: macOS kills a program whose file has been written over since it last ran.
                std::fs::remove_file(&program).ok();
                std::fs::copy(built, &program).context(|| "cannot copy the program")?;
                let mut command = Command::new(&program);
                command.arg("run").args(&self.source).arg("--handover").arg(&handover);
                window = Some(command.stdin(Stdio::piped()).spawn().context(|| "cannot start the program")?);
                tell(format_args!("built in {:.1} s", started.elapsed().as_secs_f64()));
            }
            match window.as_mut().and_then(|window| window.try_wait().ok()?) {
                Some(status) if status.success() => break,
                Some(status) if status.code() == Some(2) && !handover.exists() => {
                    fail!("the sketch could not be started")
                }
                Some(_) => {
                    window = None;
                    tell("the sketch stopped; it comes back at the next save");
                }
                None => std::thread::sleep(POLL),
            }
        }
        close(&mut window);
        Ok(())
    }
}

/// Waiting closes its input, which asks it to leave its moment behind and quit.
fn close(window: &mut Option<Child>) {
    window.take().map(|mut window| window.wait());
}

/// The program, or `None` if the compiler refused, in which case it has said why.
fn build(root: &Path, package: &str) -> Result<Option<PathBuf>> {
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
    // Only the sketches are compiled incrementally. For the library that would cost speed.
    let mut incremental = OsString::from("-Cincremental=");
    incremental.push(target.join("watch"));
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .args(["rustc", "--release", "--message-format=json-render-diagnostics", "--bin", package, "--"])
        .arg(incremental);
    let output = cargo.current_dir(root).stderr(Stdio::inherit()).output().context(|| "cannot run cargo")?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .map_while(|message| message.ok());
    Ok(messages
        .filter_map(|message| message["executable"].as_str().map(PathBuf::from))
        .last()
        .filter(|_| output.status.success()))
}

/// Changes whenever a source file does.
fn fingerprint(root: &Path) -> u64 {
    let (mut hasher, mut waiting) =
        (DefaultHasher::new(), ["Cargo.toml", "src", "sketches"].map(|name| root.join(name)).to_vec());
    while let Some(path) = waiting.pop() {
        let Ok(metadata) = path.metadata() else { continue };
        if metadata.is_dir() && !path.is_symlink() {
            waiting.extend(path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
        } else if path.extension().is_some_and(|ending| ending == "rs" || ending == "toml") {
            (path, metadata.modified().ok(), metadata.len()).hash(&mut hasher);
        }
    }
    hasher.finish()
}
