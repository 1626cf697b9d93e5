//! Roots and branches, drawn as they grow.

use wanderbook::math;
use wanderbook::prelude::*;
use wanderbook::walk::Particle;

use super::{Frost, Settings};

impl Frost {
    pub(super) fn plant(&mut self, seeds: &[Point], settings: &Settings, frame: &mut Frame) {
        let planted: Vec<Point> = seeds.iter().filter_map(|&at| Some(self.cluster.plant(at)?.at)).collect();
        self.branches.resize(self.cluster.particles().len(), (1, 0.0));
        let pen = settings.palette.ramp(0.0).stroke(0.6 * settings.weight);
        for line in planted.chunk_by(|one, next| one.distance(*next) < 1.5 * self.spacing) {
            frame.paper.polyline(&[&line[..1], line].concat(), pen);
        }
    }

    /// A new tip weighs on every particle down to its root. Each is drawn again, thicker, when its load has doubled.
    pub(super) fn thicken(&mut self, tip: Particle, settings: &Settings, frame: &mut Frame) {
        self.branches.push((0, (self.released as f64 / settings.particles as f64).sqrt()));
        let (particles, mut child, mut here) = (self.cluster.particles(), self.branches.len() - 1, tip);
        while let Some(parent) = here.parent {
            let (load, tint) = &mut self.branches[child];
            *load += 1;
            if load.is_power_of_two() {
                let share = math::pow(4.0 * f64::from(*load) / settings.particles as f64, 0.3);
                let pen = settings.palette.ramp(*tint).stroke(settings.weight * share);
                frame.paper.line(particles[parent].at, here.at, pen);
            }
            (child, here) = (parent, particles[parent]);
        }
    }
}
