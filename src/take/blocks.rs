//! A take's text in blocks, cut before each event. TOML takes some fifty times its size to parse, so it gets one at a time.

use crate::error::{Error, Result};
use crate::io::{Document, MEGABYTE, Part};

const HEADER: &str = "[[event]]";
const LARGEST: usize = 32 * MEGABYTE as usize;
/// A long string that only looks as if it held events is searched for its end this far.
const LARGEST_JOINED: usize = MEGABYTE as usize;

pub struct Blocks<'a> {
    /// From the start of the next block to the end of the file.
    rest: Part<'a>,
    /// Says so if a crash had cut the last event short.
    pub warning: Option<String>,
}

impl<'a> Blocks<'a> {
    pub fn new(text: &'a str) -> Self {
        // After a power cut, a file can end in zeros.
        Self { rest: Part { text: text.trim_end_matches('\0'), lines_before: 0 }, warning: None }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.text.is_empty()
    }

    /// Passes over the next block if `read` can make something of its text. The last may be cut short, and is not offered.
    pub fn read_plainly<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let end = self.end_after(0);
        let read = (end < self.rest.text.len()).then(|| read(&self.rest.text[..end]))??;
        self.pass(end);
        Some(read)
    }

    pub fn parse_next(&mut self) -> Result<Document<'a>> {
        let (rest, mut end) = (self.rest, self.end_after(0));
        let up_to = |end: usize| Document::parse_part(Part { text: &rest.text[..end], ..rest });
        loop {
            if end > LARGEST {
                let limit = LARGEST as u64 / MEGABYTE;
                return Err(Error::new(
                    rest.at(0, format!("the limit is {limit} MB from one {HEADER} line to the next")),
                ));
            }
            let has_long_string = || ["'''", "\"\"\""].iter().any(|quotes| rest.text[..end].contains(quotes));
            let document = match up_to(end) {
                Ok(document) => document,
                Err(syntax) if end == rest.text.len() => {
                    let Some(cut) = start_of_cut_event(rest.text, syntax.offset) else { return Err(syntax.error) };
                    self.warning = Some(rest.at(cut, DROPPED));
                    up_to(cut).or(Err(syntax))?
                }
                Err(_) if end < LARGEST_JOINED && has_long_string() => {
                    end = self.end_after(2 * end);
                    continue;
                }
                Err(syntax) => return Err(syntax.error),
            };
            self.pass(end);
            return Ok(document);
        }
    }

    /// The start of the first event on a later line than `offset`, or else the end.
    fn end_after(&self, offset: usize) -> usize {
        let text = self.rest.text;
        let start = text.floor_char_boundary(offset);
        let mut lines = text[start..].match_indices('\n').map(|(newline, _)| start + newline + 1);
        lines.find(|&line| is_header(&text[line..])).unwrap_or(text.len())
    }

    fn pass(&mut self, length: usize) {
        let (passed, text) = self.rest.text.split_at(length);
        self.rest =
            Part { text, lines_before: self.rest.lines_before + passed.bytes().filter(|&byte| byte == b'\n').count() };
    }
}

pub const DROPPED: &str = "dropped an incomplete last event";

fn is_header(line: &str) -> bool {
    let blanks = [' ', '\t'];
    let name = line.trim_start_matches(blanks).strip_prefix("[[").map(|name| name.trim_start_matches(blanks));
    name.and_then(|name| name.split_at_checked("event".len())).is_some_and(|(name, after)| {
        name.eq_ignore_ascii_case("event") && after.trim_start_matches(blanks).starts_with("]]")
    })
}

/// Where the last event begins, if the syntax error at `error_offset` is the text running out within it.
fn start_of_cut_event(text: &str, error_offset: usize) -> Option<usize> {
    let last_line = text.rfind('\n')? + 1;
    // A long string may be cut just after a line break. Nothing else that ends in one was cut.
    let within_long_string = text.matches("'''").count() % 2 == 1;
    if !within_long_string && (error_offset < last_line || last_line == text.len()) {
        return None;
    }
    if !within_long_string && HEADER.starts_with(&text[last_line..]) {
        return Some(last_line);
    }
    text.rfind("\n[[event]]").map(|newline| newline + 1).or(is_header(text).then_some(0))
}
