//! The tree of chances and the count of moves, large enough for the back of a room.
//!
//! The trunk is every walker that is still undecided, and it thins as each branch takes its share.

use wanderbook::prelude::*;
use wanderbook::walk::{ChanceMode, Move};
use wanderbook::{Cap, Path};

use super::Settings;

/// The diagram is drawn in these units, and then scaled to its room.
const SIZE: Point = point(1000.0, 640.0);
const TRUNK: f64 = 64.0;
const ROW: f64 = 98.0;
const FIRST_ROW: f64 = 190.0;
/// Where the branches end, and where the bars begin and would reach a half.
const ACROSS: [f64; 3] = [400.0, 560.0, 860.0];

/// For the diagram, and for the walkers.
pub fn rooms(canvas: Bounds) -> [Bounds; 2] {
    let page = canvas.inset(40.0);
    let (diagram, field) = if page.size().x > 1.3 * page.size().y {
        (page.at(0.62, 1.0), page.at(0.65, 0.0))
    } else {
        (page.at(1.0, 0.63), page.at(0.0, 0.65))
    };
    [Bounds::holding([page.min, diagram]).fit(SIZE), Bounds::holding([field, page.max])]
}

pub fn draw(settings: &Settings, seen: [f64; 5], expected: [f64; 5], stage: &Canvas) {
    let ([room, field], ink) = (rooms(stage.bounds()), settings.palette.ink());
    stage.rounded_rect(field, 10.0, ink.alpha(0.25).stroke(2.0));
    let board = stage.translate(room.min).scale(room.size().x / SIZE.x);
    let write = |text: &str, x: f64, y: f64, size: f64, color: Color| {
        board.text(text, point(x, y), size, Align::Left, color.fill())
    };
    let quiet = ink.mix(settings.palette.background(), 0.3);
    let title = match settings.mode {
        ChanceMode::Cascade => "a fresh roll at each branch",
        ChanceMode::Thresholds => "one roll for all the branches",
        _ => "one roll, shared by weight",
    };
    write(title, 0.0, 48.0, 54.0, ink);
    write("seen, and expected", ACROSS[1], 118.0, 28.0, quiet);

    let law = settings.law([0.0; 4]);
    let (mut undecided, tallest) = (1.0, expected.into_iter().fold(0.5, f64::max));
    for (index, &way) in Move::ALL.iter().enumerate() {
        let (y, share) = (FIRST_ROW + ROW * index as f64, law.probability(way));
        let color = if way == Move::Stay { quiet } else { settings.color_of(way.offset().angle().to_degrees(), 1.0) };
        // Each branch is a strand of the trunk, and the first to leave is the outermost.
        let x = 10.0 + TRUNK * (undecided - share / 2.0);
        let strand = Path::new()
            .move_to(point(x, 90.0))
            .line_to(point(x, y - 70.0))
            .quadratic_to(point(x, y), point(x + 70.0, y));
        board.path(&strand.line_to(point(ACROSS[0], y)), color.stroke((TRUNK * share).max(1.5)).cap(Cap::Butt));
        let question = match (settings.chances().get(index), settings.mode) {
            (None, _) => "otherwise".into(),
            (Some(chance), ChanceMode::Cascade) => format!("{undecided:.2} × {chance:.2}"),
            (Some(chance), ChanceMode::Thresholds) => format!("roll < {chance:.2}"),
            (Some(chance), _) => format!("{chance:.2} of {:.2}", settings.chances().iter().sum::<f64>()),
        };
        write(&question, 160.0, y - 12.0 - TRUNK * share / 2.0, 32.0, ink);
        write(way.name(), ACROSS[0] + 18.0, y + 13.0, 40.0, color);

        let along = |share: f64| ACROSS[1] + (ACROSS[2] - ACROSS[1]) * (share / tallest).min(1.0);
        board.rect(Bounds::holding([point(ACROSS[1], y - 26.0), point(along(seen[index]), y + 26.0)]), color.fill());
        board.line(point(along(expected[index]), y - 36.0), point(along(expected[index]), y + 36.0), ink.stroke(4.0));
        write(&format!("{:.1}%", 100.0 * seen[index]), ACROSS[2] + 18.0, y + 13.0, 38.0, ink);
        undecided = (undecided - share).max(0.0);
    }
}
