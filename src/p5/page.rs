//! What a sketch's page holds: its scripts in order, and the elements that they may look for.

use std::collections::BTreeMap;

use html5gum::{DefaultEmitter, Token, Tokenizer};
use serde::Serialize;

use super::files::{is_on_the_network, is_p5, resolve};
use crate::error::{Result, excerpt};
use crate::io::files;
use crate::params::Bundle;

/// These have no end tag.
const VOID: [&str; 11] = ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"];

/// As measured in p5.js 1.11. p5.sound fills three buffers of two seconds with noise.
const USED_BY_P5: u32 = 2;
const USED_BY_SOUND: u32 = 3 * 2 * 44_100;
const MOST_USED: u32 = 4 * USED_BY_SOUND;

#[derive(Default)]
pub struct Page {
    pub scripts: Vec<Code>,
    pub elements: Vec<Element>,
    /// For each script that cannot be had: its line, and why. A browser goes on without it, and so do we.
    pub missing: Vec<String>,
    /// How many numbers its p5.js would have taken from `Math.random` while loading.
    pub randomness_used: u32,
    /// Whether it is written for p5.js 2.
    pub is_second_version: bool,
}

pub struct Code {
    pub file: String,
    pub text: String,
    /// Of `file`.
    pub first_line: usize,
    pub is_module: bool,
}

#[derive(Serialize)]
pub struct Element {
    tag: String,
    attributes: BTreeMap<String, String>,
    text: String,
    /// An earlier element's number.
    parent: Option<usize>,
}

impl Page {
    pub fn read(bundle: &Bundle) -> Result<Self> {
        let (file, text) = (bundle.entry.clone(), bundle.code(&bundle.entry)?);
        let mut page = Self::default();
        match files::ending(file.as_ref()).as_str() {
            "html" | "htm" => page.read_html(&text, bundle),
            ending => {
                let imports = text.lines().any(|line| line.starts_with("import ") || line.starts_with("export "));
                page.scripts.push(Code { is_module: ending == "mjs" || imports, file, text, first_line: 1 });
            }
        }
        let says = |words: &str| page.scripts.iter().any(|code| code.text.contains(words));
        page.is_second_version |=
            says("async function setup") && says("await load") && !says("preload") && !says("keyCode");
        Ok(page)
    }

    fn read_html(&mut self, html: &str, bundle: &Bundle) {
        let mut emitter = DefaultEmitter::<usize>::new_with_span();
        emitter.naively_switch_states(true);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (mut open, mut ends) = (Vec::<usize>::new(), Vec::new());
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::StartTag(tag) => {
                    let attributes = tag.attributes.iter().map(|(name, value)| (text(name), text(value))).collect();
                    let element =
                        Element { tag: text(&tag.name), attributes, text: String::new(), parent: open.last().copied() };
                    open.extend((!VOID.contains(&element.tag.as_str())).then_some(self.elements.len()));
                    ends.push(tag.span.end);
                    self.elements.push(element);
                }
                Token::EndTag(tag) => {
                    let closed = open
                        .iter()
                        .rev()
                        .take(64)
                        .position(|&index| self.elements[index].tag.as_bytes() == &tag.name[..]);
                    open.truncate(open.len() - closed.map_or(0, |depth| depth + 1));
                }
                Token::String(words) => {
                    open.last().into_iter().for_each(|&index| self.elements[index].text += &text(&words))
                }
                _ => {}
            }
        }
        let (mut deferred, mut line, mut counted) = (Vec::new(), 1, 0);
        for (element, end) in self.elements.iter_mut().zip(ends).filter(|(element, _)| element.tag == "script") {
            line += html.as_bytes()[std::mem::replace(&mut counted, end)..end]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count();
            let (inline, attribute) = (std::mem::take(&mut element.text), |name: &str| element.attributes.get(name));
            let kind = attribute("type").map_or(String::new(), |kind| kind.to_lowercase());
            let is_module = kind == "module";
            let code = match attribute("src") {
                _ if !(is_module || kind.is_empty() || kind.contains("javascript"))
                    || attribute("nomodule").is_some() =>
                {
                    continue;
                }
                None => Ok((bundle.entry.clone(), inline, line)),
                // These give p5.js 2 the ways of p5.js 1, which are ours already.
                Some(address) if address.contains("p5.js-compatibility") => continue,
                Some(address) if is_p5(address) => {
                    self.randomness_used = MOST_USED.min(self.randomness_used)
                        + match address.rsplit('/').next().unwrap_or_default() {
                            name if name.contains("sound") => USED_BY_SOUND,
                            name if name.contains("dom") => 0,
                            _ => USED_BY_P5,
                        };
                    self.is_second_version |=
                        ["p5@2", "/p5.js/2.", "p5-2.", "p5-v2."].iter().any(|mark| address.contains(mark));
                    continue;
                }
                Some(address) if is_on_the_network(address) => {
                    Err(format!("{} is a library that is not in the sketch's folder", excerpt(address)))
                }
                Some(address) => {
                    let read = |file: String| bundle.code(&file).map(|text| (file, text, 1));
                    resolve(&bundle.entry, address).and_then(read).map_err(|error| error.to_string())
                }
            };
            let waits = is_module || (attribute("defer").is_some() && attribute("src").is_some());
            match code {
                Ok((file, text, first_line)) => if waits { &mut deferred } else { &mut self.scripts }.push(Code {
                    file,
                    text,
                    first_line,
                    is_module,
                }),
                Err(why) => self.missing.push(format!("{}:{line}: {why}", bundle.entry)),
            }
        }
        self.scripts.append(&mut deferred);
    }
}
