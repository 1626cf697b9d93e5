use wanderbook::Random;
use wanderbook::game::{Game, TailRule};
use wanderbook::grid::{Direction, Grid, Maze, cell};

use crate::support::*;

const PLAIN: &str = "#####\n#....\n#.#..\n#####\n";

#[test]
fn every_kind_of_maze_file_reads_the_same_however_untidy() {
    let kinds = [
        PLAIN,
        "#####\n#\n# #\n#####",
        "+---+\n|    \n| +\n+---+\n",
        "o---o\n|  G\n| o\no---o\n",
        "┏━━━┓\n┃.+Q.\n┃.╋.r\n┗━━━┛\n",
        "type octile\nheight 4\nwidth 5\nmap\n@@TW@\nO.GS.\n@.@..\n@@@@@\n",
    ];
    for text in kinds {
        for untidy in [text.into(), format!("\u{feff}\r\n  \r\n{}\r\n\r\n", text.replace('\n', "  \r\n"))] {
            assert_eq!(Maze::read(untidy.as_bytes()).unwrap().to_string(), PLAIN, "{untidy}");
        }
    }
    let pixel =
        |x: u32, y: u32| if PLAIN.as_bytes()[(6 * y + x) as usize] == b'#' { [20, 30, 90, 255] } else { [0, 0, 0, 0] };
    let mut png = std::io::Cursor::new(Vec::new());
    image::RgbaImage::from_fn(5, 4, |x, y| pixel(x, y).into())
        .write_with_encoder(image::codecs::png::PngEncoder::new(&mut png))
        .unwrap();
    assert_eq!(Maze::read(png.get_ref()).unwrap().to_string(), PLAIN);
}

#[test]
fn what_is_no_maze_is_named_with_its_line() {
    for (text, because) in [
        ("\n\n".into(), "empty"),
        ("\n###\n#?#\n".into(), "line 3, column 2"),
        ("#.#\n###".into(), "no room"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..".into(), "line 2: the header promises 3 rows"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n.".into(), "line 6"),
        ("type octile\nheight 99999999999\nwidth 2\nmap\n..".into(), "the limit is 2048"),
        (format!("..\n{}", ".".repeat(2049)), "line 2: this row is 2049 cells wide"),
        ("..\n".repeat(2049), "line 2049"),
    ] {
        let error = Maze::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(because), "{error}");
    }
    assert_eq!(Maze::read((".".repeat(1024) + "\n").repeat(1024).as_bytes()).unwrap().grid(), Grid::new(1024, 1024));
}

#[test]
fn a_blocked_start_moves_to_a_mark_or_the_largest_region() {
    let start = |text: &str| {
        let game = Game::new(Maze::read(text.as_bytes()).unwrap(), TailRule::Strict, 0).unwrap();
        (game.state().head(), game.state().direction())
    };
    assert_eq!(start("#.....\n#..◀..\n#....."), (cell(3, 1), Direction::West));
    assert_eq!(start("##S##\n##.##\n##.##\n##..."), (cell(2, 1), Direction::South));
    assert_eq!(start("...#######\n####......\n##########"), (cell(5, 1), Direction::East));
}

#[test]
fn built_in_and_generated_mazes_are_all_of_a_piece() {
    let built_in = std::fs::read_dir("levels/mazes")
        .unwrap()
        .map(|file| Maze::read(&std::fs::read(file.unwrap().path()).unwrap()).unwrap());
    let mut random = Random::new(1);
    let generated = (0..200).map(|case| {
        Maze::generate(Grid::new(1 + case % 23, 1 + case % 17), 1 + case % 4, f64::from(case % 3) / 2.0, &mut random)
    });
    for maze in built_in.chain(generated) {
        let open: Vec<_> = maze.grid().cells().filter(|&cell| maze.is_open(cell)).collect();
        assert_eq!(flood((open[0].x, open[0].y), |(x, y)| maze.is_open(cell(x, y))).len(), open.len(), "{maze}");
    }
    // A tree on 100 rooms has 99 doors.
    assert_eq!(Maze::generate(Grid::new(19, 19), 1, 0.0, &mut random).walls().count(), 361 - 199);
}

#[test]
fn a_take_holds_its_maze() {
    let folder = Folder::new();
    folder.write("mine.txt", "......\n..##..\n......\n#....S\n");
    for sketch in ["snake", "game -p agent=careful"] {
        folder.run(&format!("render {sketch} -p map=mine.txt -o elsewhere/take.toml -o first.jsonl --force"));
        let trace = folder.trace("elsewhere/take.toml");
        assert!(trace == folder.json_lines("first.jsonl") && folder.list("elsewhere").len() == 1);
        assert!(trace.iter().flat_map(|frame| cells(&frame["body"])).all(|(x, y)| x < 6 && y < 4 && (x, y) != (2, 1)));
    }
}
