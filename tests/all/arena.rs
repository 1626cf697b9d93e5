use serde_json::Value;

use crate::rules::Referee;
use crate::support::*;

pub fn report(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("arena --seed 1 --json {arguments}"))).unwrap()
}

#[test]
fn every_logged_game_satisfies_a_referee_and_adds_up_to_the_report() {
    let folder = Folder::new();
    for agent in ["random", "greedy", "careful", "utility", "q", "cycle", "perfect"] {
        for course in ["--board 6x6", "--board 5x7 --tail-rule vacate", "--map generated --board 8x8"] {
            let report = report(&folder, &format!("--agent {agent} {course} --games 12 --log log.jsonl --force"));
            let games = folder.json_lines("log.jsonl");
            let total = |of: &dyn Fn(&Value) -> usize| games.iter().map(of).sum::<usize>() as f64;
            assert!((report["length"]["mean"].as_f64().unwrap() - total(&Referee::check) / 12.0).abs() < 1e-9);
            assert!(
                (report["moves"]["mean"].as_f64().unwrap()
                    - total(&|game| game["moves"].as_str().unwrap().len()) / 12.0)
                    .abs()
                    < 1e-9
            );
            assert_eq!(report["won"].as_f64(), Some(total(&|game| usize::from(game["outcome"] == "won"))));
        }
    }
}

#[test]
fn results_do_not_depend_on_the_number_of_jobs() {
    let folder = Folder::new();
    for jobs in [1, 5] {
        folder.run(&format!(
            "arena --agent random --agent utility --board 6x6 --games 300 --seed 3 --jobs {jobs} --log {jobs}.jsonl"
        ));
    }
    assert!(folder.json_lines("1.jsonl").len() == 600 && folder.bytes("1.jsonl") == folder.bytes("5.jsonl"));
}

#[test]
fn careful_beats_greedy_in_mazes_and_a_game_can_stall() {
    let folder = Folder::new();
    for map in ["rooms", "comb", "rings"] {
        let [greedy, careful] = ["greedy", "careful"]
            .map(|agent| report(&folder, &format!("--agent {agent} --map {map} --games 6 --max-moves 5000")));
        assert!(
            careful["length"]["mean"].as_f64() > greedy["length"]["mean"].as_f64().map(|length| 3.0 * length),
            "{careful}"
        );
    }
    let report = report(&folder, "--agent cycle --games 5 --max-moves 40");
    assert_eq!((&report["stalled"], &report["moves"]["max"]), (&5.into(), &40.into()));
    folder.refuses("arena --agent carefull", 2, "did you mean `careful`");
    folder.refuses("arena --agent human", 2, "wanderbook run game");
}
