use std::collections::HashSet;

use proptest::prelude::*;
use wanderbook::Random;
use wanderbook::game::{Agent, Game, State, TailRule};
use wanderbook::grid::{Grid, Maze};
use wanderbook::internals::{Ambition, Contestant, Perfect, Thinker};

use crate::arena::report;
use crate::support::*;

/// The route must be safe, and must leave the body along a cycle through every open cell.
fn assert_guarantee(agent: &Perfect, state: &State) {
    let (route, cycle) = agent.guarantee().expect("it holds a cycle");
    let mut after = state.clone();
    for next in route {
        assert!(after.apple().is_some(), "a meal before the route's end");
        after.step(after.head().direction_to(next));
        assert!(after.is_alive() && after.head() == next);
    }
    let open = state.maze().region(state.head());
    assert_eq!((cycle.len(), cycle.iter().collect::<HashSet<_>>()), (open.len(), open.iter().collect()));
    let round = || cycle.iter().cycle().copied();
    assert!(round().zip(round().skip(1)).take(cycle.len()).all(|(from, to)| from.distance(to) == 1));
    let stretch = |from| round().skip_while(move |&cell| cell != from).take(after.length());
    assert!(after.body().rev().eq(stretch(after.tail())) || after.body().eq(stretch(after.head())));
}

fn rule(vacate: bool) -> TailRule {
    if vacate { TailRule::Vacate } else { TailRule::Strict }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn it_always_holds_a_route_that_is_certain_to_finish(cols in 4..20, rows in 4..20, vacate: bool, fixed: bool, seed: u64) {
        let mut game = Game::new(Maze::open(Grid::new(cols, rows)), rule(vacate), seed).unwrap();
        let (mut agent, mut random) = (Perfect::new(if fixed { Ambition::FixedCycle } else { Ambition::FewestMoves }), Random::new(seed));
        let (area, has_cycle) = ((cols * rows) as usize, cols * rows % 2 == 0);
        while !game.is_over() && game.state().hunger() <= 2 * area as u64 {
            let fresh = game.state().hunger() == 0;
            game.step(Some(agent.choose(game.state(), &mut random)));
            if has_cycle && fresh && game.state().hunger() > 0 {
                assert_guarantee(&agent, game.state());
            }
        }
        let left = area - game.state().length();
        prop_assert!(left <= if has_cycle { 0 } else { 1 }, "{} cells left", left);
    }

    #[test]
    fn switched_on_early_in_a_game_it_finds_its_way_onto_a_cycle(cols in 12..24, length in 3usize..14, vacate: bool, seed: u64) {
        let (mut game, mut random) = (Game::new(Maze::open(Grid::new(cols, 10)), rule(vacate), seed).unwrap(), Random::new(seed));
        let (mut careful, mut perfect) = (Contestant::Careful.agent().unwrap(), Contestant::Perfect.agent().unwrap());
        while !game.is_over() && game.state().hunger() < 100 * cols as u64 {
            let agent = if game.state().length() < length { &mut careful } else { &mut perfect };
            game.step(Some(agent.choose(game.state(), &mut random)));
        }
        prop_assert!(game.is_won());
    }
}

#[test]
fn it_wins_mazes_that_have_a_cycle_and_says_when_it_finds_none() {
    // No cutting into blocks fits this wall.
    let folder = Folder::new();
    folder.write("askew.txt", "........\n........\n........\n...##...\n...##...\n........\n........\n........");
    assert_eq!(report(&folder, "--agent perfect --map askew.txt --games 20")["won"], 20);
    for map in ["box", "pillars", "diamond"] {
        assert_eq!(report(&Folder::new(), &format!("--agent perfect --map {map} --games 2"))["won"], 2, "{map}");
    }
    let game = Game::new(Maze::read(b"....\n.#..\n....\n....").unwrap(), TailRule::Strict, 1).unwrap();
    let mut agent = Perfect::new(Ambition::FewestMoves);
    agent.choose(game.state(), &mut Random::new(1));
    assert!(agent.thoughts(game.state()).remark.unwrap().contains("careful"));
}

#[test]
fn the_fixed_cycle_takes_the_known_time_and_perfect_beats_the_records() {
    let moves = |arguments: &str| {
        let report = report(&Folder::new(), arguments);
        assert_eq!(report["won"], report["games"]);
        report["moves"]["mean"].as_f64().unwrap()
    };
    // Four standard errors.
    assert!((moves("--agent cycle --board 10x10 --games 2000") - 2462.0).abs() < 15.0);
    assert!(moves("--agent perfect --board 10x10 --games 100 --tail-rule vacate") < 930.0);
    assert!(moves("--agent perfect --board 30x30 --games 12") < 42_000.0);
}
