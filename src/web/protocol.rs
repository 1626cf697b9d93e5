//! What passes between the page's JavaScript and the player, as JSON. `web/protocol.d.ts` is made from these types.

use std::ops::Range;
use std::path::PathBuf;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::{Context, Error, Result};
use crate::session::editing::CodeStatus;
use crate::session::panel::Words;
use crate::session::shelf::{Change, Changed, Group};
use crate::session::wall::Lengths;
use crate::session::{SaveChoices, Status};

/// A card in the gallery.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Title {
    pub name: String,
    pub about: String,
    /// If it is a script.
    pub code: Option<String>,
}

/// What a page asks to have opened.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ToOpen {
    pub source: PathBuf,
    /// The folder that a script's files are in, if that is not its own.
    pub root: Option<PathBuf>,
    pub preset: Option<String>,
    pub seed: Option<String>,
    /// Without it, a take is only viewed, since the page can open it again.
    pub claim: Option<Claim>,
    /// How many frames to skip. More than any take can have means all that this one has.
    pub at: u64,
    pub paused: bool,
    #[serde(rename = "onEdit")]
    pub on_edit: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Claim {
    /// The page was writing this take before it was reloaded, and goes on in it.
    Resume,
    /// It is the user's file, of which the browser is to keep a copy.
    Import,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct ToList {
    /// What to do first, to which take.
    pub change: Option<(PathBuf, Change)>,
    /// The takes that any tab has open. If that is not known, nothing is tidied away.
    pub open: Option<Vec<PathBuf>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listing {
    pub groups: Vec<Group>,
    pub changed: Option<Changed>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Report {
    pub status: Status,
    /// What has happened since the last report.
    pub news: Vec<Words>,
    /// If it is a script.
    pub code: Option<CodeStatus>,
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
    /// Whether the browser's own encoders make it.
    pub is_video: bool,
    /// Whether it takes the player that runs scripts.
    pub is_of_script: bool,
    /// Those of the site's own files that it is made from.
    pub site_files: Vec<String>,
    /// Whether it carries the take, but not the sounds and pictures that the take needs.
    pub lacks_copies: bool,
    /// If there are any, each is made by a worker of its own, which is told only that one. `name` then has a place for it.
    pub seeds: Vec<u32>,
    #[cfg_attr(test, ts(skip))]
    pub lengths: Lengths,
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
        all.visit::<ToList>();
        all.visit::<Listing>();
        all.visit::<Report>();
        all.visit::<Link>();
        all.visit::<Download>();
        all.visit::<Command>();
        all.visit::<crate::io::node::Request>();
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
