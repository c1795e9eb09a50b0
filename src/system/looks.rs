//! Color and size, which follow from a particle's seed and how far through life it is.

use super::{Material, style::Style};
use crate::{
    Angle, Color, Effect, Frames, Look, Sprite,
    math::scalar::{self, ONE},
};

pub const LIFE_STEPS: usize = 32;
const VARIANTS: usize = 8;

/// The seed's bits that pick a variant. They lie where they can index the table as bytes.
pub const VARIANT_MASK: u32 = 0x380;
/// The seed's bits that pick a random frame. They have as many values as life has steps.
pub const FRAME_MASK: u32 = 0x7C;
/// The seed's bits that say by which third of its first tick a particle had been born. Zero is the
/// very start.
pub const BIRTH_THIRD_MASK: u32 = 3;

/// Every look that an effect's particles can have, so that drawing needs one load for it.
#[derive(Clone, Debug)]
pub struct Looks {
    /// For each variant, for each step of life counting down: the color as a command word has it. If
    /// `sized`, the top byte is the size: pixels in 2D, and 256ths of `largest` less one in 3D. If not,
    /// it is the opcode, and the entry is the whole command word.
    pub table: [u32; VARIANTS * LIFE_STEPS],
    pub sized: bool,
    /// Whether it draws rects of one size, and no trail.
    pub uniform_rects: bool,
    /// Whether the variants differ.
    pub varied: bool,
    /// The greatest size that a particle can have without an initializer; that as 2D pixels; and how
    /// many of its bits are more than 13.
    pub largest: i32,
    pub largest_pixels: i32,
    pub largest_excess: u32,
    /// How far across the texture the frame is at each step, or for each value of the seed's
    /// [`FRAME_MASK`] if it is random.
    #[cfg_attr(not(target_os = "psx"), allow(dead_code))]
    pub frames: [u8; LIFE_STEPS],
    pub turning: Turning,
    pub style: Style,
}

/// The angles of an effect's quads, in 65,536ths of a turn.
#[derive(Clone, Debug)]
pub struct Turning {
    /// Each variant's turn in a tick, and its angle at birth.
    pub variants: [[i16; 2]; VARIANTS],
    /// Whether the angle at birth makes no difference: any is as likely, or there is no spin.
    pub is_timeless: bool,
}

impl Turning {
    fn new(effect: &Effect<'_>, hz: u32) -> Self {
        let turns = |degrees: crate::Fx| degrees.to_bits() / 360;
        let (least, range) =
            (turns(effect.angle.0), (turns(effect.angle.1) - turns(effect.angle.0)).min(ONE));
        let variants = core::array::from_fn(|variant| {
            let spin =
                scalar::lerp(turns(effect.spin.0), turns(effect.spin.1), share(variant as u32 * 5));
            // The middles of eight equal parts, since the two ends of a whole turn are the same.
            let start = least + range * (2 * (variant as i32 * 7 % 8) + 1) / 16;
            [scalar::divide(spin, hz) as i16, start as i16]
        });
        Self { variants, is_timeless: range == ONE || variants.iter().all(|&[spin, _]| spin == 0) }
    }

    /// The turn in a tick and the angle at birth that a seed picks.
    #[inline(always)]
    pub fn variant(&self, seed: u16) -> [i16; 2] {
        self.variants[usize::from(seed >> VARIANT_MASK.trailing_zeros()) % VARIANTS]
    }

    /// The angle after `ticks`.
    #[inline(always)]
    pub fn angle(&self, seed: u16, ticks: u32) -> Angle {
        let [spin, start] = self.variant(seed);
        Angle((start as u32).wrapping_add((spin as u32).wrapping_mul(ticks)) as u16)
    }
}

impl Looks {
    #[inline(never)]
    pub fn new(effect: &Effect<'_>, dimensions: usize, hz: u32, material: &Material) -> Self {
        let growths: [i32; LIFE_STEPS] =
            core::array::from_fn(|step| growth(effect, life_at(step as u32)));
        let largest = scalar::mul(effect.size.1.to_bits(), growths.into_iter().fold(0, i32::max));
        let one_size =
            effect.size.0 == effect.size.1 && growths.iter().all(|&growth| growth == growths[0]);
        let is_plain = effect.trail == 0 && effect.initializer.is_none();
        let uniform_rects = effect.look == Look::Rect
            && one_size
            && is_plain
            && (dimensions == 2 || effect.screen_size.0 == 1);
        let sized =
            !(uniform_rects || is_plain && matches!(effect.look, Look::Dot | Look::Sprite(_)));

        let mut table = [0; VARIANTS * LIFE_STEPS];
        let at_birth: [_; VARIANTS] = core::array::from_fn(|variant| {
            at_birth(effect, (variant as u16) << VARIANT_MASK.trailing_zeros())
        });
        for (step, growth) in growths.into_iter().enumerate() {
            let tint = tint(effect, life_at(step as u32));
            for (row, &(color, size)) in
                table.as_chunks_mut::<LIFE_STEPS>().0.iter_mut().zip(&at_birth)
            {
                let size = scalar::mul(size, growth);
                let top = if dimensions == 2 {
                    pixels(effect, size)
                } else {
                    (scalar::ratio(size, largest) as u32).saturating_sub(128) >> 8
                };
                row[step] = top << 24 | for_gpu(effect, multiply(color, tint)).word();
            }
        }
        let frame = |sprite: Sprite, index: usize| {
            let frame = match sprite.frames {
                Frames::Random(count) => {
                    random_frame((index as u16) << FRAME_MASK.trailing_zeros(), count)
                }
                frames => frame_of_life(frames, index as u32),
            };
            (frame * u32::from(sprite.size.0)) as u8
        };
        let mut looks = Self {
            table,
            sized,
            uniform_rects,
            varied: effect.color.0 != effect.color.1 || sized,
            largest,
            largest_pixels: pixels(effect, largest) as i32,
            largest_excess: (32 - largest.leading_zeros()).saturating_sub(13),
            frames: core::array::from_fn(|step| {
                effect.look.sprite().map_or(0, |sprite| frame(sprite, step))
            }),
            turning: Turning::new(effect, hz),
            style: Style::BLANK,
        };
        looks.set_material(effect, dimensions, material);
        looks
    }

    pub fn set_material(&mut self, effect: &Effect<'_>, dimensions: usize, material: &Material) {
        self.style = Style::new(effect, self, dimensions == 2, material, None);
        let command = self.style.command;
        if !self.sized {
            self.table.iter_mut().for_each(|entry| *entry = *entry & 0xFF_FFFF | command);
        }
    }

    /// The bits to drop from a size, so that it fits the GTE beside positions that lack `input_shift`.
    #[inline(always)]
    pub fn dropped_bits(&self, input_shift: u32) -> u32 {
        self.largest_excess.max(input_shift.saturating_sub(14))
    }

    #[inline(always)]
    pub fn entry(&self, seed: u16, life_step: u32) -> u32 {
        self.table[((u32::from(seed) & VARIANT_MASK) >> 2 | life_step & 31) as usize]
    }
}

/// How far through a range a variant is.
fn share(variant: u32) -> i32 {
    (variant % VARIANTS as u32) as i32 * ONE / (VARIANTS - 1) as i32
}

/// How far through life a step is. Steps count down.
pub fn life_at(step: u32) -> i32 {
    (31 - (step & 31)) as i32 * ONE / 31
}

/// The color and size that a seed draws from the effect's ranges.
pub fn at_birth(effect: &Effect<'_>, seed: u16) -> (Color, i32) {
    let variant = (u32::from(seed) & VARIANT_MASK) >> VARIANT_MASK.trailing_zeros();
    // Sizes take the steps in another order, so that the large ones are not all of one color.
    let size = scalar::lerp(effect.size.0.to_bits(), effect.size.1.to_bits(), share(variant * 3));
    (blend(effect.color.0, effect.color.1, share(variant)), size)
}

/// Size over life, at `life` from 0 to 1.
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

fn blend(a: Color, b: Color, share: i32) -> Color {
    zip(a, b, |a, b| (a * (ONE - share) + b * share + ONE / 2) >> 16)
}

/// The product of two colors, with white as one.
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

/// The one of `count` frames that a seed picks.
#[inline]
pub fn random_frame(seed: u16, count: u8) -> u32 {
    ((u32::from(seed) & FRAME_MASK) >> FRAME_MASK.trailing_zeros()) * u32::from(count)
        / LIFE_STEPS as u32
}
