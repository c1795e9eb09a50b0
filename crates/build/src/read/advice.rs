//! What a file may have meant: the words of other engines, and values that are allowed but show nothing.

use super::value::{Table, Value};
use crate::Diagnostic;
use psx_particles::{Effect, Look};

/// Our words, each with others for the same thing, folded.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("sprite", &["texture", "image", "picture"]),
    ("image", &["texture", "file", "path"]),
    ("speed", &["velocity", "initialvelocity", "startspeed"]),
    ("blend", &["alpha", "opacity", "transparency"]),
    ("average", &["alpha", "normal", "mix"]),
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
];

/// The words that a folded one may stand for.
pub fn synonyms(word: &str) -> impl Iterator<Item = &'static str> {
    SYNONYMS.iter().filter(move |(_, others)| others.contains(&word)).map(|&(ours, _)| ours)
}

/// Warnings about how an effect looks.
pub fn on_look(effect: &Effect<'_>, table: &Table<'_>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    if let (Look::Quad(sprite), Some(picture), None) =
        (effect.look, table.get("sprite"), table.get("size"))
    {
        warnings.push(picture.error(format!(
            "with no `size` this is drawn {} units wide. For a texel to a pixel, give `size = {}`",
            effect.size.0, sprite.size.0
        )));
    }
    if !matches!(effect.look, Look::Quad(_)) {
        let turning = ["angle", "spin"].into_iter().filter_map(|key| table.get(key));
        warnings.extend(
            turning.map(|it| it.error(format!("`{}` turns only the look \"quad\"", it.key))),
        );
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
