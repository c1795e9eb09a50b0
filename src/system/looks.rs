//! Colour and size, which follow from a particle's seed and how far through life it is.

use crate::{
    Color, Effect, Frames, Look,
    math::scalar::{self, ONE},
};

pub const LIFE_STEPS: usize = 32;
const VARIANTS: usize = 8;

/// The seed's bits that pick a variant. They lie where they can index the table as bytes.
pub const VARIANT_MASK: u32 = 0x380;
/// The seed's bits that say by which third of its first tick a particle had been born. Zero is the
/// very start.
pub const BIRTH_THIRD_MASK: u32 = 3;

/// Every look that an effect's particles can have, so that drawing needs one load for it.
#[derive(Clone, Debug)]
pub struct Looks {
    /// For each variant, for each step of life counting down: the colour as a command word has it,
    /// and in the top byte the size. That is pixels in 2D, and 255ths of `largest` in 3D. A
    /// [`Look::Sprite`] has no size, and keeps there how far across the texture its frame is.
    pub table: [u32; VARIANTS * LIFE_STEPS],
    /// The greatest size that a particle can have without an initialiser.
    pub largest: i32,
    /// Whether the top byte is the same throughout.
    pub uniform: bool,
}

impl Looks {
    pub fn new<const D: usize>(effect: &Effect<'_>) -> Self {
        let life = |step: usize| (LIFE_STEPS - 1 - step) as i32 * ONE / (LIFE_STEPS - 1) as i32;
        let most_growth =
            (0..LIFE_STEPS).map(|step| growth(effect, life(step))).max().unwrap_or(ONE);
        let largest = scalar::mul(effect.size.1.to_bits(), most_growth);
        let mut table = [0; VARIANTS * LIFE_STEPS];
        for step in 0..LIFE_STEPS {
            let (tint, growth) = (tint(effect, life(step)), growth(effect, life(step)));
            for (variant, row) in (0..).zip(table.as_chunks_mut::<LIFE_STEPS>().0) {
                let (color, size) = at_birth(effect, variant << VARIANT_MASK.trailing_zeros());
                let size = scalar::mul(size, growth);
                let top = match effect.look {
                    Look::Sprite(sprite) => {
                        frame_of_life(sprite.frames, step as u32) * u32::from(sprite.size.0)
                    }
                    _ if D == 2 => pixels(effect, size),
                    _ => scalar::mul(scalar::ratio(size, largest), 255) as u32,
                };
                row[step] = top << 24 | for_gpu(effect, multiply(color, tint)).word();
            }
        }
        Self { table, largest, uniform: table.iter().all(|entry| entry >> 24 == table[0] >> 24) }
    }

    #[inline(always)]
    pub fn entry(&self, seed: u16, life_step: u32) -> u32 {
        self.table[((u32::from(seed) & VARIANT_MASK) >> 2 | life_step & 31) as usize]
    }
}

/// The colour and size that a seed draws from the effect's ranges.
pub fn at_birth(effect: &Effect<'_>, seed: u16) -> (Color, i32) {
    let variant = (u32::from(seed) & VARIANT_MASK) >> VARIANT_MASK.trailing_zeros();
    let share = |step: u32| (step % VARIANTS as u32) as i32 * ONE / (VARIANTS - 1) as i32;
    // Sizes take the steps in another order, so that the large ones are not all of one colour.
    let size = scalar::lerp(effect.size.0.to_bits(), effect.size.1.to_bits(), share(variant * 3));
    (blend(effect.color.0, effect.color.1, share(variant)), size)
}

/// Size over life, at `life` from 0 to 1.
pub fn growth(effect: &Effect<'_>, life: i32) -> i32 {
    neighbours(effect.size_over_life, life)
        .map_or(ONE, |(a, b, share)| scalar::lerp(a.to_bits(), b.to_bits(), share))
}

/// Colour over life, at `life` from 0 to 1.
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

fn blend(a: Color, b: Color, share: i32) -> Color {
    zip(a, b, |a, b| (a * (ONE - share) + b * share + ONE / 2) >> 16)
}

/// The product of two colours, with white as one.
pub fn multiply(a: Color, b: Color) -> Color {
    zip(a, b, |a, b| (a * b * 257 + ONE / 2) >> 16)
}

#[inline(always)]
fn zip(a: Color, b: Color, f: impl Fn(i32, i32) -> i32) -> Color {
    let channel = |a: u8, b: u8| f(a.into(), b.into()) as u8;
    Color::rgb(channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b))
}

/// The GPU leaves a texture as it is at a tint of 0x80, where an effect says white.
pub fn for_gpu(effect: &Effect<'_>, color: Color) -> Color {
    if effect.look.sprite().is_some() { zip(color, color, |c, _| (c + 1) / 2) } else { color }
}

/// A size as whole pixels within the effect's limits.
#[inline]
pub fn pixels(effect: &Effect<'_>, size: i32) -> u32 {
    let (least, most) = effect.screen_size;
    ((size.max(0) as u32 + 0x8000) >> 16).min(most.into()).max(least.into())
}

/// The frame that a flipbook played over life shows at a step, and otherwise zero.
#[inline]
pub fn frame_of_life(frames: Frames, life_step: u32) -> u32 {
    match frames {
        Frames::OverLife(count) => (31 - (life_step & 31)) * u32::from(count) / LIFE_STEPS as u32,
        _ => 0,
    }
}
