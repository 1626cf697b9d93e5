//! What a finger can do in place of the mouse's buttons and the keys.

use serde::Serialize;

use super::Key;

/// A button that a touch screen shows beside the canvas. Most choose what a finger does from then on.
///
/// ```
/// use wanderbook::{Key, Tool};
///
/// const TOOLS: &[Tool] = &[Tool::left("paint"), Tool::right("erase"), Tool::key("clear", Key::Backspace)];
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tool {
    name: &'static str,
    does: ToolUse,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum ToolUse {
    Pointer,
    Left,
    Right,
    Arrows,
    Key(
        #[serde(serialize_with = "by_name")]
        #[cfg_attr(test, ts(type = "string"))]
        Key,
    ),
}

fn by_name<S: serde::Serializer>(key: &Key, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&key.name())
}

impl Tool {
    /// A tap clicks, and a moving finger moves the pointer. A finger that rests first drags.
    pub const fn pointer(name: &'static str) -> Self {
        Self { name, does: ToolUse::Pointer }
    }

    /// The finger holds the left button down.
    pub const fn left(name: &'static str) -> Self {
        Self { name, does: ToolUse::Left }
    }

    /// The finger holds the right button down.
    pub const fn right(name: &'static str) -> Self {
        Self { name, does: ToolUse::Right }
    }

    /// A swipe is an arrow key, and a tap is Enter.
    pub const fn arrows(name: &'static str) -> Self {
        Self { name, does: ToolUse::Arrows }
    }

    /// The button presses this key, and leaves the finger as it is.
    pub const fn key(name: &'static str, key: Key) -> Self {
        Self { name, does: ToolUse::Key(key) }
    }

    /// For a sketch that declares none, from what its `controls` speak of.
    pub(crate) fn guessed_from(controls: &str) -> Vec<Self> {
        let all = [
            (controls.to_lowercase().contains("arrow"), Self::arrows("steer")),
            (true, Self::pointer("point")),
            (controls.to_lowercase().contains("right-"), Self::right("right button")),
            (controls.contains("Enter"), Self::key("Enter", Key::Enter)),
            (controls.contains("Backspace"), Self::key("Backspace", Key::Backspace)),
        ];
        all.into_iter().filter_map(|(is_wanted, tool)| is_wanted.then_some(tool)).collect()
    }
}
