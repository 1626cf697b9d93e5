//! HTML as a flat list of elements.

use std::collections::BTreeMap;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use serde::Serialize;

/// These have no end tag.
const VOID: [&str; 11] = ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"];

#[derive(Serialize)]
pub struct Element {
    pub tag: String,
    pub attributes: BTreeMap<String, String>,
    pub text: String,
    /// An earlier element's number.
    parent: Option<usize>,
    /// Where its start tag ends.
    #[serde(skip)]
    pub line: usize,
}

pub fn elements(html: &str) -> Vec<Element> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (mut elements, mut open) = (Vec::<Element>::new(), Vec::<usize>::new());
    let (mut line, mut counted) = (1, 0);
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => {
                let passed = &html.as_bytes()[std::mem::replace(&mut counted, tag.span.end)..tag.span.end];
                line += passed.iter().filter(|&&byte| byte == b'\n').count();
                let attributes = tag.attributes.iter().map(|(name, value)| (text(name), text(value))).collect();
                let (tag, parent) = (text(&tag.name), open.last().copied());
                open.extend((!VOID.contains(&tag.as_str())).then_some(elements.len()));
                elements.push(Element { tag, attributes, text: String::new(), parent, line });
            }
            Token::EndTag(tag) => {
                let closed =
                    open.iter().rev().take(64).position(|&index| elements[index].tag.as_bytes() == &tag.name[..]);
                open.truncate(open.len() - closed.map_or(0, |depth| depth + 1));
            }
            Token::String(words) => open.last().into_iter().for_each(|&index| elements[index].text += &text(&words)),
            _ => {}
        }
    }
    elements
}
