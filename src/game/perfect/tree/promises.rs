//! The gates that a path has opened and closed, and whether they still fit a spanning tree.
//!
//! They do as long as the open gates make no loop of rings, and the closed ones, with the fences, make no
//! loop of posts, which would wall some rings off. On a flat board an undecided gate never does both.

use super::rings::{Exit, NONE, Node, Rings};
use crate::game::perfect::sets::root;

#[derive(Debug, Clone, Default)]
pub struct Promises {
    /// The exit that each gate's two cells take, where that is decided.
    pub gates: Vec<Option<Exit>>,
    /// Union-find parents, by [`Exit`]: posts joined by closed gates, and rings joined by open ones.
    joined: [Vec<u32>; 2],
}

impl Promises {
    pub fn none(rings: &Rings) -> Self {
        let mut posts: Vec<u32> = (0..rings.posts as u32).collect();
        for fence in &rings.fences {
            let [one, other] = fence.map(|post| root(&mut posts, post));
            posts[one.max(other) as usize] = one.min(other);
        }
        Self { gates: vec![None; rings.gates.len()], joined: [posts, (0..rings.blocks.len() as u32).collect()] }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.gates.clone_from(&other.gates);
        self.joined[0].clone_from(&other.joined[0]);
        self.joined[1].clone_from(&other.joined[1]);
    }

    /// The two sets that deciding `gate` this way would join.
    #[inline(always)]
    fn sets(&mut self, rings: &Rings, gate: usize, exit: Exit) -> [u32; 2] {
        let ([one, other], parents) =
            ([rings.gates[gate].posts, rings.gates[gate].rings][exit as usize], &mut self.joined[exit as usize]);
        [root(parents, one), root(parents, other)]
    }

    #[inline(always)]
    fn decide(&mut self, rings: &Rings, gate: usize, exit: Exit) -> bool {
        if let Some(decided) = self.gates[gate] {
            return decided == exit;
        }
        let [one, other] = self.sets(rings, gate, exit);
        if one != other {
            self.joined[exit as usize][one.max(other) as usize] = one.min(other);
            self.gates[gate] = Some(exit);
        }
        one != other
    }

    /// Promises to leave `node` by `exit`, unless no cycle could then keep all the promises.
    #[inline(always)]
    pub fn take(&mut self, rings: &Rings, node: Node, exit: Exit) -> bool {
        match rings.at(node).gate {
            NONE => exit == Exit::Round,
            gate => self.decide(rings, gate as usize, exit),
        }
    }

    /// Whether [`take`](Self::take) would succeed.
    #[inline(always)]
    pub fn allows(&mut self, rings: &Rings, node: Node, exit: Exit) -> bool {
        match rings.at(node).gate {
            NONE => exit == Exit::Round,
            gate => self.gates[gate as usize].map_or_else(
                || matches!(self.sets(rings, gate as usize, exit), [one, other] if one != other),
                |decided| decided == exit,
            ),
        }
    }

    /// Takes every step of a path, and says whether all were allowed.
    pub fn follow(&mut self, rings: &Rings, path: &[Node]) -> bool {
        path.windows(2).all(|step| rings.exit(step[0], step[1]).is_some_and(|exit| self.take(rings, step[0], exit)))
    }

    /// Decides the gates that are left, so that there is one cycle.
    pub fn complete(&mut self, rings: &Rings) {
        for gate in 0..self.gates.len() {
            if !self.decide(rings, gate, Exit::Through) {
                self.decide(rings, gate, Exit::Round);
            }
        }
    }

    /// Where a completed cycle goes from `node`.
    pub fn next(&self, rings: &Rings, node: Node) -> Node {
        let junction = rings.at(node);
        junction.exits[self.gates.get(junction.gate as usize).copied().flatten().unwrap_or(Exit::Round) as usize]
    }
}
