//! A script's errors, with their file, their line, and the name that was probably meant.

use serde::Deserialize;

use super::modules::OURS;
use super::page::is_in_name;
use super::program::Program;
use crate::error::{excerpt, nearest};

const LONGEST_MESSAGE: usize = 400;

/// As `js/slips.js` explains it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Thrown {
    pub name: String,
    pub message: String,
    pub stack: String,
    /// All that p5 and the language define.
    pub known: Vec<String>,
    /// Why a name of p5's is not defined, if that is the trouble.
    pub why: Option<String>,
}

pub struct Place {
    file: String,
    pub line: usize,
    column: usize,
}

impl Place {
    /// The innermost that is the sketch's own.
    pub fn in_stack(stack: &str) -> Option<Self> {
        let place_of = if cfg!(target_family = "wasm") { Self::in_a_browser } else { Self::in_quickjs };
        stack.lines().filter(|call| !call.contains(OURS)).find_map(place_of)
    }

    fn in_quickjs(call: &str) -> Option<Self> {
        let call = call.trim().strip_prefix("at ")?;
        let place = call.strip_suffix(')').and_then(|call| call.split_once(" (")).map_or(call, |(_, place)| place);
        Self::read(place).filter(|place| place.file != "<input>")
    }

    /// Each engine has its own words before it. `web/engine/rewriting.js` has named the file.
    fn in_a_browser(call: &str) -> Option<Self> {
        let place = call.rsplit_once("sketch:///")?.1.trim_end_matches(')');
        Self::read(&percent_encoding::percent_decode_str(place).decode_utf8_lossy())
    }

    fn read(place: &str) -> Option<Self> {
        let mut parts = place.rsplitn(3, ':');
        let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        Some(Self { file: parts.next()?.into(), line, column })
    }

    /// The part of its line that is round it.
    pub fn excerpt(&self, code: &str) -> String {
        let skipped = if code.trim().chars().count() > 80 { self.column.saturating_sub(40) } else { 0 };
        let part: String = code.chars().skip(skipped).take(200).collect();
        format!("{}{}", if skipped > 0 { "…" } else { "" }, excerpt(part.replace('\t', " ").trim()))
    }

    /// Its line, as far as the call that it is in.
    pub fn up_to_call(&self, code: &str) -> String {
        let start = code.floor_char_boundary(self.column.saturating_sub(1));
        code[code.floor_char_boundary(start.saturating_sub(200))
            ..code[start..].find('(').map_or(start, |end| start + end)]
            .into()
    }

    pub fn code(&self, program: &Program) -> String {
        let all = program.bundle.all_code().into_iter().find(|(name, _)| *name == self.file);
        all.and_then(|(_, code)| code.lines().nth(self.line.checked_sub(1)?).map(String::from)).unwrap_or_default()
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}", excerpt(&self.file), self.line)
    }
}

pub fn describe(program: &Program, thrown: &Thrown) -> String {
    let place = Place::in_stack(&thrown.stack);
    let code = place.as_ref().map(|place| place.code(program)).unwrap_or_default();
    let message: String = thrown.message.chars().filter(|letter| !letter.is_control()).take(LONGEST_MESSAGE).collect();
    let said = match excerpt(&thrown.name).as_str() {
        "Error" | "" => message,
        kind => format!("{kind}: {message}{}", advice(program, thrown, &code, place.as_ref()).unwrap_or_default()),
    };
    match place {
        Some(place) if code.trim().is_empty() => format!("{place}: {said}"),
        Some(place) => format!("{place}: {said}\n    {}", place.excerpt(&code)),
        None => format!("{}: {said}", program.bundle.entry),
    }
}

fn advice(program: &Program, thrown: &Thrown, code: &str, place: Option<&Place>) -> Option<String> {
    let Thrown { message, known: ours, why, .. } = thrown;
    if message.ends_with("''") || message.contains("end of") {
        return Some("; the file ends too soon, so is a `}`, a `)` or a quote missing?".into());
    }
    if message.to_lowercase().starts_with("unexpected character") && code.contains(['‘', '’', '“', '”']) {
        return Some("; curly quotes must be straight ones".into());
    }
    if thrown.name == "SyntaxError" && (message.contains("'#") || code.contains("(#")) {
        return Some("; a colour needs quotes round it".into());
    }
    if thrown.name == "SyntaxError" && code.contains("await ") && !code.contains("async ") {
        return Some("; `await` works only in a function that has `async` before it".into());
    }
    if let Some(why) = why {
        return Some(format!(
            "; {}",
            why.chars().filter(|letter| !letter.is_control()).take(LONGEST_MESSAGE).collect::<String>()
        ));
    }
    let sources = program.bundle.all_code();
    let own = || sources.iter().flat_map(|(_, code)| code.split(|letter| !is_in_name(letter))).map(String::from);
    // A name that a missing library would have defined is no slip.
    let meant = |name: &str| {
        let meant = nearest(name, own().chain(ours.iter().cloned())).filter(|_| program.page.missing.is_empty());
        meant.map(|meant| format!("; did you mean `{meant}`?"))
    };
    if let Some(name) = message.strip_suffix(" is not defined") {
        return meant(name);
    }
    // QuickJS does not say what was not a function. It is one of the line's calls, and likely the nearest.
    let calls = code
        .match_indices('(')
        .map(|(end, _)| (end, code[..end].rsplit(|letter| !is_in_name(letter)).next().unwrap_or_default()));
    let is_defined =
        |name: &str| ours.iter().any(|known| known == name) || sources.iter().any(|(_, code)| defines(code, name));
    let hides = |name: &str| {
        let is_declared =
            |code: &str| ["let", "const", "var"].iter().any(|word| stands_in(code, &format!("{word} {name}")));
        ours.iter().any(|known| known == name) && sources.iter().any(|(_, code)| is_declared(code))
    };
    let hidden = calls.clone().find(|(_, name)| hides(name));
    let unknown = calls.filter(|(_, name)| {
        !name.is_empty() && !is_defined(name) && !["if", "for", "while", "switch", "function"].contains(name)
    });
    let column = place.filter(|_| message.ends_with("not a function"))?.column;
    match unknown.min_by_key(|(end, _)| end.abs_diff(column)) {
        Some((_, name)) => Some(format!(": `{name}`{}", meant(name).unwrap_or_default())),
        None => hidden.map(|(_, name)| format!(": `{name}`; your variable hides p5's, so give it another name")),
    }
}

fn stands_in(code: &str, words: &str) -> bool {
    code.match_indices(words).any(|(start, _)| !code[start + words.len()..].starts_with(is_in_name))
}

/// Whether the name stands anywhere but in a call after a dot.
fn defines(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(start, _)| {
        let (before, after) = (&code[..start], &code[start + name.len()..]);
        !(before.ends_with(is_in_name)
            || after.starts_with(is_in_name)
            || (before.ends_with('.') && after.starts_with('(')))
    })
}
