//! The names of files, and their bytes as text.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

pub const MEGABYTE: u64 = 1 << 20;

/// Text as editors save it: UTF-8, or UTF-16 with a byte order mark, with any line ending.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

/// The number, from 1, of the line that holds this byte.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// The first 16 hexadecimal digits of the SHA-256.
pub fn checksum(bytes: &[u8]) -> String {
    Checksum(Sha256::new_with_prefix(bytes)).text()
}

/// The same, of bytes that come a few at a time.
#[derive(Default)]
pub struct Checksum(Sha256);

impl Checksum {
    pub fn add(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    pub fn text(self) -> String {
        self.0.finalize().iter().take(8).map(|byte| format!("{byte:02x}")).collect()
    }
}

/// A path's ending, in lower case and without the dot.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The first of `path`, `name-2.ext`, `name-3.ext` and so on that `is_free`.
pub fn first_free(path: &Path, is_free: impl Fn(&Path) -> bool) -> PathBuf {
    let numbered = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    [path.to_owned()].into_iter().chain((2..).map(numbered)).find(|name| is_free(name)).unwrap_or_default()
}

pub fn writing(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A name with only letters, digits, `-` and `_`, or else `blank`.
pub fn plain_name(name: &str, blank: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '_' { letter } else { '-' };
    let name: String = name.chars().take(60).map(plain).collect();
    Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or(blank).into()
}
