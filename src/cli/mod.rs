//! The command line. Each command has its own file.

mod arena;
mod board_flags;
mod describe;
mod link;
mod list;
mod new;
mod player;
mod plot_flags;
mod progress;
mod quit;
mod render;
mod run;
mod sheet;
mod source_flags;
mod train;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Fault, Result};
use crate::io::{print, tell};
use crate::sketch::Catalog;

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
    Link(link::Link),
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

pub fn main(catalog: Result<Catalog>) -> ExitCode {
    let Err(error) = catalog.and_then(|catalog| obey(&catalog)) else { return ExitCode::SUCCESS };
    tell(format_args!("error: {error}"));
    ExitCode::from(if error.fault == Fault::Usage { 2 } else { 1 })
}

fn obey(catalog: &Catalog) -> Result<()> {
    match Arguments::parse().command {
        None => run::gallery(catalog),
        Some(Command::Run(command)) => command.run(catalog),
        Some(Command::Render(command)) => command.run(catalog),
        Some(Command::Sheet(command)) => command.run(catalog),
        Some(Command::Link(command)) => command.run(catalog),
        Some(Command::List(command)) => command.run(catalog),
        Some(Command::Arena(command)) => command.run(),
        Some(Command::Train(command)) => command.run(),
        Some(Command::New(command)) => command.run(catalog),
        Some(Command::Watch(command)) => command.run(),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "wanderbook", &mut script);
            print(String::from_utf8_lossy(&script))
        }
    }
}
