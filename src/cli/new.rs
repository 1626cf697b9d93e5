//! `wanderbook new`.

use std::path::{Path, PathBuf};

use super::{new_script, only_native};
use crate::error::{Context, Error, Result, excerpt, fail};
use crate::io::{Disk, Existing, MEGABYTE, Storage, print, quoted, tell};
use crate::sketch::Catalog;

const TEMPLATE: &str = include_str!("../../templates/sketch.rs");
const TEMPLATE_NAME: &str = "\"wanderer\"";
/// Names that a module or a crate cannot have.
const RESERVED: &str = "abstract alloc as async await become box break build const continue core crate deps do dyn else enum \
    examples extern false final fn for gen if impl in incremental let loop macro main match mod move mut override priv pub \
    ref return self static std struct super test trait true try type typeof unsafe unsized use virtual wanderbook where while yield";

/// Start a sketch of your own: a file in sketches/ inside a checkout, and elsewhere a small crate
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wanderbook new drift\n  wanderbook new swirl --p5")]
pub struct New {
    /// Lower-case letters, digits, - and _
    name: String,
    /// Start a p5.js sketch instead: a folder with a page and a script, which needs no compiler
    #[arg(long, conflicts_with_all = ["git", "path"])]
    p5: bool,
    /// The built-in p5.js sketch to start from, such as lesson-3
    #[arg(long, value_name = "SKETCH", requires = "p5")]
    from: Option<String>,
    /// Have the crate get wanderbook from this git repository
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Have it get wanderbook from this folder [default: the one this program was built from]
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

/// The nearest folder, from the current one up, that has a `Cargo.toml`, and the name of its package.
pub fn enclosing_package() -> Option<(PathBuf, String)> {
    let here = std::env::current_dir().ok()?;
    let folder = here.ancestors().find(|folder| folder.join("Cargo.toml").is_file())?;
    Some((folder.to_owned(), package_in(folder)?))
}

fn package_in(folder: &Path) -> Option<String> {
    let manifest: toml::Table = std::fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()?;
    manifest.get("package")?.get("name")?.as_str().map(String::from)
}

impl New {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let (name, module) = (&self.name, self.name.replace('-', "_"));
        let is_plain = module.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'_');
        if !is_plain || !name.starts_with(|first: char| first.is_ascii_lowercase()) || name.len() > 40 {
            return Err(Error::usage(format!(
                "`{}` cannot name a sketch; use up to 40 of a-z, 0-9, - and _, starting with a letter",
                excerpt(name)
            )));
        }
        if self.p5 {
            let code = self.from.as_ref().map(|from| catalog.script(from).map(|script| script.code));
            return new_script::make_folder(name, code.unwrap_or(Ok(new_script::TEMPLATE))?);
        }
        if cfg!(target_family = "wasm") {
            return Err(Error::usage(format!("{}; for a p5.js sketch, add --p5", only_native("sketches in Rust"))));
        }
        if RESERVED.split_whitespace().any(|reserved| reserved == module) {
            return Err(Error::usage(format!("`{name}` is taken by Rust or by wanderbook; choose another name")));
        }
        let source = format!("//! {name}: a walker of my own.\n\n{}", TEMPLATE.replace(TEMPLATE_NAME, &quoted(name)));
        let checkout = enclosing_package()
            .filter(|(_, package)| package == "wanderbook" && self.git.is_none() && self.path.is_none());
        let (file, next) = match checkout {
            Some((root, _)) => {
                (add_to_checkout(&root.join("sketches"), &module, &source)?, format!("scripts/run watch {name}"))
            }
            None => (self.make_crate(&source)?, format!("cd {name} && wanderbook watch {name}")),
        };
        tell(format_args!("Open this file, and see it change as you save, with: {next}"));
        print(file.display())
    }

    fn make_crate(&self, source: &str) -> Result<PathBuf> {
        let (name, folder) = (&self.name, Path::new(&self.name));
        if folder.symlink_metadata().is_ok() {
            fail!("{name} already exists");
        }
        let library = match &self.git {
            Some(url) => format!("git = {}", quoted(url)),
            None => {
                let path = self.path.as_deref().unwrap_or(Path::new(env!("CARGO_MANIFEST_DIR")));
                if package_in(path).as_deref() != Some("wanderbook") {
                    fail!(
                        "wanderbook's source is not in {}; say where it is with --path DIR or --git URL",
                        path.display()
                    );
                }
                format!("path = {}", quoted(&std::path::absolute(path).context(|| path.display())?.to_string_lossy()))
            }
        };
        let manifest = include_str!("../../templates/manifest.toml")
            .replace(TEMPLATE_NAME, &quoted(name))
            .replace("path = \"..\"", &library);
        let main = format!(
            "{source}\nfn main() -> std::process::ExitCode {{\n    Book::new().with::<Wanderer>().main()\n}}\n"
        );
        // Our lock file starts the crate on the versions that are known to work together.
        let contents = [
            ("Cargo.toml", &*(manifest + &profile()?)),
            ("Cargo.lock", include_str!("../../Cargo.lock")),
            (".gitignore", "/target\n/wanderbook-saved\n/frames\n"),
            ("scripts/web", include_str!("../../templates/web")),
            ("src/main.rs", &main),
        ];
        contents
            .into_iter()
            .try_for_each(|(file, text)| Disk.write(&folder.join(file), text.as_bytes(), Existing::Keep))?;
        #[cfg(unix)]
        std::fs::set_permissions(folder.join("scripts/web"), std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        Ok(folder.join("src/main.rs"))
    }
}

/// Our own settings for each package, a line each.
fn profile() -> Result<String> {
    let manifest: toml::Table = include_str!("../../Cargo.toml").parse().context(|| "our own manifest")?;
    let packages = manifest.get("profile").and_then(|profiles| profiles.get("release")?.get("package")?.as_table());
    Ok(packages
        .into_iter()
        .flatten()
        .map(|(package, settings)| format!("{} = {settings}\n", quoted(package)))
        .collect())
}

fn add_to_checkout(sketches: &Path, module: &str, source: &str) -> Result<PathBuf> {
    let (file, list) = (sketches.join(format!("{module}.rs")), sketches.join("main.rs"));
    if file.exists() {
        fail!("{} already exists", file.display());
    }
    let text = Disk.read_text(&list, MEGABYTE)?;
    let (mut lines, declaration): (Vec<String>, _) =
        (text.lines().map(String::from).collect(), format!("mod {module};"));
    let last_page = lines.iter().rposition(|line| line.trim_start().starts_with(".with::<") && line.ends_with(">()"));
    let (Some(first_module), Some(last_page)) = (lines.iter().position(|line| line.starts_with("mod ")), last_page)
    else {
        fail!("{} has no list of sketches, a `.with::<…>()` to a line, to add to", list.display());
    };
    lines.insert(last_page + 1, format!("        .with::<{module}::Wanderer>()"));
    let earlier =
        lines[first_module..].iter().take_while(|line| line.starts_with("mod ") && **line < declaration).count();
    lines.insert(first_module + earlier, declaration);
    Disk.write(&file, source.as_bytes(), Existing::Keep)?;
    Disk.write(&list, (lines.join("\n") + "\n").as_bytes(), Existing::Replace)?;
    Ok(file)
}
