//! Color and size, which follow from a particle's seed and how far through life it is.

use super::curves::{self, ApplyCurves};
use crate::{
    effect::{Effect, Facing, Geometry, Look, TrailLook},
    kernel::data::{LIFE_STEPS, Looks, VARIANTS, seed},
    math::{
        Color, Fx,
        scalar::{self, ONE},
    },
};

/// Nothing is drawn larger.
const MAX_SIZE: i32 = 16_384 << 16;

/// The sizes that an effect's particles can have without an initializer.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    /// With a card's proportions, or a ring's lengths.
    pub greatest: i32,
    pub is_one: bool,
}

/// What an effect's particles are multiplied by, at one time in their lives.
#[derive(Clone, Copy, Debug)]
pub struct OverLife {
    pub growth: i32,
    /// For the width, and for the height.
    pub sides: [i32; 2],
    /// With the opacity.
    pub tint: Color,
    pub opacity: i32,
}

/// That, at `life` from 0 to 1.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn over_life(effect: &Effect<'_>, apply: Option<ApplyCurves>, life: i32) -> OverLife {
    let growth = neighbours(effect.size_over_life, life)
        .map_or(ONE, |(a, b, share)| scalar::lerp(a.to_bits(), b.to_bits(), share));
    let tint = neighbours(effect.color_over_life, life)
        .map_or(Color::WHITE, |(a, b, share)| blend(a, b, share));
    let mut over = OverLife { growth, sides: [ONE; 2], tint, opacity: ONE };
    if let (Some(curves), Some(apply)) = (effect.curves, apply) {
        apply(curves, life, &mut over);
    }
    over
}

/// Fills in `looks`. An initializer gives colors and sizes of its own, which drawing takes as tints.
#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
pub fn tabulate<const D: usize>(
    looks: &mut Looks,
    (effect, apply): (&Effect<'_>, Option<ApplyCurves>),
    hz: u32,
) -> Sizes {
    let proportions = if let Some(Geometry::Card(card)) = effect.shape() {
        card.proportions
    } else {
        (Fx::ONE, Fx::ONE)
    };
    let at_step = |step: usize| {
        let mut over = over_life(effect, apply, life_at(step as u32));
        over.sides = [
            times(over.sides[0], proportions.0.to_bits()),
            times(over.sides[1], proportions.1.to_bits()),
        ];
        over
    };
    let (mut least, mut most, mut widest) = (i32::MAX, 0, 0);
    for OverLife { growth, sides, .. } in (0..LIFE_STEPS).map(at_step) {
        (least, most, widest) =
            (least.min(growth), most.max(growth), widest.max(sides[0]).max(sides[1]));
    }
    // A shard's size is part of its polygon, which only grows or shrinks from that.
    let is_shard = matches!(effect.geometry, Some(Geometry::Shards));
    let greatest = times(times(if is_shard { ONE } else { effect.size.1.to_bits() }, most), widest);
    let has_ribbon = effect.trail != 0 && effect.trail_look == TrailLook::Ribbon;
    let has_size = (has_ribbon || matches!(effect.look, Look::Rect | Look::Quad(_)))
        && effect.initializer.is_none();
    // The GPU leaves a texture as it is at a tint of 0x80, where an effect says white. A shard has its own texture.
    let is_halved = effect.look.sprite().is_some() && !is_shard;
    let mut births = [(Color::WHITE, 0); VARIANTS];
    for (variant, (birth, turns)) in (0..).zip(births.iter_mut().zip(&mut looks.turns)) {
        let (color, size) = at_birth(effect, (variant << seed::VARIANT.trailing_zeros()) as u16);
        (*birth, *turns) = (
            (
                effect.initializer.map_or(color, |_| Color::WHITE),
                if is_shard { ONE } else { times(size, widest) },
            ),
            turn(effect, variant, hz),
        );
    }
    for (step, stage) in looks.stages.iter_mut().enumerate() {
        let over = at_step(step);
        let palette = ((LIFE_STEPS - 1 - step) * usize::from(effect.palettes) / LIFE_STEPS) as u32;
        let [width, height] = over.sides.map(|side| share_byte(side, widest));
        *stage = palette << 24 | (over.opacity as u32 + 256) >> 9 << 16 | height << 8 | width;
        let (mut top, mut word) = (0, 0);
        for (variant, &(color, size)) in births.iter().enumerate() {
            // Most effects have one color at birth, or one size.
            let last = births.get(variant.wrapping_sub(1));
            if has_size && last.is_none_or(|last| last.1 != size) {
                top = size_byte::<D>(effect, times(size, over.growth), greatest);
            }
            if last.is_none_or(|last| last.0 != color) {
                word = multiply(color, over.tint).word();
            }
            looks.entries[(variant * LIFE_STEPS + step) % (VARIANTS * LIFE_STEPS)] =
                top << 24 | if is_halved { word - (word >> 1 & 0x7F_7F7F) } else { word };
        }
    }
    Sizes {
        greatest,
        is_one: least == most && effect.size.0 == effect.size.1 && effect.initializer.is_none(),
    }
}

/// Replaces the stages with a ring's lengths.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn tabulate_ring(looks: &mut Looks, effect: &Effect<'_>, sizes: &mut Sizes) {
    let Some(Geometry::Ring(ring)) = effect.geometry else { return };
    let lengths = |step: usize| {
        [(ring.inner, 0), (ring.outer, ONE), (ring.height, 0)]
            .map(|(keys, default)| curves::factor(keys, life_at(step as u32)).unwrap_or(default))
    };
    let longest = (0..LIFE_STEPS).flat_map(lengths).max().unwrap_or(ONE);
    for (step, stage) in looks.stages.iter_mut().enumerate() {
        let share = |length: i32| (scalar::ratio(length, longest) as u32 >> 6).min(0x3FF);
        *stage = lengths(step).into_iter().rfold(0, |word, length| word << 10 | share(length));
    }
    sizes.greatest = times(sizes.greatest, longest);
}

fn times(size: i32, factor: i32) -> i32 {
    scalar::mul_saturating(size, factor).min(MAX_SIZE)
}

/// The 256ths of `whole` that `part` is, less one.
fn share_byte(part: i32, whole: i32) -> u32 {
    (scalar::ratio(part, whole) as u32).saturating_sub(128) >> 8
}

/// A size as the top byte of an entry has it.
pub fn size_byte<const D: usize>(effect: &Effect<'_>, size: i32, greatest: i32) -> u32 {
    let is_on_screen = match effect.shape() {
        Some(Geometry::Card(card)) => matches!(card.facing, Facing::Velocity(_)),
        shape => shape.is_none(),
    };
    let (least, most) = effect.screen_size;
    if D == 2 && is_on_screen {
        ((size.max(0) as u32 + 0x8000) >> 16).min(most.into()).max(least.into())
    } else {
        share_byte(size, greatest)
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

/// The evenly spaced keys on each side of `life`, and how far it is from the first to the second.
fn neighbours<T: Copy>(keys: &[T], life: i32) -> Option<(T, T, i32)> {
    let place = life.clamp(0, ONE) as usize * keys.len().checked_sub(1)?;
    let first = *keys.get(place >> 16)?;
    Some((first, keys.get((place >> 16) + 1).copied().unwrap_or(first), place as i32 & 0xFFFF))
}

#[inline(never)]
pub fn blend(a: Color, b: Color, share: i32) -> Color {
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
