//! What formats 1 and 2 guessed from a script's text. Their takes must go on playing as they did, so this never changes.
//! `js/old.js` has the rest of their ways.

use std::collections::HashSet;

use super::files::{is_on_the_network, is_p5, resolve};
use super::libraries::not_in_the_folder;
use super::page::{Code, CodeKind, Found, Page, USED_BY_P5, USED_BY_SOUND, is_in_name};
use crate::error::Result;
use crate::params::Bundle;
use crate::sketch::Version;

const MOST_USED: u32 = 4 * USED_BY_SOUND;

pub struct Guesses {
    /// How many numbers are gone from `Math.random` before any script runs.
    pub randomness_used: u32,
    pub reads_canvas: bool,
    /// Whether all that there is to learn is known once it has made its canvas.
    pub is_plain: bool,
    pub listens_to_keys: bool,
    pub names_q: bool,
    pub may_end: bool,
}

struct Words<'a> {
    scripts: Vec<&'a Code>,
    all: HashSet<&'a str>,
    /// Those that stand anywhere with no `.` before them.
    bare: HashSet<&'a str>,
}

impl<'a> Words<'a> {
    fn of(page: &'a Page) -> Self {
        let (mut all, mut bare) = (HashSet::new(), HashSet::new());
        for part in page.scripts().flat_map(|code| code.text.split(|letter| !is_in_name(letter) && letter != '.')) {
            all.extend(part.split('.'));
            bare.extend(part.split('.').next());
        }
        Self { scripts: page.scripts().collect(), all, bare }
    }

    /// What a module imports is not known until it runs, so it may say anything.
    fn mentions(&self, words: &str) -> bool {
        self.scripts.iter().any(|code| code.kind == CodeKind::Module)
            || words.split(' ').any(|word| self.all.contains(word))
    }

    fn says(&self, text: &str) -> bool {
        self.scripts.iter().any(|code| code.text.contains(text))
    }

    fn may_read_canvas(&self) -> bool {
        // These are also the names of methods of vectors, arrays and maps.
        let called = if self.says("new p5(") || self.says("new p5 (") { &self.all } else { &self.bare };
        self.mentions("loadPixels updatePixels getImageData canvas elt")
            || ["get", "set", "copy", "blend", "filter"].iter().any(|word| called.contains(word))
            || (self.mentions("image")
                && self.scripts.iter().any(|code| code.text.replace(' ', "").contains("=createCanvas")))
    }

    fn is_plain(&self) -> bool {
        !self.mentions(
            "resizeCanvas createSlider createCheckbox createSelect createRadio createColorPicker createInput createButton \
             createElement select selectAll getElementById querySelector querySelectorAll describe",
        ) && self.scripts.iter().map(|code| code.text.matches("createCanvas").count()).sum::<usize>() < 2
    }
}

impl Guesses {
    pub fn make(bundle: &Bundle) -> Result<(Page, Self)> {
        let (mut randomness_used, mut is_second) = (0, false);
        let mut page = Page::read_with(bundle, |address, _| match address {
            _ if address.contains("p5.js-compatibility") => Ok(Found::Nothing),
            _ if is_p5(address) => {
                randomness_used = MOST_USED.min(randomness_used)
                    + match address.rsplit('/').next().unwrap_or_default() {
                        name if name.contains("sound") => USED_BY_SOUND,
                        name if name.contains("dom") => 0,
                        _ => USED_BY_P5,
                    };
                is_second |= ["p5@2", "/p5.js/2.", "p5-2.", "p5-v2."].iter().any(|mark| address.contains(mark));
                Ok(Found::Nothing)
            }
            _ if is_on_the_network(address) => Err(not_in_the_folder(address)),
            _ => resolve(&bundle.entry, address).map(Found::File),
        })?;
        for code in page.scripts_mut().filter(|code| code.kind == CodeKind::Either) {
            let imports = code.text.lines().any(|line| line.starts_with("import ") || line.starts_with("export "));
            code.kind = if imports { CodeKind::Module } else { CodeKind::Script };
        }
        let words = Words::of(&page);
        is_second |= ["async function setup", "await load"].iter().all(|text| words.says(text))
            && !["preload", "keyCode"].iter().any(|text| words.says(text));
        let guesses = Self {
            randomness_used,
            reads_canvas: words.may_read_canvas(),
            is_plain: words.is_plain(),
            listens_to_keys: words.bare.contains("key")
                || words
                    .mentions("keyPressed keyReleased keyTyped keyIsDown keyIsPressed keyCode keydown keyup keypress"),
            names_q: words.all.contains("KeyQ")
                || ["'q'", "\"q\"", "'Q'", "\"Q\"", "(81)", "== 81"].iter().any(|q| words.says(q)),
            may_end: words.mentions("noLoop remove"),
        };
        page.version = Some(if is_second { Version::Two } else { Version::One });
        page.imports.clear();
        Ok((page, guesses))
    }
}
