//! What an agent has in mind, drawn faintly behind it.

use crate::game::agents::Thoughts;
use crate::grid::Cell;
use crate::math::{Bounds, Point, point};
use crate::sketch::{Canvas, GridView, Palette};

pub fn draw_thoughts(stage: &mut Canvas, thoughts: &Thoughts, head: Cell, view: GridView, palette: Palette) {
    let (size, thin) = (view.cell_size(), (0.06 * view.cell_size()).clamp(0.6, 2.5));
    for &cell in &thoughts.cut_off {
        stage.rounded_rect(
            Bounds::around(view.center(cell), point(size, size) * 0.9),
            0.2 * size,
            palette.accent().alpha(0.16).fill().guide(),
        );
    }
    for branch in &thoughts.tree {
        let [from, to] = branch.map(|[one, other]| view.center(one).lerp(view.center(other), 0.5));
        stage.line(from, to, palette.background().mix(palette.ink(), 0.25).stroke(thin).guide());
    }
    let route: Vec<Point> = [&head].into_iter().chain(&thoughts.route).map(|&cell| view.center(cell)).collect();
    stage.polyline(&route, palette.accent().alpha(0.6).stroke(thin).guide());
}
