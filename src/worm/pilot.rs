//! Steers the worm: it swims along a plan that is known to be safe while a tree grows from a point ahead.

use std::sync::Arc;

use super::REACH;
use super::compass::Compass;
use super::trail::{Steering, can_step, head, heading};
use super::tree::{Node, Quest, Tree};
use super::way_on::WayOn;
use super::world::World;
use crate::error::checkpoint;
use crate::math::{Point, Random};

/// A tree's root is this many steps ahead, and twice as many after each search that found nothing.
const LEADS: std::ops::RangeInclusive<usize> = 4..=32;
/// A way on is as long as the body, within these limits, and `SPARE_STEPS` more.
const LONGEST_WAY_ON: usize = 400;
const SPARE_STEPS: usize = 24;
/// How far along a route the smoothed worm aims. The last is no smoothing.
const LOOK_AHEADS: [usize; 3] = [5, 3, 1];

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tactics {
    pub goal_bias: f64,
    /// In degrees a step.
    pub turn: f64,
    pub hug: f64,
    /// Nodes for each step that the worm takes.
    pub budget: usize,
    /// Without it, this is the textbook planner: it takes the first route that it finds, as it is.
    pub foresight: bool,
}

impl Tactics {
    pub const USUAL: Self = Self { goal_bias: 0.1, turn: 50.0, hug: 0.7, budget: 300, foresight: true };
}

/// Some steps to take, of which the first `to_fruit` reach the fruit. If that is 0, none do.
#[derive(Debug, Clone, Default)]
struct Plan {
    steps: Vec<Point>,
    to_fruit: usize,
}

#[derive(Debug, Clone)]
struct Search {
    tree: Tree,
    /// How many steps of the plan are left before the root.
    lead: usize,
    best: Option<Plan>,
}

#[derive(Debug, Clone)]
pub struct Pilot {
    tactics: Tactics,
    steering: Steering,
    plan: Plan,
    search: Option<Search>,
    /// The tree of the last search, once that is over.
    old_tree: Option<Tree>,
    /// How many trees it has begun.
    pub searches: u64,
    lead: usize,
    compass: Option<Arc<Compass>>,
    /// After a top-up has failed, the plan must shrink below this before the next is tried.
    top_up_below: usize,
    /// Nodes tried since the last step.
    spent: usize,
    /// The fruit and the length that the plan was made for.
    planned_for: Option<(Point, usize)>,
}

impl Pilot {
    pub fn new(tactics: Tactics) -> Self {
        let (steering, plan) = (Steering::new(tactics.turn), Plan::default());
        Self {
            tactics,
            steering,
            plan,
            search: None,
            old_tree: None,
            searches: 0,
            lead: 0,
            compass: None,
            top_up_below: usize::MAX,
            spent: 0,
            planned_for: None,
        }
    }

    /// Plans afresh, with these tactics or in a changed level, keeping as much of the plan as is safe.
    pub fn reconsider(&mut self, tactics: Tactics) {
        (self.tactics, self.steering, self.compass, self.planned_for) =
            (tactics, Steering::new(tactics.turn), None, None);
    }

    /// The steps to the fruit, if a route is known.
    pub fn route(&self) -> &[Point] {
        &self.plan.steps[..self.plan.to_fruit]
    }

    pub fn tree(&self) -> &[Node] {
        self.search.as_ref().map(|search| &search.tree).or(self.old_tree.as_ref()).map_or(&[], |tree| &tree.nodes)
    }

    /// Does `share`, from 0 to 1, of this step's thinking. How that is spread over frames changes nothing.
    pub fn think(&mut self, world: &World, share: f64, random: &mut Random) {
        if self.planned_for.replace((world.fruit, world.length)) != Some((world.fruit, world.length)) {
            self.start_over(world);
        }
        if self.plan.to_fruit == 0 && self.search.is_none() {
            self.start_search(world);
        }
        let Some(mut search) = self.search.take() else { return };
        let Tactics { goal_bias, hug, budget, foresight, .. } = self.tactics;
        // The textbook planner stops the world to think, with the longest search's nodes at once.
        let allowed = (share * (budget * if foresight { 1 } else { *LEADS.end() }) as f64) as usize;
        let (compass, steering) = (self.compass.clone(), self.steering);
        let quest = Quest {
            terrain: &world.level.terrain,
            steering: &steering,
            compass: compass.as_deref(),
            fruit: world.fruit,
            length: world.length,
            goal_bias,
            hug,
        };
        while self.spent < allowed && !search.tree.is_exhausted() && (foresight || search.best.is_none()) {
            checkpoint();
            let before = search.tree.nodes.len();
            let to_beat = search.best.as_ref().map_or(usize::MAX, |best| best.to_fruit);
            if let Some((trail, root)) = search.tree.extend(&quest, to_beat, random) {
                search.best = self.accept(world, &quest, trail, root, to_beat).or(search.best);
            }
            self.spent += (search.tree.nodes.len() - before).max(1);
        }
        self.search = Some(search);
    }

    /// Finishes this step's thinking, and says where the head goes.
    pub fn next(&mut self, world: &World, random: &mut Random) -> Point {
        self.think(world, 1.0, random);
        self.spent = self.spent.saturating_sub(self.tactics.budget) * usize::from(self.tactics.foresight);
        if let Some(Search { tree, best, .. }) = self.search.take_if(|search| search.lead == 0) {
            self.old_tree = Some(tree);
            self.lead = (2 * self.lead).min(*LEADS.end());
            self.plan = best.unwrap_or(std::mem::take(&mut self.plan));
        }
        if self.plan.to_fruit == 0 {
            self.keep_a_way_on(world);
        }
        self.plan.to_fruit = self.plan.to_fruit.saturating_sub(1);
        self.search.iter_mut().for_each(|search| search.lead -= 1);
        if self.plan.steps.is_empty() { world.head() + heading(&world.body) } else { self.plan.steps.remove(0) }
    }

    fn start_over(&mut self, world: &World) {
        let mut trail = world.body.clone();
        for &next in &self.plan.steps {
            if !can_step(&world.level.terrain, &trail, world.length, next) {
                break;
            }
            trail.push(next);
        }
        self.plan = Plan { steps: trail.split_off(world.body.len()), to_fruit: 0 };
        (self.search, self.lead, self.spent, self.top_up_below) = (None, *LEADS.start(), 0, usize::MAX);
        if self.tactics.foresight && self.compass.as_ref().is_none_or(|compass| compass.fruit != world.fruit) {
            self.compass = Some(Compass::new(&world.level.terrain, world.fruit).into());
        }
    }

    fn start_search(&mut self, world: &World) {
        self.keep_a_way_on(world);
        let lead = if self.tactics.foresight { (self.lead - 1).min(self.plan.steps.len() / 2) } else { 0 };
        self.search =
            Some(Search { tree: Tree::new([&world.body, &self.plan.steps[..lead]].concat()), lead, best: None });
        self.searches += 1;
    }

    fn way_on<'a>(&'a mut self, world: &'a World, length: usize) -> (WayOn<'a>, usize) {
        let steps = if self.tactics.foresight { length.min(LONGEST_WAY_ON) + SPARE_STEPS } else { 1 };
        (WayOn { terrain: &world.level.terrain, steering: &self.steering, length, spent: &mut self.spent }, steps)
    }

    /// Tops the plan up. If its end has run into a corner, more and more of it is planned again.
    fn keep_a_way_on(&mut self, world: &World) {
        if self.plan.steps.len() >= self.top_up_below {
            return;
        }
        let (mut kept, promised) = (self.plan.steps.len(), self.search.as_ref().map_or(0, |search| search.lead));
        let (mut steps, mut undo) = (std::mem::take(&mut self.plan.steps), 4);
        // This is the worm's life, so it does not wait for the budget.
        let spent = self.spent;
        let (mut way_on, wanted) = self.way_on(world, world.length);
        while steps.len() < wanted {
            let mut trail = [&world.body, &steps[..kept]].concat();
            way_on.extend(&mut trail, wanted + wanted / 8 - kept);
            if trail.len() > world.body.len() + steps.len() {
                steps = trail.split_off(world.body.len());
            }
            if kept <= promised {
                break;
            }
            (kept, undo) = (kept.saturating_sub(undo).max(promised), 2 * undo);
        }
        self.top_up_below = if steps.len() < wanted { 1 + steps.len() * 7 / 8 } else { usize::MAX };
        (self.plan.steps, self.spent) = (steps, spent);
    }

    /// The smoothest version of a route that is shorter than `to_beat` and leaves a way on after the meal.
    fn accept(&mut self, world: &World, quest: &Quest, found: &[Point], root: usize, to_beat: usize) -> Option<Plan> {
        if !self.tactics.foresight {
            return Some(Plan { steps: found[root..].into(), to_fruit: found.len() - root });
        }
        LOOK_AHEADS.into_iter().filter(|_| found.len() - root < to_beat.saturating_add(2)).find_map(|look_ahead| {
            let mut trail = if look_ahead == 1 { found.into() } else { self.smoothed(quest, found, root, look_ahead)? };
            let to_fruit = Some(trail.len() - root)
                .filter(|&steps| steps.saturating_add(2 * usize::from(look_ahead == 1)) < to_beat)?;
            let (mut way_on, wanted) = self.way_on(world, world.length + world.growth);
            way_on.extend(&mut trail, wanted).then(|| Plan { steps: trail.split_off(root), to_fruit })
        })
    }

    /// Swims the route again, always making for a point some way along it, which irons out its kinks.
    fn smoothed(&mut self, quest: &Quest, found: &[Point], root: usize, look_ahead: usize) -> Option<Vec<Point>> {
        let (mut trail, mut passed) = (found[..root].to_vec(), root - 1);
        while trail.len() < found.len() + 2 {
            let (at, facing) = (head(&trail), heading(&trail));
            while found.get(passed + 1).is_some_and(|next| next.distance(at) <= found[passed].distance(at)) {
                passed += 1;
            }
            let aim = (*found.get(passed + look_ahead).unwrap_or(&quest.fruit) - at).unit()?;
            trail.push(at + quest.step(&trail, aim + facing * 0.5, |_| true)?);
            self.spent += 1;
            if head(&trail).distance(quest.fruit) <= REACH {
                return Some(trail);
            }
        }
        None
    }
}
