//! Binary plists, which Xcode makes of the XML ones that it puts in an app.
//!
//! Their objects can share one another, so a small file can stand for an endless tree. Reading stops
//! at the first nested one, and counts the text.

use super::{Entry, MAX_FILE_BYTES, xml::MAX_PARTS};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use std::fmt;

pub const MAGIC: &[u8] = b"bplist00";

pub fn entries(bytes: &[u8]) -> Result<Vec<Entry>, String> {
    let parsed = plist::from_bytes::<Dictionary>(bytes);
    parsed.map(|it| it.0).map_err(|error| format!("this binary plist cannot be read: {error}"))
}

#[derive(Default)]
struct Dictionary(Vec<Entry>);

impl<'de> Deserialize<'de> for Dictionary {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Dictionary {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a dictionary")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        let mut length = 0;
        while let Some((Text(name), Text(value))) = map.next_entry()? {
            length += (name.len() + value.len()) as u64;
            if self.0.len() == MAX_PARTS || length > 2 * MAX_FILE_BYTES {
                return Err(M::Error::custom("it holds more than the limit"));
            }
            self.0.push(Entry { name, value: Some(value), key_span: None, span: None });
        }
        Ok(self)
    }
}

/// A plain value, as an XML plist would have it.
#[derive(Default)]
struct Text(String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

macro_rules! as_displayed {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Self, E> {
            Ok(Self(value.to_string()))
        }
    )*};
}

impl Visitor<'_> for Text {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or text, with nothing nested")
    }

    as_displayed!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(STANDARD.encode(bytes)))
    }
}
