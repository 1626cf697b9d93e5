//! What a page's editor asks of a session.

use serde::Serialize;
use web_time::Instant;

use super::attempt::NewCode;
use super::{Playback, Session};
use crate::error::without_flags;
use crate::io::files;
use crate::params::{Bundle, TakeFormat};
use crate::sketch::{Script, ScriptOptions};

/// How the code that was last given has fared.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct CodeStatus {
    /// Whether it is still catching up.
    is_being_tried: bool,
    /// Why it has not taken over from the last that worked.
    refusal: Option<String>,
    /// Why the code that did take over has stopped.
    failure: Option<String>,
    warnings: Vec<String>,
    console: Vec<String>,
}

impl Session {
    pub fn script(&self) -> Option<&Script> {
        self.timeline.take.sketch.script.as_ref()
    }

    /// It plays by today's rules, at the density that it chooses. A page says its own version.
    pub fn try_code(&mut self, bundle: Bundle) {
        let is_unchanged = |name: &str, bytes: &[u8]| {
            let now = bundle.origin().and_then(|origin| origin.read(name, u64::MAX).ok());
            now.is_some_and(|now| now == bytes || files::text(&now).as_bytes() == bytes)
        };
        // After a reload, the take has this very code, and need not be played a second time.
        if let Some(Script { bundle: own, format: TakeFormat::NEWEST, .. }) = self.script()
            && (own.origin().is_none() && own.entry == bundle.entry && own.name == bundle.name)
            && own.files().iter().all(|(name, file)| is_unchanged(name, file.bytes()))
            // A warning may be of a file that was missing, and is here now.
            && self.timeline.warnings.is_empty()
        {
            return own.follow(&bundle);
        }
        let earlier = self.script().map(|script| script.asked.clone()).unwrap_or_default();
        let has_a_page = files::ending(bundle.entry.as_ref()).starts_with("htm");
        let asked = ScriptOptions { version: earlier.version.filter(|_| !has_a_page), density: None, ..earlier };
        let code = NewCode { bundle: bundle.into(), asked, format: TakeFormat::NEWEST };
        self.reloader.try_code(code, &self.timeline, &self.setup, Instant::now());
    }

    pub fn is_trying_code(&self) -> bool {
        self.reloader.under_way().is_some()
    }

    pub fn code_status(&self) -> Option<CodeStatus> {
        self.script()?;
        let failure = if let Playback::Failed(failure) = &self.playback { Some(failure) } else { None };
        let [refusal, failure] =
            [self.reloader.failure(), failure].map(|error| error.map(|error| without_flags(&error.to_string())));
        Some(CodeStatus {
            is_being_tried: self.is_trying_code(),
            refusal,
            failure,
            warnings: self.timeline.warnings.clone(),
            console: self.timeline.player.sketch.console(),
        })
    }
}
