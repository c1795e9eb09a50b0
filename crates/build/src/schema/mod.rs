//! Every key of an effect file, with its kind, unit, range and help. The reader accepts only what is here, and the editor's
//! form and the JSON Schema are made from it. It is no part of the API.

#![allow(missing_docs, reason = "only pfx uses it")]

mod effect;
mod force;
mod geometry;
mod json;

pub use effect::{EFFECT, GROUPS};
pub use json::json_schema;

use serde_json::Value;

/// What a number measures.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub unit: &'static str,
    /// Nothing beyond these is allowed. The library's check may allow less.
    pub limits: [f64; 2],
    /// Nearly all effects stay within these.
    pub usual: [f64; 2],
    pub is_whole: bool,
}

/// The most that a fixed-point number holds.
const MOST: f64 = 32_767.0;

const fn scale(unit: &'static str, limits: [f64; 2], usual: [f64; 2]) -> Scale {
    Scale { unit, limits, usual, is_whole: false }
}

const fn whole(unit: &'static str, limits: [f64; 2], usual: [f64; 2]) -> Scale {
    Scale { unit, limits, usual, is_whole: true }
}

const OFFSET: Scale = scale("units", [-4096.0, 4096.0], [-100.0, 100.0]);
const LENGTH: Scale = scale("units", [0.0, 4096.0], [0.0, 150.0]);
const DIRECTION: Scale = scale("", [-MOST, MOST], [-1.0, 1.0]);
const PUSH: Scale = scale("units/s²", [-MOST, MOST], [-600.0, 600.0]);
const FACTOR: Scale = scale("×", [0.0, 16.0], [0.0, 2.0]);
const SHARE: Scale = scale("", [0.0, 1.0], [0.0, 1.0]);
const DRAG: Scale = scale("1/s", [0.0, 12.0], [0.0, 12.0]);
const DELAY: Scale = scale("s", [0.0, 3600.0], [0.0, 2.0]);
const COUNT: Scale = whole("particles", [0.0, 65_535.0], [0.0, 100.0]);
const VRAM: Scale = whole("words", [0.0, 1023.0], [0.0, 1023.0]);

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// Of a choice: its key alone, as text.
    Word,
    /// One of these words.
    Words(fn() -> Vec<&'static str>),
    Flag,
    Number(Scale),
    /// The least and the most, or one number for both.
    Range(Scale),
    /// Two numbers, or one for both.
    Pair(Scale),
    Vector(Scale),
    Color,
    /// Two colors, or one for both.
    Colors,
    /// Numbers or colors at even steps of life.
    Steps(&'static Kind),
    /// Numbers or colors, each with its time.
    Keys(&'static Kind),
    /// The name of one of the file's effects.
    Effect,
    /// The name of a PNG, or of one of the presets' sprites.
    Image,
    List(&'static Field),
    Table(&'static [Field]),
    /// A table, or its first field's value alone.
    Short(&'static [Field]),
    /// A table whose keys are the user's own names.
    Named(&'static Kind),
    /// One of these: a word, `{ key = details }`, or details that are [bare](Need::Bare).
    Choice(&'static [Field]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Left out, it has its value.
    Default,
    /// Left out, there is none. Its value is one to start from.
    Optional,
    Required,
    /// Of a choice: it is written without its key.
    Bare,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub key: &'static str,
    pub kind: Kind,
    pub need: Need,
    /// As JSON.
    value: &'static str,
    pub help: &'static str,
    /// Whether it means anything in a table that has these values.
    pub applies: fn(&Value) -> bool,
}

const fn field(key: &'static str, kind: Kind, value: &'static str, help: &'static str) -> Field {
    Field { key, kind, need: Need::Default, value, help, applies: |_| true }
}

const fn word(key: &'static str, help: &'static str) -> Field {
    field(key, Kind::Word, "null", help)
}

fn words<T>(list: &[(&'static str, T)]) -> Vec<&'static str> {
    list.iter().map(|(word, _)| *word).collect()
}

impl Field {
    const fn optional(self) -> Self {
        Self { need: Need::Optional, ..self }
    }

    const fn required(self) -> Self {
        Self { need: Need::Required, ..self }
    }

    const fn bare(self) -> Self {
        Self { need: Need::Bare, ..self }
    }

    const fn when(self, applies: fn(&Value) -> bool) -> Self {
        Self { applies, ..self }
    }

    /// Its default, or a value to start from. A table starts with the keys that it needs.
    pub fn value(&self) -> Value {
        let mut value: Value =
            serde_json::from_str(self.value).expect("the schema's values are JSON");
        if let (Kind::Table(fields) | Kind::Short(fields), Some(table)) =
            (self.kind, value.as_object_mut())
        {
            for field in fields.iter().filter(|it| it.need == Need::Required) {
                table.entry(field.key).or_insert_with(|| field.value());
            }
        }
        value
    }

    /// How it is written when it is chosen.
    pub fn chosen(&self) -> Value {
        match (self.kind, self.need) {
            (Kind::Word, _) => self.key.into(),
            (_, Need::Bare) => self.value(),
            _ => Value::from_iter([(self.key, self.value())]),
        }
    }
}

impl Kind {
    /// The keys that it has when it is written as a table.
    pub fn fields(&self) -> Vec<&'static Field> {
        match *self {
            Self::Table(fields) | Self::Short(fields) => fields.iter().collect(),
            Self::Choice(choices) => {
                let of = |it: &'static Field| match (it.kind, it.need) {
                    (Self::Word, _) => Vec::new(),
                    (kind, Need::Bare) => kind.fields(),
                    _ => vec![it],
                };
                choices.iter().flat_map(of).collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn keys(&self) -> Vec<&'static str> {
        self.fields().iter().map(|it| it.key).collect()
    }

    /// The words that it can be.
    pub fn words(&self) -> Vec<&'static str> {
        match *self {
            Self::Words(words) => words(),
            Self::Choice(choices) => {
                choices.iter().filter(|it| matches!(it.kind, Self::Word)).map(|it| it.key).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The kind of its value that has this key. It is its own if it has no such key.
    pub fn at(&'static self, key: &str) -> &'static Self {
        match self {
            Self::Named(kind) => kind,
            _ => self.fields().into_iter().find(|it| it.key == key).map_or(self, |it| &it.kind),
        }
    }

    /// The kind of its items, when it is written as a list.
    pub fn item(&'static self) -> &'static Self {
        if let Self::List(item) = self { &item.kind } else { self }
    }
}

pub static TEXTURE: Kind = Kind::Table(&[
    field(
        "bits",
        Kind::Number(whole("bits", [4.0, 8.0], [4.0, 8.0])),
        "4",
        "4 or 8 for each texel. Left out, it is 4 if that loses no color.",
    )
    .optional(),
    field("position", Kind::Pair(VRAM), "[768, 0]", "The texture's top left in VRAM."),
    field("palette_position", Kind::Pair(VRAM), "[640, 256]", "The same for its palette."),
]);

pub static PREVIEW: Kind = Kind::Table(&[
    field(
        "dimensions",
        Kind::Number(whole("", [2.0, 3.0], [2.0, 3.0])),
        "3",
        "Whether it is shown in 2D or 3D.",
    )
    .optional(),
    field(
        "floor",
        Kind::Number(scale("units", [-16_000.0, 16_000.0], [0.0, 200.0])),
        "60",
        "The y of a floor to collide with.",
    )
    .optional(),
    field("background", Kind::Color, r##""#000000""##, "The color behind it.").optional(),
    field(
        "tick_rate",
        Kind::Number(whole("Hz", [20.0, 60.0], [20.0, 60.0])),
        "60",
        "The ticks a second that the game runs it at.",
    ),
    field(
        "distance",
        Kind::Number(scale("units", [1.0, 15_000.0], [50.0, 1000.0])),
        "256",
        "How far a 3D camera is.",
    )
    .optional(),
]);

/// A whole file.
pub static FILE: Kind = Kind::Table(&[
    field(
        "version",
        Kind::Number(whole("", [1.0, 2.0], [1.0, 2.0])),
        "2",
        "The format of the file.",
    )
    .required(),
    field("effect", Kind::Named(&EFFECT), "{}", "The effects, by name. The first is the main one.")
        .required(),
    field("texture", TEXTURE, "{}", "Where the file's images go in VRAM."),
    field("preview", PREVIEW, "{}", "How the file is first shown. None of this is compiled."),
]);
