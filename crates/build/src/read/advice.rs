//! What a file may have meant: the words of other engines, and values that are allowed but show nothing.

use super::value::{Table, Value};
use crate::{
    Diagnostic,
    input::{fold, nearest},
    schema::{EFFECT, PREVIEW, TEXTURE},
};
use psx_particles::{Effect, Geometry, Look, TrailLook};

/// Our words, each with others for the same thing, folded.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("sprite", &["texture", "image", "picture"]),
    ("image", &["texture", "file", "path"]),
    ("speed", &["velocity", "initialvelocity", "startspeed"]),
    ("blend", &["alpha", "transparency"]),
    ("alpha", &["normal", "mix"]),
    ("curves", &["opacity", "curve", "keys"]),
    ("gravity", &["acceleration"]),
    ("drag", &["damping", "friction"]),
    ("burst", &["count", "amount", "particles"]),
    ("limit", &["max", "maxparticles"]),
    ("rate", &["emission", "emissionrate", "spawnrate"]),
    ("region", &["shape", "area", "emitter"]),
    ("disc", &["circle"]),
    ("ball", &["sphere"]),
    ("angle", &["rotation"]),
    ("size", &["scale", "radius"]),
    ("death", &["die", "dies", "end"]),
    ("hit", &["collision", "collide"]),
    ("birth", &["spawn", "start"]),
    ("looping", &["loop", "loops", "looped", "repeat"]),
    ("lifetime", &["life", "lifespan", "ttl", "age"]),
    ("spread", &["cone"]),
    ("spin", &["rotate", "angularvelocity", "rotationspeed"]),
    ("color_over_life", &["colors", "colours", "gradient", "fade", "endcolor"]),
    ("size_over_life", &["sizes", "grow", "endsize"]),
    ("sub_emitters", &["children", "child"]),
];

/// The words that a folded one may stand for.
pub fn synonyms(word: &str) -> impl Iterator<Item = &'static str> {
    SYNONYMS.iter().filter(move |(_, others)| others.contains(&word)).map(|&(ours, _)| ours)
}

/// Where a key goes that is none of its table's `keys`, if it is another table's.
pub fn home(given: &str, keys: &[&str]) -> Option<String> {
    let of = |key| EFFECT.at(key).item().keys();
    let homes = [
        (EFFECT.keys(), "It is a key of an effect: put it straight under [effect.NAME]"),
        (of("forces"), "It is a force: write `forces = [{ KEY = ... }]` in the effect"),
        (of("region"), "It is a region: write `region = { KEY = ... }` in the effect"),
        (of("response"), "It is a response: write `response = { KEY = ... }` in the effect"),
        (of("look"), "It is a look: write `look = { KEY = ... }` in the effect"),
        (of("heading"), "It is a heading: write `heading = { KEY = ... }` in the effect"),
        (of("geometry"), "It is a geometry: write `geometry = { KEY = ... }` in the effect"),
        (of("curves"), "It is a curve: write `curves.KEY = [[0, ...], [1, ...]]` in the effect"),
        (PREVIEW.keys(), "It goes under [preview]"),
        (TEXTURE.keys(), "It goes under [texture]"),
        (vec!["version"], "It goes at the top of the file"),
    ];
    let all = || homes.iter().flat_map(|(keys, _)| keys.iter().copied());
    let exact = all().find(|key| fold(key) == fold(given));
    let has_own = nearest(given, keys.iter().copied()).is_some();
    // In a table within a line, such as a force's, a near miss of its own keys is likelier than a stray.
    let is_inline = [&EFFECT, &PREVIEW, &TEXTURE].iter().all(|it| it.keys() != keys);
    let key = match exact {
        Some(_) if has_own && is_inline => return None,
        None if has_own || keys != EFFECT.keys() => return None,
        _ => exact.or_else(|| nearest(given, all()))?,
    };
    let (_, advice) = homes.iter().find(|(keys, _)| keys.contains(&key))?;
    let spelling = if exact.is_some() { String::new() } else { format!("Did you mean `{key}`? ") };
    Some(spelling + &advice.replace("KEY", key))
}

/// A warning for each of `keys` that is given.
fn ignored(table: &Table<'_>, keys: &[&str], why: &str) -> Vec<Diagnostic> {
    let given = keys.iter().filter_map(|key| table.get(key));
    given.map(|it| it.error(format!("`{}` {why}", it.key))).collect()
}

/// Warnings about an effect that a sub-emitter of `parent` sets off.
pub fn on_child(parent: &Effect<'_>, table: &Table<'_>) -> Vec<Diagnostic> {
    let keys = ["burst", "bursts", "rate", "rate_per_unit", "duration", "looping"];
    let why = "sets this effect off: only the sub-emitter's `count` is born";
    ignored(table, &keys, &format!("is ignored when `{}` {why}", parent.name))
}

/// Warnings about how an effect looks.
pub fn on_look(effect: &Effect<'_>, table: &Table<'_>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if let (Look::Quad(sprite), Some(picture), None) =
        (effect.look, table.get("sprite"), table.get("size").or(table.get("geometry")))
    {
        warnings.push(picture.error(format!(
            "with no `size` this is drawn {} units wide. For a texel to a pixel, give `size = {}`",
            effect.size.0, sprite.size.0
        )));
    }
    if !matches!(effect.look, Look::Quad(_)) && effect.geometry.is_none() {
        warnings.extend(ignored(
            table,
            &["angle", "spin"],
            "turns only the look \"quad\", and geometry",
        ));
    }
    let has_ribbon = effect.trail != 0 && effect.trail_look == TrailLook::Ribbon;
    if matches!(effect.look, Look::Dot | Look::Streak(_) | Look::Sprite(_)) && !has_ribbon {
        let why = "scales only the looks \"rect\" and \"quad\", and ribbons";
        warnings.extend(ignored(table, &["size", "size_over_life", "screen_size"], why));
    }
    if matches!(effect.geometry, Some(Geometry::Swing { .. })) {
        let keys = ["burst", "bursts", "rate", "rate_per_unit", "region", "size", "size_over_life"];
        warnings.extend(ignored(
            table,
            &keys,
            "is ignored by a swing, which follows its blade in each tick",
        ));
    }
    if matches!(effect.geometry, Some(Geometry::Swing { .. } | Geometry::Decal)) {
        let keys = ["gravity", "drag", "forces", "jitter", "inherit"];
        warnings.extend(ignored(
            table,
            &keys,
            "is ignored by this geometry, which stays where it is born",
        ));
    }
    if effect.trail == 0 {
        warnings.extend(ignored(table, &["trail_look"], "is ignored without a `trail`"));
    }
    if table.get("spread").is_none() {
        let why = "is ignored without a `spread`, since particles then go all ways";
        warnings.extend(ignored(table, &["direction"], why));
    }
    warnings
}

/// A warning if a place in VRAM is where nearly every game has its pictures.
pub fn on_vram(place: Value<'_>) -> Option<Diagnostic> {
    let (x, y): (u16, u16) = place.read().ok()?;
    (x < 320 && y < 480).then(|| {
        place.error("most games, and `pfx preview`, draw their frames over this part of VRAM, left of x = 320")
    })
}
