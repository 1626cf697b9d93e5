//! The command line. Each command has its own file.

mod arena;
mod course;
mod list;
mod new;
mod progress;
mod render;
mod run;
mod sheet;
mod train;
mod watch;

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

#[cfg(feature = "window")]
pub use self::progress::PROGRESS;
use crate::Book;
use crate::error::{Context, Fault, Result};
use crate::take::Take;
use crate::take::origin::Origin;
use crate::take::size::Size;

/// A sketchbook of random walkers and snakes in which every run can be had again.
///
/// With no command, opens the gallery.
#[derive(Parser)]
#[command(name = "wanderbook", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "Examples:
  wanderbook run snake
  wanderbook list chance
  wanderbook render chance --seed 7 -p spread=0.2 -o burst.png
  wanderbook render burst.png --size 1920x1080 -o burst.mp4";

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Render(render::Render),
    Sheet(sheet::Sheet),
    List(list::List),
    Arena(arena::Arena),
    #[command(subcommand)]
    Train(train::Train),
    New(new::New),
    Watch(watch::Watch),
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  wanderbook completions bash > wanderbook.bash")]
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn main(book: &Book) -> ExitCode {
    let outcome = match Arguments::parse().command {
        None => run::gallery(book),
        Some(Command::Run(command)) => command.run(book),
        Some(Command::Render(command)) => command.run(book),
        Some(Command::Sheet(command)) => command.run(book),
        Some(Command::List(command)) => command.run(book),
        Some(Command::Arena(command)) => command.run(),
        Some(Command::Train(command)) => command.run(),
        Some(Command::New(command)) => command.run(),
        Some(Command::Watch(command)) => command.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "wanderbook", &mut script);
            print(String::from_utf8_lossy(&script))
        }
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    tell(format_args!("error: {error}"));
    ExitCode::from(if error.fault == Fault::Usage { 2 } else { 1 })
}

/// Writes a result to standard output. A reader that has seen enough, like `head`, is no failure.
pub fn print(result: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{result}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context(|| "cannot write to standard output"),
    }
}

/// Writes a message to standard error, if that can be done.
pub fn tell(message: impl Display) {
    writeln!(std::io::stderr(), "{message}").ok();
}

/// Opens a SOURCE, and says what the user would want to know about it.
fn open(origin: &Origin, book: &Book, shape: Option<Size>) -> Result<Take> {
    let opened = origin.open(book, shape)?;
    if let Some(warning) = opened.warning {
        tell(format_args!("warning: {}: {warning}", origin.source.display()));
    }
    if opened.seed_is_fresh {
        tell(format_args!("seed {}", opened.take.seed));
    }
    Ok(opened.take)
}
