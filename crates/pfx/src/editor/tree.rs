//! A file's effects as a tree of parts and sub-emitters, and changes to that.

use anyhow::{Context, Result, ensure};
use pfx_build::input::same_name;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// How an effect is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// By the game.
    Effect,
    Part,
    SubEmitter,
}

const LISTS: [(&str, Role); 2] = [("parts", Role::Part), ("sub_emitters", Role::SubEmitter)];
/// A file that is wrong may lead to one effect in countless ways.
const MOST_ROWS: usize = 400;

/// One place at which an effect is in the tree.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    pub name: String,
    pub role: Role,
    pub depth: usize,
    /// The effect at the top of its branch.
    pub root: String,
    /// Seconds after that starts.
    pub delay: f64,
    #[serde(skip)]
    pub offset: glam::Vec3,
}

pub fn vector(value: &Value) -> glam::Vec3 {
    [0, 1, 2].map(|axis| value[axis].as_f64().unwrap_or(0.0) as f32).into()
}

fn effects(file: &Value) -> impl Iterator<Item = (&String, &Value)> {
    file["effect"].as_object().into_iter().flatten()
}

fn effects_mut(file: &mut Value) -> Result<&mut Map<String, Value>> {
    let top = file.as_object_mut().context("mend the text first")?;
    top.entry("effect").or_insert(json!({})).as_object_mut().context("mend the text first")
}

fn refers_to(entry: &Value, name: &str) -> bool {
    entry.as_str().or(entry["effect"].as_str()).is_some_and(|it| same_name(it, name))
}

/// An effect's parts and sub-emitters.
fn entries(effect: &Value) -> impl Iterator<Item = (&Value, Role)> {
    LISTS.into_iter().flat_map(|(key, role)| {
        effect[key].as_array().into_iter().flatten().map(move |entry| (entry, role))
    })
}

pub fn rows(file: &Value) -> Vec<Row> {
    fn grow(file: &Value, row: Row, rows: &mut Vec<Row>) {
        rows.push(row.clone());
        for (entry, role) in entries(&file["effect"][&row.name]).filter(|_| row.depth < 5) {
            if let Some((name, _)) = effects(file)
                .find(|(name, _)| refers_to(entry, name))
                .filter(|_| rows.len() < MOST_ROWS)
            {
                let (delay, offset) = (
                    row.delay + entry["delay"].as_f64().unwrap_or(0.0),
                    row.offset + vector(&entry["offset"]),
                );
                grow(
                    file,
                    Row {
                        name: name.clone(),
                        role,
                        depth: row.depth + 1,
                        root: row.root.clone(),
                        delay,
                        offset,
                    },
                    rows,
                );
            }
        }
    }
    let (mut rows, is_child) = (Vec::<Row>::new(), |name: &str| {
        effects(file).any(|(_, it)| entries(it).any(|(entry, _)| refers_to(entry, name)))
    });
    // Effects that only start one another come last.
    for is_last in [false, true] {
        for (name, _) in effects(file).take(MOST_ROWS) {
            if if is_last { rows.iter().all(|row| row.name != *name) } else { !is_child(name) } {
                grow(
                    file,
                    Row {
                        name: name.clone(),
                        role: Role::Effect,
                        depth: 0,
                        root: name.clone(),
                        delay: 0.0,
                        offset: glam::Vec3::ZERO,
                    },
                    &mut rows,
                );
            }
        }
    }
    rows
}

/// `wanted`, with a number if that is needed to make it free.
pub fn free_name(wanted: &str, separator: char, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2u32..).map(|number| format!("{wanted}{separator}{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

fn has(file: &Value, name: &str) -> bool {
    effects(file).any(|(own, _)| same_name(own, name))
}

/// Returns the name that it was given.
fn insert(file: &mut Value, wanted: &str, effect: Value) -> Result<String> {
    let (name, effects) = (free_name(wanted, ' ', |name| has(file, name)), effects_mut(file)?);
    ensure!(effects.len() < psx_particles::foreign::MAX_EFFECTS, "a file holds at most 64 effects");
    effects.insert(name.clone(), effect);
    Ok(name)
}

/// What a new effect is: something that can be seen.
pub fn starter() -> Value {
    json!({ "rate": 40, "spread": 25, "speed": [50, 90], "size": 4, "color_over_life": ["#ffffff", "#ff8020", "#000000"] })
}

/// Adds an effect, under `parent` unless the game is to start it. Returns its name.
pub fn add(file: &mut Value, parent: &str, role: Role) -> Result<String> {
    let Some((key, _)) = LISTS.into_iter().find(|it| it.1 == role) else {
        return insert(file, "effect", starter());
    };
    let effect =
        if role == Role::Part { starter() } else { json!({ "lifetime": 0.4, "look": "dot" }) };
    let name = insert(
        file,
        &format!("{parent} {}", if role == Role::Part { "part" } else { "child" }),
        effect,
    )?;
    let entry = if role == Role::Part {
        json!({ "effect": name })
    } else {
        json!({ "on": "death", "effect": name, "count": 4 })
    };
    let list = effects_mut(file)?
        .get_mut(parent)
        .and_then(Value::as_object_mut)
        .map(|it| it.entry(key).or_insert(json!([])));
    list.and_then(Value::as_array_mut).context("mend the text first")?.push(entry);
    Ok(name)
}

/// Gives `change` each list of parts or sub-emitters. One that it empties is removed.
fn each_list(file: &mut Value, mut change: impl FnMut(&mut Vec<Value>)) -> Result<()> {
    for effect in effects_mut(file)?.values_mut().filter_map(Value::as_object_mut) {
        effect.retain(|key, list| match list.as_array_mut() {
            Some(entries) if !entries.is_empty() && LISTS.iter().any(|it| it.0 == key) => {
                change(entries);
                !entries.is_empty()
            }
            _ => true,
        });
    }
    Ok(())
}

fn point_at(entry: &mut Value, name: &str) {
    *(if entry.is_string() { entry } else { &mut entry["effect"] }) = name.into();
}

/// The copy is started wherever the effect is. Returns its name.
pub fn copy(file: &mut Value, name: &str) -> Result<String> {
    let effect = file["effect"].get(name).context("no effect is chosen")?.clone();
    let copy = insert(file, name, effect)?;
    each_list(file, |entries| {
        let mut more = Vec::from_iter(entries.iter().filter(|it| refers_to(it, name)).cloned());
        more.iter_mut().for_each(|it| point_at(it, &copy));
        entries.extend(more);
    })?;
    Ok(copy)
}

pub fn rename(file: &mut Value, from: &str, to: &str) -> Result<()> {
    ensure!(!to.is_empty() && to.len() <= 255, "a name has 1 to 255 bytes");
    ensure!(same_name(from, to) || !has(file, to), "another effect has that name");
    let effects = effects_mut(file)?;
    *effects = std::mem::take(effects)
        .into_iter()
        .map(|(name, it)| (if name == from { to.into() } else { name }, it))
        .collect();
    each_list(file, |entries| {
        entries.iter_mut().filter(|it| refers_to(it, from)).for_each(|it| point_at(it, to))
    })
}

/// Its children stay, as effects of their own.
pub fn delete(file: &mut Value, name: &str) -> Result<()> {
    ensure!(effects(file).count() > 1, "a file needs at least one effect");
    effects_mut(file)?.shift_remove(name);
    each_list(file, |entries| entries.retain(|it| !refers_to(it, name)))
}

/// Adds all the effects of `other`, and returns the name of its first.
pub fn merge(file: &mut Value, mut other: Value) -> Result<String> {
    for name in
        Vec::from_iter(effects(&other).map(|(name, _)| name.clone()).filter(|it| has(file, it)))
    {
        let free = free_name(&name, ' ', |it| has(file, it) || has(&other, it));
        rename(&mut other, &name, &free)?;
    }
    let names = effects(&other)
        .map(|(name, effect)| insert(file, name, effect.clone()))
        .collect::<Result<Vec<_>>>()?;
    names.into_iter().next().context("it has no effect")
}

/// Has the effects that `is_hidden` draw nothing. Their particles live as before.
pub fn hide(file: &mut Value, is_hidden: impl Fn(&str) -> bool) -> Result<()> {
    const LOOKS: [&str; 12] = [
        "sprite",
        "frames",
        "blend",
        "soft_alpha",
        "geometry",
        "palettes",
        "texture_page",
        "trail",
        "trail_look",
        "trail_sprite",
        "curves",
        "shake",
    ];
    for effect in effects_mut(file)?
        .iter_mut()
        .filter(|(name, _)| is_hidden(name))
        .filter_map(|(_, it)| it.as_object_mut())
    {
        effect.retain(|key, _| !LOOKS.contains(&key.as_str()));
        effect.insert("look".into(), "hidden".into());
    }
    file.as_object_mut().map(|it| it.shift_remove("texture"));
    Ok(())
}
