//! The flags that `arena` and `train` share: where the games are played, and on how many threads.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::source_flags::parse_seed;
use crate::error::{Context, Error, Result};
use crate::game::TailRule;
use crate::grid::{Grid, Map, Maze};
use crate::io::{Disk, tell};
use crate::math::{Random, Size, fresh_seed};
use crate::params::{Choice, load};

const USUAL_BOARD: Size = Size { width: 12, height: 12 };

#[derive(clap::Args)]
pub struct BoardFlags {
    /// The size of an open or generated board [default: 12x12]
    #[arg(long, value_name = "WxH")]
    pub board: Option<Size>,
    /// A maze file, a built-in maze, or `generated`
    #[arg(long, value_name = "FILE")]
    pub map: Option<String>,
    /// The seed of all randomness: a number, or any text [default: a new one]
    #[arg(long, allow_negative_numbers = true, value_parser = parse_seed)]
    pub seed: Option<u32>,
    /// Whether the head may enter the cell that the tail is leaving [default: strict]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(TailRule::NAMES).try_map(|name| TailRule::named(&name).ok_or("unknown")))]
    pub tail_rule: Option<TailRule>,
    /// How many threads play; the results are the same for any [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl BoardFlags {
    /// Picks a seed, and says which, if none was given.
    pub fn seed(&self) -> u32 {
        self.seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            tell(format_args!("seed {seed}"));
            seed
        })
    }

    pub fn maze(&self, seed: u32) -> Result<Maze> {
        let board = self.board.unwrap_or(USUAL_BOARD);
        if board.width.max(board.height) > Grid::LONGEST_SIDE as u32 || board.area() < 3 {
            return Err(Error::usage(format!(
                "a board has at least 3 cells and at most {} a side, not {board}",
                Grid::LONGEST_SIDE
            )));
        }
        let name = self.map.as_deref().unwrap_or("open");
        if self.board.is_some() && !["open", "generated"].iter().any(|sized| name.eq_ignore_ascii_case(sized)) {
            return Err(Error::usage("this --map has a size of its own, so --board cannot go with it"));
        }
        let grid = Grid::new(board.width as i32, board.height as i32);
        Ok(load::<Map>(name, &Disk)?.maze(grid, 2, 0.3, &mut Random::new(seed.into())))
    }

    pub fn start_threads(&self) -> Result<()> {
        let pool = |jobs: u16| rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global();
        self.jobs.map_or(Ok(()), |jobs| pool(jobs).context(|| format!("cannot start {jobs} threads")))
    }
}
