//! The stops of a slider. They are round numbers, which are pleasant to read and keep a link short.

use std::ops::RangeInclusive;

use super::widgets::Numbers;
use crate::params::Kind;

const MOST_STEPS: f64 = 250.0;
const LOGARITHMIC_STEPS: f64 = 200.0;

pub struct Slider {
    least: f64,
    most: f64,
    pub numbers: Numbers,
    scale: Scale,
    pub last_stop: u32,
}

enum Scale {
    /// The stops between the ends are multiples of `step`. `before` such multiples are not above the least value.
    Even { step: f64, before: f64 },
    /// It may start at 0 or below, so it is logarithmic in the value plus `lift`.
    Logarithmic { lift: f64 },
}

impl Slider {
    /// `None` for anything but a number.
    pub fn of(kind: &Kind) -> Option<Self> {
        let Kind::Number { whole, range, slider, logarithmic } = kind else { return None };
        Some(Self::new(Numbers { range: range.clone(), usual: slider.clone(), is_whole: *whole }, *logarithmic))
    }

    fn new(numbers: Numbers, is_logarithmic: bool) -> Self {
        let (least, most) = RangeInclusive::into_inner(numbers.usual.clone());
        let span = most - least;
        let (scale, steps) = if is_logarithmic {
            let lift = if least > 0.0 { 0.0 } else { span / 100.0 - least };
            (
                Scale::Logarithmic { lift },
                if numbers.is_whole { span.min(LOGARITHMIC_STEPS) } else { LOGARITHMIC_STEPS },
            )
        } else {
            let step = round_step(span / MOST_STEPS).max(if numbers.is_whole { 1.0 } else { 0.0 });
            // The small amounts keep an end that is a multiple of the step from counting twice.
            let before = (least / step + 1e-9).floor();
            (Scale::Even { step, before }, (most / step - 1e-9).ceil() - before)
        };
        let last_stop = if span > 0.0 { (steps as u32).max(1) } else { 0 };
        Self { least, most, numbers, scale, last_stop }
    }

    pub fn value_at(&self, stop: u32) -> f64 {
        if stop == 0 {
            return self.least;
        }
        if stop >= self.last_stop {
            return self.most;
        }
        let value = match self.scale {
            Scale::Even { step, before } => significant((before + f64::from(stop)) * step, 12),
            Scale::Logarithmic { lift } => {
                let share = f64::from(stop) / f64::from(self.last_stop);
                let value =
                    significant((self.least + lift) * ((self.most + lift) / (self.least + lift)).powf(share) - lift, 3);
                // At the low end, whole numbers are further apart than the stops would be.
                if self.numbers.is_whole { value.round().max(self.least + f64::from(stop)) } else { value }
            }
        };
        value.max(self.least).min(self.most) + 0.0
    }

    pub fn stop_nearest(&self, value: f64) -> u32 {
        let (mut below, mut above) = (0, self.last_stop);
        while above - below > 1 {
            let middle = below.midpoint(above);
            if self.value_at(middle) <= value {
                below = middle;
            } else {
                above = middle;
            }
        }
        if value - self.value_at(below) <= self.value_at(above) - value { below } else { above }
    }

    /// The value of the stop half way from `value` to the end that is further from it.
    pub fn half_way_from(&self, value: f64) -> f64 {
        let far = if value - self.least > self.most - value { self.least } else { self.most };
        self.value_at(self.stop_nearest(value.midpoint(far)))
    }
}

/// The least of 1, 2 or 5 times a power of ten that is no less than `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|times| times * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
}

fn significant(number: f64, figures: usize) -> f64 {
    format!("{number:.*e}", figures - 1).parse().unwrap_or(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stops(usual: RangeInclusive<f64>, is_whole: bool, is_logarithmic: bool) -> (Slider, Vec<f64>) {
        let slider = Slider::new(Numbers { range: usual.clone(), usual, is_whole }, is_logarithmic);
        let stops = (0..=slider.last_stop).map(|stop| slider.value_at(stop)).collect();
        (slider, stops)
    }

    #[test]
    fn stops_are_round_numbers() {
        assert_eq!(stops(0.0..=60.0, false, false).1[..4], [0.0, 0.5, 1.0, 1.5]);
        assert_eq!(stops(0.3..=20.0, false, false).1[..4], [0.3, 0.4, 0.5, 0.6]);
        assert_eq!(stops(4.0..=9.0, true, false).1, [4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);
        assert_eq!(stops(1.0..=10_000.0, true, true).1[..4], [1.0, 2.0, 3.0, 4.0]);
        assert_eq!(stops(1.0..=10_000.0, false, true).1[100], 100.0);
        assert_eq!(stops(7.0..=7.0, false, false).1, [7.0]);
    }

    #[test]
    fn every_stop_is_further_on_and_is_found_again() {
        let ends = [-1e6, -90.0, -1.0, 0.0, 0.02, 0.9, 1.0, 3.0, 60.0, 777.0, 1e5, 1e12];
        for (least, most) in ends.iter().flat_map(|&least| ends.map(|most| (least, most))) {
            for (is_whole, is_logarithmic) in [(false, false), (true, false), (false, true), (true, true)] {
                let is_wide = least >= 0.0 && most >= 20.0 * least;
                if least >= most || (is_whole && f64::fract(least + most) != 0.0) || (is_logarithmic && !is_wide) {
                    continue;
                }
                let (slider, stops) = stops(least..=most, is_whole, is_logarithmic);
                assert!(stops[0] == least && stops.ends_with(&[most]) && stops.len() <= 252, "{stops:?}");
                assert!(stops.is_sorted_by(|one, next| one < next), "{stops:?}");
                assert!(!is_whole || stops.iter().all(|stop| stop.fract() == 0.0), "{stops:?}");
                assert!((0..).zip(&stops).all(|(stop, &value)| slider.stop_nearest(value) == stop));
            }
        }
    }
}
