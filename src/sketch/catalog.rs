//! The sketches that a program knows by name.

use std::sync::Arc;

use super::Definition;
use crate::error::{Result, unknown};

#[derive(Clone, Default)]
pub struct Catalog(pub Vec<Arc<Definition>>);

impl Catalog {
    pub fn find(&self, name: &str) -> Result<&Arc<Definition>> {
        let found = self.0.iter().find(|sketch| sketch.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("sketch", name, self.0.iter().map(|sketch| &sketch.name)))
    }
}
