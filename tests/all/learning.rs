use std::process::Stdio;

use proptest::prelude::*;
use wanderbook::Random;
use wanderbook::game::{Game, TailRule};
use wanderbook::grid::{Cell, Grid, Maze, cell};
use wanderbook::internals::survey::{Heuristics, Survey};

use crate::arena::report;
use crate::rules::{littered, xy};
use crate::support::*;

fn block(xs: std::ops::RangeInclusive<i32>, ys: std::ops::RangeInclusive<i32>) -> Vec<Cell> {
    xs.flat_map(|x| ys.clone().map(move |y| cell(x, y))).collect()
}

#[test]
fn the_worked_boards() {
    let measure = |parts: &[Vec<Cell>], head| {
        Survey::new(&Maze::open(Grid::new(20, 15)), parts.concat()).measure(head, cell(0, 0), |_| cell(3, 5))
    };
    assert_eq!(measure(&[block(7..=10, 3..=7)], cell(7, 3)).squareness, 0);
    assert_eq!(measure(&[block(7..=7, 3..=7), block(8..=10, 6..=7), vec![cell(10, 5)]], cell(10, 5)).squareness, 8);
    assert_eq!(measure(&[block(7..=10, 3..=4)], cell(7, 3)).compactness, 10);
    let split = measure(&[vec![cell(8, 14)], block(9..=9, 0..=14), block(10..=11, 0..=0)], cell(11, 0));
    assert_eq!((split.connectivity, split.dead_end), (148, 134));
}

fn naive(maze: &Maze, body: &[Xy], apple: Xy, probe: Xy) -> Heuristics {
    let is_empty = |(x, y): Xy| maze.is_open(cell(x, y)) && !body.contains(&(x, y));
    let empty: Vec<Xy> = maze.grid().cells().map(xy).filter(|&cell| is_empty(cell)).collect();
    let between = |of: fn(&Xy) -> i32, at: &Xy| {
        body.iter().any(|cell| of(cell) <= of(at)) && body.iter().any(|cell| of(cell) >= of(at))
    };
    let off_centre = |at: i32, side: i32| (f64::from(at) - f64::from(side - 1) / 2.0).abs();
    Heuristics {
        distance: body[0].0.abs_diff(apple.0) + body[0].1.abs_diff(apple.1),
        centre: off_centre(body[0].0, maze.grid().cols()) + off_centre(body[0].1, maze.grid().rows()),
        squareness: empty.iter().filter(|at| between(|cell| cell.0, at) && between(|cell| cell.1, at)).count(),
        compactness: body.iter().flat_map(|&cell| around(cell)).filter(|beside| body.contains(beside)).count() / 2,
        connectivity: empty.len().saturating_sub(flood(probe, is_empty).len()),
        dead_end: empty.len() + 1 - flood(body[0], is_empty).len(),
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_heuristics_agree_with_a_naive_count(cols in 3..40, rows in 2..7, walls in -0.2..0.2, vacate: bool, seed: u64) {
        let mut random = Random::new(seed);
        let maze = littered(cols, rows, walls, &mut random);
        let Ok(mut game) = Game::new(maze.clone(), if vacate { TailRule::Vacate } else { TailRule::Strict }, seed) else { return Ok(()) };
        let mut kept = None;
        while let Some(apple) = game.state().apple().filter(|_| !game.is_over() && game.state().steps() < 250) {
            let (state, mut best) = (game.state(), (usize::MAX, None));
            let survey = Survey::follow(&mut kept, state);
            for turn in state.safe_moves() {
                let mut after = state.clone();
                after.step(Some(turn));
                let empty: Vec<Cell> = maze.grid().cells().filter(|&cell| maze.is_open(cell) && !after.is_body(cell)).collect();
                let probe = random.pick(&empty).unwrap_or(apple);
                let measured = survey.after(state, after.head(), |survey| survey.measure(after.head(), apple, |_| probe));
                prop_assert_eq!(measured, naive(&maze, &Vec::from_iter(after.body().map(xy)), xy(apple), xy(probe)));
                let score = measured.dead_end + measured.distance as usize + random.below(3);
                best = if score < best.0 { (score, Some(turn)) } else { best };
            }
            game.step(best.1);
        }
    }
}

const SMALL: [&str; 2] = ["genetic --board 7x6 --population 40 --seed 5", "q --board 7x6 --episodes 60 --seed 5"];

#[test]
fn training_is_the_same_on_any_number_of_threads_and_after_resuming() {
    for small in SMALL {
        let (folder, method) = (Folder::new(), small.split(' ').next().unwrap());
        folder.run(&format!("train {small} --generations 5 --jobs 1 -o whole.toml --history whole.csv"));
        folder.run(&format!("train {small} --generations 2 --jobs 3 -o parts.toml"));
        std::fs::copy(folder.path("parts.toml"), folder.path("alone.toml")).unwrap();
        folder.run(&format!("train {method} --resume --generations 5 -o parts.toml --history parts.csv"));
        folder.run(&format!("train {small} --resume --generations 5 -o alone.toml"));
        assert_eq!(
            [folder.text("parts.toml"), folder.text("alone.toml"), folder.text("parts.csv")],
            ["whole.toml", "whole.toml", "whole.csv"].map(|name| folder.text(name))
        );
        assert_eq!(folder.text("whole.csv").lines().count(), 6);
        // Asking for fewer takes none away, whether or not the state is still there.
        for _ in 0..2 {
            folder.run(&format!("train {method} --resume --generations 3 -o parts.toml --history parts.csv"));
            assert_eq!(
                folder.text("parts.toml") + &folder.text("parts.csv"),
                folder.text("whole.toml") + &folder.text("whole.csv")
            );
            std::fs::remove_file(folder.path("parts.toml.resume")).unwrap();
        }
        folder.refuses(&format!("train {small} -o whole.toml"), 1, "--force");
        folder.refuses(&format!("train {method} --resume --seed 6 -o whole.toml"), 2, "settings in the file");

        folder.run("render game -p agent=whole.toml -p speed=60 --frames 50 -o take.toml -o first.jsonl");
        std::fs::remove_file(folder.path("whole.toml")).unwrap();
        assert_eq!(folder.trace("take.toml"), folder.json_lines("first.jsonl"));
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_keeps_the_best_so_far() {
    for small in SMALL {
        let folder = Folder::new();
        let child = folder
            .command(PROGRAM, &format!("train {small} --generations 900 -o a.toml"))
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        wait_until("a generation is saved", || folder.path("a.toml").exists());
        refused(&interrupted(child), 1, "the best so far is in a.toml");
        let done: usize = folder.text("a.toml").split(' ').find_map(|word| word.parse().ok()).unwrap();
        folder.run(&format!("train {small} --generations {} -o a.toml --resume", done + 2));
        folder.run(&format!("train {small} --generations {} -o b.toml", done + 2));
        assert_eq!(folder.text("a.toml.resume"), folder.text("b.toml.resume"));
    }
}

#[test]
fn breeding_and_learning_raise_the_mean() {
    for arguments in ["genetic --population 100 --board 8x8", "q --episodes 400"] {
        let folder = Folder::new();
        folder.run(&format!("train {arguments} --seed 2 --generations 8 -o a.toml --history a.csv"));
        let means: Vec<f64> =
            folder.text("a.csv").lines().skip(1).map(|row| row.split(',').nth(2).unwrap().parse().unwrap()).collect();
        assert!(means[7] > 1.5 * means[0], "{means:?}");
    }
}

#[test]
fn the_built_in_agents_reach_their_figures() {
    // The documented means, within three standard errors of a difference. These are not the documented run's seeds.
    for (agent, documented, error) in
        [("greedy", 22.1, 0.4), ("q", 44.0, 0.7), ("utility", 110.4, 2.0), ("careful", 135.4, 0.6)]
    {
        let length = &report(&Folder::new(), &format!("--agent {agent} --games 1000"))["length"];
        let [mean, own_error] = ["mean", "se"].map(|key| length[key].as_f64().unwrap());
        assert!((mean - documented).abs() < 3.0 * own_error.hypot(error), "{agent}: {mean}");
    }
}

#[test]
fn a_broken_agent_file_is_named_with_its_line() {
    let (folder, good) = (Folder::new(), std::fs::read_to_string("agents/utility.toml").unwrap());
    for (text, because) in [
        (good.replace("format = 1", "format = 7"), "format 7 is newer"),
        (good.replace("centre", "center"), "line 7: unknown key `center`; did you mean `centre`"),
        (good.replace("distance = ", "distance = nan #"), "line 6: `distance` must be a finite number"),
        ("agent = 'q'\n[table]\nsideways = [1, 2, 3]".into(), "line 3"),
    ] {
        folder.write("bad.toml", text);
        folder.refuses("arena --agent bad.toml", 1, because);
    }
}

#[test]
fn evolve_breeds_the_same_however_its_work_is_spread_over_frames() {
    let champion = |effort: u32| {
        let trace = Folder::new().trace(&format!(
            "evolve --seed 1 -p side=6 -p population=30 -p effort={effort} --frames {}",
            300_000 / effort
        ));
        let frame = trace.into_iter().find(|frame| frame["generation"] == 3).unwrap();
        (frame["champion"].clone(), frame["mean"].clone())
    };
    assert_eq!(champion(500), champion(3000));
}
