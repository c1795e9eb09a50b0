//! An effect file's text as plain values, and changing that text as little as new values allow.

use anyhow::Result;
use pfx_build::{
    input::fold,
    schema::{FILE, Kind},
};
use serde_json::{Map, Value};
use std::collections::HashMap;
use toml_edit::{Array, Document, DocumentMut, InlineTable, Item, Key, Table, TableLike};

/// The way to a value: keys as text, and indices as numbers.
pub type Path = Vec<Value>;

/// Our spelling of one of `words`, or else `given` as it is.
fn spelled<'w>(given: &'w str, words: Vec<&'static str>) -> &'w str {
    words.into_iter().find(|word| fold(word) == fold(given)).unwrap_or(given)
}

/// Numbers that are equal are equal values, however they were written.
pub fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { (value as i64).into() } else { value.into() }
}

/// A table's entries or a list's items.
fn children(item: &Item, kind: &'static Kind) -> Vec<(Value, Item, &'static Kind)> {
    let listed = |items: Vec<Item>| {
        items.into_iter().enumerate().map(|(index, it)| (index.into(), it, kind.item())).collect()
    };
    match item {
        Item::ArrayOfTables(tables) => listed(tables.iter().cloned().map(Item::Table).collect()),
        Item::Value(toml_edit::Value::Array(items)) => {
            listed(items.iter().cloned().map(Item::Value).collect())
        }
        _ => {
            let entries = item.as_table_like().into_iter().flat_map(TableLike::iter);
            entries
                .map(|(key, it)| (spelled(key, kind.keys()), it))
                .map(|(key, it)| (key.into(), it.clone(), kind.at(key)))
                .collect()
        }
    }
}

fn plain(item: &Item, kind: &'static Kind) -> Value {
    let children = children(item, kind).into_iter().map(|(key, it, kind)| (key, plain(&it, kind)));
    match item {
        _ if item.is_table_like() => {
            children.map(|(key, it)| (key.as_str().unwrap_or_default().to_owned(), it)).collect()
        }
        _ if item.is_array() || item.is_array_of_tables() => children.map(|(_, it)| it).collect(),
        _ if let Some(text) = item.as_str() => spelled(text, kind.words()).into(),
        _ if let Some(flag) = item.as_bool() => flag.into(),
        _ => item.as_float().or(item.as_integer().map(|it| it as f64)).map_or(Value::Null, number),
    }
}

/// The values of `text`, with keys and words as the schema spells them, unless it is not TOML.
pub fn read(text: &str) -> Option<Value> {
    Some(plain(Document::parse(text).ok()?.as_item(), &FILE))
}

/// The innermost value that has this byte of `text`.
pub fn path_at(text: &str, offset: usize) -> Path {
    fn find(item: &Item, kind: &'static Kind, offset: usize) -> Option<Path> {
        let inner = children(item, kind)
            .into_iter()
            .find_map(|(key, it, kind)| Some([vec![key], find(&it, kind, offset)?].concat()));
        inner.or_else(|| item.span().filter(|span| span.contains(&offset)).map(|_| Path::new()))
    }
    Document::parse(text).ok().and_then(|it| find(it.as_item(), &FILE, offset)).unwrap_or_default()
}

/// `text`, with the values `new`. If `renamed` is given, the effect with the first name has the second in them.
pub fn rewrite(text: &str, new: &Value, renamed: Option<[&str; 2]>) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    let before = document.to_string();
    let effects = document
        .iter_mut()
        .find(|(key, _)| fold(key) == "effect")
        .and_then(|(_, it)| it.as_table_like_mut());
    if let (Some([from, to]), Some(effects)) = (renamed, effects) {
        // The first effect is the main one, so they keep their order.
        for name in Vec::from_iter(effects.iter().map(|(name, _)| name.to_owned())) {
            let (Some(key), Some(item)) = (effects.key(&name).cloned(), effects.remove(&name))
            else {
                continue;
            };
            let key = if name == from {
                Key::new(to).with_leaf_decor(key.leaf_decor().clone())
            } else {
                key
            };
            effects.entry_format(&key).or_insert(item);
        }
    }
    let old = plain(document.as_item(), &FILE);
    change(document.as_item_mut(), &FILE, &old, new);
    let after = document.to_string();
    let own_order = (before != text).then(|| in_order_of(text, &before, &after)).flatten();
    Ok(own_order.filter(|it| read(it) == read(&after)).unwrap_or(after))
}

/// The TOML library gathers dotted keys that were apart, so `before` has the lines of `text` in another order. This makes the
/// change from `before` to `after` in the order of `text`.
fn in_order_of(text: &str, before: &str, after: &str) -> Option<String> {
    let patch = diffy::DiffOptions::new().set_context_len(before.len()).create_patch(before, after);
    // Each old line with what it has become, and the next of those that a new line takes the place of.
    let (mut lines, mut next) = (Vec::<(&str, String)>::new(), 0);
    for line in patch.hunks().iter().flat_map(diffy::Hunk::lines) {
        match *line {
            diffy::Line::Context(same) => {
                lines.push((same, same.into()));
                next = lines.len();
            }
            diffy::Line::Delete(old) => lines.push((old, String::new())),
            diffy::Line::Insert(new) => {
                let last = lines.len().checked_sub(1)?;
                lines[next.min(last)].1 += new;
                next = (next + 1).min(lines.len());
            }
        }
    }
    let mut places = HashMap::<&str, Vec<String>>::new();
    lines
        .into_iter()
        .rev()
        .for_each(|(old, new)| places.entry(old.trim_end_matches('\n')).or_default().push(new));
    text.lines().map(|line| places.get_mut(line)?.pop()).collect()
}

fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Array(items) => Array::from_iter(items.iter().map(inline)).into(),
        Value::Object(entries) => {
            InlineTable::from_iter(entries.iter().map(|(key, it)| (key, inline(it)))).into()
        }
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or(0.0).into(), Into::into)
        }
        _ => value.as_str().unwrap_or_default().into(),
    }
}

/// A new entry of a table of this `kind`, as the presets' files would have it.
fn entry(key: &str, value: &Value, kind: &'static Kind) -> Item {
    let has_header = std::ptr::eq(kind, &FILE) || matches!(kind, Kind::Named(_));
    let Some(entries) = value.as_object().filter(|_| has_header || key == "curves") else {
        return inline(value).into();
    };
    let mut table =
        Table::from_iter(entries.iter().map(|(name, it)| (name, entry(name, it, kind.at(key)))));
    table.set_dotted(!has_header);
    table.set_implicit(matches!(kind.at(key), Kind::Named(_)));
    table.into()
}

fn change(item: &mut Item, kind: &'static Kind, old: &Value, new: &Value) {
    match (old, new, &mut *item) {
        _ if old == new => {}
        (Value::Object(old), Value::Object(new), _) => change_table(item, kind, old, new),
        (Value::Array(old), Value::Array(new), _) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                item.get_mut(index).into_iter().for_each(|it| change(it, kind.item(), old, new));
            }
        }
        (Value::Array(old), Value::Array(new), Item::Value(toml_edit::Value::Array(items))) => {
            let (gone, added) = difference(old, new);
            let indent = items.iter().last().and_then(|it| {
                it.decor().prefix()?.as_str()?.rsplit_once('\n').map(|(_, it)| format!("\n{it}"))
            });
            gone.clone().rev().for_each(|index| _ = items.remove(index));
            for (index, value) in (gone.start..).zip(added) {
                items.insert_formatted(
                    index,
                    inline(value).decorated(indent.clone().unwrap_or(" ".into()), ""),
                );
            }
            items
                .get_mut(0)
                .into_iter()
                .filter(|_| indent.is_none())
                .for_each(|first| first.decor_mut().set_prefix(""));
        }
        (Value::Array(old), Value::Array(new), Item::ArrayOfTables(tables))
            if difference(old, new).0.end == old.len() || new.len() < old.len() =>
        {
            let (gone, added) = difference(old, new);
            gone.rev().for_each(|index| _ = tables.remove(index));
            tables.extend(added.iter().filter_map(|it| Item::from(inline(it)).into_table().ok()));
        }
        _ => {
            let mut value = inline(new);
            item.as_value().inspect(|old| *value.decor_mut() = old.decor().clone());
            *item = value.into();
        }
    }
}

/// The items of `old` to take out, and those of `new` to put there.
fn difference<'n>(old: &[Value], new: &'n [Value]) -> (std::ops::Range<usize>, &'n [Value]) {
    let before = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let after = old[before..]
        .iter()
        .rev()
        .zip(new[before..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    (before..old.len() - after, &new[before..new.len() - after])
}

fn change_table(
    item: &mut Item,
    kind: &'static Kind,
    old: &Map<String, Value>,
    new: &Map<String, Value>,
) {
    let is_inline = item.is_inline_table();
    let Some(table) = item.as_table_like_mut() else { return };
    for own in Vec::from_iter(table.iter().map(|(key, _)| key.to_owned())) {
        let key = spelled(&own, kind.keys());
        match (table.get_mut(&own), old.get(key), new.get(key)) {
            (Some(item), Some(old), Some(new)) => change(item, kind.at(key), old, new),
            _ => _ = table.remove(&own),
        }
    }
    for (key, value) in new.iter().filter(|(key, _)| !old.contains_key(*key)) {
        table.insert(key, if is_inline { inline(value).into() } else { entry(key, value, kind) });
    }
    if !old.keys().eq(new.keys()) {
        item.as_inline_table_mut().into_iter().for_each(InlineTable::fmt);
    }
}
