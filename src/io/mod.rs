//! Reading within limits, writing so that no file is ever half there, and talking to whoever waits.

pub mod convert;
mod document;
pub mod files;
pub mod foreign;
pub mod memory;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(any(target_family = "wasm", test))]
#[cfg_attr(test, expect(dead_code, unused_imports, reason = "only the npm package calls it"))]
pub mod node;
mod photo;
pub mod photo_parts;
mod progress;
mod storage;

pub use self::document::{Document, Node, Part, quoted};
pub use self::files::{MEGABYTE, checksum, writing};
#[cfg(not(target_family = "wasm"))]
pub use self::native::*;
#[cfg(target_family = "wasm")]
pub use self::node::*;
pub use self::photo::Photo;
pub use self::progress::{Ended, Progress};
pub use self::storage::{Draft, Existing, Leave, Stamp, Storage, Worth};
