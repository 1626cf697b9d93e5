//! What an `import` means, in our own JavaScript and in a sketch's.

use super::desk::Rules;
use super::files::{PACKAGES, is_on_the_network, is_p5, locate, resolve};
use super::libraries::{Library, Package, Reader, fetched_beside, find_library};
use super::program::Program;
use crate::error::{Fault, Result};

/// How the names of our own modules begin. No file of a sketch's can have such a name.
pub const OURS: &str = "wanderbook:";

macro_rules! modules {
    ($($name:literal)*) => { &[$((concat!($name, ".js"), include_str!(concat!("js/", $name, ".js")))),*] };
}

const MODULES: &[(&str, &str)] = modules!(
    "address" "analysis" "browser" "clock" "color" "console" "constants" "context" "controls" "convert" "dictionary"
    "elements" "envelope" "events" "files" "globals" "graphics" "host" "image" "input" "lacking" "libraries" "library"
    "main" "maths" "nodes" "old" "panels" "paths" "routing" "saving" "selectors" "silent" "sketch" "slips" "sort" "sound"
    "synths" "table" "text" "tokens" "traits" "values" "vector" "walkers" "web" "xml"
);

/// The address that the page's import map gives for a name.
pub fn mapped(program: &Program, name: &str) -> String {
    let by_prefix = |(key, address): (&String, &String)| {
        let rest = name.strip_prefix(key).filter(|rest| rest.is_empty() || key.ends_with('/'))?;
        Some(format!("{address}{rest}"))
    };
    program.page.imports.iter().rev().find_map(by_prefix).unwrap_or_else(|| name.into())
}

/// The module that `name` means in the module `from`.
pub fn find(program: &Program, from: &str, name: &str) -> Result<String> {
    let (bundle, address) = (&program.bundle, mapped(program, name));
    match name.strip_prefix("./") {
        Some(own) if from.starts_with(OURS) => return Ok(format!("{OURS}{own}")),
        _ if is_p5(&address) => return Ok(format!("{OURS}library.js")),
        _ if program.rules() == Rules::Old => return resolve(from, name),
        _ => {}
    }
    if matches!(Library::at(&address), Some(Library::Gui | Library::Tweakpane)) {
        return Ok(format!("{OURS}panels.js"));
    }
    if is_on_the_network(&address) {
        return find_library(bundle, &address, Reader::Module);
    }
    if let Some(address) = fetched_beside(from, &address) {
        return find_library(bundle, &address, Reader::Module);
    }
    let file = locate(bundle, if address == name { from } else { &bundle.entry }, &address)?;
    let is_missing = bundle.code(&file).is_err_and(|error| error.fault != Fault::Usage);
    match Package::named(&address) {
        Some(package) if is_missing && !address.ends_with(".js") => package.find(bundle, Reader::Module),
        _ => Ok(file),
    }
}

pub fn code(program: &Program, name: &str) -> Result<String> {
    match MODULES.iter().find(|(own, _)| name.strip_prefix(OURS) == Some(own)) {
        Some((_, code)) => Ok((*code).into()),
        None => program.bundle.code(name),
    }
}

/// A CDN makes a module of a package's script, and so must we. `None` for a sketch's own file.
pub fn as_module(name: &str, script: &str) -> Option<String> {
    name.starts_with(PACKAGES).then(|| {
        format!(
            "const module = {{ exports: {{}} }}; (function (exports) {{ {script}\n}}).call(globalThis, module.exports); \
             export default module.exports;"
        )
    })
}
