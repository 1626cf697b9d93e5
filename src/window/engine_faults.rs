//! The engine fails by panicking on one of its threads, or by quitting as if asked to. Both become an error.

use std::panic;
use std::sync::OnceLock;

use bevy_app::{App, AppExit, Plugin};
use bevy_render::error_handler::{RenderErrorHandler, RenderErrorPolicy};

use crate::error::{Error, Result};

const ENGINE: [&str; 5] = ["bevy", "wgpu", "winit", "nannou", "xkbcommon"];

static FIRST: OnceLock<String> = OnceLock::new();

pub fn note(cause: &str) {
    FIRST.get_or_init(|| cause.into());
}

pub fn has_failed() -> bool {
    FIRST.get().is_some()
}

pub struct EngineFaults;

impl EngineFaults {
    /// Call before the engine starts, since it may panic as it does.
    pub fn listen() -> Self {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let folders = panic.location().map_or("", |place| place.file()).split(['/', '\\']);
            // Cargo keeps a library in a folder of its name and version.
            let mut libraries = folders.filter(|folder| folder.ends_with(|last: char| last.is_ascii_digit()));
            if libraries.any(|library| ENGINE.iter().any(|part| library.starts_with(part))) {
                note(panic.payload_as_str().unwrap_or("no reason was given"));
            } else {
                report(panic);
            }
        }));
        Self
    }

    /// `instead` says what the user can do without a window.
    pub fn outcome(instead: &str) -> Result<()> {
        let Some(cause) = FIRST.get() else { return Ok(()) };
        let advice = if cfg!(target_os = "linux") {
            "It needs a display, and a Vulkan or OpenGL driver: on Debian and Ubuntu, install mesa-vulkan-drivers and libvulkan1"
        } else {
            "Try updating the graphics driver"
        };
        let cause = cause.split_whitespace().take(30).collect::<Vec<_>>().join(" ");
        Err(Error::new(format!("cannot draw a window on this display ({cause}).\n{advice}; {instead}")))
    }
}

impl Plugin for EngineFaults {
    fn build(&self, app: &mut App) {
        app.insert_resource(RenderErrorHandler(|error, world, _| {
            note(&error.description);
            world.write_message(AppExit::error());
            RenderErrorPolicy::StopRendering
        }));
    }
}
