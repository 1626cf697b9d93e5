//! The TOML files that people type (takes, levels, agents): any letter case, and errors with a line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::files::line_at;
use crate::error::{Error, Result, unknown};

pub struct Document<'a> {
    part: Part<'a>,
    root: Spanned<DeValue<'a>>,
}

/// Some of a file's text.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub text: &'a str,
    pub lines_before: usize,
}

impl Part<'_> {
    pub fn at(self, offset: usize, message: impl Display) -> String {
        format!("line {}: {message}", self.lines_before + line_at(self.text, offset))
    }
}

/// Where the text stopped being TOML, and why.
pub struct SyntaxError {
    pub offset: usize,
    pub error: Error,
}

impl From<SyntaxError> for Error {
    fn from(syntax: SyntaxError) -> Self {
        syntax.error
    }
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> std::result::Result<Self, SyntaxError> {
        Self::parse_part(Part { text, lines_before: 0 })
    }

    pub fn parse_part(part: Part<'a>) -> std::result::Result<Self, SyntaxError> {
        // TOML forbids control characters even in a comment, where they do no harm.
        let is_harmless = |error: &toml::de::Error| error.message().contains("comment character");
        let table = DeTable::parse(part.text).or_else(|first| {
            if !is_harmless(&first) {
                return Err(first);
            }
            let (table, errors) = DeTable::parse_recoverable(part.text);
            errors.into_iter().find(|error| !is_harmless(error)).map_or(Ok(table), Err)
        });
        match table {
            Ok(table) => Ok(Self { part, root: Spanned::new(0..0, DeValue::Table(table.into_inner())) }),
            Err(error) => {
                let span = error.span().unwrap_or_default();
                Err(SyntaxError { offset: span.end, error: Error::new(part.at(span.start, error.message())) })
            }
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node { name: "the file", part: self.part, value: &self.root }
    }

    /// The top of a file whose `format`, if it states one, is no newer than `newest`.
    pub fn versioned(&self, newest: i64) -> Result<Node<'_>> {
        if let Some(node) = self.root().get("format") {
            let format = node.whole(1..=i64::MAX)?;
            if format > newest {
                return Err(node.error(format!(
                    "format {format} is newer than this wanderbook, which reads up to format {newest}; please upgrade"
                )));
            }
        }
        Ok(self.root())
    }

    pub fn deserialize<T: DeserializeOwned>(self) -> std::result::Result<T, toml::de::Error> {
        T::deserialize(ValueDeserializer::from(self.root))
    }
}

/// A value, with the name it goes by and its place in the text.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub name: &'a str,
    part: Part<'a>,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn offset(self) -> usize {
        self.value.span().start
    }

    pub fn error(self, message: impl Display) -> Error {
        Error::new(self.part.at(self.offset(), message))
    }

    pub fn must_be(self, what: impl Display) -> Error {
        self.error(format!("`{}` must be {what}", self.name))
    }

    pub fn is(self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn children(self) -> impl Iterator<Item = Node<'a>> {
        let entries = self.value().as_table().into_iter().flatten();
        entries.map(move |(name, value)| Node { name: name.get_ref(), value, ..self })
    }

    pub fn get(self, name: &str) -> Option<Node<'a>> {
        self.children().find(|child| child.is(name))
    }

    pub fn need(self, name: &str) -> Result<Node<'a>> {
        self.get(name).ok_or_else(|| self.error(format!("`{name}` is missing")))
    }

    /// A table's entries, in the order they were written.
    pub fn entries(self) -> Result<Vec<Node<'a>>> {
        self.value().as_table().ok_or_else(|| self.must_be("a table"))?;
        let mut entries: Vec<Node> = self.children().collect();
        entries.sort_by_key(|entry| entry.offset());
        Ok(entries)
    }

    /// Refuses a table that holds any other key than these.
    pub fn only(self, known: &[&str]) -> Result<Self> {
        self.value().as_table().ok_or_else(|| self.must_be("a table"))?;
        match self.children().find(|child| !known.iter().any(|name| child.is(name))) {
            Some(stranger) => Err(stranger.error(unknown("key", stranger.name, known))),
            None => Ok(self),
        }
    }

    pub fn items(self) -> Result<Vec<Node<'a>>> {
        let items = self.value().as_array().ok_or_else(|| self.must_be("a list"))?;
        Ok(items.iter().map(|value| Node { value, ..self }).collect())
    }

    pub fn pair(self) -> Result<[Node<'a>; 2]> {
        match self.value().as_array().map(|items| &items[..]) {
            Some([first, second]) => Ok([Node { value: first, ..self }, Node { value: second, ..self }]),
            _ => Err(self.must_be("a pair such as [3, 4]")),
        }
    }

    pub fn string(self) -> Result<&'a str> {
        self.value().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn number(self) -> Result<f64> {
        let number = match self.value() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64),
            DeValue::Float(real) => real.as_str().parse().ok(),
            _ => None,
        };
        number.filter(|number: &f64| number.is_finite()).ok_or_else(|| self.must_be("a finite number"))
    }

    pub fn within(self, range: RangeInclusive<f64>) -> Result<f64> {
        let number = Some(self.number()?).filter(|number| range.contains(number));
        number.ok_or_else(|| self.must_be(format!("from {} to {}", range.start(), range.end())))
    }

    pub fn whole(self, range: RangeInclusive<i64>) -> Result<i64> {
        let whole = self.number().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64);
        whole.filter(|whole| range.contains(whole)).ok_or_else(|| match *range.end() {
            i64::MAX => self.must_be(format!("a whole number from {}", range.start())),
            end => self.must_be(format!("a whole number from {} to {end}", range.start())),
        })
    }
}

/// `text` as a TOML string on one line, which is also safe inside XML.
pub fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\u{fffe}' | '\u{ffff}' => format!("\\u{:04X}", u32::from(letter)),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
