//! Cutting a path into dashes. `kurbo` places each end by a long search, and this by a table.

use vello_cpu::kurbo::{BezPath, ParamCurve, PathEl, PathSeg, segments};

use super::{Cubic, Point};

const STEPS: usize = 16;

/// A part of a line. At even shares of its time, these are how far it has come, and its speed.
struct Measured {
    part: PathSeg,
    lengths: [f64; STEPS + 1],
    speeds: [f64; STEPS + 1],
}

impl Measured {
    fn new(part: PathSeg) -> Self {
        let curve = Cubic::of(Point::from_kurbo(part.start()), part.as_path_el());
        let chord = Point::from_kurbo(part.end()) - Point::from_kurbo(part.start());
        let speed = |steps: f64| curve.map_or(chord, |curve| curve.velocity(steps / STEPS as f64)).length();
        let (speeds, mut lengths) = (std::array::from_fn(|step| speed(step as f64)), [0.0; STEPS + 1]);
        for step in 0..STEPS {
            // Simpson's rule.
            let mean = (speeds[step] + 4.0 * speed(step as f64 + 0.5) + speeds[step + 1]) / 6.0;
            lengths[step + 1] = lengths[step] + mean / STEPS as f64;
        }
        Self { part, lengths, speeds }
    }

    fn length(&self) -> f64 {
        self.lengths[STEPS]
    }

    /// The share of its time by which it has come so far, if its speed changes evenly within a step.
    fn time_at(&self, length: f64) -> f64 {
        let step = self.lengths[1..STEPS].partition_point(|&come| come < length);
        let share = (length - self.lengths[step]) / (self.lengths[step + 1] - self.lengths[step]).max(1e-300);
        let (first, last) = (self.speeds[step], self.speeds[step + 1]);
        let reached = (first * first + share * (last * last - first * first)).max(0.0).sqrt();
        (step as f64 + share * (first + last) / (first + reached).max(1e-300)) / STEPS as f64
    }
}

/// `pattern` is lengths that are drawn and left out in turn. `None` if there would be over `most` of them.
pub fn dash(path: &BezPath, pattern: &[f64], offset: f64, most: f64) -> Option<BezPath> {
    let (period, mut dashes, mut length) = (pattern.iter().sum::<f64>(), Vec::new(), 0.0);
    for line in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        let parts: Vec<Measured> = segments(line.iter().copied()).map(Measured::new).collect();
        length += parts.iter().map(Measured::length).sum::<f64>();
        if !(length / period * (pattern.len() as f64) < most && period.is_finite() && offset.is_finite()) {
            return None;
        }
        dash_line(&parts, line.last() == Some(&PathEl::ClosePath), pattern, offset.rem_euclid(period), &mut dashes);
    }
    Some(BezPath::from_vec(dashes))
}

fn dash_line(parts: &[Measured], is_closed: bool, pattern: &[f64], offset: f64, dashes: &mut Vec<PathEl>) {
    let Some(first) = parts.first() else { return };
    // The pen is down in even turns, and `left` is how much of this turn there is to go.
    let (mut turn, mut left) = (0, pattern[0] - offset);
    while left < 0.0 {
        turn += 1;
        left += pattern[turn % pattern.len()];
    }
    let (begin, begins_down) = (dashes.len(), turn.is_multiple_of(2));
    dashes.extend(begins_down.then_some(PathEl::MoveTo(first.part.start())));
    for measured in parts {
        let (mut from, mut come) = (0.0, left);
        while come < measured.length() {
            let to = measured.time_at(come);
            dashes.push(if turn.is_multiple_of(2) {
                measured.part.subsegment(from..to).as_path_el()
            } else {
                PathEl::MoveTo(measured.part.eval(to))
            });
            (from, turn) = (to, turn + 1);
            come += pattern[turn % pattern.len()];
        }
        dashes.extend(turn.is_multiple_of(2).then(|| measured.part.subsegment(from..1.0).as_path_el()));
        left = come - measured.length();
    }
    // A dash that goes on past the start of a closed line turns that corner like any other.
    if is_closed && begins_down && turn.is_multiple_of(2) {
        match dashes[begin + 1..].iter().position(|element| matches!(element, PathEl::MoveTo(_))) {
            None => dashes.push(PathEl::ClosePath),
            Some(count) => {
                dashes.remove(begin);
                dashes[begin..].rotate_left(count);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use vello_cpu::kurbo;

    use super::*;
    use crate::math::{Path, Random, point};

    #[test]
    fn dashes_start_and_end_where_kurbo_puts_them() {
        let ends = |dashes: &BezPath| -> Vec<[Point; 2]> {
            Path(dashes.clone()).outlines().iter().map(|line| [line[0], line[line.len() - 1]]).collect()
        };
        let mut random = Random::new(1);
        for case in 0..300 {
            let [a, b, c, d, e] = [(); 5].map(|()| point(random.unit(), random.unit()) * 200.0);
            let path = match case % 3 {
                0 => Path::polygon(&[a, b, c]).and(&Path::polyline(&[d, e])),
                1 => Path::ellipse(a, b + point(5.0, 5.0)),
                _ => Path::new().move_to(a).bezier_to(b, c, d).quadratic_to(e, a),
            };
            let (pattern, offset) = ([(); 4].map(|()| random.between(1.0, 30.0)), random.between(0.0, 4.0));
            let ours = ends(&dash(&path.0, &pattern, offset, 1e6).unwrap());
            let truth = ends(&kurbo::dash(path.0.iter(), offset, &pattern).collect());
            assert_eq!(ours.len(), truth.len(), "case {case}");
            for [from, to] in truth {
                let error = |own: &[Point; 2]| own[0].distance(from).max(own[1].distance(to));
                assert!(ours.iter().any(|own| error(own) < 0.2), "case {case}");
            }
        }
    }
}
