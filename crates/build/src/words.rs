//! The words for plain choices, for reading and for writing.

use psx_particles::{Blend, Response, Sprite, TrailLook, Trigger, presets::sprites};

pub const BLENDS: &[(&str, Blend)] = &[
    ("opaque", Blend::Opaque),
    ("average", Blend::Average),
    ("add", Blend::Add),
    ("subtract", Blend::Subtract),
    ("add_quarter", Blend::AddQuarter),
];

pub const RESPONSES: &[(&str, Response)] = &[
    ("bounce", psx_particles::Effect::new("").response),
    ("ignore", Response::Ignore),
    ("stick", Response::Stick),
    ("kill", Response::Kill),
];

pub const TRAIL_LOOKS: &[(&str, TrailLook)] =
    &[("line", TrailLook::Line), ("ribbon", TrailLook::Ribbon), ("hidden", TrailLook::Hidden)];

pub const TRIGGERS: &[(&str, Trigger)] =
    &[("birth", Trigger::Birth), ("death", Trigger::Death), ("hit", Trigger::Hit)];

pub const SPRITES: &[(&str, Sprite)] = &[
    ("puff", sprites::PUFF),
    ("glow", sprites::GLOW),
    ("ring", sprites::RING),
    ("heart", sprites::HEART),
    ("star", sprites::STAR),
    ("bricks", sprites::BRICKS),
    ("sparkle", sprites::SPARKLE),
    ("tongue", sprites::TONGUE),
    ("small_glow", sprites::SMALL_GLOW),
    ("bead", sprites::BEAD),
    ("twinkle", sprites::TWINKLE),
];

/// The word for `value`.
pub fn of<T: PartialEq>(words: &[(&'static str, T)], value: &T) -> Option<&'static str> {
    words.iter().find(|(_, each)| each == value).map(|&(word, _)| word)
}
