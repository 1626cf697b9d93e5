//! The command line. Each command has its own file.

#[cfg(not(target_family = "wasm"))]
mod arena;
#[cfg(not(target_family = "wasm"))]
mod board_flags;
mod describe;
mod edition;
mod job_flags;
mod link;
mod list;
mod live_flags;
mod new;
mod new_script;
#[cfg(any(target_family = "wasm", test))]
#[cfg_attr(test, expect(dead_code, reason = "only the npm package calls it"))]
mod node;
mod player;
mod plot_flags;
#[cfg(not(target_family = "wasm"))]
mod progress;
#[cfg(not(target_family = "wasm"))]
mod quit;
mod render;
mod run;
#[cfg(any(target_family = "wasm", test))]
#[cfg_attr(test, expect(dead_code, reason = "only the npm package calls it"))]
mod serve;
mod sheet;
mod source_flags;
#[cfg(any(target_family = "wasm", test))]
#[cfg_attr(test, expect(dead_code, reason = "only the npm package calls it"))]
mod step;
#[cfg(not(target_family = "wasm"))]
mod train;
#[cfg(not(target_family = "wasm"))]
mod watch;

use clap::{CommandFactory, Parser, Subcommand};

#[cfg(target_family = "wasm")]
use self::node::{past_the_bar, with_progress};
#[cfg(not(target_family = "wasm"))]
use self::progress::{past_the_bar, with_progress};
use crate::error::{Error, Fault, Result};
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
    #[cfg(not(target_family = "wasm"))]
    Arena(arena::Arena),
    #[cfg(not(target_family = "wasm"))]
    #[command(subcommand)]
    Train(train::Train),
    New(new::New),
    #[cfg(not(target_family = "wasm"))]
    Watch(watch::Watch),
    /// Print a shell's completion script
    #[command(after_help = "Examples:\n  wanderbook completions bash > wanderbook.bash")]
    Completions {
        shell: clap_complete::Shell,
    },
    #[cfg(target_family = "wasm")]
    #[command(hide = true, aliases = ["train", "watch"], disable_help_flag = true)]
    Arena {
        #[arg(allow_hyphen_values = true)]
        _words: Vec<String>,
    },
    #[cfg(target_family = "wasm")]
    #[command(hide = true)]
    Step(step::Step),
}

#[cfg(not(target_family = "wasm"))]
pub fn main(catalog: Result<Catalog>) -> std::process::ExitCode {
    exit_code(catalog.and_then(|catalog| obey(Arguments::parse(), &catalog))).into()
}

fn exit_code(outcome: Result<()>) -> u8 {
    let Err(error) = outcome else { return 0 };
    tell(format_args!("error: {error}"));
    if error.fault == Fault::Usage { 2 } else { 1 }
}

/// Tells all but the last, which is the command's own error.
fn fail_with_each(mut errors: Vec<Error>) -> Result<()> {
    let last = errors.pop();
    errors.iter().for_each(|error| tell(format_args!("error: {error}")));
    last.map_or(Ok(()), Err)
}

fn only_native(what: &str) -> Error {
    Error::usage(format!(
        "{what} need the native program, and this is the npm package; the README says how to build it"
    ))
}

fn obey(arguments: Arguments, catalog: &Catalog) -> Result<()> {
    match arguments.command {
        None => run::gallery(catalog),
        Some(Command::Run(command)) => command.run(catalog),
        Some(Command::Render(command)) => command.run(catalog),
        Some(Command::Sheet(command)) => command.run(catalog),
        Some(Command::Link(command)) => command.run(catalog),
        Some(Command::List(command)) => command.run(catalog),
        #[cfg(not(target_family = "wasm"))]
        Some(Command::Arena(command)) => command.run(),
        #[cfg(not(target_family = "wasm"))]
        Some(Command::Train(command)) => command.run(),
        Some(Command::New(command)) => command.run(catalog),
        #[cfg(not(target_family = "wasm"))]
        Some(Command::Watch(command)) => command.run(),
        #[cfg(target_family = "wasm")]
        Some(Command::Arena { .. }) => Err(only_native("`arena`, `train` and `watch`")),
        #[cfg(target_family = "wasm")]
        Some(Command::Step(command)) => command.run(catalog),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "wanderbook", &mut script);
            print(String::from_utf8_lossy(&script))
        }
    }
}
