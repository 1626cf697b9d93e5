//! `wanderbook link`.

use super::source_flags::SourceFlags;
use crate::error::{Error, Result};
use crate::io::{print, tell};
use crate::sketch::Catalog;
use crate::take::Shape;
use crate::take::link::LONGEST_SAFE;

const INSTEAD: &str = "`render SOURCE -o piece.html` makes one file that plays in any browser";

/// Print a link that plays a take in a browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wanderbook link snake --seed 7 -p snakes=3
  wanderbook link tangle --preset whorls --site https://example.org/book/")]
pub struct Link {
    #[command(flatten)]
    source: SourceFlags,
    /// Where the site is; the default is where scripts/web and npx wanderbook serve it
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8000/", value_parser = parse_site)]
    site: String,
}

fn parse_site(text: &str) -> Result<String> {
    if !text.contains("://") {
        return Err(Error::usage("give the whole address, such as https://example.org/book/"));
    }
    Ok(text.into())
}

impl Link {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let take = self.source.open(catalog, Shape::Usual)?.take;
        let link = take.link(&self.site, take.length()).map_err(|error| Error::new(format!("{error}; {INSTEAD}")))?;
        if link.len() > LONGEST_SAFE {
            tell(format_args!(
                "warning: some programs cut a link of over {LONGEST_SAFE} characters, and this has {}; {INSTEAD}",
                link.len()
            ));
        }
        print(link)
    }
}
