//! Our own walkers, from JavaScript.

use wanderbook::Random;
use wanderbook::grid::{Grid, cell};
use wanderbook::walk::{Snake, Step};

use crate::support::*;

#[test]
fn a_scripts_snake_walks_as_a_rust_one_does() {
    let code = "const snake = new wanderbook.Snake(new wanderbook.Grid(9, 7), 12);
        function draw() {
          random();
          if (frameCount % 9 === 0) snake.dropApple({ x: frameCount % 8, y: frameCount % 7 });
          if (snake.step() === 'trapped') snake.reverse();
          print(snake.body.map(({ x, y }) => [x, y]), snake.eaten);
        }";
    let (mut snake, mut random) = (Snake::new(Grid::new(9, 7)).with_length(12), Random::new(7));
    let printed = Folder::new().printed_by(code, "--frames 200");
    for (frame, line) in (1..).zip(&printed) {
        if frame % 9 == 0 {
            snake.drop_apple(cell(frame % 8, frame % 7));
        }
        if snake.step(&mut random) == Step::Trapped {
            snake.reverse();
        }
        assert_eq!(*line, format!("{} {}", serde_json::json!(snake.body().collect::<Vec<_>>()), snake.eaten()));
    }
    assert!(printed.len() == 200 && snake.eaten() > 5);
}

#[test]
fn a_law_has_its_known_odds_and_rolls_by_them() {
    let code = "function setup() {
          const law = new wanderbook.ChanceLaw([0.25, 0.5, 0.75, 1], 'cascade');
          const rolls = Array.from({ length: 40000 }, () => law.roll());
          const mean = (axis) => rolls.reduce((sum, roll) => sum + roll[axis], 0) / rolls.length;
          print(law.odds.left, law.drift, round(law.hue), abs(mean('x') + 0.125) < 0.02, abs(mean('y') - 0.1875) < 0.02);
        }";
    assert_eq!(Folder::new().printed_by(code, "--frames 1"), [r#"0.375 {"x":-0.125,"y":0.1875} 124 true true"#]);
}

#[test]
fn a_grid_lies_in_the_middle_of_the_canvas() {
    let code = "function setup() {
          createCanvas(200, 60);
          const grid = new wanderbook.Grid(4);
          const { x, y } = grid.place({ x: 0, y: 3 });
          print(grid.size, x, y, grid.cellAt(x + 4, y - 4), grid.contains(grid.cellAt(79, 30)), grid.cells().length);
        }";
    assert_eq!(Folder::new().printed_by(code, "--frames 1"), [r#"10 85 45 {"x":0,"y":3} false 16"#]);
}

#[test]
fn a_scripts_agent_plays_beside_ours() {
    let code = "function setup() {
          const grid = new wanderbook.Grid(6, 6);
          const games = [() => 'up', undefined, 'perfect'].map((agent) => new wanderbook.Game(grid, agent));
          print(new Set(games.map((game) => JSON.stringify(game.apple))).size, games[0].head, games[0].safeMoves);
          for (const game of games) while (!game.isOver) game.step();
          print(games.map(({ steps }) => steps).slice(0, 2), games.map(({ isWon }) => isWon), games[2].score, games[2].apple);
          games[2].restart();
          print(games[2].score, games[2].isOver);
        }";
    let wanted = [r#"1 {"x":1,"y":3} ["right","up","down"]"#, "[3,4] [false,false,true] 34 null", "0 false"];
    assert_eq!(Folder::new().printed_by(code, "--frames 1"), wanted);
}

#[test]
fn slips_with_the_walkers_are_named() {
    let folder = Folder::new();
    for (code, because) in [
        ("new wanderbook.Snake(16, 16)", "needs a grid"),
        ("new wanderbook.Grid()", "needs its columns and rows"),
        ("new wanderbook.Snake(new wanderbook.Grid(300))", "from 1 to 256"),
        ("new wanderbook.Game(new wanderbook.Grid(1))", "no room to play"),
        ("new wanderbook.Game(new wanderbook.Grid(9), 'gredy')", "did you mean `greedy`"),
        ("new wanderbook.Game(new wanderbook.Grid(9)).step('north')", r#"must be one of "up""#),
        ("new wanderbook.ChanceLaw([1, 2])", "four numbers"),
        ("for (;;) new wanderbook.Snake(new wanderbook.Grid(256))", "too many snakes"),
    ] {
        folder.refuses_script(&format!("function setup() {{ {code}; }}"), because);
    }
}

#[test]
fn each_lesson_and_the_manuals_snake_play_with_no_warning_in_either_version() {
    let folder = Folder::new();
    let manual = std::fs::read_to_string("docs/editor.md").unwrap();
    folder.write("manual.js", manual.split("```js\n").last().unwrap().split("```").next().unwrap());
    for source in (1..=5).map(|lesson| format!("lesson-{lesson}")).chain(["manual.js".into()]) {
        for version in [1, 2] {
            assert!(!folder.warnings(&format!("{source} --p5 {version} --frames 400")).contains("warning"), "{source}");
        }
        assert!(folder.image("warned.png") != folder.picture(&format!("{source} --seed 7 --frames 1")), "{source}");
    }
}
