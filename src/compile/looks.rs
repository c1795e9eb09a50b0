//! Color and size, which follow from a particle's seed and how far through life it is.

use crate::{
    effect::{Effect, Look, TrailLook},
    kernel::data::{LIFE_STEPS, Looks, VARIANTS, seed},
    math::{
        Color, Fx,
        scalar::{self, ONE},
    },
};

/// The sizes that an effect's particles can have without an initializer.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub greatest: i32,
    pub is_one: bool,
}

/// Fills in `looks`. An initializer gives colors and sizes of its own, which drawing takes as tints.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn tabulate<const D: usize>(looks: &mut Looks, effect: &Effect<'_>, hz: u32) -> Sizes {
    let (mut least, mut most) = (i32::MAX, 0);
    for step in 0..LIFE_STEPS as u32 {
        let growth = growth(effect, life_at(step));
        (least, most) = (least.min(growth), most.max(growth));
    }
    let greatest = scalar::mul(effect.size.1.to_bits(), most);
    let has_ribbon = effect.trail != 0 && effect.trail_look == TrailLook::Ribbon;
    let has_size = has_ribbon || matches!(effect.look, Look::Rect | Look::Quad(_));
    for (variant, row) in (0..).zip(looks.entries.as_chunks_mut::<LIFE_STEPS>().0) {
        let (color, size) = at_birth(effect, (variant << seed::VARIANT.trailing_zeros()) as u16);
        let (color, has_size) =
            effect.initializer.map_or((color, has_size), |_| (Color::WHITE, false));
        for (life, entry) in (0..).map(life_at).zip(row) {
            let size = scalar::mul(size, growth(effect, life));
            let top = if has_size { size_byte::<D>(effect, size, greatest) } else { 0 };
            *entry = top << 24 | for_gpu(effect, multiply(color, tint(effect, life))).word();
        }
        looks.turns[variant as usize % VARIANTS] = turn(effect, variant, hz);
    }
    Sizes {
        greatest,
        is_one: least == most && effect.size.0 == effect.size.1 && effect.initializer.is_none(),
    }
}

/// A size as the top byte of an entry has it.
pub fn size_byte<const D: usize>(effect: &Effect<'_>, size: i32, greatest: i32) -> u32 {
    let (least, most) = effect.screen_size;
    match D {
        2 => ((size.max(0) as u32 + 0x8000) >> 16).min(most.into()).max(least.into()),
        _ => (scalar::ratio(size, greatest) as u32).saturating_sub(128) >> 8,
    }
}

/// A variant's angle at birth and its turn in a tick, in 65,536ths of a turn.
fn turn(effect: &Effect<'_>, variant: u32, hz: u32) -> u32 {
    let turns = |degrees: Fx| scalar::divide(degrees.to_bits(), 360);
    let (least, most) = (turns(effect.angle.0), turns(effect.angle.1));
    let spin = scalar::lerp(turns(effect.spin.0), turns(effect.spin.1), share(variant * 5));
    // The middles of eight equal parts, since the two ends of a whole turn are the same.
    let start = least + (most - least).min(ONE) * (2 * (variant as i32 * 7 % 8) + 1) / 16;
    // Half a step of the sine table more makes looking it up round to the nearest.
    ((start + 32) as u32) << 16 | scalar::divide(spin, hz) as u32 & 0xFFFF
}

/// How far through a range a variant is.
fn share(variant: u32) -> i32 {
    scalar::ratio((variant % VARIANTS as u32) as i32, VARIANTS as i32 - 1)
}

/// How far through life a step is. Steps count down.
pub fn life_at(step: u32) -> i32 {
    scalar::ratio((31 - (step & 31)) as i32, 31)
}

/// The color and size that a seed draws from the effect's ranges.
pub fn at_birth(effect: &Effect<'_>, seed: u16) -> (Color, i32) {
    let variant = (u32::from(seed) & seed::VARIANT) >> seed::VARIANT.trailing_zeros();
    // Sizes take the steps in another order, so that the large ones are not all of one color.
    let size = scalar::lerp(effect.size.0.to_bits(), effect.size.1.to_bits(), share(variant * 3));
    (blend(effect.color.0, effect.color.1, share(variant)), size)
}

/// Size over life, at `life` from 0 to 1.
#[inline(never)]
pub fn growth(effect: &Effect<'_>, life: i32) -> i32 {
    neighbours(effect.size_over_life, life)
        .map_or(ONE, |(a, b, share)| scalar::lerp(a.to_bits(), b.to_bits(), share))
}

/// Color over life, at `life` from 0 to 1.
pub fn tint(effect: &Effect<'_>, life: i32) -> Color {
    neighbours(effect.color_over_life, life)
        .map_or(Color::WHITE, |(a, b, share)| blend(a, b, share))
}

/// The evenly spaced keys on each side of `life`, and how far it is from the first to the second.
fn neighbours<T: Copy>(keys: &[T], life: i32) -> Option<(T, T, i32)> {
    let place = life.clamp(0, ONE) as usize * keys.len().checked_sub(1)?;
    let first = *keys.get(place >> 16)?;
    Some((first, keys.get((place >> 16) + 1).copied().unwrap_or(first), place as i32 & 0xFFFF))
}

#[inline(never)]
fn blend(a: Color, b: Color, share: i32) -> Color {
    zip(a, b, |a, b| (a * (ONE - share) + b * share + ONE / 2) >> 16)
}

/// The product of two colors, with white as one.
#[inline(never)]
pub fn multiply(a: Color, b: Color) -> Color {
    zip(a, b, |a, b| (a * b * 257 + ONE / 2) >> 16)
}

#[inline(always)]
fn zip(a: Color, b: Color, f: impl Fn(i32, i32) -> i32) -> Color {
    let channel = |a: u8, b: u8| f(a.into(), b.into()) as u8;
    Color::rgb(channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b))
}

/// The GPU leaves a texture as it is at a tint of 0x80, where an effect says white.
fn for_gpu(effect: &Effect<'_>, color: Color) -> Color {
    if effect.look.sprite().is_some() { zip(color, color, |c, _| (c + 1) / 2) } else { color }
}
