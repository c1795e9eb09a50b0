//! One `[effect.NAME]` table. Its keys are the fields of [`Effect`], and so are its defaults.

use super::{
    Reader, advice, geometry, sprite,
    value::{Read, Result, Table, Value},
};
use crate::{schema::EFFECT, words};
use psx_particles::{Burst, Effect, Error, Fx, Heading, Look, Part, Region, Response, SubEmitter};

pub fn read<'a>(value: Value<'a>, reader: &mut Reader<'a>) -> Result<Effect<'a>> {
    let (table, arena, mut effect) = (value.table()?, reader.arena, Effect::new(value.key));
    macro_rules! fields {
        ($($field:ident),*; lists: $($list:ident),*; words: $($word:ident in $words:ident),*) => {
            $(effect.$field = table.or(stringify!($field), effect.$field)?;)*
            $(effect.$list = arena.alloc_slice_copy(&table.or(stringify!($list), Vec::new())?);)*
            $(if let Some(word) = table.get(stringify!($word)) {
                effect.$word = word.word(words::$words)?;
            })*
        };
    }
    for (key, curve) in [("size_over_life", "size"), ("color_over_life", "color")] {
        if let Some(key) = table.items(key)?.into_iter().find(|item| item.list().is_ok()) {
            return Err(key.must_be(&format!(
                "a list of even steps. For keys at chosen times, write `curves.{curve} = ...`"
            )));
        }
    }
    fields!(
        burst, rate, rate_per_unit, duration, looping, limit, local, speed, jitter, inherit, lifetime,
        mass, gravity, drag, response, wrap, reports_events, size, color, angle, spin, trail,
        screen_size, depth_bias, range, shake;
        lists: bursts, forces, size_over_life, color_over_life;
        words: priority in PRIORITIES, trail_look in TRAIL_LOOKS
    );
    if let Some(given) = table.get("region") {
        effect.region = region(given, reader)?;
    }
    effect.heading = heading(&table, effect.heading)?;
    effect.geometry = table.get("geometry").map(|it| geometry::geometry(it, arena)).transpose()?;
    effect.curves = table.get("curves").map(|it| geometry::curves(it, arena)).transpose()?;
    surface(&table, &mut effect, reader)?;
    let parts = table.items("parts")?.into_iter().map(|it| part(it, reader));
    effect.parts = arena.alloc_slice_copy(&parts.collect::<Result<Vec<_>>>()?);
    let subs = table.items("sub_emitters")?.into_iter().map(|sub| sub_emitter(sub, reader));
    effect.sub_emitters = arena.alloc_slice_copy(&subs.collect::<Result<Vec<_>>>()?);
    check(&effect, &table)?;
    reader.warnings.extend(advice::on_look(&effect, &table));
    Ok(effect)
}

/// The library's own check, with the blame put on the key that it names.
pub fn check(effect: &Effect<'_>, table: &Table<'_>) -> Result<()> {
    effect.check().map_err(|error| {
        let Error::OutOfRange { name, allowed } = error else {
            return table.whole.error(error.to_string());
        };
        let (first, last) = (name.split('.').next(), name.rsplit('.').next());
        let other = match name {
            "streak" => Some("look"),
            "bounce" | "friction" => Some("response"),
            "sprite.frames" | "sprite.patch" => Some("frames"),
            "duration" => Some("looping"),
            "soft_alpha" => Some("blend"),
            "look" | "initializer" => Some("geometry"),
            "trail_look" => Some("trail_sprite"),
            _ if first.is_some_and(|it| EFFECT.at("geometry").keys().contains(&it)) => {
                Some("geometry")
            }
            _ => None,
        };
        let keys =
            if name.starts_with("sprite") || name.starts_with("ring.") || name.starts_with("beam.")
            {
                [other, first, None]
            } else {
                [first, last, other]
            };
        let blamed = keys.into_iter().flatten().find_map(|key| table.get(key));
        blamed.unwrap_or(table.whole).error(format!("`{name}` must be {allowed}"))
    })
}

fn region<'a>(value: Value<'_>, reader: &Reader<'a>) -> Result<Region<'a>> {
    let it = value.choice()?;
    let points = || it.read::<Vec<_>>().map(|points| &*reader.arena.alloc_slice_copy(&points));
    Ok(match it.key {
        "points" => Region::Points(points()?),
        "polyline" => Region::Polyline(points()?),
        "box" => Region::Box(it.read()?),
        "disc" => Region::Disc(it.read()?),
        "ring" => Region::Ring(it.read()?),
        "ball" => Region::Ball(it.read()?),
        "shell" => Region::Shell(it.read()?),
        "even_ring" => {
            let table = it.table()?;
            Region::EvenRing { radius: table.need("radius")?, count: table.or("count", 0)? }
        }
        "even_line" => {
            let table = it.table()?;
            Region::EvenLine { half: table.need("half")?, count: table.or("count", 0)? }
        }
        "arc" => {
            let (table, whole) = (it.table()?, (Fx::ZERO, Fx::from_num(360)));
            Region::Arc { radius: table.need("radius")?, angle: table.or("angle", whole)? }
        }
        "mesh" => Region::Mesh,
        _ => Region::Point,
    })
}

fn heading(table: &Table<'_>, default: Heading) -> Result<Heading> {
    let Some(given) = table.get("heading") else {
        let Heading::Cone { direction, spread } = default else { return Ok(default) };
        let (direction, spread) = (table.or("direction", direction)?, table.or("spread", spread)?);
        return Ok(Heading::Cone { direction, spread });
    };
    if let Some(cone) = table.get("direction").or(table.get("spread")) {
        return Err(cone.must_be("left out, since `heading` replaces the cone"));
    }
    let it = given.choice()?;
    if it.key == "from_point" {
        return Ok(Heading::FromPoint(it.read()?));
    }
    let line = it.table()?;
    Ok(Heading::FromLine {
        point: line.or("point", Default::default())?,
        direction: line.need("direction")?,
    })
}

/// Reads all that is about its blend and its pictures.
fn surface(table: &Table<'_>, effect: &mut Effect<'_>, reader: &mut Reader<'_>) -> Result<()> {
    let paint = sprite::Paint::read(table)?;
    (effect.blend, effect.texture, effect.palettes) = (paint.blend, paint.page, paint.palettes);
    effect.look = look(table, &paint, reader)?;
    effect.soft_alpha = paint.soft_alpha;
    if let Some(picture) = table.get("trail_sprite") {
        let paint = sprite::Paint { later: Vec::new(), soft_alpha: None, palettes: 1, ..paint };
        effect.trail_sprite = Some(sprite::read(picture, None, &paint, false, reader)?);
    }
    Ok(())
}

fn look(table: &Table<'_>, paint: &sprite::Paint, reader: &mut Reader<'_>) -> Result<Look> {
    let given = table.get("look").map(|look| look.choice()).transpose()?;
    let (picture, frames) = (table.get("sprite"), table.get("frames"));
    let mut sprite = |picture, is_rect| sprite::read(picture, frames, paint, is_rect, reader);
    match (given.map(|look| (look.key, look)), picture) {
        (None | Some(("quad", _)), Some(picture)) => Ok(Look::Quad(sprite(picture, false)?)),
        (Some(("sprite", _)), Some(picture)) => Ok(Look::Sprite(sprite(picture, true)?)),
        (Some(("sprite" | "quad", look)), None) => {
            Err(look.error("this look needs a `sprite`, such as \"glow\" or a PNG's name"))
        }
        (_, Some(unused)) => {
            Err(unused.must_be("left out, unless `look` is \"sprite\" or \"quad\""))
        }
        _ if let Some(unused) = frames => {
            Err(unused.must_be("left out, unless there is a `sprite`"))
        }
        (Some(("streak", seconds)), _) => Ok(Look::Streak(seconds.read()?)),
        (Some(("dot", _)), _) => Ok(Look::Dot),
        (Some(("hidden", _)), _) => Ok(Look::Hidden),
        _ => Ok(Look::Rect),
    }
}

fn sub_emitter<'a>(value: Value<'a>, reader: &mut Reader<'a>) -> Result<SubEmitter<'a>> {
    let table = value.table()?;
    let on = table.required("on")?.word(words::TRIGGERS)?;
    let sub = SubEmitter::new(on, reader.named(table.required("effect")?)?, table.need("count")?);
    let sub = sub.cap(table.or("cap", sub.cap)?).min_speed(table.or("min_speed", sub.min_speed)?);
    check(&Effect::new("").sub_emitters(&[sub]), &table)?;
    Ok(sub)
}

fn part<'a>(value: Value<'a>, reader: &mut Reader<'a>) -> Result<Part<'a>> {
    if !value.is_table() {
        return Ok(Part::new(reader.named(value)?));
    }
    let table = value.table()?;
    let part = Part::new(reader.named(table.required("effect")?)?);
    let part = part.delay(table.or("delay", part.delay)?).offset(table.or("offset", part.offset)?);
    check(&Effect::new("").parts(&[part]), &table)?;
    Ok(part)
}

impl Read for Burst {
    fn read(value: Value<'_>) -> Result<Self> {
        let table = value.table()?;
        Ok(Self::new(table.need("time")?, table.need("count")?))
    }
}

impl Read for Response {
    fn read(value: Value<'_>) -> Result<Self> {
        match Effect::new("").response {
            Self::Bounce { bounce, friction } if value.is_table() => {
                let table = value.table()?;
                let (bounce, friction) =
                    (table.or("bounce", bounce)?, table.or("friction", friction)?);
                Ok(Self::Bounce { bounce, friction })
            }
            _ => value.word(words::RESPONSES),
        }
    }
}
