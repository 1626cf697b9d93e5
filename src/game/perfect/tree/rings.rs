//! The board as one-way rings, with gates between them.
//!
//! The board is cut into blocks of 2×2 cells, or 3 along an odd side, and traffic goes round each block.
//! Where two blocks touch there is a gate. Closed, both rings pass it by; open, they are spliced into one.
//! So opening the gates of any spanning tree of the blocks gives one cycle through every cell.

use crate::game::perfect::outline::Beside;
use crate::grid::{Cell, Grid, Maze, cell};

/// A cell's index in reading order.
pub type Node = u32;
pub const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// On round the ring, which closes this cell's gate.
    Round,
    /// Through the gate, which opens it.
    Through,
}

impl Exit {
    pub const BOTH: [Self; 2] = [Self::Round, Self::Through];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Junction {
    /// By [`Exit`]. `Through` is `NONE` where there is no gate.
    pub exits: [Node; 2],
    /// The cells whose `Round` and `Through` lead here.
    pub entries: [Node; 2],
    pub ring: u32,
    pub gate: u32,
    /// The cell of the other ring that this gate also serves.
    pub partner: Node,
}

#[derive(Debug, Clone, Copy)]
pub struct Gate {
    pub rings: [u32; 2],
    /// The corners of blocks at its two ends.
    pub posts: [u32; 2],
}

#[derive(Debug)]
pub struct Rings {
    pub grid: Grid,
    pub junctions: Vec<Junction>,
    /// How many cells a cycle has.
    pub nodes: usize,
    /// Each block's first and last cell.
    pub blocks: Vec<[Cell; 2]>,
    pub gates: Vec<Gate>,
    /// What lies beside each cell and each ring, whichever way the traffic goes.
    pub beside_cells: Vec<Beside>,
    pub beside_rings: Vec<Beside>,
    pub posts: usize,
    /// Pairs of posts with no gate between them: the edge of the board, or a wall.
    pub fences: Vec<[u32; 2]>,
    /// A 3×3 block's ring can pass either its far corner or its middle, so the two count as one node.
    twins: Option<[Cell; 2]>,
}

#[derive(Debug, Clone, Copy)]
pub enum Traffic {
    Clockwise,
    Anticlockwise,
}

impl Rings {
    /// `None` if the cells that can be reached from `start` do not make whole blocks.
    pub fn new(maze: &Maze, start: Cell, traffic: Traffic) -> Option<Self> {
        let (grid, region) = (maze.grid(), maze.region(start));
        let mut reachable = vec![false; grid.area()];
        region.iter().for_each(|&cell| reachable[grid.index(cell)] = true);
        let (first, last) = region.iter().fold((start, start), |(first, last), at| {
            (cell(first.x.min(at.x), first.y.min(at.y)), cell(last.x.max(at.x), last.y.max(at.y)))
        });
        if first.x == last.x || first.y == last.y {
            return None;
        }
        let layout = Grid::new((last.x - first.x + 1) / 2, (last.y - first.y + 1) / 2);
        let block = |at: Cell| {
            let corner = cell(first.x + 2 * at.x, first.y + 2 * at.y);
            let end = |start: i32, last: i32| if start + 2 == last { last } else { start + 1 };
            [corner, cell(end(corner.x, last.x), end(corner.y, last.y))]
        };
        let nowhere = Junction { exits: [NONE; 2], entries: [NONE; 2], ring: NONE, gate: NONE, partner: NONE };
        let mut rings = Self {
            grid,
            junctions: vec![nowhere; grid.area()],
            nodes: 0,
            blocks: layout.cells().map(block).collect(),
            gates: Vec::new(),
            beside_cells: beside(grid, |at| reachable[grid.index(at)]),
            beside_rings: beside(layout, |at| reachable[grid.index(block(at)[0])]),
            posts: ((layout.cols() + 1) * (layout.rows() + 1)) as usize,
            fences: Vec::new(),
            twins: None,
        };
        for (ring, [first, last]) in (0..).zip(rings.blocks.clone()) {
            let mut open = (first.y..=last.y)
                .flat_map(|y| (first.x..=last.x).map(move |x| cell(x, y)))
                .map(|cell| reachable[grid.index(cell)]);
            if open.clone().all(|open| open) {
                rings.lay_ring(ring, first, last, traffic);
            } else if open.any(|open| open) {
                return None;
            }
        }
        rings.hang_gates(layout);
        Some(rings)
    }

    fn lay_ring(&mut self, ring: u32, first: Cell, last: Cell, traffic: Traffic) {
        let (top, right) = ((first.x..last.x).map(|x| cell(x, first.y)), (first.y..last.y).map(|y| cell(last.x, y)));
        let half: Vec<Cell> = top.chain(right).collect();
        let other_half = half.iter().map(|at| cell(first.x + last.x - at.x, first.y + last.y - at.y));
        let mut round: Vec<usize> = half.iter().copied().chain(other_half).map(|cell| self.grid.index(cell)).collect();
        if let Traffic::Anticlockwise = traffic {
            round.reverse();
        }
        for (&from, &to) in round.iter().zip(round.iter().cycle().skip(1)) {
            (self.junctions[from].ring, self.junctions[from].exits[0], self.junctions[to].entries[0]) =
                (ring, to as Node, from as Node);
        }
        self.nodes += round.len();
        if round.len() == 8 {
            self.twins = Some([last, cell(last.x - 1, last.y - 1)]);
        }
    }

    /// Looks at the side below each post and the side to its right.
    fn hang_gates(&mut self, layout: Grid) {
        let post = |at: Cell| (at.y * (layout.cols() + 1) + at.x) as u32;
        for at in (0..=layout.rows()).flat_map(|y| (0..=layout.cols()).map(move |x| cell(x, y))) {
            for (dx, dy) in
                [(0, 1), (1, 0)].into_iter().filter(|(dx, dy)| at.x + dx <= layout.cols() && at.y + dy <= layout.rows())
            {
                let posts = [post(at), post(cell(at.x + dx, at.y + dy))];
                let has_ring = |block: Cell| {
                    layout.contains(block)
                        && self.junctions[self.grid.index(self.blocks[layout.index(block)][0])].ring != NONE
                };
                if !has_ring(at) || !has_ring(cell(at.x - dy, at.y - dx)) {
                    self.fences.push(posts);
                    continue;
                }
                let corner = self.blocks[layout.index(at)][0];
                let [one, other] = [corner, cell(corner.x - dy, corner.y - dx)].map(|start| {
                    let [start, next] = [start, cell(start.x + dx, start.y + dy)].map(|cell| self.grid.index(cell));
                    if self.junctions[start].exits[0] as usize == next { start } else { next }
                });
                for (here, partner) in [(one, other), (other, one)] {
                    let beyond = self.junctions[partner].exits[0];
                    self.junctions[beyond as usize].entries[1] = here as Node;
                    let junction = &mut self.junctions[here];
                    (junction.exits[1], junction.gate, junction.partner) =
                        (beyond, self.gates.len() as u32, partner as Node);
                }
                self.gates.push(Gate { rings: [one, other].map(|node| self.junctions[node].ring), posts });
            }
        }
    }

    #[inline]
    pub fn at(&self, node: Node) -> &Junction {
        &self.junctions[node as usize]
    }

    #[inline]
    pub fn node(&self, cell: Cell) -> Node {
        self.grid.index(self.twins.filter(|twins| twins[1] == cell).map_or(cell, |twins| twins[0])) as Node
    }

    /// Of twins, this is the one with the apple.
    pub fn cell(&self, node: Node, apple: Option<Cell>) -> Cell {
        apple.filter(|&apple| self.node(apple) == node).unwrap_or(self.grid.cell(node as usize))
    }

    /// The exit that leads from one node to the other, if traffic may go that way.
    #[inline]
    pub fn exit(&self, from: Node, to: Node) -> Option<Exit> {
        Exit::BOTH.into_iter().find(|&exit| self.at(from).exits[exit as usize] == to)
    }
}

fn beside(grid: Grid, is_open: impl Fn(Cell) -> bool) -> Vec<Beside> {
    let index = |at: Cell| if grid.contains(at) && is_open(at) { grid.index(at) as u32 } else { NONE };
    grid.cells().map(|at| at.neighbours().map(index)).collect()
}
