//! XML as a small tree that knows where each part came from. No DTD is fetched, and no entity but
//! XML's own five is expanded.

use pfx_build::{Diagnostic, input::TextFile};
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};
use std::ops::Range;

pub const MAX_DEPTH: usize = 16;
/// Elements and attributes together.
pub const MAX_PARTS: usize = 2000;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    /// Its opening tag.
    pub span: Range<usize>,
    pub attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// The root element.
pub fn parse(file: &TextFile) -> Result<Element, Diagnostic> {
    if !file.text.trim_start().starts_with('<') {
        return Err(Diagnostic::of_file(&file.path, super::NEITHER));
    }
    let mut reader = Reader::from_str(&file.text);
    // Tags are matched below, in any letter case.
    reader.config_mut().check_end_names = false;
    reader.config_mut().expand_empty_elements = true;
    let mut tree = Tree::default();
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            let place = reader.error_position() as usize;
            file.at(place..place + 1, format!("this is not XML: {error}"))
        })?;
        let span = start..reader.buffer_position() as usize;
        if event == Event::Eof {
            return match (tree.open.pop(), tree.root) {
                (Some(open), _) => Err(file
                    .at(open.span, format!("the file ends before `{:.60}` is closed", open.name))),
                (None, root) => root.ok_or_else(|| file.at(0..0, super::NEITHER)),
            };
        }
        tree.take(event, span.clone()).map_err(|why| file.at(span, why))?;
    }
}

#[derive(Default)]
struct Tree {
    open: Vec<Element>,
    root: Option<Element>,
    parts: usize,
}

impl Tree {
    fn take(&mut self, event: Event<'_>, span: Range<usize>) -> Result<(), String> {
        match event {
            Event::Start(tag) => self.begin(&tag, span)?,
            Event::End(tag) => self.end(tag.local_name().as_ref())?,
            Event::Text(text) => self.write(&text),
            Event::CData(text) => self.write(&text),
            Event::GeneralRef(name) => {
                let reference = format!("&{};", &*name);
                let text = unescape(&reference).map_err(|_| {
                    format!("`{reference:.60}` is none of XML's own entities, and no other is read")
                })?;
                self.write(&text);
            }
            _ => {}
        }
        Ok(())
    }

    fn count_part(&mut self) -> Result<(), String> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Err(format!(
                "the file has more than the limit of {MAX_PARTS} elements and attributes"
            ));
        }
        Ok(())
    }

    fn begin(&mut self, tag: &BytesStart<'_>, span: Range<usize>) -> Result<(), String> {
        if self.open.len() == MAX_DEPTH {
            return Err(format!("elements are nested deeper than the limit of {MAX_DEPTH}"));
        } else if self.root.is_some() {
            return Err("this comes after the end of the emitter, and a file holds only one".into());
        }
        self.count_part()?;
        let mut element =
            Element { name: tag.local_name().as_ref().into(), span, ..Element::default() };
        for attribute in tag.attributes() {
            self.count_part()?;
            let attribute = attribute.map_err(|error| format!("this is not XML: {error}"))?;
            let name: &str = attribute.key.as_ref();
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|_| {
                format!("`{name:.60}` has a bare `&`, or an entity that is none of XML's own")
            })?;
            element.attributes.push((name.into(), value.into()));
        }
        self.open.push(element);
        Ok(())
    }

    fn end(&mut self, name: &str) -> Result<(), String> {
        let element = self.open.pop().ok_or("this closes nothing")?;
        if !element.is(name) {
            return Err(format!("`{:.60}` must be closed before this", element.name));
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => self.root = Some(element),
        }
        Ok(())
    }

    fn write(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut() {
            element.text += text;
        }
    }
}
