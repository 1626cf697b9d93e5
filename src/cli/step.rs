//! What the npm package's `open` starts: a take that plays on whenever it is asked to.

use serde_json::json;

use super::source_flags::SourceFlags;
use crate::error::Result;
use crate::io::node::Request;
use crate::math::Size;
use crate::sketch::Catalog;
use crate::take::Run;

#[derive(clap::Args)]
pub struct Step {
    #[command(flatten)]
    source: SourceFlags,
    #[arg(long)]
    size: Option<Size>,
}

impl Step {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let take = self.source.open(catalog, self.size.into())?.take;
        let Size { width, height } = take.shape();
        let mut state = json!({ "sketch": take.sketch.name, "seed": take.seed, "width": width, "height": height });
        let mut run = Run::of(take)?;
        loop {
            run.skip(Request::Stepped { state }.ask()?)?;
            state = run.trace()?;
        }
    }
}
