//! The manual says what the program does.

use std::path::Path;

use serde_json::Value;

use crate::support::*;

const VOICE: [&str; 3] = ["sound", "scale", "volume"];

fn pages() -> Vec<(String, String)> {
    let docs = std::fs::read_dir("docs").unwrap().map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    docs.chain(["README.md".into()])
        .filter(|path| path.ends_with(".md"))
        .map(|path| (std::fs::read_to_string(&path).unwrap(), path))
        .collect()
}

fn table(sketch: &Value, wanted: impl Fn(&str) -> bool) -> String {
    let word = |value: &Value| match value.as_f64() {
        Some(number) => ((number * 1e4).round() / 1e4).to_string(),
        None => value.as_str().map_or(value.to_string(), String::from),
    };
    let row = |param: &Value| {
        let choices = param["choices"].as_array().into_iter().flatten().map(word).collect::<Vec<_>>().join(", ");
        let values = match param["type"].as_str().unwrap() {
            "choice" if param["own_colors"] == true => choices + ", or [your own](printing.md#your-own-colours)",
            "choice" => choices,
            "file" => choices + ", or a file",
            "boolean" => "true, false".into(),
            "text" => "text".into(),
            _ => format!("{} to {}", word(&param["min"]), word(&param["max"])),
        };
        let restarts = if param["restarts"] == true { " ↺" } else { "" };
        let (name, label) = (word(&param["name"]), word(&param["label"]));
        let label = if label == name.replace('_', " ") { String::new() } else { format!(" ({label})") };
        format!("| `{name}`{label}{restarts} | {} | {values} | {} |\n", word(&param["default"]), word(&param["help"]))
    };
    let rows =
        sketch["params"].as_array().unwrap().iter().filter(|param| wanted(param["name"].as_str().unwrap())).map(row);
    "| Parameter | Default | Values | Meaning |\n|---|---|---|---|\n".to_owned() + &rows.collect::<String>()
}

/// A file, or after `#` the body of one of its functions.
fn listing(what: &str) -> String {
    let Some((path, function)) = what.split_once('#') else { return std::fs::read_to_string(what).unwrap() };
    let code = std::fs::read_to_string(path).unwrap();
    let body = code
        .lines()
        .skip_while(|line| !line.contains(&format!("fn {function}(")))
        .skip(1)
        .take_while(|&line| line != "}");
    body.map(|line| format!("{}\n", line.strip_prefix("    ").unwrap_or(line))).collect()
}

/// From what the runtime says of itself.
fn p5_table(lacking: bool) -> String {
    let folder = Folder::new();
    folder.write("sketch.js", "function setup() { print(JSON.stringify(p5._table())); }");
    let table: Value =
        serde_json::from_str(folder.trace("sketch.js --frames 1")[0]["printed"][0].as_str().unwrap()).unwrap();
    let rows: Vec<(String, Vec<String>)> =
        serde_json::from_value(table[if lacking { "lacking" } else { "present" }].clone()).unwrap();
    let rows: String = rows.iter().map(|(title, names)| format!("| {title} | `{}` |\n", names.join("` `"))).collect();
    format!("| {} | Names |\n|---|---|\n{rows}", if lacking { "Not here" } else { "Group" })
}

/// What belongs between `<!-- what -->` and `<!-- end -->`.
fn generated(what: &str, sketches: &[Value]) -> String {
    if what.starts_with("p5 ") {
        return p5_table(what == "p5 lacks");
    }
    let Some(sketch) = sketches.iter().find(|sketch| what.split(':').next() == sketch["name"].as_str()) else {
        return format!("```rust\n{}```\n", listing(what));
    };
    if what.contains(':') {
        return table(sketch, |name| VOICE.contains(&name));
    }
    let presets: Vec<String> =
        sketch["presets"].as_array().unwrap().iter().map(|name| format!("`{}`", name.as_str().unwrap())).collect();
    format!(
        "{} Presets: {}.\n\n{}",
        sketch["controls"].as_str().unwrap(),
        presets.join(", "),
        table(sketch, |name| !VOICE.contains(&name))
    )
}

#[test]
fn the_generated_parts_are_current() {
    let sketches = Folder::new().sketches();
    for (text, path) in pages() {
        let refresh = |part: &str| match part
            .split_once("<!-- ")
            .and_then(|(before, rest)| Some((before, rest.split_once(" -->")?.0)))
        {
            Some((before, what)) => format!("{before}<!-- {what} -->\n{}", generated(what, &sketches)),
            None => part.into(),
        };
        let current = text.split("<!-- end -->").map(refresh).collect::<Vec<_>>().join("<!-- end -->");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, current).unwrap();
        } else {
            assert!(text == current, "{path} is out of date; run this test with UPDATE_DOCS=1");
        }
    }
}

/// Runs a command as the manual gives it, but with fewer games and generations.
fn run_shown(folder: &Folder, command: &str) {
    let mut words: Vec<&str> =
        command.split(" > ").next().unwrap().split(" #").next().unwrap().split_whitespace().skip(1).collect();
    if let Some(games) = words.iter().position(|&word| word == "--games") {
        words[games + 1] = "2";
    }
    if words.first() == Some(&"train") && !words.contains(&"--generations") {
        words.extend(["--generations", "1"]);
    }
    // The shell sees to the quotes.
    let in_shell = |more: &str| {
        folder.command("sh", "-c").arg(format!("\"$0\" {} {more}", words.join(" "))).arg(PROGRAM).output().unwrap()
    };
    match words.first() {
        Some(&"watch") => folder.refuses(&words.join(" "), 1, "no Cargo.toml"),
        // The window's own tests open it. Here it is enough to get as far as needing one.
        None | Some(&"run") if cfg!(target_os = "linux") => {
            folder.write("mine.toml", "sketch = 'snake'");
            refused(&in_shell(if words.is_empty() { "" } else { "--force" }), 1, "no display");
        }
        None | Some(&"run") => {}
        Some(_) => {
            std::fs::copy("tests/fixtures/media/wood.mp3", folder.path("track.mp3")).unwrap();
            succeeded(in_shell(""));
        }
    }
}

#[test]
fn the_commands_in_the_manual_work() {
    for (text, _) in pages() {
        let folder = Folder::new();
        let inline = text.split('`').filter(|code| code.starts_with("wanderbook render "));
        text.lines()
            .filter(|line| line.starts_with("wanderbook "))
            .chain(inline)
            .for_each(|command| run_shown(&folder, command));
    }
}

#[test]
#[ignore = "slow: it trains both agents in full"]
fn the_manuals_commands_train_the_built_in_agents() {
    let (folder, page) = (Folder::new(), std::fs::read_to_string("docs/agents.md").unwrap());
    for command in page.lines().filter(|line| line.starts_with("wanderbook train ")) {
        folder.run(command.trim_start_matches("wanderbook "));
    }
    for agent in ["utility.toml", "q.toml"] {
        assert!(folder.text(agent) == std::fs::read_to_string(format!("agents/{agent}")).unwrap(), "{agent}");
    }
}

#[test]
fn every_command_has_examples_in_its_help_and_they_work() {
    for command in ["", "run", "render", "sheet", "link", "list", "arena", "train", "new", "watch", "completions"] {
        let folder = Folder::new();
        let help = folder.run(&format!("{command} --help"));
        help.split_once("Examples:\n").unwrap().1.lines().for_each(|example| run_shown(&folder, example));
    }
    assert!(Folder::new().run("completions bash").contains("--tail-rule"));
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let as_anchor = |line: &str| {
        let words = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    std::fs::read_to_string(page).unwrap().lines().any(|line| line.starts_with('#') && as_anchor(line) == anchor)
}

#[test]
fn the_example_files_open_and_the_links_lead_somewhere() {
    let (folder, formats) = (Folder::new(), std::fs::read_to_string("docs/formats.md").unwrap());
    let examples = formats.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    for (example, source) in examples.zip(["example.toml", "worm -p level=example.toml", "game -p agent=example.toml"])
    {
        std::fs::copy("tests/fixtures/media/wood.mp3", folder.path("track.mp3")).unwrap();
        folder.write("example.toml", example);
        assert_eq!(folder.trace(source).len(), 600);
    }
    for (text, path) in pages() {
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone().into() } else { Path::new(&path).with_file_name(file) };
            assert!(target.exists() && (heading.is_empty() || has_heading(&target, heading)), "{path}: {link}");
        }
    }
    assert!(
        std::fs::read_dir("docs/pictures").unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>()
            < 5_000_000
    );
}
