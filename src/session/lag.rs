//! Noticing that a script cannot keep up on the desktop's engine.

use std::time::Duration;

use super::timeline::FRAME;

pub const ADVICE: &str = "This sketch cannot keep up on the desktop's engine. A browser's is often ten times as fast: \
    drop the sketch on wanderbook's site, or use `npx wanderbook run` from its npm package.";
/// One slow frame, such as the first, must not be enough.
const MOST_FOR_A_FRAME: Duration = Duration::from_millis(250);
const TOO_MUCH: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Lag {
    behind: Duration,
    has_been_told: bool,
}

impl Lag {
    /// Says, only once, that it is time for the advice.
    pub fn note_frame(&mut self, took: Duration) -> bool {
        self.behind = (self.behind + took.min(MOST_FOR_A_FRAME)).saturating_sub(2 * FRAME);
        self.behind > TOO_MUCH && !std::mem::replace(&mut self.has_been_told, true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sketch_that_stays_slow_is_advised_and_only_once() {
        let advised = |milliseconds: &[u64]| {
            let mut lag = Lag::default();
            milliseconds.iter().cycle().take(5000).filter(|&&took| lag.note_frame(Duration::from_millis(took))).count()
        };
        assert_eq!(advised(&[100]), 1);
        assert_eq!(advised(&[16]), 0);
        assert_eq!(advised(&[[5000].as_slice(), &[5; 60]].concat()), 0);
    }
}
