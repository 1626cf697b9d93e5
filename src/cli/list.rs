//! `wanderbook list`.

use serde_json::Value as Json;

use super::describe::sketch_json;
use crate::error::Result;
use crate::io::{Disk, print};
use crate::params::Value;
use crate::sketch::{Catalog, Definition};
use crate::take::{Shape, Source, Take};

/// List the sketches, or one sketch's parameters
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wanderbook list\n  wanderbook list snake --json")]
pub struct List {
    /// The sketch whose parameters to list: its name, or any SOURCE
    sketch: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let Some(name) = self.sketch else {
            if self.json {
                let takes =
                    catalog.sketches.iter().map(|sketch| Take::with_defaults(sketch, 0).map(|take| sketch_json(&take)));
                return print(format_args!("{:#}", takes.collect::<Result<Json>>()?));
            }
            return catalog.titles().try_for_each(|(name, about)| print(format_args!("{name:<9}  {about}")));
        };
        let take = Source { seed: Some(0), ..Source::of(name) }.open(catalog, Shape::Usual, &Disk)?.take;
        if self.json { print(format_args!("{:#}", sketch_json(&take))) } else { describe(&take.sketch, &take.values) }
    }
}

fn describe(sketch: &Definition, defaults: &[Value]) -> Result<()> {
    print(format_args!("{}: {}\n{}\n", sketch.name, sketch.about, sketch.controls))?;
    for (param, default) in sketch.params.iter().zip(defaults) {
        print(format_args!("{} = {default}  ({})\n    {}", param.name, param.kind, param.help))?;
        if let Some(label) = &param.label {
            print(format_args!("    The panel calls it \"{label}\"."))?;
        }
    }
    let presets: Vec<&str> = sketch.presets.iter().map(|preset| preset.name).collect();
    if presets.is_empty() { Ok(()) } else { print(format_args!("\npresets: {}", presets.join(", "))) }
}
