//! The libraries that we stand in for, and where to look for any other.

use serde_json::Value as Json;

use super::files::{PACKAGES, is_on_the_network, is_p5, without_query};
use crate::error::{Error, Result, excerpt, fail};
use crate::io::is_in_browser;
use crate::params::{Bundle, choices};
use crate::sketch::Version;

choices! {
    /// Each by its name in `js/libraries.js`.
    pub enum Library {
        P5 = "p5",
        Sound = "sound",
        /// A part of p5.js that is here in any case.
        Part = "part",
        Svg = "svg",
        PlotSvg = "plotSvg",
        Capture = "capture",
        CCapture = "ccapture",
        Gui = "gui",
        Tweakpane = "tweakpane",
        QuickSettings = "quicksettings",
    }
}

const BANNER: &str = "/*! p5.js v";

impl Library {
    /// What is in its address, and in a copy of it.
    const SIGNS: [(Self, &[&str], &[&str]); 8] = [
        (Self::Part, &["p5.js-compatibility", "es-module-shims"], &[]),
        (Self::Svg, &["p5.js-svg", "p5.svg.", "p5-svg."], &["p5.RendererSVG = ", ".RendererSVG="]),
        (Self::PlotSvg, &["p5.plotsvg"], &["p5plotSvg.beginRecordSVG = ", "p5plotSvg.beginRecordSvg = "]),
        (Self::Capture, &["p5.capture"], &[".P5Capture="]),
        (Self::CCapture, &["ccapture"], &[".CCapture=", ".CCapture = "]),
        (Self::Gui, &["lil-gui", "dat.gui", "dat-gui"], &[]),
        (Self::Tweakpane, &["tweakpane"], &[]),
        (Self::QuickSettings, &["quicksettings"], &[]),
    ];

    pub fn at(address: &str) -> Option<Self> {
        let address = without_query(address).to_lowercase();
        let name = address.trim_end_matches("/+esm").rsplit('/').next().unwrap_or_default();
        if is_p5(&address) {
            let part = [("sound", Self::Sound), ("dom", Self::Part)].into_iter().find(|(word, _)| name.contains(word));
            return Some(part.map_or(Self::P5, |(_, part)| part));
        }
        // The user's own folders may be called anything.
        let telling = if is_on_the_network(&address) { &address } else { name };
        Self::SIGNS.into_iter().find(|(_, signs, _)| signs.iter().any(|sign| telling.contains(sign))).map(|sign| sign.0)
    }

    /// The one that some code is a copy of, under whatever name, and the words that show it.
    pub fn copied_in(code: &str) -> Option<(Self, &str)> {
        if code.starts_with(BANNER) {
            return Some((Self::P5, &code[..code.floor_char_boundary(BANNER.len() + 2)]));
        }
        let sign_of = |(library, _, signs): (Self, _, &[&'static str])| {
            signs.iter().find(|sign| code.contains(**sign)).map(|sign| (library, *sign))
        };
        Self::SIGNS.into_iter().find_map(sign_of)
    }
}

fn version_from(number: &str) -> Option<Version> {
    match number.trim_start_matches(['v', '^', '~']).bytes().next()? {
        b'0' | b'1' => Some(Version::One),
        b'2'..=b'9' => Some(Version::Two),
        _ => None,
    }
}

pub fn version_in_copy(code: &str) -> Option<Version> {
    version_from(code.strip_prefix(BANNER)?)
}

/// An address on a CDN that names no version is of the newest.
pub fn version_in_address(address: &str) -> Option<Version> {
    let numbered =
        |mark: &&str| address.rmatch_indices(mark).find_map(|(at, _)| version_from(&address[at + mark.len()..]));
    let is_newest = Package::at(address).is_some_and(|package| package.name == "p5");
    ["p5@", "/p5.js/", "p5-", "p5_"].iter().find_map(numbered).or(is_newest.then_some(Version::Two))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Page,
    Module,
}

/// How the name of a library begins that a page has fetched. Its address follows, without `https://`.
const FETCHED: &str = "https:/";

pub fn not_in_the_folder(address: &str) -> Error {
    Error::new(format!(
        "{} is a library that is not in the sketch's folder; put a copy there, and point the page at that",
        excerpt(address)
    ))
}

/// The name in the bundle of the library at an address on the network.
pub fn find_library(bundle: &Bundle, address: &str, reader: Reader) -> Result<String> {
    let place = address.trim().split_once("//").map_or("", |(_, place)| place);
    let fetched = format!("{FETCHED}{place}");
    if bundle.has(&fetched) {
        return Ok(fetched);
    }
    let installed =
        Package::at(address).ok_or_else(|| not_in_the_folder(address)).and_then(|own| own.find(bundle, reader));
    if installed.is_err() && is_in_browser() {
        // `web/editor/libraries.js` looks for these words.
        fail!("the library https://{place} has not been fetched");
    }
    installed
}

/// The address that a path means in a library that was fetched.
pub fn fetched_beside(from: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> =
        from.strip_prefix(FETCHED).filter(|_| path.starts_with(['.', '/']))?.split('/').collect();
    parts.truncate(if path.starts_with('/') { 1 } else { parts.len().max(2) - 1 });
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => parts.truncate(parts.len().max(2) - 1),
            part => parts.push(part),
        }
    }
    Some(format!("https://{}", parts.join("/")))
}

/// A file in an npm package, as a CDN's address or an `import` names it.
#[derive(Debug, PartialEq)]
pub struct Package {
    name: String,
    version: Option<String>,
    /// Empty for its main one.
    file: String,
    /// Whose it is on GitHub, if it is from there. One of that name on npm could be anybody's.
    owner: Option<String>,
}

/// It ends up in a line for the shell.
fn is_plain(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphanumeric())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

impl Package {
    pub fn at(address: &str) -> Option<Self> {
        let (host, path) = without_query(address.trim()).split_once("//")?.1.split_once('/')?;
        let path = path.trim_end_matches("/+esm");
        if let Some(path) = path.strip_prefix("ajax/libs/") {
            let [name, version, file] = path.splitn(3, '/').collect::<Vec<_>>()[..] else { return None };
            // There, many have this ending that lack it on npm.
            let is_added = !["p5.", "stats."].iter().any(|start| name.starts_with(start));
            let name = name.strip_suffix(".js").filter(|_| is_added).unwrap_or(name);
            return Self::named(&format!("{name}@{version}/{file}"));
        }
        if let Some((owner, path)) = path.strip_prefix("gh/").and_then(|path| path.split_once('/')) {
            return Self::named(path).filter(|_| is_plain(owner)).map(|own| Self { owner: Some(owner.into()), ..own });
        }
        let is_only_for_npm = ["unpkg.", "esm.", "skypack."].iter().any(|name| host.contains(name));
        Self::named(path.strip_prefix("npm/").or(is_only_for_npm.then_some(path))?)
    }

    /// From `name`, `@scope/name@1.2` or `name/file.js`.
    pub fn named(text: &str) -> Option<Self> {
        let scope_end = if text.starts_with('@') { text.find('/')? + 1 } else { 0 };
        let (own, file) = text[scope_end..].split_once('/').unwrap_or((&text[scope_end..], ""));
        let (own, version) = own.split_once('@').unwrap_or((own, ""));
        let is_scope_plain = scope_end == 0 || is_plain(&text[1..scope_end - 1]);
        let is_file_plain = file.split('/').all(|part| !part.starts_with('.')) && !file.contains(['\\', ':']);
        let version = Some(version.trim_start_matches(['v', '^', '~'])).filter(|version| is_plain(version));
        (is_plain(own) && is_scope_plain && is_file_plain).then(|| Self {
            name: format!("{}{own}", &text[..scope_end]).to_lowercase(),
            version: version.filter(|version| *version != "latest").map(String::from),
            file: file.into(),
            owner: None,
        })
    }

    /// Its name in the bundle.
    pub fn find(&self, bundle: &Bundle, reader: Reader) -> Result<String> {
        let Self { name, version, file, owner } = self;
        let wanted = match (owner, version) {
            (Some(owner), Some(version)) => format!("github:{owner}/{name}#semver:{version}"),
            (Some(owner), None) => format!("github:{owner}/{name}"),
            (None, Some(version)) => format!("{name}@{version}"),
            (None, None) => name.clone(),
        };
        let refusal = |what: &str| {
            Error::new(format!("the library {name} {what}; in the sketch's folder, run: npm install {wanted}"))
        };
        let within = |file: &str| format!("{PACKAGES}{name}/{}", file.trim_start_matches("./"));
        let manifest = bundle.code(&within("package.json")).map_err(|_| refusal("is not in node_modules"))?;
        let manifest: Json = serde_json::from_str(&manifest).unwrap_or_default();
        let installed = manifest["version"].as_str().unwrap_or_default();
        let major = |version: &str| version.split('.').next().and_then(|first| first.parse::<u32>().ok());
        let is_another = version.as_deref().filter(|version| version.contains('.')).and_then(major);
        if is_another.zip(major(installed)).is_some_and(|(wanted, installed)| wanted != installed) {
            return Err(refusal(&format!("is in node_modules, but as version {}", excerpt(installed))));
        }
        let fields = match reader {
            Reader::Page => &["/jsdelivr", "/unpkg", "/browser", "/main"][..],
            Reader::Module => &["/module", "/exports/./import", "/exports/import", "/exports/.", "/browser", "/main"],
        };
        let mains = fields.iter().filter_map(|field| manifest.pointer(field)?.as_str()).chain(["index.js"]);
        let stems: Vec<String> = match file.as_str() {
            "" => mains.map(String::from).collect(),
            _ => ["", "dist/", "build/", "lib/"].map(|folder| format!("{folder}{file}")).into(),
        };
        // A CDN makes the small version of any file, and a manifest may leave out the ending.
        let mut names = stems
            .iter()
            .flat_map(|stem| [stem.clone(), stem.to_lowercase(), stem.replace(".min.", "."), format!("{stem}.js")]);
        names
            .find_map(|file| bundle.peek(&within(&file)).map(|_| within(&file)))
            .ok_or_else(|| refusal("lacks this file"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gives_its_package() {
        for (address, name, version, file) in [
            (
                "https://cdn.example/npm/matter-js@0.20.0/build/matter.js",
                "matter-js",
                Some("0.20.0"),
                "build/matter.js",
            ),
            ("//unpkg.example/@a/b@^1/c.js?x", "@a/b", Some("1"), "c.js"),
            (
                "https://cdn.example/ajax/libs/lodash.js/4.17.21/lodash.min.js",
                "lodash",
                Some("4.17.21"),
                "lodash.min.js",
            ),
            ("https://cdn.example/npm/simplex-noise@latest/+esm", "simplex-noise", None, ""),
        ] {
            let wanted =
                Package { name: name.into(), version: version.map(String::from), file: file.into(), owner: None };
            assert_eq!(Package::at(address), Some(wanted));
        }
        for other in ["https://x.example/a.js", "https://x.example/npm/a;b", "//x/npm/a/../../b", "//x/npm/-g", "a.js"]
        {
            assert_eq!(Package::at(other), None, "{other}");
        }
    }

    #[test]
    fn an_address_gives_the_version_of_p5() {
        for (address, version) in [
            ("https://x/npm/p5@2.0.5/lib/p5.js", Some(Version::Two)),
            ("https://x/npm/p5/lib/p5.min.js", Some(Version::Two)),
            ("https://x/npm/p5@latest/lib/p5.js", Some(Version::Two)),
            ("https://x/npm/p5@1.11.10/lib/p5.js", Some(Version::One)),
            ("https://x/ajax/libs/p5.js/0.5.2/p5.js", Some(Version::One)),
            ("lib/p5-v2.1.js", Some(Version::Two)),
            ("lib/p5.min.js", None),
        ] {
            assert_eq!(version_in_address(address), version, "{address}");
        }
    }
}
