//! Effects that are ready to use, in 2D and 3D, and the sprite sheet that they show.
//!
//! They are sized for a unit to be about a pixel. Upload [`SHEET`] and give its [`TEXTURE`] to the
//! layer's material. Each is a constant, so a variation is one more method call:
//!
//! ```
//! use psx_particles::{Color, Effect, presets};
//! const GHOST_FIRE: Effect = presets::FLAME.color_over_life(&[Color::WHITE, Color::hex(0x20C060), Color::BLACK]);
//! ```

mod blast;
mod combat;
mod fire;
mod game;
mod magic;
mod sky;
mod water;

pub use blast::{BIG_BLAST, FIREBALL, MUZZLE_FLASH, SCORCH};
pub use combat::{HIT, LANDING_DUST, SHATTER, SHOCKWAVE, SLASH};
pub use fire::{DARK_SMOKE, EXPLOSION, FIREWORKS, FLAME, SMOKE, SPARKS, TORCH};
pub use game::{BLOCK_BREAK, CRITICAL_HIT, HEARTS, PICKUP};
pub use magic::{AURA, HEAL, LIGHTNING, PORTAL};
pub use sky::{DOWNPOUR, SNOWFALL, STARFIELD};
pub use water::{BREATH, DRIP, FOUNTAIN, RAIN, SNOW, WATER_SPLASH};

use crate::{
    effect::{Effect, Look, Response, SoftAlpha},
    error::{Error, Item},
    gpu::{Blend, Sprite, Texture, TextureDepth},
    math::{Fx, fx},
};

/// Every preset. Later releases may add to it.
pub const ALL: &[&Effect<'static>] = &[
    &EXPLOSION,
    &FLAME,
    &SMOKE,
    &SPARKS,
    &FOUNTAIN,
    &DRIP,
    &RAIN,
    &SNOW,
    &FIREWORKS,
    &HEARTS,
    &CRITICAL_HIT,
    &PICKUP,
    &BLOCK_BREAK,
    &BREATH,
    &TORCH,
    &BIG_BLAST,
    &FIREBALL,
    &SHOCKWAVE,
    &LIGHTNING,
    &SLASH,
    &HIT,
    &SCORCH,
    &AURA,
    &HEAL,
    &PORTAL,
    &MUZZLE_FLASH,
    &LANDING_DUST,
    &WATER_SPLASH,
    &DARK_SMOKE,
    &SHATTER,
    &DOWNPOUR,
    &SNOWFALL,
    &STARFIELD,
];

/// The preset with this name, in any ASCII case, and with spaces or underscores. Calling this links them all.
///
/// # Errors
///
/// [`Error::Unknown`] if there is none.
pub fn named(name: &str) -> Result<&'static Effect<'static>, Error> {
    let fold = |byte: u8| if byte == b'_' { b' ' } else { byte.to_ascii_lowercase() };
    ALL.iter()
        .copied()
        .find(|preset| name.bytes().map(fold).eq(preset.name.bytes()))
        .ok_or(Error::Unknown(Item::Effect))
}

/// The sprite sheet, as a 4-bit [TIM](crate::gpu::Tim) of 128x32 greys. It takes VRAM from (896, 256) to
/// (927, 288), and can be moved.
pub static SHEET: &[u8] = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/sheet.tim"))).0;

/// An SDK reads a TIM by words.
#[repr(C, align(4))]
struct Aligned<T>(T);

/// Where [`SHEET`] is, unless it was moved.
pub const TEXTURE: Texture = Texture::new((896, 256), TextureDepth::Four, (896, 288));

/// The pictures in [`SHEET`]. They are 16 texels a side unless they say otherwise.
pub mod sprites {
    use crate::gpu::{Frames, Sprite};

    /// A cloud that thins out over life.
    pub const PUFF: Sprite = Sprite::new(0, 0, 16, 16).frames(Frames::OverLife(4));
    /// A soft spot of light.
    pub const GLOW: Sprite = Sprite::new(64, 0, 16, 16);
    /// A thin circle.
    pub const RING: Sprite = Sprite::new(80, 0, 16, 16);
    /// A heart.
    pub const HEART: Sprite = Sprite::new(96, 0, 16, 16);
    /// A star of five points.
    pub const STAR: Sprite = Sprite::new(112, 0, 16, 16);
    /// A brick wall.
    pub const BRICKS: Sprite = Sprite::new(0, 16, 16, 16);
    /// A glint of four points.
    pub const SPARKLE: Sprite = Sprite::new(16, 16, 16, 16);
    /// A tongue of flame.
    pub const TONGUE: Sprite = Sprite::new(32, 16, 16, 16);
    /// A stain with a ragged edge.
    pub const BLOT: Sprite = Sprite::new(48, 16, 16, 16);
    /// A hot core with eight rays.
    pub const FLARE: Sprite = Sprite::new(80, 16, 16, 16);
    /// A strip of light, 16 by 8, for beams and ribbons.
    pub const BAND: Sprite = Sprite::new(64, 24, 16, 8);
    /// Tongues that rise from a bright foot, 32 by 8, for the walls of rings.
    pub const WISP: Sprite = Sprite::new(96, 24, 32, 8);
    /// A soft spot of 8 texels.
    pub const SMALL_GLOW: Sprite = Sprite::new(64, 16, 8, 8);
    /// A bead of 8 texels.
    pub const BEAD: Sprite = Sprite::new(72, 16, 8, 8);
    /// A glint of 8 texels that shrinks over life.
    pub const TWINKLE: Sprite = Sprite::new(96, 16, 8, 8).frames(Frames::OverLife(4));
}

/// A constant list of colors from `0xRRGGBB`.
macro_rules! colors {
    ($($rgb:literal),+) => {
        &const { [$($crate::Color::hex($rgb)),+] }
    };
}

/// A constant list of size factors.
macro_rules! factors {
    ($($factor:literal),+) => {
        &const { [$($crate::fx!($factor)),+] }
    };
}

use {colors, factors};

/// A cloud that turns slowly from a random angle, and passes through things.
const fn cloud(name: &'static str) -> Effect<'static> {
    Effect::new(name)
        .look(Look::Quad(sprites::PUFF))
        .angle(fx!(0), fx!(360))
        .spin(fx!(-50), fx!(50))
        .response(Response::Ignore)
        .blend(Blend::Add)
}

/// One that hides what is behind it, and so shows against a sky.
const fn billow(name: &'static str) -> Effect<'static> {
    cloud(name).soft_alpha(SoftAlpha::Brightness)
}

/// Light that stays where it is born.
const fn light(name: &'static str) -> Effect<'static> {
    Effect::new(name).speed(Fx::ZERO, Fx::ZERO).response(Response::Ignore).blend(Blend::Add)
}

/// One particle of that.
const fn pulse(name: &'static str, size: Fx, seconds: Fx) -> Effect<'static> {
    light(name).burst(1).size(size, size).lifetime(seconds, seconds)
}

/// A pulse that shows a sprite, in front of what is about it.
const fn glint(name: &'static str, sprite: Sprite, size: Fx, seconds: Fx) -> Effect<'static> {
    pulse(name, size, seconds).look(Look::Quad(sprite)).depth_bias(-2)
}
