//! `wanderbook new --p5`.

use std::collections::BTreeMap;
use std::path::Path;

use crate::error::{Result, fail};
use crate::io::{Disk, Existing, Storage, print, tell};

pub const TEMPLATE: &str = include_str!("../../sketches/p5/template.js");
const REFERENCE: &str = include_str!("../../templates/reference.txt");

pub fn make_folder(name: &str, code: &str) -> Result<()> {
    let folder = Path::new(name);
    if Disk.stamp(folder).is_some() {
        fail!("{name} already exists");
    }
    for (file, text) in [
        ("index.html", &*include_str!("../../templates/index.html").replace("wanderer", name)),
        ("sketch.js", code),
        ("jsconfig.json", include_str!("../../templates/jsconfig.json")),
        ("wanderbook.d.ts", &declarations()),
    ] {
        Disk.write(&folder.join(file), text.as_bytes(), Existing::Keep)?;
    }
    let program = if cfg!(target_family = "wasm") { "npx wanderbook" } else { "wanderbook" };
    tell(format_args!("Open this file, and see it change as you save, with: {program} run {name}/"));
    print(folder.join("sketch.js").display())
}

/// The reference as TypeScript, from which an editor completes names and shows their help.
fn declarations() -> String {
    let mut text =
        String::from("// Lets an editor such as VS Code complete a sketch's names. No sketch needs it to run.\n\n");
    // By what stands before the dot. With nothing there, a name is any object's.
    let mut members = BTreeMap::<&str, String>::new();
    let entries = REFERENCE.lines().filter_map(|line| line.split_once("  "));
    for (entry, help) in entries.filter(|(entry, help)| *entry != "wanderbook" && !help.starts_with("Write it")) {
        let (path, arguments) =
            entry.split_once('(').map_or((entry, None), |(path, rest)| (path, rest.strip_suffix(')')));
        let arguments = arguments.map(|all| {
            let named: String = all.split_terminator(", ").map(|name| format!("{name}?: any, ")).collect();
            format!("({named}...more: any[])")
        });
        let gives = if ["create", "load"].iter().any(|start| path.starts_with(start)) { "Thing" } else { "any" };
        let (owner, declaration) = match (path.split_once('.'), arguments) {
            (None, Some(arguments)) => (None, format!("declare function {path}{arguments}: {gives};")),
            (None, None) => (None, format!("declare var {path}: any;")),
            (Some(("", name)), Some(arguments)) => (Some(""), format!("{name}{arguments}: any;")),
            (Some((owner, name)), Some(arguments)) => (Some(owner), format!("{name}: new {arguments} => Thing;")),
            (Some((owner, name)), None) => (Some(owner), format!("{name}: any;")),
        };
        let (place, indent) = owner.map_or((&mut text, ""), |owner| (members.entry(owner).or_default(), "  "));
        *place += &format!("{indent}/** {help} */\n{indent}{declaration}\n");
    }
    for (owner, members) in members {
        let opening = if owner.is_empty() { "interface Thing".into() } else { format!("declare const {owner}:") };
        text += &format!("\n{opening} {{\n{members}  [name: string]: any;\n}}\n");
    }
    text
}
