//! A file's values by key, with what is needed to say where a mistake is.

use super::{Entry, Format, Key};
use pfx_build::{
    Diagnostic,
    input::{TextFile, fold},
};
use std::{
    collections::BTreeMap,
    ops::{Range, RangeInclusive},
};

/// A file with more unknown keys than this is some other kind of plist.
const MAX_UNKNOWN: usize = 100;

#[derive(Debug, PartialEq)]
enum Value {
    Number(f32),
    Text(String),
}

pub struct Settings {
    pub file: TextFile,
    pub warnings: Vec<Diagnostic>,
    pub format: Format,
    /// Where a key that is missing should have been.
    root: Option<Range<usize>>,
    values: BTreeMap<Key, (Value, Option<Range<usize>>)>,
}

impl Settings {
    pub(super) fn new(
        file: TextFile,
        format: Format,
        root: Option<Range<usize>>,
        entries: Vec<Entry>,
    ) -> Result<Self, Diagnostic> {
        let mut settings =
            Self { file, warnings: Vec::new(), format, root, values: BTreeMap::new() };
        let mut unknown = 0;
        for entry in entries {
            if let Some(key) = Key::named(&entry.name) {
                settings.insert(key, entry)?;
                continue;
            } else if fold(&entry.name).starts_with("metadata") {
                // cocos2d-x's own converter leaves a note there, which no player reads.
                continue;
            }
            unknown += 1;
            if unknown > MAX_UNKNOWN {
                let message = format!("over {MAX_UNKNOWN} keys are unknown, so this is no emitter");
                return Err(settings.place(&entry.key_span, message));
            }
            let mut message = format!("`{:.60}` is not a known key, and has no effect", entry.name);
            if let Some(nearest) = Key::nearest(&entry.name) {
                message += &format!(". Did you mean `{}`?", settings.spelling(nearest));
            }
            settings.warnings.push(settings.place(&entry.key_span, message));
        }
        Ok(settings)
    }

    fn insert(&mut self, key: Key, Entry { value, span, .. }: Entry) -> Result<(), Diagnostic> {
        let name = self.spelling(key);
        let Some(text) = value.as_deref().map(str::trim) else {
            return Err(
                self.place(&span, format!("`{name}` must be one value, not a list or a table"))
            );
        };
        let value = if is_placeholder(text) {
            let (value, reading) = match key.is_text() {
                true => (Value::Text(String::new()), "empty"),
                false => (Value::Number(0.0), "0"),
            };
            let message =
                format!("`{name}` is the placeholder `{text:.60}`, and reads as {reading}");
            self.warnings.push(self.place(&span, message));
            value
        } else if key.is_text() {
            Value::Text(text.into())
        } else {
            let number = number(text).map_err(|why| self.place(&span, format!("`{name}` {why}")));
            Value::Number(number?)
        };
        if self.values.get(&key).is_some_and(|(earlier, _)| *earlier != value) {
            return Err(
                self.place(&span, format!("`{name}` is given twice, with different values"))
            );
        }
        self.values.insert(key, (value, span));
        Ok(())
    }

    /// The key as this format writes it.
    pub(super) fn spelling(&self, key: Key) -> String {
        match self.format {
            Format::Pex => key.pex_name(),
            Format::Plist => key.name(),
        }
    }

    fn place(&self, span: &Option<Range<usize>>, message: String) -> Diagnostic {
        match span {
            Some(span) => self.file.at(span.clone(), message),
            None => Diagnostic::of_file(&self.file.path, message),
        }
    }

    /// A message about the value of `key`, or about the whole emitter if it has none.
    pub fn at(&self, key: Key, message: String) -> Diagnostic {
        self.place(self.values.get(&key).map_or(&self.root, |(_, span)| span), message)
    }

    pub fn warn(&mut self, key: Key, message: String) {
        self.warnings.push(self.at(key, message));
    }

    /// Unless it is missing or empty.
    pub fn text(&self, key: Key) -> Option<&str> {
        match self.values.get(&key) {
            Some((Value::Text(text), _)) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    pub(super) fn number(&self, key: Key) -> Option<f32> {
        match self.values.get(&key) {
            Some(&(Value::Number(number), _)) => Some(number),
            _ => None,
        }
    }

    /// A number without which there is no effect.
    pub(super) fn required(&self, key: Key) -> Result<f32, Diagnostic> {
        self.number(key).ok_or_else(|| {
            let mut message = format!("`{}` is missing", self.spelling(key));
            // Its own misspelling is the likeliest cause, and a failed import shows no warnings.
            let suggestion = format!("Did you mean `{}`?", self.spelling(key));
            let misspelt = self.warnings.iter().find(|it| it.message().ends_with(&suggestion));
            if let Some(warning) = misspelt {
                return warning.clone();
            }
            message += ", and every emitter has it";
            self.at(key, message)
        })
    }

    /// An error that says what the number must be.
    pub(super) fn must_be(&self, key: Key, allowed: &str) -> Diagnostic {
        let (name, value) = (self.spelling(key), self.number(key).unwrap_or_default());
        self.at(key, format!("`{name}` is {value}, and must be {allowed}"))
    }

    /// The number, or zero if it is missing. One out of range is held to it with a warning, as the
    /// editors let people type anything.
    pub(super) fn held(&mut self, key: Key, range: RangeInclusive<f32>) -> f32 {
        let (value, (least, most)) = (self.number(key).unwrap_or_default(), range.into_inner());
        let held = value.clamp(least, most);
        if (held - value).abs() > 1e-3 {
            let name = self.spelling(key);
            self.warn(
                key,
                format!("`{name}` is {value}, and reads as {held}: its range is {least} to {most}"),
            );
        }
        // Adding zero turns -0 into 0.
        held + 0.0
    }
}

/// Whether it is a blank that a template's user never filled in, such as `__maxRadius__`.
fn is_placeholder(text: &str) -> bool {
    text.len() > 4 && text.starts_with("__") && text.ends_with("__")
}

fn number(text: &str) -> Result<f32, String> {
    let plain = match text.to_ascii_lowercase().as_str() {
        "true" | "yes" => return Ok(1.0),
        "false" | "no" => return Ok(0.0),
        other => other.replace('\u{2212}', "-"),
    };
    // Editors that follow the system's locale write a decimal comma.
    if let Some((whole, part)) = plain.split_once(',')
        && part.len() == 3
        && matches!(whole.trim_start_matches('-').parse(), Ok(1..=999))
    {
        return Err(format!(
            "is `{text:.60}`, which may be {whole}{part} or {whole}.{part}: write one of those"
        ));
    }
    let number = plain.replace(',', ".").parse::<f64>().ok().filter(|number| number.is_finite());
    let number = number.ok_or_else(|| format!("must be a number, and is `{text:.60}`"))?;
    Ok(number.clamp(-1e30, 1e30) as f32)
}
