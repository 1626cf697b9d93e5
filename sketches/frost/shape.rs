//! Measures of a cluster's shape.

use wanderbook::Traits;
use wanderbook::kit::compass;
use wanderbook::prelude::*;
use wanderbook::walk::Particle;

/// An arm carries at least this share of all the particles.
const ARM: f64 = 0.07;

fn middle(particles: &[Particle]) -> Point {
    particles.iter().map(|particle| particle.at).sum::<Point>() / particles.len().max(1) as f64
}

/// The root of the particles' mean squared distance from their middle.
pub fn gyration(particles: &[Particle]) -> f64 {
    let middle = middle(particles);
    let spread: f64 = particles.iter().map(|particle| (particle.at - middle).dot(particle.at - middle)).sum();
    (spread / particles.len().max(1) as f64).sqrt()
}

/// `load` says how many particles the one at an index carries.
pub fn traits(particles: &[Particle], load: impl Fn(usize) -> u32, traits: &mut Traits) {
    // Only a cluster with one root has arms, and a middle to reach out from.
    let [root, second, ..] = particles else { return };
    if second.parent.is_none() {
        return;
    }
    let reach = |particle: &Particle| particle.at.distance(root.at);
    let ring = 0.45 * gyration(particles);
    let is_arm = |&index: &usize| {
        let crosses = |parent: usize| reach(&particles[parent]) < ring && reach(&particles[index]) >= ring;
        f64::from(load(index)) > ARM * particles.len() as f64 && particles[index].parent.is_some_and(crosses)
    };
    traits.put("arms", (0..particles.len()).filter(is_arm).count());
    if let Some(tip) = particles.iter().max_by(|one, other| reach(one).total_cmp(&reach(other))) {
        traits.put("longest arm", compass(tip.at - root.at));
    }
}
