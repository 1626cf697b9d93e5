//! Times as people write them.

use super::FRAMES_PER_SECOND;

const UNITS: [(&str, f64); 5] = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0)];

/// From `1.5s`, `250ms`, `2m`, `1:17` or `1:02:03`.
pub fn seconds(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let number = |text: &str| text.parse().ok().filter(|number: &f64| (0.0..1e9).contains(number));
    if let Some((first, rest)) = text.split_once(':') {
        let within_sixty = |part: &str| number(part).filter(|&part| part < 60.0);
        return rest.split(':').try_fold(number(first)?, |sum, part| Some(60.0 * sum + within_sixty(part)?));
    }
    UNITS.iter().find_map(|(name, unit)| Some(number(text.strip_suffix(name)?)? * unit))
}

/// A number with no unit is a count of frames, and a time is the nearest count.
pub fn frames(text: &str) -> Option<u64> {
    text.trim().parse().ok().or_else(|| Some((seconds(text)? * FRAMES_PER_SECOND as f64).round() as u64))
}

/// Minutes and whole seconds.
pub fn clock(frames: u64) -> String {
    let seconds = frames / FRAMES_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
