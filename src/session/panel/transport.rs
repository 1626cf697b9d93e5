//! What is shown round the canvas: the timeline under it, and alarms over it.

use serde::Serialize;

use super::facts::Facts;
use super::widgets::{Control, Deed, Emphasis};
use crate::math::time::clock;
use crate::session::clip::{Acts, Clip, ClipEdge};
use crate::session::messages::Command;
use crate::session::setup::FrontEnd;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Transport {
    pub pause: Control,
    pub acts: Acts,
    pub clip: Clip,
    /// The position and the length, as times.
    pub clock: String,
    /// A word for each thing that is going on, such as a seek or a recording.
    pub under_way: Vec<Control>,
    /// What to say while there is no news.
    pub standing: &'static str,
    pub clip_buttons: Vec<Control>,
}

/// Trouble that lasts. It shows even when the panel is hidden.
#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Alarm {
    pub trouble: String,
    pub advice: &'static str,
}

impl Transport {
    pub(super) fn of(facts: &Facts) -> Self {
        let timeline = facts.timeline;
        Self {
            pause: Control::button(if facts.is_paused { "play" } else { "pause" }, Deed::of(Command::TogglePause)),
            acts: timeline.acts.clone(),
            clip: timeline.clip,
            clock: format!("{} / {}", clock(timeline.position()), clock(timeline.length)),
            under_way: under_way(facts),
            standing: match (facts.is_paused, timeline.is_replaying()) {
                (true, _) => "Paused.",
                (false, true) => "Replaying. Whatever you do takes over from here.",
                (false, false) => "Live.",
            },
            clip_buttons: if facts.setup.front_end == FrontEnd::Window {
                clip_buttons(timeline.clip)
            } else {
                Vec::new()
            },
        }
    }
}

fn under_way(facts: &Facts) -> Vec<Control> {
    let with_share =
        |word: &str, share: f64| Control::words(word, format!("{word} {:.0}%", 100.0 * share), Emphasis::Accent);
    let mut all = Vec::new();
    if let Some(share) = facts.reloader.under_way() {
        all.push(with_share("reloading", share));
    } else if let Some(goal) = facts.timeline.seeking {
        all.push(with_share("seeking", facts.timeline.player.played as f64 / goal.max(1) as f64));
    }
    if facts.exports.is_recording() {
        all.push(Control::words("recording", "recording", Emphasis::Alarm));
    } else if let Some(&(_, share)) = facts.exports.under_way().first() {
        all.push(with_share("writing", share));
    }
    all
}

fn clip_buttons(clip: Clip) -> Vec<Control> {
    let button = |word: &str, edge: ClipEdge, marked: Option<u64>, does: &str| {
        let text = marked.map_or(format!("mark {word}"), |at| format!("{word} {}", clock(at)));
        Control::button(&text, Deed::of(Command::MarkClip { edge, at: None }))
            .named(format!("mark {word}"))
            .help(format!("Recordings and moving exports {does} at this moment."))
    };
    let mut buttons =
        vec![button("in", ClipEdge::Start, clip.start, "start"), button("out", ClipEdge::End, clip.end, "end")];
    if clip != Clip::default() {
        buttons.push(Control::button("clear", Deed::of(Command::ClearClip)));
    }
    buttons
}

pub fn alarms(facts: &Facts) -> Vec<Alarm> {
    let mut alarms = Vec::new();
    // A page's editor shows it.
    if let Some(error) = facts.reloader.failure().filter(|_| facts.setup.front_end == FrontEnd::Window) {
        let advice = "What runs is the last version that worked. Save again to try again.";
        alarms.push(Alarm { trouble: error.to_string(), advice });
    }
    if let Some(error) = facts.failure {
        let advice = "The take is kept. Go back or change something and press play, or restart.";
        alarms.push(Alarm { trouble: error.to_string(), advice });
    }
    if let Some(error) = facts.keeper.trouble() {
        let advice =
            "Nothing is lost while this window is open, and it keeps trying. Quitting tries the data folder too.";
        alarms.push(Alarm { trouble: format!("The take is not being saved: {error}"), advice });
    }
    alarms
}
