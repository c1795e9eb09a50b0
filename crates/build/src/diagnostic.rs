//! What is wrong with a file, and where.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::{fmt, ops::Range, path::Path};

/// An error or a warning. It prints as `FILE:LINE:COLUMN: CAUSE`, and then the line itself.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic {
    place: String,
    line: Option<usize>,
    offset: Option<usize>,
    message: String,
    excerpt: String,
}

impl Diagnostic {
    /// About a file as a whole.
    #[doc(hidden)]
    pub fn of_file(path: &Path, message: impl fmt::Display) -> Self {
        let (place, message) =
            (printable(&path.to_string_lossy()), printable(&message.to_string()));
        Self { place, line: None, offset: None, message, excerpt: String::new() }
    }

    pub(crate) fn at(path: &Path, text: &str, span: Range<usize>, message: &str) -> Self {
        // A span at the very end belongs to the last line that has anything on it.
        let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let source = text[line_start..].lines().next().unwrap_or_default();
        let (line, before) = (text[..start].matches('\n').count() + 1, start - line_start);
        let end = source.floor_char_boundary(span.end.saturating_sub(line_start)).max(before);
        let marked = AnnotationKind::Primary.span(before..end);
        let snippet = Snippet::source(source).line_start(line).annotation(marked);
        let excerpt = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]);
        let whole = Self::of_file(path, message);
        Self {
            place: format!("{}:{line}:{}", whole.place, source[..before].chars().count() + 1),
            line: Some(line),
            offset: Some(start),
            excerpt: excerpt.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}"),
            ..whole
        }
    }

    /// The line that it is about, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The byte of the text that it is about.
    #[doc(hidden)]
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }

    /// The cause alone.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place and the cause, on one line.
    pub fn headline(&self) -> String {
        format!("{}: {}", self.place, self.message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{}\n{}", self.headline(), self.excerpt).trim_end())
    }
}

/// As it displays, since this is what a `build.rs` that returns one prints.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// `text` on one line, with nothing in it that a terminal or cargo would obey.
pub fn printable(text: &str) -> String {
    let show = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(show).collect()
}
