//! Reading within limits, writing so that no file is ever half there, and talking to whoever waits.

mod console;
pub mod convert;
mod disk;
mod document;
pub mod files;
pub mod foreign;
pub mod memory;
mod photo;
pub mod photo_parts;
mod progress;
mod storage;

pub use self::console::{print, tell};
pub use self::disk::Disk;
pub use self::document::{Document, Node, Part, quoted};
pub use self::files::{MEGABYTE, checksum, writing};
pub use self::photo::Photo;
pub use self::progress::Progress;
pub use self::storage::{Draft, Existing, Stamp, Storage, Worth};
