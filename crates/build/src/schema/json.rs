//! The schema as a JSON Schema, which text editors complete and check TOML by.

use super::{FILE, Field, Kind, Need, SHARE};
use serde_json::{Map, Value, json};

/// The whole document.
pub fn json_schema() -> String {
    let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "A psx-particles effect file" });
    schema
        .as_object_mut()
        .into_iter()
        .for_each(|it| it.extend(of(&FILE).as_object().cloned().unwrap_or_default()));
    format!("{schema:#}\n")
}

fn list(items: &Value, least: usize, most: usize) -> Value {
    json!({ "type": "array", "items": items, "minItems": least, "maxItems": most })
}

fn described(field: &Field) -> Value {
    let mut schema = of(&field.kind);
    schema["description"] = match field.kind {
        Kind::Number(it) | Kind::Range(it) | Kind::Pair(it) | Kind::Vector(it)
            if !it.unit.is_empty() =>
        {
            format!("{} ({})", field.help, it.unit)
        }
        _ => field.help.into(),
    }
    .into();
    schema
}

fn table(fields: &[Field]) -> Value {
    let with_default = |field: &Field| {
        let mut schema = described(field);
        if field.need == Need::Default {
            schema["default"] = field.value();
        }
        (field.key.into(), schema)
    };
    let required = fields.iter().filter(|it| it.need == Need::Required && (it.applies)(&json!({})));
    json!({
        "type": "object",
        "properties": Map::from_iter(fields.iter().map(with_default)),
        "required": Vec::from_iter(required.map(|it| it.key)),
        "additionalProperties": false,
    })
}

fn of(kind: &Kind) -> Value {
    let one_or_two = |one: Value| json!({ "anyOf": [list(&one, 2, 2), one] });
    match *kind {
        Kind::Word | Kind::Effect | Kind::Image => json!({ "type": "string" }),
        Kind::Words(words) => json!({ "enum": words() }),
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Number(it) => {
            json!({ "type": if it.is_whole { "integer" } else { "number" }, "minimum": it.limits[0], "maximum": it.limits[1] })
        }
        Kind::Range(it) | Kind::Pair(it) => one_or_two(of(&Kind::Number(it))),
        Kind::Vector(it) => list(&of(&Kind::Number(it)), 2, 3),
        Kind::Color => json!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }),
        Kind::Colors => one_or_two(of(&Kind::Color)),
        Kind::Steps(kind) => list(&of(kind), 0, psx_particles::limits::KEYS),
        Kind::Keys(kind) => list(
            &list(&json!([of(&Kind::Number(SHARE)), of(kind)]), 2, 2),
            0,
            psx_particles::limits::KEYS,
        ),
        Kind::List(item) => json!({ "type": "array", "items": described(item) }),
        Kind::Table(fields) => table(fields),
        Kind::Short(fields) => json!({ "anyOf": [described(&fields[0]), table(fields)] }),
        Kind::Named(kind) => json!({ "type": "object", "additionalProperties": of(kind) }),
        Kind::Choice(choices) => {
            let choice = |it: &Field| match (it.kind, it.need) {
                (Kind::Word, _) => json!({ "const": it.key, "description": it.help }),
                (_, Need::Bare) => described(it),
                _ => table(&[Field { need: Need::Required, ..*it }]),
            };
            json!({ "anyOf": Vec::from_iter(choices.iter().map(choice)) })
        }
    }
}
