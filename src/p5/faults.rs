//! A script's errors, with their file, their line, and the name that was probably meant.

use rquickjs::{Ctx, Exception, Function, Value};

use super::call::{member, to_text};
use super::define::is_in_name;
use super::engine::{MEMORY_BYTES, OURS, STACK_BYTES};
use super::host::Host;
use crate::error::{Error, excerpt, nearest};
use crate::io::MEGABYTE;

const LONGEST_MESSAGE: usize = 400;

pub struct Place {
    file: String,
    line: usize,
    column: usize,
}

impl Place {
    /// The innermost that is the sketch's own.
    fn in_stack(stack: &str) -> Option<Self> {
        stack.lines().filter(|call| !call.contains(OURS)).find_map(|call| {
            let call = call.trim().strip_prefix("at ")?;
            let place = call.strip_suffix(')').and_then(|call| call.split_once(" (")).map_or(call, |(_, place)| place);
            let mut parts = place.rsplitn(3, ':');
            let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            Some(Self { file: parts.next().filter(|file| *file != "<input>")?.into(), line, column })
        })
    }

    pub fn now(ctx: &Ctx<'_>) -> Option<Self> {
        Self::in_stack(&Exception::from_message(ctx.clone(), "").ok()?.stack()?)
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

    pub fn code(&self, host: &Host) -> String {
        let all = host.program.bundle.all_code().into_iter().find(|(name, _)| *name == self.file);
        all.and_then(|(_, code)| code.lines().nth(self.line.checked_sub(1)?).map(String::from)).unwrap_or_default()
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}:{}", excerpt(&self.file), self.line)
    }
}

pub fn here(ctx: &Ctx<'_>) -> Option<String> {
    Place::now(ctx).map(|place| place.to_string())
}

pub fn describe(host: &Host, thrown: Value<'_>) -> Error {
    let part = |name: &str| member(&thrown, name).map(to_text);
    let place = part("stack").as_deref().and_then(Place::in_stack);
    let code = place.as_ref().map(|place| place.code(host)).unwrap_or_default();
    let (kind, message) =
        (part("name").unwrap_or_default(), part("message").unwrap_or_else(|| to_text(thrown.clone())));
    let message: String = message.chars().filter(|letter| !letter.is_control()).take(LONGEST_MESSAGE).collect();
    let fatal = host.fatal.borrow().clone();
    let said = match (fatal, kind.as_str(), message.as_str()) {
        (Some(fatal), ..) => fatal.to_string(),
        // With no memory left, there may be none to make an error from.
        (_, "InternalError", "out of memory" | "string too long") | (_, "", "") | (_, "", "null") => {
            format!("the sketch has run out of memory: the limit is {} MB", MEMORY_BYTES as u64 / MEGABYTE)
        }
        (_, "RangeError", "Maximum call stack size exceeded") => {
            format!(
                "too much recursion: the limit is a stack of {} MB, or about 25,000 calls",
                STACK_BYTES as u64 / MEGABYTE
            )
        }
        (_, "Error" | "", _) => message,
        _ => format!(
            "{kind}: {message}{}",
            advice(host, thrown.ctx(), &message, &code, place.as_ref()).unwrap_or_default()
        ),
    };
    let shown = if code.trim().is_empty() {
        String::new()
    } else {
        format!("\n    {}", place.as_ref().map(|place| place.excerpt(&code)).unwrap_or_default())
    };
    let missing: String = host.program.page.missing.iter().take(5).map(|missing| format!("\n{missing}")).collect();
    Error::new(format!(
        "{}: {said}{shown}{missing}",
        place.map_or(host.program.bundle.entry.clone(), |place| place.to_string())
    ))
}

fn advice(host: &Host, ctx: &Ctx<'_>, message: &str, code: &str, place: Option<&Place>) -> Option<String> {
    let ask = |question: &str, name: &str| -> Option<Vec<String>> {
        let ours = member(&ctx.globals().into_value(), "p5").and_then(|p5| member(&p5, question))?;
        Function::from_value(ours).ok()?.call((name,)).map_err(|_| ctx.catch()).ok()
    };
    if message.ends_with("''") || message.contains("end of") {
        return Some("; the file ends too soon, so is a `}`, a `)` or a quote missing?".into());
    }
    if message.starts_with("unexpected character") && code.contains(['‘', '’', '“', '”']) {
        return Some("; curly quotes must be straight ones".into());
    }
    let sources = host.program.bundle.all_code();
    let own = || sources.iter().flat_map(|(_, code)| code.split(|letter| !is_in_name(letter))).map(String::from);
    let ours = ask("_names", "").unwrap_or_default();
    if let Some(name) = message.strip_suffix(" is not defined") {
        if let Some(why) = ask("_whyUndefined", name).and_then(|reasons| reasons.into_iter().next()) {
            return Some(format!("; {why}"));
        }
        return nearest(name, own().chain(ours)).map(|meant| format!("; did you mean `{meant}`?"));
    }
    // QuickJS does not say what was not a function. It is one of the line's calls, and likely the nearest.
    let calls = code
        .match_indices('(')
        .map(|(end, _)| (end, code[..end].rsplit(|letter| !is_in_name(letter)).next().unwrap_or_default()));
    let is_defined =
        |name: &str| ours.iter().any(|known| known == name) || sources.iter().any(|(_, code)| defines(code, name));
    let unknown = calls.filter(|(_, name)| {
        !name.is_empty() && !is_defined(name) && !["if", "for", "while", "switch", "function"].contains(name)
    });
    let column = place.filter(|_| message.ends_with("not a function"))?.column;
    let (_, name) = unknown.min_by_key(|(end, _)| end.abs_diff(column))?;
    let meant = nearest(name, own().chain(ours.iter().cloned())).map(|meant| format!("; did you mean `{meant}`?"));
    Some(format!(": `{name}`{}", meant.unwrap_or_default()))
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
