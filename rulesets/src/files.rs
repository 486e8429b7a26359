//! The files that rules are read from, as the caller supplies them.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

/// Somewhere to read files from. A relative path starts at whatever it takes as the current folder.
pub trait Files: Send + Sync {
    /// The bytes of a file.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// What lies directly in a folder, in any order. Each path begins with `folder`.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Whether there is a file here, and not a folder or nothing.
    fn is_file(&self, path: &Path) -> bool;

    /// The path made absolute, with its links resolved. It need not exist.
    fn real_path(&self, path: &Path) -> PathBuf;
}

/// Texts that stand in for files. Their current folder is the root.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    texts: BTreeMap<PathBuf, String>,
}

impl MemoryFiles {
    /// Files with these paths and texts.
    pub fn new(files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<String>)>) -> Self {
        let texts = files.into_iter().map(|(path, text)| (rooted(path.as_ref()), text.into()));
        MemoryFiles { texts: texts.collect() }
    }
}

/// The path from the root, with no `.` or `..` in it.
fn rooted(path: &Path) -> PathBuf {
    let mut rooted = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => rooted.push(name),
            Component::ParentDir => _ = rooted.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    rooted
}

impl Files for MemoryFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let text = self.texts.get(&rooted(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(text.as_bytes()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let root = rooted(folder);
        let within = self.texts.keys().filter_map(|path| path.strip_prefix(&root).ok());
        let names = within.filter_map(|path| path.iter().next());
        let mut paths: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
        paths.dedup();
        Ok(paths)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.texts.contains_key(&rooted(path))
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        rooted(path)
    }
}
