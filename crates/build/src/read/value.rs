//! TOML values that know their key and their place, and so can say what is wrong with them.

use super::advice::{home, synonyms};
use crate::{
    Diagnostic,
    input::{TextFile, fold, suggest},
    schema::Kind,
};
use psx_particles::{Color, Fx, Vector};
use std::ops::{Range, RangeInclusive};
use toml::{Spanned, de::DeValue};

pub type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Copy)]
pub struct Value<'v> {
    pub file: &'v TextFile,
    pub key: &'v str,
    pub toml: &'v Spanned<DeValue<'v>>,
    /// What the schema says that it is.
    pub kind: &'static Kind,
}

/// A table that has only known keys, each once.
pub struct Table<'v> {
    pub whole: Value<'v>,
    entries: Vec<Value<'v>>,
}

/// Something that a value can be read as.
pub trait Read: Sized {
    fn read(value: Value<'_>) -> Result<Self>;
}

impl<'v> Value<'v> {
    pub fn error(self, message: impl AsRef<str>) -> Diagnostic {
        self.file.at(self.toml.span(), message)
    }

    pub fn must_be(self, what: &str) -> Diagnostic {
        let is_plain = |text: &str| text.parse::<f32>().is_ok() || text.parse::<bool>().is_ok();
        let quotes = self.toml.get_ref().as_str().filter(|text| is_plain(text));
        let quotes = quotes.map_or("", |_| ". In quotes it is text");
        self.error(format!("`{}` must be {what}{quotes}", self.key))
    }

    /// [`must_be`](Self::must_be), for a list that may be too long because of a decimal comma.
    pub fn list_must_be(self, what: &str) -> Diagnostic {
        let text = self.file.text.get(self.toml.span()).unwrap_or_default().as_bytes();
        let is_decimal = |it: &[u8]| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']);
        if text.windows(3).any(is_decimal) {
            return self.must_be(&format!("{what}. A number has a decimal point, not a comma"));
        }
        self.must_be(what)
    }

    pub fn read<T: Read>(self) -> Result<T> {
        T::read(self)
    }

    pub fn is_table(self) -> bool {
        self.toml.get_ref().is_table()
    }

    pub fn text(self) -> Result<&'v str> {
        self.toml.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn list(self) -> Result<Vec<Self>> {
        let items = self.toml.get_ref().as_array().ok_or_else(|| self.must_be("a list in [ ]"))?;
        Ok(items.iter().map(|toml| Self { toml, kind: self.kind.item(), ..self }).collect())
    }

    /// Each value of a table, with the place of its key.
    pub fn entries(self) -> Result<Vec<(Range<usize>, Self)>> {
        let table = self.toml.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        let entries = table.iter();
        Ok(entries
            .map(|(key, toml)| {
                (
                    key.span(),
                    Self { key: key.get_ref(), toml, kind: self.kind.at(key.get_ref()), ..self },
                )
            })
            .collect())
    }

    pub fn table(self) -> Result<Table<'v>> {
        let (keys, mut entries) = (&self.kind.keys(), Vec::<Self>::new());
        for (span, value) in self.entries()? {
            let key =
                find(value.key, keys, "key").map_err(|why| self.file.at(span.clone(), why))?;
            if entries.iter().any(|earlier| earlier.key == key) {
                return Err(self.file.at(span, format!("`{key}` is given twice")));
            }
            entries.push(Self { key, kind: self.kind.at(key), ..value });
        }
        Ok(Table { whole: self, entries })
    }

    /// The choice that a word names.
    pub fn word<T: Copy>(self, choices: &[(&'static str, T)]) -> Result<T> {
        let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
        let word = find(self.text()?, &words, self.key).map_err(|why| self.error(why))?;
        Ok(choices.iter().find(|(each, _)| *each == word).expect("it was found there").1)
    }

    /// One of its words, or a table with one of its keys. The result has that word as
    /// its key, and the details as its value.
    pub fn choice(self) -> Result<Self> {
        let (plain, detailed) = (self.kind.words(), self.kind.keys());
        let all = [&plain[..], &detailed].concat();
        if let Some(word) = self.toml.get_ref().as_str() {
            let key = find(word, &all, self.key).map_err(|why| self.error(why))?;
            if detailed.contains(&key) {
                return Err(self.error(format!("`{key}` needs a value: write {{ {key} = ... }}")));
            }
            return Ok(Self { key, ..self });
        }
        match self.is_table().then(|| self.table()).transpose()? {
            Some(Table { entries, .. }) if entries.len() == 1 => Ok(entries[0]),
            _ => {
                let plain = plain.iter().map(|word| format!("\"{word}\""));
                let forms = plain.chain(detailed.iter().map(|key| format!("{{ {key} = ... }}")));
                Err(self.must_be(&format!("one of {}", forms.collect::<Vec<_>>().join(", "))))
            }
        }
    }

    fn number(self) -> Option<f64> {
        match self.toml.get_ref() {
            DeValue::Integer(whole) if whole.radix() != 10 => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
            }
            DeValue::Integer(whole) => whole.as_str().parse().ok(),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        }
    }

    pub fn whole(self, range: RangeInclusive<i32>) -> Result<i32> {
        let number = self.number().filter(|number| number.fract() == 0.0);
        number.map(|number| number as i32).filter(|whole| range.contains(whole)).ok_or_else(|| {
            self.must_be(&format!("a whole number from {} to {}", range.start(), range.end()))
        })
    }
}

/// The word that `given` spells, or a message with the nearest.
fn find(
    given: &str,
    words: &[&'static str],
    what: &str,
) -> std::result::Result<&'static str, String> {
    let folded = fold(given);
    words.iter().copied().find(|word| fold(word) == folded).ok_or_else(|| {
        let meant = synonyms(&folded).find(|meant| words.contains(meant));
        let elsewhere = (what == "key").then(|| home(given, words)).flatten();
        let advice = match (meant, elsewhere) {
            (None, Some(place)) => place,
            _ => suggest(meant.unwrap_or(given), words),
        };
        let is_short = words.len() <= 12 && advice.ends_with('?');
        let all =
            if is_short { format!(" It may be: {}", words.join(", ")) } else { String::new() };
        format!("unknown {what} `{given:.60}`. {advice}{all}")
    })
}

impl<'v> Table<'v> {
    pub fn get(&self, key: &str) -> Option<Value<'v>> {
        self.entries.iter().find(|value| value.key == key).copied()
    }

    pub fn required(&self, key: &str) -> Result<Value<'v>> {
        self.get(key).ok_or_else(|| self.whole.error(format!("`{}` needs `{key}`", self.whole.key)))
    }

    pub fn need<T: Read>(&self, key: &str) -> Result<T> {
        self.required(key)?.read()
    }

    pub fn optional<T: Read>(&self, key: &str) -> Result<Option<T>> {
        self.get(key).map(Value::read).transpose()
    }

    pub fn or<T: Read>(&self, key: &str, default: T) -> Result<T> {
        Ok(self.optional(key)?.unwrap_or(default))
    }

    /// The items of a list, of which there are none if it is left out.
    pub fn items(&self, key: &str) -> Result<Vec<Value<'v>>> {
        self.get(key).map_or(Ok(Vec::new()), Value::list)
    }
}

impl Read for Fx {
    fn read(value: Value<'_>) -> Result<Self> {
        match value.number() {
            None => Err(value.must_be("a number")),
            // As `fx!` rounds, so that a file and a builder agree to the bit.
            Some(number) if (-32_768.0..32_767.999_99).contains(&number) => {
                Ok(psx_particles::__constant(number))
            }
            Some(_) => Err(value.must_be("a number between -32,768 and 32,768")),
        }
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Read for $type {
            fn read(value: Value<'_>) -> Result<Self> {
                value.whole(Self::MIN.into()..=Self::MAX.into()).map(|whole| whole as Self)
            }
        }
    )*};
}

whole_numbers!(u8, u16, i16);

impl Read for bool {
    fn read(value: Value<'_>) -> Result<Self> {
        value.toml.get_ref().as_bool().ok_or_else(|| value.must_be("true or false"))
    }
}

impl Read for Vector {
    fn read(value: Value<'_>) -> Result<Self> {
        match value.list().as_deref() {
            Ok([x, y]) => Ok(Self::new(x.read()?, y.read()?, Fx::ZERO)),
            Ok([x, y, z]) => Ok(Self::new(x.read()?, y.read()?, z.read()?)),
            _ => Err(value.list_must_be("[x, y] or [x, y, z]")),
        }
    }
}

impl Read for Color {
    fn read(value: Value<'_>) -> Result<Self> {
        let digits = value.text().ok().and_then(|text| text.trim().strip_prefix('#'));
        let digits = digits.filter(|d| d.len() == 6 && d.bytes().all(|c| c.is_ascii_hexdigit()));
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        rgb.map(Self::hex)
            .ok_or_else(|| value.must_be("a color in quotes, as \"#rrggbb\", with no alpha"))
    }
}

impl<T: Read> Read for Option<T> {
    fn read(value: Value<'_>) -> Result<Self> {
        value.read().map(Some)
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(value: Value<'_>) -> Result<Self> {
        value.list()?.into_iter().map(Value::read).collect()
    }
}

/// Two values, or one that stands for both.
impl<T: Read> Read for (T, T) {
    fn read(value: Value<'_>) -> Result<Self> {
        match value.list().as_deref() {
            Ok([first, second]) => Ok((first.read()?, second.read()?)),
            Err(_) if !value.is_table() => Ok((value.read()?, value.read()?)),
            _ => Err(value.list_must_be("one value, or a list of two")),
        }
    }
}
