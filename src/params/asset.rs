//! Files that parameters name: finding them, checking them, and keeping what a take needs of them.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::param::Given;
use crate::error::{Context, Result, fail, unknown};
use crate::io::{Storage, checksum, files};

/// How the copies that stand beside a take begin.
const COPY_PREFIX: &str = "wanderbook-";

/// Something that is either built in or read from a file.
pub trait Asset: Clone + Send + Sync + 'static {
    const NOUN: &str;
    const MAX_BYTES: u64;
    /// The file endings by which a dropped file is recognised.
    const ENDINGS: &[&str];

    fn names() -> Vec<&'static str>;

    /// `name` is one of [`names`](Self::names).
    fn built_in(name: &str) -> Result<Self>;

    fn decode(bytes: &[u8]) -> Result<Self>;

    /// Text that decodes to the same, for a take to hold. Without one, the file is copied beside the take.
    fn embedded(&self) -> Option<String> {
        None
    }
}

type Content = Arc<dyn Any + Send + Sync>;
/// A file's content, and the text that a take can hold in its place.
type Decoded = (Content, Option<String>);

/// An [`Asset`] type, as a value.
#[derive(Debug, Clone)]
pub struct FileKind {
    pub noun: &'static str,
    pub endings: &'static [&'static str],
    pub names: fn() -> Vec<&'static str>,
    max_bytes: u64,
    built_in: fn(&str) -> Result<Content>,
    decode: fn(&[u8]) -> Result<Decoded>,
}

impl FileKind {
    pub fn of<T: Asset>() -> Self {
        Self {
            noun: T::NOUN,
            endings: T::ENDINGS,
            names: T::names,
            max_bytes: T::MAX_BYTES,
            built_in: |name| Ok(Arc::new(T::built_in(name)?)),
            decode: |bytes| {
                let asset = T::decode(bytes)?;
                let text = asset.embedded();
                Ok((Arc::new(asset), text))
            },
        }
    }
}

#[derive(Debug, Clone)]
pub struct Loaded {
    /// What to call it in the panel.
    pub label: Arc<str>,
    pub kept: Arc<Kept>,
    pub content: Content,
}

/// How a take keeps an asset.
#[derive(Debug, PartialEq)]
pub enum Kept {
    BuiltIn(&'static str),
    Embedded(String),
    Beside { name: String, bytes: Vec<u8> },
}

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.kept, &other.kept) || self.kept == other.kept
    }
}

/// Loads assets, each once, with relative paths starting from one folder.
pub struct Loader<'a> {
    storage: &'a dyn Storage,
    folder: PathBuf,
    /// Whether a setting that the sketch refuses is skipped, as it must be while the sketch is being rewritten.
    pub forgiving: bool,
    loaded: HashMap<(&'static str, String), Loaded>,
}

impl<'a> Loader<'a> {
    /// Paths start from the current folder.
    pub fn new(storage: &'a dyn Storage) -> Self {
        Self { storage, folder: PathBuf::new(), forgiving: false, loaded: HashMap::new() }
    }

    pub fn beside(file: &Path, storage: &'a dyn Storage) -> Self {
        Self { folder: file.parent().unwrap_or(file).to_owned(), ..Self::new(storage) }
    }

    pub fn load(&mut self, kind: &FileKind, given: &Given) -> Result<Loaded> {
        if let Given::Embedded(text) = given {
            let (content, kept) = (kind.decode)(text.as_bytes()).context(|| format!("the embedded {}", kind.noun))?;
            let Some(kept) = kept else { fail!("a {} cannot be written out as text; name its file", kind.noun) };
            return Ok(Loaded { label: "your own".into(), kept: Kept::Embedded(kept).into(), content });
        }
        let key = (kind.noun, given.to_string());
        if let Some(loaded) = self.loaded.get(&key) {
            return Ok(loaded.clone());
        }
        let loaded = self.find(kind, &key.1)?;
        self.loaded.insert(key, loaded.clone());
        Ok(loaded)
    }

    fn find(&self, kind: &FileKind, name: &str) -> Result<Loaded> {
        if let Some(name) = (kind.names)().into_iter().find(|known| known.eq_ignore_ascii_case(name)) {
            return Ok(Loaded {
                label: name.into(),
                kept: Kept::BuiltIn(name).into(),
                content: (kind.built_in)(name)?,
            });
        }
        let path = self.folder.join(name);
        if name.is_empty() || self.storage.stamp(&path).is_none() {
            if name.contains(['.', '/', '\\']) {
                fail!("the {} file {} is missing", kind.noun, path.display());
            }
            return Err(unknown(kind.noun, name, (kind.names)()));
        }
        let bytes = self.storage.read(&path, kind.max_bytes)?;
        let label = path.file_name().unwrap_or_default().to_string_lossy();
        let sum = checksum(&bytes);
        let stated = label.strip_prefix(COPY_PREFIX).and_then(|rest| rest.split('.').next());
        if stated.is_some_and(|stated| is_checksum(stated) && stated != sum) {
            fail!("the {} file {} has changed since the take was made", kind.noun, path.display());
        }
        let (content, text) = (kind.decode)(&bytes).context(|| format!("{} {}", kind.noun, path.display()))?;
        let kept = text.map(Kept::Embedded).unwrap_or_else(|| {
            let ending = kind.endings.iter().find(|&&known| known == files::ending(&path)).unwrap_or(&"bin");
            Kept::Beside { name: format!("{COPY_PREFIX}{sum}.{ending}"), bytes }
        });
        Ok(Loaded { label: label.into(), kept: kept.into(), content })
    }
}

fn is_checksum(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// Loads one asset, by its built-in name or its path.
pub fn load<T: Asset>(name: &str, storage: &dyn Storage) -> Result<T> {
    let loaded = Loader::new(storage).load(&FileKind::of::<T>(), &Given::Text(name.into()))?;
    Ok(loaded.content.downcast_ref::<T>().expect("a kind loads its own type").clone())
}
