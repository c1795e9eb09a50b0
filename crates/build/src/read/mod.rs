//! From TOML to a compiled file: the tables at the top, and the order in which effects are built.

mod advice;
mod effect;
mod force;
mod geometry;
mod sprite;
mod syntax;
mod value;

use crate::{
    Compiled, Diagnostic,
    input::{TextFile, fold, same_name, suggest},
    schema,
    texture::{Atlas, Placement},
};
use bumpalo::Bump;
use psx_particles::{Color, Effect, Fx, TextureDepth, TickRate, foreign};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use value::{Result, Table, Value};

/// The format of effect files that is written, and the newest that is read.
pub const VERSION: i32 = 2;

/// How many dimensions an effect plays in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimensions {
    /// A unit is a pixel.
    Two,
    /// Through a camera.
    Three,
}

/// How a file asks `pfx preview` to show it. Nothing of this is compiled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preview {
    /// Whether it is made for 2D or 3D.
    pub dimensions: Option<Dimensions>,
    /// The y of a floor to collide with, from the emitter.
    pub floor: Option<Fx>,
    /// The color behind it.
    pub background: Option<Color>,
    /// The ticks a second that the game runs it at.
    pub tick_rate: Option<TickRate>,
    /// How far a 3D camera is from its middle.
    pub distance: Option<Fx>,
}

enum Progress<'a> {
    Waiting,
    Reading,
    Done(&'a Effect<'a>),
}

/// What the effects of one file share while they are read.
struct Reader<'a> {
    arena: &'a Bump,
    effects: Vec<(Value<'a>, Progress<'a>)>,
    atlas: Atlas,
    warnings: Vec<Diagnostic>,
}

/// Compiles a file that has been read.
pub fn compile(file: &TextFile) -> Result<Compiled> {
    if file.text.as_bytes().starts_with(&foreign::MAGIC) {
        return Err(Diagnostic::of_file(
            &file.path,
            "it is compiled already. Give the .toml that it was built from",
        ));
    }
    let parsed = DeTable::parse(&file.text).map_err(|error| syntax::explain(file, &error))?;
    let toml = &Spanned::new(0..0, DeValue::Table(parsed.into_inner()));
    let root = Value { file, key: "the file", toml, kind: &schema::FILE };
    check_version(root)?;
    let top = top_table(root)?;

    let arena = &Bump::new();
    let mut reader = Reader {
        arena,
        effects: Vec::new(),
        atlas: Atlas::new(file.folder.clone()),
        warnings: Vec::new(),
    };
    if file.is_legacy {
        let message = "it is not UTF-8 or UTF-16, so it was read as Windows-1252";
        reader.warnings.push(Diagnostic::of_file(&file.path, message));
    }
    let effects = reader.read_all(&top)?;
    let settings = top.get("texture");
    let tim = reader.atlas.tim(&placement(settings, &mut reader.warnings)?);
    let tim = tim.map_err(|why| settings.unwrap_or(root).error(why))?;

    // No value takes more bytes than six times its text, but for an effect's own few.
    let mut bytes = vec![0; 6 * file.text.len() + tim.as_ref().map_or(0, Vec::len) + 4096];
    let length = foreign::encode(&effects, tim.as_deref(), &mut bytes);
    bytes.truncate(length.map_err(|error| Diagnostic::of_file(&file.path, error))?);
    let inputs = [file.path.clone()].into_iter().chain(reader.atlas.paths()).collect();
    Ok(Compiled { bytes, warnings: reader.warnings, inputs, preview: preview(top.get("preview"))? })
}

fn top_table(root: Value<'_>) -> Result<Table<'_>> {
    let is_effects = |key: &str| schema::EFFECT.keys().iter().any(|known| fold(known) == fold(key));
    if let Some((span, stray)) = root.entries()?.into_iter().find(|(_, it)| is_effects(it.key)) {
        return Err(root.file.at(
            span,
            format!("`{}` is a key of an effect: put it under [effect.NAME]", stray.key),
        ));
    }
    root.table()
}

/// Before all else, since a newer file may have keys that are unknown here.
fn check_version(root: Value<'_>) -> Result<()> {
    let entries = root.entries()?;
    let Some((_, version)) = entries.iter().find(|(_, it)| it.key.eq_ignore_ascii_case("version"))
    else {
        top_table(root)?;
        return Err(root.error(format!("the file must begin with `version = {VERSION}`")));
    };
    match version.whole(1..=i32::MAX).map_err(|_| version.must_be(&format!("1 to {VERSION}")))? {
        ..=VERSION => Ok(()),
        newer => Err(version
            .error(format!("version {newer} needs a newer pfx; this one reads up to {VERSION}"))),
    }
}

impl<'a> Reader<'a> {
    fn read_all(&mut self, top: &Table<'a>) -> Result<Vec<&'a Effect<'a>>> {
        let listed = top.get("effect").map(|effects| {
            let named =
                effects.entries().ok().filter(|all| all.iter().all(|(_, it)| it.is_table()));
            named.ok_or_else(|| {
                effects.error("each effect needs a name: begin it with [effect.NAME]")
            })
        });
        for (span, value) in listed.transpose()?.unwrap_or_default() {
            let refuse = |why: &str| Err(value.file.at(span.clone(), why));
            if self.effects.len() == foreign::MAX_EFFECTS {
                return refuse("a file holds at most 64 effects");
            } else if value.key.len() > 255 {
                return refuse("an effect's name is at most 255 bytes long");
            } else if self.position(value.key).is_some() {
                return refuse("an effect of this name, in another letter case, is given already");
            }
            self.effects.push((value, Progress::Waiting));
        }
        let Some(&(main, _)) = self.effects.first() else {
            return Err(top.whole.error("the file has no effect: begin one with [effect.NAME]"));
        };
        let all = (0..self.effects.len()).map(|index| self.effect(index, main));
        let all = all.collect::<Result<Vec<_>>>()?;
        let first = all[0];
        if foreign::is_silent(first) {
            let advice = "emits nothing by itself: give it a `rate` or a `burst`";
            self.warnings.push(main.error(format!("`{}` {advice}", first.name)));
        }
        for (&(value, _), effect) in self.effects.iter().zip(&all).skip(1) {
            let sets_it_off = |parent: &&&Effect<'_>| {
                parent.sub_emitters.iter().any(|sub| sub.effect.name == effect.name)
            };
            let is_a_part =
                all.iter().flat_map(|it| it.parts).any(|part| part.effect.name == effect.name);
            if let Some(parent) = all.iter().find(sets_it_off).filter(|_| !is_a_part) {
                self.warnings.extend(advice::on_child(parent, &value.table()?));
            }
        }
        Ok(all)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.effects.iter().position(|(value, _)| same_name(value.key, name))
    }

    /// The effect that a sub-emitter or a part names.
    fn named(&mut self, name: Value<'a>) -> Result<&'a Effect<'a>> {
        let text = name.text()?;
        let index = self.position(text).ok_or_else(|| {
            let names: Vec<_> = self.effects.iter().map(|(value, _)| value.key).collect();
            name.error(format!("the file has no effect `{text:.60}`. {}", suggest(text, &names)))
        })?;
        self.effect(index, name)
    }

    fn effect(&mut self, index: usize, wanted_by: Value<'a>) -> Result<&'a Effect<'a>> {
        match self.effects[index] {
            (_, Progress::Done(effect)) => Ok(effect),
            (value, Progress::Reading) => {
                Err(wanted_by.error(format!("`{}` would set itself off for ever", value.key)))
            }
            (value, Progress::Waiting) => {
                self.effects[index].1 = Progress::Reading;
                let effect = &*self.arena.alloc(effect::read(value, self)?);
                self.effects[index].1 = Progress::Done(effect);
                Ok(effect)
            }
        }
    }
}

fn placement(settings: Option<Value<'_>>, warnings: &mut Vec<Diagnostic>) -> Result<Placement> {
    let Some(settings) = settings else { return Ok(Placement::default()) };
    let table = settings.table()?;
    let depth = table.get("bits").map(|bits| match bits.read::<u8>() {
        Ok(4) => Ok(TextureDepth::Four),
        Ok(8) => Ok(TextureDepth::Eight),
        _ => Err(bits.must_be("4 or 8")),
    });
    let places = ["position", "palette_position"].into_iter().filter_map(|key| table.get(key));
    warnings.extend(places.filter_map(advice::on_vram));
    Ok(Placement {
        depth: depth.transpose()?,
        pixels: table.optional("position")?,
        palette: table.optional("palette_position")?,
    })
}

fn preview(settings: Option<Value<'_>>) -> Result<Preview> {
    let Some(settings) = settings else { return Ok(Preview::default()) };
    let table = settings.table()?;
    let dimensions = table.get("dimensions").map(|given| given.whole(2..=3)).transpose()?;
    let floor: Option<Fx> = table.optional("floor")?;
    if floor.is_some_and(|floor| floor.abs() > 16_000) {
        return Err(table.required("floor")?.must_be("within ±16,000"));
    }
    let hz = table.get("tick_rate").map(|given| given.whole(20..=60)).transpose()?;
    let distance: Option<Fx> = table.optional("distance")?;
    if distance.is_some_and(|distance| !(1..=15_000).contains(&distance.to_num::<i32>())) {
        return Err(table.required("distance")?.must_be("1 to 15,000"));
    } else if distance.is_some() && dimensions == Some(2) {
        return Err(table.required("distance")?.must_be("left out, since 2D has no camera"));
    }
    Ok(Preview {
        tick_rate: hz.and_then(|hz| TickRate::new(hz as u8).ok()),
        distance,
        dimensions: dimensions.map(|n| if n == 2 { Dimensions::Two } else { Dimensions::Three }),
        floor,
        background: table.optional("background")?,
    })
}
