//! From a file's bytes to its keys and values, and from those to a [`Design`](super::design::Design).

mod binary;
mod blend;
mod keys;
mod layout;
mod meaning;
mod settings;
mod xml;

pub use keys::Key;
pub use meaning::design;
pub use settings::Settings;

use pfx_build::{Diagnostic, folder::Folder, input::TextFile};
use std::{ops::Range, path::Path};

const MAX_FILE_BYTES: u64 = 8 << 20;
const NEITHER: &str = "this is no Particle Designer file: a .pex has the XML element \
    `particleEmitterConfig`, and a .plist has `plist`";

/// The two differ in more than layout: a `.pex` is played as Starling does, and a plist as cocos2d does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pex,
    Plist,
}

/// A key and its value, as the file spells them. A binary file has no spans.
struct Entry {
    name: String,
    /// `None` for a list or a table.
    value: Option<String>,
    key_span: Option<Range<usize>>,
    span: Option<Range<usize>>,
}

/// Reads the file at `path`. Its contents decide the format, whatever it is called.
pub fn open(folder: &Folder, path: &Path) -> Result<Settings, Diagnostic> {
    let of_file = |why| Diagnostic::of_file(path, why);
    let bytes = folder.read(path, MAX_FILE_BYTES).map_err(of_file)?;
    let decode = |bytes| TextFile { folder: folder.clone(), ..TextFile::decode(path, bytes) };
    if bytes.starts_with(binary::MAGIC) {
        let entries = binary::entries(&bytes).map_err(of_file)?;
        return Settings::new(decode(&[]), Format::Plist, None, entries);
    }
    let file = decode(&bytes);
    let root = xml::parse(&file)?;
    let span = root.span.clone();
    let (format, entries) = if root.is("particleEmitterConfig") {
        (Format::Pex, layout::pex(root))
    } else if root.is("plist") {
        (Format::Plist, layout::plist(&file, root)?)
    } else {
        return Err(file.at(span, NEITHER));
    };
    Settings::new(file, format, Some(span), entries)
}
