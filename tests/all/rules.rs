use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use serde_json::Value;
use wanderbook::Random;
use wanderbook::game::{Game, TailRule};
use wanderbook::grid::{Cell, Direction, Grid, Maze, cell};

use crate::support::*;

/// The rules again, as plainly as they can be written.
pub struct Referee {
    pub open: HashSet<Xy>,
    pub body: Vec<Xy>,
    pub vacate: bool,
    pub alive: bool,
}

impl Referee {
    /// `turn` counts from north, clockwise. Returns whether it ate.
    pub fn step(&mut self, turn: Option<usize>, apple: Option<Xy>) -> bool {
        let (head, neck) = (self.body[0], self.body[1]);
        let straight_on = (2 * head.0 - neck.0, 2 * head.1 - neck.1);
        let next = turn.map(|turn| around(head)[turn]).filter(|&next| next != neck).unwrap_or(straight_on);
        self.alive &=
            self.open.contains(&next) && !self.body[..self.body.len() - usize::from(self.vacate)].contains(&next);
        if self.alive {
            self.body.insert(0, next);
            self.body.truncate(self.body.len() - usize::from(apple != Some(next)));
        }
        self.alive && apple == Some(next)
    }

    /// The free cells that are connected to the snake.
    pub fn free(&self) -> HashSet<Xy> {
        let mut free = flood(self.body[0], |cell| self.open.contains(&cell));
        free.retain(|cell| !self.body.contains(cell));
        free
    }

    /// Replays one line of an arena's log, and returns the snake's length at the end.
    pub fn check(game: &Value) -> usize {
        let [width, height] = ["width", "height"].map(|side| game[side].as_i64().unwrap() as i32);
        let walls = cells(&game["walls"]);
        let open =
            (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).filter(|cell| !walls.contains(cell)).collect();
        let mut referee =
            Self { open, body: cells(&game["start"]), vacate: game["tail_rule"] == "vacate", alive: true };
        let mut apples = cells(&game["apples"]).into_iter();
        let mut apple = apples.next();
        for letter in game["moves"].as_str().unwrap().chars() {
            assert!(
                referee.alive
                    && apple.is_some()
                    && around(referee.body[0])["NESW".find(letter).unwrap()] != referee.body[1]
            );
            if referee.step("NESW".find(letter), apple) {
                apple = apples.next();
                assert!(apple.is_none_or(|apple| referee.free().contains(&apple)));
            }
        }
        let outcome = if !referee.alive {
            "died"
        } else if referee.free().is_empty() {
            "won"
        } else {
            "stalled"
        };
        assert_eq!((game["outcome"].as_str(), apples.next()), (Some(outcome), None));
        referee.body.len()
    }
}

pub fn xy(cell: Cell) -> Xy {
    (cell.x, cell.y)
}

pub fn littered(cols: i32, rows: i32, share: f64, random: &mut Random) -> Maze {
    let mut maze = Maze::open(Grid::new(cols, rows));
    maze.grid().cells().filter(|_| random.chance(share)).for_each(|cell| maze.build(cell));
    maze
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_rules_agree_with_a_naive_referee(cols in 1..7, rows in 1..7, walls in 0.0..0.3, vacate: bool, seed: u64) {
        let mut random = Random::new(seed);
        let maze = littered(cols, rows, walls, &mut random);
        let open: HashSet<Xy> = maze.grid().cells().filter(|&cell| maze.is_open(cell)).map(xy).collect();
        let has_room = open.iter().any(|&start| flood(start, |cell| open.contains(&cell)).len() > 2);
        let game = Game::new(maze, if vacate { TailRule::Vacate } else { TailRule::Strict }, seed);
        prop_assert_eq!(game.is_ok(), has_room);
        let Ok(mut game) = game else { return Ok(()) };
        let mut referee = Referee { open, body: game.state().body().map(xy).collect(), vacate, alive: true };
        for _ in 0..300 {
            let (apple, safe) = (game.state().apple().map(xy), Vec::from_iter(game.state().safe_moves()));
            prop_assert!(apple.map_or(referee.free().is_empty() && game.is_won(), |apple| referee.free().contains(&apple)));
            let turn = if random.chance(0.97) { random.pick(&safe) } else { Direction::ALL.get(random.below(5)).copied() };
            let ate = apple.is_some() && referee.step(turn.map(|turn| turn as usize), apple);
            game.step(turn);
            prop_assert_eq!((Vec::from_iter(game.state().body().map(xy)), game.state().is_alive()), (referee.body.clone(), referee.alive));
            prop_assert!(apple.is_none() || game.state().just_ate() == ate);
        }
    }
}

#[test]
fn the_snake_starts_at_the_left_heading_east() {
    let game = Game::new(Maze::open(Grid::new(9, 7)), TailRule::Strict, 0).unwrap();
    assert!(game.state().body().eq([cell(1, 3), cell(0, 3)]) && game.state().direction() == Direction::East);
}

#[test]
fn apples_fall_evenly_on_the_cells_that_can_be_reached() {
    let (maze, mut counts) = (Maze::read(b"...#.\n...#.\n...#.").unwrap(), HashMap::<Cell, u32>::new());
    for seed in 0..14_000 {
        *counts
            .entry(Game::new(maze.clone(), TailRule::Strict, seed).unwrap().state().apple().unwrap())
            .or_default() += 1;
    }
    assert!(counts.len() == 7 && counts.values().all(|count| count.abs_diff(2000) < 170), "{counts:?}");
}

fn game(events: &[(u64, &str)], frames: u64) -> Vec<Value> {
    let events: String = events.iter().map(|&(frame, body)| event(frame, body)).collect();
    Folder::new().trace_of(&format!(
        "sketch = 'game'\nseed = 1\nframes = {frames}\n[params]\nspeed = 6\ncols = 9\nrows = 9\n{events}"
    ))
}

#[test]
fn the_game_waits_for_a_key_and_counts_two_quick_turns() {
    let trace = game(&[(31, "key = 'up'"), (32, "key = 'left'"), (80, "key = 'enter'")], 100);
    let head = |frame: usize| (cells(&trace[frame]["body"])[0], trace[frame]["alive"] == true);
    assert_eq!(
        [30, 39, 49, 79, 99].map(head),
        [((1, 4), true), ((1, 3), true), ((0, 3), true), ((0, 3), false), ((1, 4), true)]
    );
}

#[test]
fn drawn_walls_are_fatal_erased_ones_are_not_and_an_agent_can_take_over() {
    let wall = [(0, "press = [0.5, 0.1]"), (1, "pointer = [0.5, 0.9]\nrelease = [0.5, 0.9]"), (3, "key = 'right'")];
    let end = |more: &[(u64, &str)]| {
        game(&[&wall, more].concat(), 65).pop().map(|last| (cells(&last["body"])[0].0, last["alive"] == true)).unwrap()
    };
    assert_eq!(end(&[]), (3, false));
    assert_eq!(end(&[(2, "button = 'right'\npress = [0.5, 0.5]")]), (7, true));
    assert!(matches!(end(&[(25, "set = { agent = 'careful' }")]), (0..=3, true)));
}
