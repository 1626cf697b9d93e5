//! The six heuristics, kept up to date cell by cell instead of counted afresh.

use super::flood::Bits;
use crate::game::State;
use crate::grid::{Cell, Grid, Maze, cell};
use crate::math::Random;

/// What a position measures, unscaled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Heuristics {
    /// Steps from the head to the apple, with nothing in the way.
    pub distance: u32,
    /// The same to the board's centre, which may lie between cells.
    pub centre: f64,
    /// Empty cells inside the body's bounding box.
    pub squareness: usize,
    /// Pairs of body cells that are side by side.
    pub compactness: usize,
    /// Empty cells cut off from the probe.
    pub connectivity: usize,
    /// Empty cells that the head cannot reach.
    pub dead_end: usize,
}

#[derive(Debug, Clone)]
pub struct Survey {
    grid: Grid,
    empty: Bits,
    body: Bits,
    open_cells: usize,
    length: usize,
    pairs: usize,
    /// Body cells in each column and in each row, and the first and last that have any.
    lines: [Vec<u32>; 2],
    span: [[usize; 2]; 2],
    /// Walls above and left of each corner of a cell.
    walls_before: Vec<u32>,
    /// Whether the empty cells are known to be all of a piece, which spares a flood fill.
    whole: bool,
    /// The step and the head that this was last brought up to, and the tail then.
    follows: Option<(u64, Cell, Cell)>,
    unreached: Bits,
    waiting: Vec<(usize, u16)>,
}

impl Survey {
    /// The body's cells may come in any order.
    pub fn new(maze: &Maze, body: impl IntoIterator<Item = Cell>) -> Self {
        let (grid, mut empty) = (maze.grid(), Bits::new(maze.grid()));
        let corners = grid.cols() as usize + 1;
        let mut walls_before = vec![0; corners * (grid.rows() as usize + 1)];
        for here in grid.cells() {
            let at = here.y as usize * corners + here.x as usize;
            walls_before[at + corners + 1] =
                u32::from(!maze.is_open(here)) + walls_before[at + 1] + walls_before[at + corners] - walls_before[at];
            if maze.is_open(here) {
                empty.flip(here);
            }
        }
        let mut survey = Self {
            grid,
            body: Bits::new(grid),
            open_cells: grid.area() - walls_before[walls_before.len() - 1] as usize,
            length: 0,
            pairs: 0,
            lines: [vec![0; grid.cols() as usize], vec![0; grid.rows() as usize]],
            span: [[usize::MAX, 0]; 2],
            walls_before,
            whole: false,
            follows: None,
            unreached: empty.clone(),
            empty,
            waiting: Vec::new(),
        };
        body.into_iter().for_each(|cell| survey.add(cell));
        survey
    }

    /// The survey of `state`: the one in `kept` moved on a step if it can be, or else a new one.
    pub fn follow<'a>(kept: &'a mut Option<Self>, state: &State) -> &'a mut Self {
        let neck = state.head().step(state.direction().opposite());
        let last = kept
            .as_ref()
            .and_then(|survey| survey.follows)
            .filter(|&(steps, head, _)| (steps + 1, head) == (state.steps(), neck));
        let survey = match (last, kept) {
            (Some((_, _, tail)), Some(survey)) => {
                survey.step(state.head(), Some(tail).filter(|_| !state.just_ate()));
                survey
            }
            (_, kept) => kept.insert(Self::new(state.maze(), state.body())),
        };
        survey.follows = Some((state.steps(), state.head(), state.tail()));
        if !survey.whole
            && let Some(beside) = state.head().neighbours().into_iter().find(|&cell| survey.empty.has(cell))
        {
            survey.unreached.copy_from(&survey.empty);
            survey.whole = survey.unreached.drain(beside, &mut survey.waiting) == survey.empty_cells();
        }
        survey
    }

    /// Looks at the position after the head moves to `head`, and then puts everything back.
    #[inline]
    pub fn after<T>(&mut self, state: &State, head: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        let (whole, vacated) = (self.whole, Some(state.tail()).filter(|_| state.apple() != Some(head)));
        self.step(head, vacated);
        let seen = look(self);
        self.remove(head);
        vacated.into_iter().for_each(|tail| self.add(tail));
        self.whole = whole;
        seen
    }

    #[inline]
    fn step(&mut self, head: Cell, vacated: Option<Cell>) {
        if let Some(tail) = vacated {
            self.remove(tail);
            self.whole &= tail.neighbours().into_iter().any(|cell| self.empty.has(cell));
        }
        self.add(head);
        self.whole = self.whole && !self.may_split(head);
    }

    /// Whether the empty cells beside `cell` fail to join up among the eight cells around it.
    #[inline]
    fn may_split(&self, Cell { x, y }: Cell) -> bool {
        let around = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        let ring = around
            .into_iter()
            .fold(0_u8, |ring, (dx, dy)| ring >> 1 | u8::from(self.empty.has(cell(x + dx, y + dy))) << 7);
        let run_ends = ring & 0b0101_0101 & !(ring.rotate_right(1) & ring.rotate_right(2));
        run_ends & run_ends.wrapping_sub(1) != 0
    }

    #[inline]
    fn flip(&mut self, cell: Cell) -> usize {
        self.empty.flip(cell);
        self.body.flip(cell);
        cell.neighbours().into_iter().filter(|&beside| self.body.has(beside)).count()
    }

    #[inline]
    fn add(&mut self, cell: Cell) {
        self.pairs += self.flip(cell);
        self.length += 1;
        for (axis, line) in [cell.x as usize, cell.y as usize].into_iter().enumerate() {
            self.lines[axis][line] += 1;
            self.span[axis] = [self.span[axis][0].min(line), self.span[axis][1].max(line)];
        }
    }

    /// The body is connected, so a line can only fall empty at one end of its span.
    #[inline]
    fn remove(&mut self, cell: Cell) {
        self.pairs -= self.flip(cell);
        self.length -= 1;
        for (axis, line) in [cell.x as usize, cell.y as usize].into_iter().enumerate() {
            self.lines[axis][line] -= 1;
            let [first, last] = self.span[axis];
            if self.lines[axis][line] == 0 {
                self.span[axis] = if line == first { [first + 1, last] } else { [first, last - 1] };
            }
        }
    }

    #[inline]
    pub fn empty_cells(&self) -> usize {
        self.open_cells - self.length
    }

    /// `probe` picks the empty cell that connectivity is measured from. It is not asked if any would do.
    #[inline]
    pub fn measure(&mut self, head: Cell, apple: Cell, probe: impl FnOnce(&Self) -> Cell) -> Heuristics {
        let ([[left, right], [top, bottom]], corners) = (self.span, self.grid.cols() as usize + 1);
        let walls = |x: usize, y: usize| self.walls_before[y * corners + x] as usize;
        let walls = walls(right + 1, bottom + 1) + walls(left, top) - walls(left, bottom + 1) - walls(right + 1, top);
        let off_centre = (2 * head.x + 1 - self.grid.cols()).abs() + (2 * head.y + 1 - self.grid.rows()).abs();
        let (connectivity, dead_end) = self.cut_off(head, probe);
        Heuristics {
            distance: head.distance(apple),
            centre: f64::from(off_centre) / 2.0,
            squareness: (right + 1 - left) * (bottom + 1 - top) - walls - self.length,
            compactness: self.pairs,
            connectivity,
            dead_end,
        }
    }

    /// How many empty cells are cut off from the probe, and from the head.
    #[inline]
    fn cut_off(&mut self, head: Cell, probe: impl FnOnce(&Self) -> Cell) -> (usize, usize) {
        let empty = self.empty_cells();
        if self.whole || empty == 0 {
            return (0, if head.neighbours().into_iter().any(|cell| self.empty.has(cell)) { 0 } else { empty });
        }
        let (probe, mut with_probe, mut reached) = (probe(self), None, 0);
        self.unreached.copy_from(&self.empty);
        for beside in head.neighbours() {
            if self.unreached.has(beside) {
                let region = self.unreached.drain(beside, &mut self.waiting);
                reached += region;
                with_probe = with_probe.or((!self.unreached.has(probe)).then_some(region));
            }
        }
        (empty - with_probe.unwrap_or_else(|| self.unreached.drain(probe, &mut self.waiting)), empty - reached)
    }

    /// Each is as likely as the next. There must be one.
    #[inline]
    pub fn any_empty_cell(&self, random: &mut Random) -> Cell {
        loop {
            let guess =
                cell(random.below(self.grid.cols() as usize) as i32, random.below(self.grid.rows() as usize) as i32);
            if self.empty.has(guess) {
                return guess;
            }
        }
    }

    /// How many empty cells `head` can reach.
    pub fn room_from(&mut self, head: Cell) -> usize {
        if self.whole { self.empty_cells() - self.cut_off(head, |_| head).1 } else { self.flood_from(head) }
    }

    fn flood_from(&mut self, head: Cell) -> usize {
        self.unreached.copy_from(&self.empty);
        let beside = head.neighbours().into_iter().filter(|&beside| self.empty.has(beside));
        beside.map(|beside| self.unreached.drain(beside, &mut self.waiting)).sum()
    }

    /// The empty cells that `head` cannot reach.
    pub fn dead_end_cells(&mut self, head: Cell) -> Vec<Cell> {
        self.flood_from(head);
        self.grid.cells().filter(|&cell| self.unreached.has(cell)).collect()
    }
}
