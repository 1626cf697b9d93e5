//! Mazes from a seed.

use super::{Cell, Grid, Maze, cell};
use crate::math::Random;

impl Maze {
    /// A maze whose corridors are at least `corridor` cells wide, and whose open cells all connect.
    ///
    /// With `loops` at 0 there is one way between any two places; at 1 only the wall posts are left.
    pub fn generate(grid: Grid, corridor: i32, loops: f64, random: &mut Random) -> Self {
        let rooms_along = |side: i32| (side + 1) / (corridor.clamp(1, Grid::LONGEST_SIDE) + 1);
        let rooms = Grid::new(rooms_along(grid.cols()), rooms_along(grid.rows()));
        // Rooms share out the cells that are left over. Each ends one short of the next, for the wall.
        let corner =
            |room: Cell| cell(room.x * (grid.cols() + 1) / rooms.cols(), room.y * (grid.rows() + 1) / rooms.rows());
        let mut maze = Self::open(grid);
        grid.cells().for_each(|cell| maze.build(cell));
        let mut join = |one: Cell, other: Cell| {
            let (first, last) = (one.min(other), one.max(other));
            let (from, beyond) = (corner(first), corner(cell(last.x + 1, last.y + 1)));
            (from.y..beyond.y - 1).for_each(|y| (from.x..beyond.x - 1).for_each(|x| maze.clear(cell(x, y))));
        };

        let mut visited = vec![false; rooms.area()];
        let mut trail = vec![rooms.center()];
        join(rooms.center(), rooms.center());
        while let Some(&room) = trail.last() {
            visited[rooms.index(room)] = true;
            let mut unvisited = room.neighbours().to_vec();
            unvisited.retain(|&next| rooms.contains(next) && !visited[rooms.index(next)]);
            match random.pick(&unvisited) {
                Some(next) => {
                    join(room, next);
                    trail.push(next);
                }
                None => drop(trail.pop()),
            }
        }
        for room in rooms.cells() {
            for next in [cell(room.x + 1, room.y), cell(room.x, room.y + 1)] {
                if rooms.contains(next) && random.chance(loops) {
                    join(room, next);
                }
            }
        }
        maze
    }
}
