//! The words for plain choices, for reading and for writing.

use psx_particles::{
    Blend, Priority, Response, SoftAlpha, Sprite, TextureDepth, TrailLook, Trigger,
    presets::sprites,
};

/// Each with whether it is soft alpha.
pub const BLENDS: &[(&str, (Blend, bool))] = &[
    ("opaque", (Blend::Opaque, false)),
    ("average", (Blend::Average, false)),
    ("add", (Blend::Add, false)),
    ("subtract", (Blend::Subtract, false)),
    ("add_quarter", (Blend::AddQuarter, false)),
    ("alpha", (Blend::Add, true)),
];

pub const SOFT_ALPHAS: &[(&str, SoftAlpha)] =
    &[("brightness", SoftAlpha::Brightness), ("mask", SoftAlpha::Mask)];

pub const DEPTHS: &[(u8, TextureDepth)] =
    &[(4, TextureDepth::Four), (8, TextureDepth::Eight), (15, TextureDepth::Fifteen)];

pub const PRIORITIES: &[(&str, Priority)] = &[
    ("low", Priority::Low),
    ("normal", Priority::Normal),
    ("high", Priority::High),
    ("essential", Priority::Essential),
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

/// The presets' sprites, by name.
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
    ("blot", sprites::BLOT),
    ("flare", sprites::FLARE),
    ("band", sprites::BAND),
    ("wisp", sprites::WISP),
];

/// The word for `value`.
pub fn of<T: PartialEq>(words: &[(&'static str, T)], value: &T) -> Option<&'static str> {
    words.iter().find(|(_, each)| each == value).map(|&(word, _)| word)
}
