//! The quick ways, beside slow ones that are plainly right.

use super::area::Area;
use super::hidden::visible;
use super::pieces::{Fill, Line, Segment};
use super::{route, strokes};
use crate::math::{Bounds, Point, Random, point, winding};
use crate::sketch::Color;

const CANVAS: Bounds = Bounds { min: point(0.0, 0.0), max: point(100.0, 100.0) };

fn anywhere(random: &mut Random) -> Point {
    CANVAS.at(random.unit(), random.unit())
}

#[test]
fn a_line_shows_just_where_no_later_shape_holds_it() {
    for seed in 0..10 {
        let random = &mut Random::new(seed);
        let (mut fills, mut lines) = (Vec::new(), Vec::new());
        for order in 0..60 {
            // They cross themselves, and half of them have their corners on a grid.
            let middle = anywhere(random);
            let mut corner = || middle + (anywhere(random) - CANVAS.center()) * 0.4;
            let on_grid = |at: Point| if seed % 2 == 0 { point(at.x.round(), at.y.round()) } else { at };
            let corners: Vec<Point> = (0..7).map(|_| on_grid(corner())).collect();
            let edges = (0..7).map(|at| [corners[at], corners[(at + 1) % 7]]).collect();
            let (bounds, clip, color) = (Bounds::holding(corners), Area::default(), Color::BLACK);
            fills.push(Fill { edges, clip, bounds, color, hides: true, is_hatched: false, order, born: 0.0 });
            let color = Color { rgb: [order as u8, 0, 0], opacity: 1.0 };
            let segment = Segment::new([anywhere(random), anywhere(random)], color).unwrap();
            lines.push(Line { segment, order, born: 0.0, is_blank: false });
        }
        let shown = visible(lines.iter().collect(), &fills, |_| None, CANVAS).unwrap();
        for Line { segment: Segment { ends: [from, to], color }, order, .. } in lines {
            let is_free = |at: &Point| fills.iter().all(|fill| fill.order <= order || winding(&fill.edges, *at) == 0);
            let free = (0..2000).map(|step| from.lerp(to, (f64::from(step) + 0.5) / 2000.0)).filter(is_free).count();
            let own = shown.iter().filter(|part| part.color == color);
            let length: f64 = own.map(|part| part.ends[0].distance(part.ends[1])).sum();
            assert!((length - from.distance(to) * free as f64 / 2000.0).abs() < 0.3, "{seed}, {order}");
        }
    }
}

#[test]
fn a_route_has_every_stroke_once_and_no_part_of_it_is_better_turned_round() {
    for (seed, count) in [(1, 1), (2, 2), (3, 3), (4, 40), (5, 700)] {
        let random = &mut Random::new(seed);
        let stroke = |_| {
            let start = anywhere(random);
            vec![start, start + random.direction() * 3.0]
        };
        let given: Vec<_> = (0..count).map(stroke).collect();
        let route = route::plan(given.clone());
        let is_kept = |stroke: &Vec<Point>| route.iter().any(|own| own == stroke || own.iter().rev().eq(stroke));
        assert!(route.len() == count && given.iter().all(is_kept));
        let hop = |from: Option<Point>, to: Option<Point>| from.zip(to).map_or(0.0, |(from, to)| from.distance(to));
        for first in 0..count {
            for last in first..count {
                let (before, after) =
                    (first.checked_sub(1).map(|at| route[at][1]), route.get(last + 1).map(|own| own[0]));
                let (start, end) = (Some(route[first][0]), Some(route[last][1]));
                assert!(hop(before, start) + hop(end, after) < hop(before, end) + hop(start, after) + 1e-5);
            }
        }
    }
}

/// Euler's rule: a connected figure takes one stroke for every two places where an odd number of lines meet.
#[test]
fn a_grid_takes_as_few_strokes_as_it_can() {
    let mut pieces = Vec::new();
    for (line, step) in (0..=5).flat_map(|line| (0..5).map(move |step| (f64::from(line), f64::from(step)))) {
        pieces.extend([[point(line, step), point(line, step + 1.0)], [point(step, line), point(step + 1.0, line)]]);
    }
    let found = strokes::end_to_end(&pieces);
    assert_eq!((found.len(), found.iter().map(|stroke| strokes::length(stroke)).sum::<f64>()), (8, 60.0));
}
