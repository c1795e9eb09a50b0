//! The controls for an effect, from the schema and its values. The page only lays them out.

use super::{edit::as_table, toml::Path};
use pfx_build::schema::{EFFECT, Field, GROUPS, Kind, Need, Scale, TEXTURE};
use serde::Serialize;
use serde_json::{Value, json};

/// One control, or a heading over some.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    path: Path,
    label: String,
    help: &'static str,
    widget: &'static str,
    value: Value,
    /// Whether the file has it, and it may be taken out.
    can_remove: bool,
    /// The names of a row's numbers or colors.
    parts: &'static [&'static str],
    /// Whether those are the least and the most.
    is_range: bool,
    /// Whether a curve's points are at even steps, and so have no times.
    is_even: bool,
    unit: &'static str,
    usual: [f64; 2],
    limits: [f64; 2],
    step: f64,
    /// What it can be set to, or for a list what can be added.
    options: Vec<Offer>,
    children: Vec<Node>,
    notes: Vec<Note>,
}

#[derive(Clone, Debug, Serialize)]
struct Offer {
    label: String,
    help: &'static str,
    value: Value,
}

/// An error or a warning.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Note {
    pub message: String,
    pub line: Option<usize>,
    pub is_error: bool,
    /// The effect that it is in.
    pub effect: Value,
    #[serde(skip)]
    pub path: Path,
}

/// What a field can name.
pub struct Names {
    pub effects: Vec<String>,
    pub images: Vec<String>,
}

fn label(key: &str) -> String {
    key.replace('_', " ")
}

/// The groups for the effect with this name, and then the file's texture. Each note goes to the control that it is about.
pub fn groups(file: &Value, name: &str, names: &Names, notes: &[Note]) -> Vec<Node> {
    let (effect, mut groups) = (&file["effect"][name], Vec::<Node>::new());
    let heading = |label: &str, children| Node {
        label: label.into(),
        widget: "group",
        children,
        ..Node::default()
    };
    for field in EFFECT.fields() {
        groups
            .extend(GROUPS.iter().find(|it| it.1 == field.key).map(|it| heading(it.0, Vec::new())));
        groups.last_mut().into_iter().for_each(|group| {
            group.children.extend(names.entry(field, effect, &[json!("effect"), json!(name)]))
        });
    }
    groups.push(heading(
        "Texture",
        TEXTURE
            .fields()
            .into_iter()
            .filter_map(|it| names.entry(it, &file["texture"], &[json!("texture")]))
            .collect(),
    ));
    // The presets' sheet has a place of its own.
    if file["texture"].is_null() && !file.to_string().to_lowercase().contains(".png") {
        groups.pop();
    }
    notes.iter().for_each(|note| _ = groups.iter_mut().any(|group| group.take(note)));
    groups
}

impl Node {
    fn take(&mut self, note: &Note) -> bool {
        let is_own = |it: &Self| !it.path.is_empty() && note.path.starts_with(&it.path);
        self.children.iter_mut().any(|it| it.take(note))
            || is_own(self) && {
                self.notes.push(note.clone());
                true
            }
    }

    fn measuring(self, widget: &'static str, scale: Scale) -> Self {
        let step = if scale.is_whole {
            1.0
        } else {
            10f64.powi(((scale.usual[1] - scale.usual[0]) / 100.0).log10().floor() as i32).min(1.0)
        };
        Self { widget, unit: scale.unit, usual: scale.usual, limits: scale.limits, step, ..self }
    }

    /// A row of numbers or colors. One stands for all, and a missing z is zero.
    fn of_parts(self, parts: &'static [&'static str]) -> Self {
        let part = |index: usize| {
            self.value
                .as_array()
                .map_or(self.value.clone(), |all| all.get(index).cloned().unwrap_or(0.into()))
        };
        Self { parts, value: (0..parts.len()).map(part).collect(), ..self }
    }

    fn offering(self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let options = words
            .into_iter()
            .map(|word| word.into())
            .map(|word: String| Offer { value: json!(word), label: word, help: "" })
            .collect();
        Self { widget: "choice", options, ..self }
    }
}

impl Names {
    /// The control for a key of `table`, unless that has no meaning there and is left out.
    fn entry(&self, field: &'static Field, table: &Value, path: &[Value]) -> Option<Node> {
        let (given, applies) = (table.get(field.key), (field.applies)(table));
        let path = [path, &[field.key.into()]].concat();
        let mut node = match given {
            None if !applies => return None,
            None if field.need != Need::Default => {
                Node { widget: "unset", value: self.start(field), ..Self::heading(field, path) }
            }
            // It is the one default that depends on another key.
            None if field.key == "look" && !table["sprite"].is_null() => {
                self.node(field, json!("quad"), path)
            }
            _ => self.node(field, given.cloned().unwrap_or_else(|| field.value()), path),
        };
        node.can_remove = given.is_some() && (field.need != Need::Required || !applies);
        Some(node)
    }

    fn heading(field: &Field, path: Path) -> Node {
        Node { path, label: label(field.key), help: field.help, ..Node::default() }
    }

    /// A field's value to start from, with a name wherever it needs one.
    fn start(&self, field: &Field) -> Value {
        let mut value = field.value();
        value
            .get_mut("effect")
            .into_iter()
            .for_each(|it| *it = json!(self.effects.last().cloned().unwrap_or_default()));
        if value == "" { json!(self.images.last().cloned().unwrap_or_default()) } else { value }
    }

    fn node(&self, field: &'static Field, value: Value, path: Path) -> Node {
        let node = Node { value, ..Self::heading(field, path) };
        match field.kind {
            Kind::Flag => Node { widget: "flag", ..node },
            Kind::Number(scale) => node.measuring("numbers", scale),
            Kind::Range(scale) => Node {
                is_range: true,
                ..node.measuring("numbers", scale).of_parts(&["least", "most"])
            },
            Kind::Pair(scale) => node.measuring("numbers", scale).of_parts(&["x", "y"]),
            Kind::Vector(scale) => node.measuring("numbers", scale).of_parts(&["x", "y", "z"]),
            Kind::Color => Node { widget: "colors", ..node },
            Kind::Colors => Node { widget: "colors", ..node.of_parts(&["first", "second"]) },
            Kind::Steps(kind) | Kind::Keys(kind) => {
                let node = Node {
                    is_even: matches!(field.kind, Kind::Steps(_)),
                    widget: "gradient",
                    ..node
                };
                if let Kind::Number(scale) = kind { node.measuring("curve", *scale) } else { node }
            }
            Kind::Words(words) => node.offering(words()),
            Kind::Effect => node.offering(self.effects.clone()),
            Kind::Image => node.offering(self.images.clone()),
            Kind::Table(fields) | Kind::Short(fields) => {
                let table = as_table(&node.value, &field.kind);
                Node {
                    widget: "table",
                    children: fields
                        .iter()
                        .filter_map(|it| self.entry(it, &table, &node.path))
                        .collect(),
                    value: Value::Null,
                    ..node
                }
            }
            Kind::List(item) => {
                let items = node.value.as_array().into_iter().flatten().enumerate();
                let child = |(index, value): (usize, &Value)| Node {
                    can_remove: true,
                    ..self.node(item, value.clone(), [&node.path[..], &[index.into()]].concat())
                };
                let options = match item.kind {
                    Kind::Choice(choices) => offers(choices),
                    _ => vec![Offer {
                        label: label(item.key),
                        help: item.help,
                        value: self.start(item),
                    }],
                };
                Node {
                    widget: "list",
                    children: items.map(child).collect(),
                    options,
                    value: Value::Null,
                    ..node
                }
            }
            Kind::Choice(choices) => self.choice(choices, node),
            Kind::Word | Kind::Named(_) => Node { widget: "table", ..node },
        }
    }

    fn choice(&self, choices: &'static [Field], node: Node) -> Node {
        let value = &node.value;
        let is_alike =
            |it: &Field| std::mem::discriminant(&it.value()) == std::mem::discriminant(value);
        let chosen = choices.iter().find(|it| {
            *value == it.key
                || if it.need == Need::Bare { is_alike(it) } else { value.get(it.key).is_some() }
        });
        let details = chosen.filter(|it| !matches!(it.kind, Kind::Word)).map(|it| match it.need {
            Need::Bare => self.node(it, value.clone(), node.path.clone()),
            _ => self.node(it, value[it.key].clone(), [&node.path[..], &[it.key.into()]].concat()),
        });
        let children = details
            .into_iter()
            .flat_map(|it| if it.widget == "table" { it.children } else { vec![it] })
            .collect();
        Node {
            widget: "choice",
            value: chosen.map_or(value.clone(), |it| label(it.key).into()),
            options: offers(choices),
            children,
            ..node
        }
    }
}

fn offers(choices: &[Field]) -> Vec<Offer> {
    let mut offers = Vec::from_iter(choices.iter().map(|it| Offer {
        label: label(it.key),
        help: it.help,
        value: it.chosen(),
    }));
    offers.dedup_by(|a, b| a.label == b.label);
    offers
}
