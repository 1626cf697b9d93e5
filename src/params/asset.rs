//! Files that parameters name: finding them, checking them, and keeping what a take needs of them.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::TakeFormat;
use super::param::Given;
use crate::error::{Context, Result, excerpt, fail, unknown};
use crate::io::{Existing, MEGABYTE, Storage, checksum, files, foreign};

/// How the copies that stand beside a take begin.
pub const COPY_PREFIX: &str = "wanderbook-";

/// In a comment, it stands between a copy's name and the name that the user knows the file by.
const LABELLED: &str = " was ";

/// A file's contents, and the ending that suits them.
pub type Bytes = (Vec<u8>, &'static str);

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

    /// For a take of this format, if files were read another way then.
    fn decode_as_in(_format: TakeFormat, bytes: &[u8]) -> Result<Self> {
        Self::decode(bytes)
    }

    /// For a file that does not decode: one that may, which the take then keeps in its place.
    fn convert(_bytes: &[u8]) -> Result<Option<Bytes>> {
        Ok(None)
    }

    /// A file that decodes to the same and tells strangers nothing more, to be copied in place of the user's.
    fn shareable(_bytes: &[u8]) -> Result<Option<Bytes>> {
        Ok(None)
    }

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
    decode: fn(&[u8], TakeFormat) -> Result<Decoded>,
    convert: fn(&[u8]) -> Result<Option<Bytes>>,
    shareable: fn(&[u8]) -> Result<Option<Bytes>>,
}

impl FileKind {
    pub fn of<T: Asset>() -> Self {
        Self {
            noun: T::NOUN,
            endings: T::ENDINGS,
            names: T::names,
            max_bytes: T::MAX_BYTES,
            built_in: |name| Ok(Arc::new(T::built_in(name)?)),
            decode: |bytes, format| {
                let asset = T::decode_as_in(format, bytes)?;
                let text = asset.embedded();
                Ok((Arc::new(asset), text))
            },
            convert: T::convert,
            shareable: T::shareable,
        }
    }

    /// For a file that is on no disk, such as a recording.
    pub fn load(&self, label: &str, file: Bytes, format: TakeFormat) -> Result<Loaded> {
        let (content, kept) = self.read(file, format)?;
        Ok(Loaded { label: label.into(), kept: kept.into(), content })
    }

    fn read(&self, mut file: Bytes, format: TakeFormat) -> Result<(Content, Kept)> {
        let (content, text) = (self.decode)(&file.0, format).or_else(|refusal| {
            foreign::refuse(&file.0)?;
            file = (self.convert)(&file.0)?.ok_or(refusal)?;
            (self.decode)(&file.0, format)
        })?;
        if let Some(text) = text {
            return Ok((content, Kept::Embedded(text)));
        }
        Ok((content, Kept::beside((self.shareable)(&file.0)?.unwrap_or(file))))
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

impl Kept {
    pub fn beside((bytes, ending): Bytes) -> Self {
        Self::Beside { name: format!("{COPY_PREFIX}{}.{ending}", checksum(&bytes)), bytes }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::BuiltIn(_) => &[],
            Self::Embedded(text) => text.as_bytes(),
            Self::Beside { bytes, .. } => bytes,
        }
    }

    pub fn copy_to(&self, folder: &Path, storage: &dyn Storage) -> Result<()> {
        let Self::Beside { name, bytes } = self else { return Ok(()) };
        let copy = folder.join(name);
        if storage.stamp(&copy).is_some_and(|there| there.length == bytes.len() as u64) {
            return Ok(());
        }
        storage.write(&copy, bytes, Existing::Replace)
    }
}

impl Loaded {
    /// A comment that says what its copy is a copy of. Only the user's own takes have these, and no export.
    pub fn label_line(&self) -> String {
        let Kept::Beside { name, .. } = &*self.kept else { return String::new() };
        format!("\n# {name}{LABELLED}{}\n", excerpt(&self.label))
    }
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
    /// For a sketch that is being rewritten: a setting that it refuses is skipped, and one that is left out has today's default.
    pub forgiving: bool,
    pub format: TakeFormat,
    loaded: HashMap<(&'static str, String), Loaded>,
    /// By the name of the copy.
    labels: HashMap<String, String>,
}

impl<'a> Loader<'a> {
    /// Paths start from the current folder.
    pub fn new(storage: &'a dyn Storage) -> Self {
        let (folder, loaded, labels) = Default::default();
        Self { storage, folder, forgiving: false, format: TakeFormat::NEWEST, loaded, labels }
    }

    pub fn beside(file: &Path, storage: &'a dyn Storage) -> Self {
        Self { folder: file.parent().unwrap_or(file).to_owned(), ..Self::new(storage) }
    }

    /// Reads every [`label_line`](Loaded::label_line) in a take.
    pub fn note_labels(&mut self, take: &str) {
        let comments = take.split("\n# ").filter(|comment| comment.starts_with(COPY_PREFIX));
        let labels = comments.filter_map(|comment| comment.lines().next()?.split_once(LABELLED));
        self.labels.extend(labels.map(|(copy, label)| (copy.into(), excerpt(label))));
    }

    pub fn load(&mut self, kind: &FileKind, given: &Given) -> Result<Loaded> {
        if let Given::Embedded(text) = given {
            let (content, kept) =
                (kind.decode)(text.as_bytes(), self.format).context(|| format!("the embedded {}", kind.noun))?;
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
        if !name.contains(['.', '/', '\\']) && !(kind.names)().is_empty() && (name.is_empty() || !self.has(name)) {
            return Err(unknown(kind.noun, name, (kind.names)()));
        }
        let bytes = self.read(kind.noun, name, kind.max_bytes)?;
        let ending = kind.endings.iter().find(|&&known| known == files::ending(&path)).unwrap_or(&"bin");
        let label = match self.labels.get(name) {
            Some(label) => label.clone(),
            None if is_copy(name) => format!("the take's {}", kind.noun),
            None => path.file_name().unwrap_or_default().to_string_lossy().into(),
        };
        kind.load(&label, (bytes, ending), self.format).context(|| format!("{} {}", kind.noun, path.display()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.storage.stamp(&self.folder.join(name)).is_some()
    }

    /// One of our own copies, and nothing else: a stranger's take must not be able to hand a script any other file.
    pub fn read_copy(&self, name: &str) -> Result<Kept> {
        if !is_copy(name) {
            fail!("`{}` is not a copy that wanderbook made", excerpt(name));
        }
        Ok(Kept::Beside { name: name.into(), bytes: self.read("sketch's", name, 256 * MEGABYTE)? })
    }

    /// A file that a take names. One of our own copies must still have the checksum in its name.
    pub fn read(&self, noun: &str, name: &str, limit: u64) -> Result<Vec<u8>> {
        let path = self.folder.join(name);
        if !self.has(name) {
            fail!("the {noun} file {} is missing", path.display());
        }
        let bytes = self.storage.read(&path, limit)?;
        let label = path.file_name().unwrap_or_default().to_string_lossy();
        let stated = label.strip_prefix(COPY_PREFIX).and_then(|rest| rest.split('.').next());
        if stated.is_some_and(|stated| is_checksum(stated) && stated != checksum(&bytes)) {
            fail!("the {noun} file {} has changed since the take was made", path.display());
        }
        Ok(bytes)
    }
}

/// Whether a file with this name is one that we put beside a take.
pub fn is_copy(name: &str) -> bool {
    let parts = name.strip_prefix(COPY_PREFIX).and_then(|rest| rest.split_once('.'));
    parts.is_some_and(|(sum, ending)| is_checksum(sum) && ending.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

fn is_checksum(text: &str) -> bool {
    text.len() == 16 && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// Loads one asset, by its built-in name or its path.
pub fn load<T: Asset>(name: &str, storage: &dyn Storage) -> Result<T> {
    let loaded = Loader::new(storage).load(&FileKind::of::<T>(), &Given::Text(name.into()))?;
    Ok(loaded.content.downcast_ref::<T>().expect("a kind loads its own type").clone())
}
