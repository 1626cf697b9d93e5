//! What passes between the page's JavaScript and the player, as JSON. `web/protocol.d.ts` is made from these types.

use std::ops::Range;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Context, Error, Result};
use crate::session::panel::Words;
use crate::session::{SaveChoices, Status};

/// A card in the gallery.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Title {
    pub name: String,
    pub about: String,
}

/// What a page asks to have opened.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ToOpen {
    pub source: PathBuf,
    pub preset: Option<String>,
    pub seed: Option<String>,
    /// How many frames to skip, of those that there are.
    pub at: u64,
    pub paused: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub status: Status,
    /// What has happened since the last report.
    pub news: Vec<Words>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Link {
    pub address: String,
    /// Whether some programs will cut it.
    pub is_long: bool,
}

/// A file that another worker is to make.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Download {
    pub name: String,
    /// The take's path, among the files that come with it.
    pub source: PathBuf,
    /// Whether the browser's own encoders make it.
    pub is_video: bool,
    /// Whether it is made from the site's own files.
    pub needs_player: bool,
    /// Whether it carries the take, whose sounds and pictures must then stand beside it.
    pub needs_copies: bool,
    #[cfg_attr(test, ts(skip))]
    pub choices: SaveChoices,
    #[cfg_attr(test, ts(skip))]
    pub frames: Range<u64>,
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(Error::usage)
}

pub fn to_json(message: &impl Serialize) -> Result<String> {
    serde_json::to_string(message).context(|| "cannot tell the page")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ts_rs::{Config, TS, TypeVisitor};

    use super::*;
    use crate::session::Command;

    const PATH: &str = "web/protocol.d.ts";

    /// By name.
    struct Declarations(BTreeMap<String, String>, Config);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            let is_ours = T::output_path().is_some();
            if is_ours && !self.0.contains_key(&T::ident(&self.1)) {
                let declaration = format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.1));
                self.0.insert(T::ident(&self.1), declaration);
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_generated_typescript_is_current() {
        let mut all = Declarations(BTreeMap::new(), Config::new().with_large_int("number"));
        all.visit::<Title>();
        all.visit::<ToOpen>();
        all.visit::<Report>();
        all.visit::<Link>();
        all.visit::<Download>();
        all.visit::<Command>();
        let heading = "// Made from the Rust types by `UPDATE_DOCS=1 scripts/test generated`. Do not edit it.\n";
        let text = heading.to_owned() + &all.0.into_values().collect::<String>();
        let text: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(PATH, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(PATH).unwrap() == text,
            "{PATH} is out of date; run this test with UPDATE_DOCS=1"
        );
    }
}
