//! Reading within limits, and writing so that no file is ever half there.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Context, Result, fail};

pub const MEGABYTE: u64 = 1 << 20;

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let reading = || format!("cannot read {}", path.display());
    let file = File::open(path).context(reading)?;
    let mut bytes = Vec::new();
    // A pipe states no length, so the read is bounded too.
    let stated = file.metadata().context(reading)?.len();
    if stated > limit || file.take(limit + 1).read_to_end(&mut bytes).context(reading)? as u64 > limit {
        fail!("{} is too large: the limit is {} MB", path.display(), limit / MEGABYTE);
    }
    Ok(bytes)
}

/// Text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, with any line ending.
pub fn text(bytes: &[u8]) -> Result<String> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
            .context(|| "this is not UTF-16 text")
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => text.to_owned(),
            // A crash can cut the last letter in half.
            Err(error) if error.error_len().is_none() => String::from_utf8_lossy(rest).into_owned(),
            Err(error) => fail!("line {}: this is not UTF-8 text", line_at(rest, error.valid_up_to())),
        },
    };
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// The number, from 1, of the line that holds this byte.
pub fn line_at(text: impl AsRef<[u8]>, offset: usize) -> usize {
    1 + text.as_ref().iter().take(offset).filter(|&&byte| byte == b'\n').count()
}

/// A path's ending, in lower case and without the dot.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// `path` if nothing is there, or else the first free one of `name-2.ext`, `name-3.ext` and so on.
pub fn unused(path: &Path) -> PathBuf {
    let mut candidate = path.to_owned();
    let mut number = 1;
    while candidate.symlink_metadata().is_ok() {
        number += 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(ending) = path.extension() {
            name.push(".");
            name.push(ending);
        }
        candidate = path.with_file_name(name);
    }
    candidate
}

/// What to do about a file that is already there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

impl Existing {
    pub fn forced(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }

    pub fn check(self, path: &Path) -> Result<()> {
        if path.is_dir() {
            fail!("{} is a folder", path.display());
        }
        if self == Self::Keep && path.symlink_metadata().is_ok() {
            fail!("{} already exists; add --force to replace it", path.display());
        }
        Ok(())
    }
}

/// A file that takes its real name only once it is complete. Dropped before that, it leaves nothing.
pub struct Draft {
    file: BufWriter<File>,
    scratch: NamedTempFile,
    path: PathBuf,
    existing: Existing,
}

impl Draft {
    pub fn new(path: &Path, existing: Existing) -> Result<Self> {
        existing.check(path)?;
        fs::create_dir_all(folder_of(path)).context(|| writing(path))?;
        let create = |scratch: &Path| File::options().read(true).write(true).create_new(true).open(scratch);
        let scratch = tempfile::Builder::new().prefix(".wanderbook-").suffix(".part").make_in(folder_of(path), create);
        let scratch = scratch.context(|| writing(path))?;
        let file = BufWriter::with_capacity(1 << 16, scratch.as_file().try_clone().context(|| writing(path))?);
        Ok(Self { file, scratch, path: path.to_owned(), existing })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where the unfinished file is, for another program to write or read.
    pub fn scratch_path(&self) -> &Path {
        self.scratch.path()
    }

    pub fn put(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).context(|| writing(&self.path))
    }

    pub fn finish(mut self) -> Result<()> {
        let path = &self.path;
        self.file.flush().context(|| writing(path))?;
        // The old file may go only when the new one would survive a power cut.
        if self.existing == Existing::Replace && path.exists() {
            self.file.get_ref().sync_all().context(|| writing(path))?;
        }
        drop(self.file);
        let named = match self.existing {
            Existing::Replace => self.scratch.persist(path),
            Existing::Keep => self.scratch.persist_noclobber(path),
        };
        named.map(drop).map_err(|failure| failure.error).context(|| writing(path))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl io::Seek for Draft {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

pub fn write(path: &Path, bytes: &[u8], existing: Existing) -> Result<()> {
    let mut draft = Draft::new(path, existing)?;
    draft.put(bytes)?;
    draft.finish()
}

pub fn writing(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
