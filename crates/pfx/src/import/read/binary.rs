//! Binary plists, which Xcode makes of the XML ones that it puts in an app.
//!
//! Their objects can share one another, so a small file can stand for an endless tree. Reading counts
//! the objects and their text as it goes.

use super::{
    Entry, MAX_FILE_BYTES,
    xml::{MAX_DEPTH, MAX_PARTS},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use std::{cell::Cell, fmt};

pub const MAGIC: &[u8] = b"bplist00";

pub fn entries(bytes: &[u8]) -> Result<Vec<Entry>, String> {
    match plist::from_bytes(bytes) {
        Ok(Object::Dictionary(entries)) => Ok(entries),
        Ok(_) => Err("a plist of an emitter holds one dictionary".into()),
        Err(error) => Err(format!("this binary plist cannot be read: {error}")),
    }
}

enum Object {
    /// A plain value, as an XML plist would have it.
    Text(String),
    Dictionary(Vec<Entry>),
    List,
}

impl Object {
    fn text(self) -> Option<String> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Reading { used: &Cell::default(), depth: 0 }.deserialize(deserializer)
    }
}

#[derive(Clone, Copy)]
struct Reading<'a> {
    /// The objects and the bytes of text so far.
    used: &'a Cell<(usize, u64)>,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for Reading<'_> {
    type Value = Object;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Object, D::Error> {
        let (objects, bytes) = self.used.get();
        if objects > MAX_PARTS || bytes > 2 * MAX_FILE_BYTES || self.depth == MAX_DEPTH {
            return Err(D::Error::custom("it holds more than the limit"));
        }
        let object = deserializer.deserialize_any(Self { depth: self.depth + 1, ..self })?;
        let length = if let Object::Text(text) = &object { text.len() as u64 } else { 0 };
        self.used.update(|(objects, bytes)| (objects + 1, bytes + length));
        Ok(object)
    }
}

macro_rules! as_displayed {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Object, E> {
            Ok(Object::Text(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for Reading<'_> {
    type Value = Object;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value of a plist")
    }

    as_displayed!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Object, E> {
        Ok(Object::Text(STANDARD.encode(bytes)))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Object, S::Error> {
        while list.next_element_seed(self)?.is_some() {}
        Ok(Object::List)
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Object, M::Error> {
        let mut entries = Vec::new();
        while let Some((name, value)) = map.next_entry_seed(self, self)? {
            let name = name.text().unwrap_or_default();
            entries.push(Entry { name, value: value.text(), key_span: None, span: None });
        }
        Ok(Object::Dictionary(entries))
    }
}
