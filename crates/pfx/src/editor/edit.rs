//! Setting one value, and keeping the keys beside it in step.

use super::toml::number;
use anyhow::{Result, bail, ensure};
use pfx_build::schema::{Kind, Need};
use serde_json::{Value, json};

/// Sets what `path` leads to in `whole`, or with null removes it. Tables and lists on the way are made.
pub fn set(whole: &mut Value, kind: &'static Kind, path: &[Value], new: Value) -> Result<()> {
    let Some((step, rest)) = path.split_first() else {
        *whole = shortest(new, kind);
        return Ok(());
    };
    let is_removal = rest.is_empty() && new.is_null();
    match step {
        Value::String(key) => {
            *whole = as_table(whole, kind);
            let before = whole.clone();
            set(&mut whole[key], kind.at(key), rest, new)?;
            let is_empty = key == "curves" && whole[key] == json!({});
            whole
                .as_object_mut()
                .filter(|_| is_removal || is_empty)
                .map(|table| table.shift_remove(key));
            keep_in_step(whole, &before, kind);
        }
        Value::Number(index) => {
            let (index, mut items) = (
                index.as_u64().unwrap_or(u64::MAX) as usize,
                whole.as_array().cloned().unwrap_or_default(),
            );
            ensure!(index < items.len() + usize::from(!is_removal), "that item is no longer there");
            items.resize(items.len().max(index + 1), Value::Null);
            set(&mut items[index], kind.item(), rest, new)?;
            items.retain(|it| !it.is_null());
            *whole = items.into();
        }
        _ => bail!("a path has keys and indices"),
    }
    Ok(())
}

/// A value in its form as a table, which is empty if it has none.
pub fn as_table(value: &Value, kind: &Kind) -> Value {
    match (value, kind) {
        (Value::Object(_), _) => value.clone(),
        (Value::String(_), Kind::Short(fields)) => json!({ fields[0].key: value }),
        _ => json!({}),
    }
}

/// Drops the keys that have just lost their meaning, and adds those that are now needed.
fn keep_in_step(table: &mut Value, before: &Value, kind: &Kind) {
    let (Kind::Table(fields) | Kind::Short(fields)) = kind else { return };
    for field in *fields {
        match [&*table, before].map(field.applies) {
            [false, true] => _ = table.as_object_mut().map(|it| it.shift_remove(field.key)),
            [true, false] if field.need == Need::Required && table[field.key].is_null() => {
                table[field.key] = field.value()
            }
            _ => {}
        }
    }
    // Only a table can be a part's, but a sprite of the presets' cannot be one.
    if matches!((kind, fields[0].kind), (Kind::Short(_), Kind::Image))
        && table.as_object().is_some_and(|it| it.len() == 1)
        && table[fields[0].key].is_string()
    {
        *table = table[fields[0].key].take();
    }
}

/// As a person would write it.
fn shortest(value: Value, kind: &Kind) -> Value {
    match (value, kind) {
        (Value::Number(it), _) => number(it.as_f64().unwrap_or(0.0)),
        (Value::Array(items), _) => {
            let mut items = Vec::from_iter(items.into_iter().map(|it| shortest(it, &Kind::Word)));
            match (&items[..], kind) {
                ([a, b], Kind::Range(_) | Kind::Colors) if a == b => return items.remove(0),
                ([_, _, z], Kind::Vector(_)) if *z == 0 => items.truncate(2),
                _ => {}
            }
            items.into()
        }
        (value, _) => value,
    }
}
