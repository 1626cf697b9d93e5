//! What is worked out once for a level: where the walls are, and where the worm can get to.

use rstar::RTree;
use rstar::primitives::Line;

use super::RADIUS;
use super::segments::{Segment, edges, gap_squared};
use crate::error::{Result, fail};
use crate::grid::{Cell, Grid, Maze, cell};
use crate::math::{Bounds, Point, Random, point};

/// The side of the squares in which distances are sampled.
const SPACING: f64 = 0.5;
/// No place in a square is further than this from its middle.
const SAMPLING_ERROR: f64 = 0.36;
/// The worm can follow squares that are this far from every wall, and no wall fits between two of them.
const PASSABLE: f64 = RADIUS + 0.2;
/// This far from every wall, it can turn round.
const ROOMY: f64 = 1.8;
const START_DIRECTIONS: u32 = 64;

#[derive(Debug)]
pub struct Terrain {
    walls: RTree<Line<[f64; 2]>>,
    pub grid: Grid,
    /// For each square: the step from its middle to the nearest wall.
    to_wall: Vec<Point>,
    clearance: Vec<f32>,
    /// Open where the worm can get to from the start.
    pub reachable: Maze,
    squares: Vec<Cell>,
    fruit_squares: Vec<Cell>,
    /// The worm's first two points, tail first.
    pub opening: Segment,
}

impl Terrain {
    pub fn new(size: Point, start: Point, obstacles: &[Vec<Point>]) -> Result<Self> {
        let bounds = Bounds::new(Point::default(), size);
        let border = [bounds.min, bounds.at(1.0, 0.0), bounds.max, bounds.at(0.0, 1.0)];
        let sides = edges(&border).chain(obstacles.iter().flat_map(|obstacle| edges(obstacle)));
        let walls = RTree::bulk_load(sides.map(|[from, to]| Line::new([from.x, from.y], [to.x, to.y])).collect());
        let grid = Grid::new((size.x / SPACING).ceil() as i32, (size.y / SPACING).ceil() as i32);
        let to_wall = |at: Point| {
            walls.nearest_neighbor([at.x, at.y]).map_or(at, |wall| at.nearest_on(ends(wall)[0], ends(wall)[1])) - at
        };
        let to_wall: Vec<Point> = grid.cells().map(|square| to_wall(middle(square))).collect();
        let mut terrain = Self {
            clearance: to_wall.iter().map(|step| step.length() as f32).collect(),
            walls,
            grid,
            to_wall,
            reachable: Maze::open(grid),
            squares: Vec::new(),
            fruit_squares: Vec::new(),
            opening: [start; 2],
        };
        terrain.opening = terrain.find_opening(start)?;
        terrain.find_squares()?;
        Ok(terrain)
    }

    /// Facing the longest clear run, with the head on the start if there is room behind it.
    fn find_opening(&self, start: Point) -> Result<Segment> {
        let run = |facing: Point| {
            (0..12)
                .take_while(|&step| self.is_clear(start + facing * step.into(), start + facing * (step + 1).into()))
                .count()
        };
        let directions = (0..START_DIRECTIONS)
            .map(|turn| Point::from_angle(std::f64::consts::TAU * f64::from(turn) / f64::from(START_DIRECTIONS)));
        match directions
            .rev()
            .max_by_key(|&facing| (run(facing), run(-facing).min(1)))
            .filter(|&facing| run(facing) > 1)
        {
            Some(facing) if run(-facing) > 0 => Ok([start - facing, start]),
            Some(facing) => Ok([start, start + facing]),
            None => fail!(
                "the start, [{}, {}], is too close to an obstacle or the border for a worm of radius {RADIUS}",
                start.x,
                start.y
            ),
        }
    }

    fn find_squares(&mut self) -> Result<()> {
        let mut passable = Maze::open(self.grid);
        self.grid
            .cells()
            .filter(|&square| self.clearance(middle(square)) < PASSABLE)
            .for_each(|square| passable.build(square));
        let head = self.opening[1];
        let nearby = (-4..=4)
            .flat_map(|x| (-4..=4).map(move |y| point(x.into(), y.into())))
            .map(|offset| self.square(head + offset * SPACING));
        let in_sight = |&square: &Cell| passable.is_open(square) && self.is_clear(head, middle(square));
        let nearest =
            nearby.filter(in_sight).min_by(|&a, &b| middle(a).distance(head).total_cmp(&middle(b).distance(head)));
        self.squares = nearest.map(|square| passable.region(square)).unwrap_or_default();
        self.grid.cells().for_each(|square| self.reachable.build(square));
        self.squares.iter().for_each(|&square| self.reachable.clear(square));

        // Where nothing is roomy, fruit makes do with the widest tenth.
        let mut clearances: Vec<f64> = self.squares.iter().map(|&square| self.clearance(middle(square))).collect();
        clearances.sort_by(f64::total_cmp);
        let Some(least) = clearances.get(clearances.len() * 9 / 10).map(|wide| wide.min(ROOMY)) else {
            fail!("the start has no room for a fruit around it")
        };
        self.fruit_squares =
            self.squares.iter().copied().filter(|&square| self.clearance(middle(square)) >= least).collect();
        Ok(())
    }

    #[inline]
    pub fn square(&self, at: Point) -> Cell {
        cell(
            ((at.x / SPACING) as i32).clamp(0, self.grid.cols() - 1),
            ((at.y / SPACING) as i32).clamp(0, self.grid.rows() - 1),
        )
    }

    /// About how far it is to the nearest wall.
    #[inline]
    pub fn clearance(&self, at: Point) -> f64 {
        self.clearance[self.grid.index(self.square(at))].into()
    }

    /// About the step to the nearest wall.
    #[inline]
    pub fn to_wall(&self, at: Point) -> Point {
        let square = self.square(at);
        middle(square) + self.to_wall[self.grid.index(square)] - at
    }

    /// Whether the worm can go straight from one place to another without touching a wall. This is exact.
    #[inline]
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        let (centre, reach) = (from.lerp(to, 0.5), from.distance(to) / 2.0 + RADIUS);
        if self.clearance(centre) > reach + SAMPLING_ERROR {
            return true;
        }
        let mut near = self.walls.locate_within_distance([centre.x, centre.y], reach * reach + 1e-6);
        near.all(|wall| gap_squared(ends(wall), [from, to]) > RADIUS * RADIUS + 1e-6)
    }

    pub fn anywhere(&self, random: &mut Random) -> Point {
        random.pick(&self.squares).map_or(self.opening[1], middle)
            + point(random.unit() - 0.5, random.unit() - 0.5) * SPACING
    }

    pub fn fruit_places(&self) -> impl ExactSizeIterator<Item = Point> {
        self.fruit_squares.iter().copied().map(middle)
    }

    pub fn any_fruit_place(&self, random: &mut Random) -> Point {
        random.pick(&self.fruit_squares).map_or(self.opening[1], middle)
    }
}

pub fn middle(square: Cell) -> Point {
    point(f64::from(square.x) + 0.5, f64::from(square.y) + 0.5) * SPACING
}

fn ends(wall: &Line<[f64; 2]>) -> Segment {
    [point(wall.from[0], wall.from[1]), point(wall.to[0], wall.to[1])]
}
