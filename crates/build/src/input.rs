//! Reading files as people save them, within limits. `pfx` shares this; it is no part of the API.

pub use crate::diagnostic::printable;

use crate::{
    Diagnostic,
    folder::{Folder, same_file_name},
};
use image::{ImageReader, Limits, RgbaImage};
use std::{
    io::Cursor,
    ops::Range,
    path::{Component, Path, PathBuf},
};
use unicode_normalization::UnicodeNormalization;

/// The most that an image's file may hold.
pub const MAX_IMAGE_BYTES: u64 = 16 << 20;

/// A file's text, with `\n` at the end of each line.
#[derive(Clone, Debug)]
pub struct TextFile {
    /// Where it is from.
    pub path: PathBuf,
    /// What it says.
    pub text: String,
    /// Whether it was in no Unicode encoding, and so was read as Windows-1252.
    pub is_legacy: bool,
    /// Where the files that it names are.
    pub folder: Folder,
}

impl TextFile {
    /// Reads a file of up to `limit` bytes.
    pub fn open(path: &Path, limit: u64) -> Result<Self, Diagnostic> {
        Ok(Self::decode(
            path,
            &Folder::default().read(path, limit).map_err(|why| Diagnostic::of_file(path, why))?,
        ))
    }

    /// From UTF-8 or UTF-16, with or without a byte-order mark.
    pub fn decode(path: &Path, bytes: &[u8]) -> Self {
        use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
        let encoding = match (Encoding::for_bom(bytes), bytes) {
            (Some((marked, _)), _) => marked,
            (_, [1..=127, 0, ..]) => UTF_16LE,
            (_, [0, 1..=127, ..]) => UTF_16BE,
            _ if str::from_utf8(bytes).is_ok() => UTF_8,
            _ => WINDOWS_1252,
        };
        let text = encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n");
        Self {
            path: path.into(),
            text,
            is_legacy: encoding == WINDOWS_1252,
            folder: Folder::default(),
        }
    }

    /// A message about these bytes of the text.
    pub fn at(&self, span: Range<usize>, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::at(&self.path, &self.text, span, message.as_ref())
    }

    /// The file that `name` means, beside this one. As on Windows, `\` separates and letter case does
    /// not matter. As on macOS, nor does how an accent is stored.
    pub fn beside(&self, name: &str) -> PathBuf {
        let mut path = self.path.with_file_name("");
        for part in Path::new(&name.replace('\\', "/")).components() {
            let is_lost =
                matches!(part, Component::Normal(_)) && !self.folder.is_on_disk(&path.join(part));
            let names = is_lost.then(|| self.folder.names(&path)).into_iter().flatten();
            let other_case = names.filter(|it| {
                same_file_name(&it.to_string_lossy(), &part.as_os_str().to_string_lossy())
            });
            path.push(other_case.min().unwrap_or(part.as_os_str().into()));
        }
        path
    }
}

/// Unpacks an image, unless its header says that a side is over `most` pixels.
pub fn decode_image(bytes: &[u8], most: u32) -> Result<RgbaImage, String> {
    let reader = || {
        let mut reader = ImageReader::new(Cursor::new(bytes));
        let mut limits = Limits::default();
        // Nearly all of a file may be metadata, of which a decoder holds a few copies.
        limits.max_alloc = Some(16 * u64::from(most).pow(2) + 4 * MAX_IMAGE_BYTES);
        reader.limits(limits);
        reader.with_guessed_format().map_err(image::ImageError::from)
    };
    let unreadable = |error| format!("it is no image that can be read: {error}");
    let (width, height) = reader().and_then(ImageReader::into_dimensions).map_err(unreadable)?;
    if width.max(height) > most || width.min(height) == 0 {
        return Err(format!("it is {width}x{height} pixels, and the limit is {most}x{most}"));
    }
    Ok(reader().and_then(ImageReader::decode).map_err(unreadable)?.into_rgba8())
}

/// `text` with each accent joined to its letter, as it is typed. File names on macOS have them apart.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Whether two names of effects are one.
pub fn same_name(a: &str, b: &str) -> bool {
    composed(a).eq_ignore_ascii_case(&composed(b))
}

/// A word without its case or separators, so that `ColorOverLife` is `color_over_life`.
pub fn fold(word: &str) -> String {
    word.chars().filter(|c| !"_- ".contains(*c)).flat_map(char::to_lowercase).collect()
}

/// The choice that is most like `word`, unless none is like it.
pub fn nearest<'c>(word: &str, choices: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let word: String = fold(word).nfkc().take(64).collect();
    let likeness = |choice: &'c str| {
        let folded = fold(choice);
        let (short, long) =
            if word.len() < folded.len() { (&word, &folded) } else { (&folded, &word) };
        let is_part = short.len() >= 3 && (long.starts_with(short) || long.ends_with(short));
        let edits = strsim::damerau_levenshtein(&word, &folded);
        let score = strsim::normalized_damerau_levenshtein(&word, &folded)
            + strsim::jaro_winkler(&word, &folded);
        (is_part || edits <= (long.chars().count() / 3).max(1)).then_some((choice, score))
    };
    choices.into_iter().filter_map(likeness).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

/// A sentence that offers the [`nearest`] choice, or else all of them.
pub fn suggest(word: &str, choices: &[&str]) -> String {
    match nearest(word, choices.iter().copied()) {
        Some(nearest) => format!("Did you mean `{nearest}`?"),
        None => format!("It may be: {}", choices.join(", ")),
    }
}
