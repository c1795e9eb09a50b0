//! Where each of the two XML formats keeps its keys and values.

use super::{Entry, xml::Element};
use pfx_build::{Diagnostic, input::TextFile};

/// `<speed value="9"/>` has the key `speed`, and `<gravity x="1" y="2"/>` has `gravity x` and `gravity y`.
pub fn pex(root: Element) -> Vec<Entry> {
    let mut entries = Vec::new();
    for Element { name, span, mut attributes, text, children } in root.children {
        if attributes.is_empty() {
            attributes.push(("value".into(), text));
        }
        for (attribute, value) in attributes {
            let is_whole = attribute.eq_ignore_ascii_case("value");
            let name = if is_whole { name.clone() } else { format!("{name:.200} {attribute}") };
            entries.push(Entry {
                name,
                value: Some(value),
                key_span: Some(span.clone()),
                span: Some(span.clone()),
            });
        }
        entries.extend(children.into_iter().map(|child| Entry {
            name: format!("{name:.200} {}", child.name),
            value: child.children.is_empty().then_some(child.text),
            key_span: Some(child.span.clone()),
            span: Some(child.span),
        }));
    }
    entries
}

pub fn plist(file: &TextFile, root: Element) -> Result<Vec<Entry>, Diagnostic> {
    let dictionary = match <[Element; 1]>::try_from(root.children) {
        Ok([only]) if only.is("dict") => only,
        _ => return Err(file.at(root.span, "a plist of an emitter holds one `dict`")),
    };
    let mut entries = Vec::new();
    let mut elements = dictionary.children.into_iter();
    while let Some(key) = elements.next() {
        if !key.is("key") {
            return Err(file.at(key.span, "this value has no `key` before it"));
        }
        let name = key.text.trim().to_owned();
        let Some(value) = elements.next().filter(|value| !value.is("key")) else {
            return Err(file.at(key.span, format!("`{name:.60}` has no value after it")));
        };
        let (key_span, span) = (Some(contents(&key)), Some(contents(&value)));
        let value = match value {
            _ if value.is("true") || value.is("false") => Some(value.name),
            _ if value.is("dict") || value.is("array") || !value.children.is_empty() => None,
            _ => Some(value.text),
        };
        entries.push(Entry { name, value, key_span, span });
    }
    Ok(entries)
}

/// Its text, or its tag if it has none.
fn contents(element: &Element) -> std::ops::Range<usize> {
    match element.text.len() {
        0 => element.span.clone(),
        length => element.span.end..element.span.end + length,
    }
}
