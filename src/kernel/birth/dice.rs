//! A birth's random numbers. They come from its stream's key and its serial number, so no birth depends on
//! how many others there were.

use super::super::{
    lang::{Machine, Table, Vector, Word},
    list::Circle,
};

/// The spread of a cone that is every direction.
pub const fn everywhere(dimensions: usize) -> i32 {
    if dimensions == 2 { 1 << 15 } else { 1 << 16 }
}

/// What a birth's [`roll`] is made from. Its steps are by the golden ratio, so it is well spread before it is hashed.
pub const STRIDE: i32 = 0x9E37_79B9u32 as i32;

/// 32 random bits, by one round of the public-domain `lowbias32` hash. `turn` is the serial number times [`STRIDE`].
#[inline(always)]
pub fn roll(key: Word, turn: Word) -> Word {
    let x = key + turn;
    let x = (x ^ key.down(7) ^ x.down(16)) * 0x7FEB_352D;
    x ^ x.down(15)
}

/// 32 more, by an xorshift, which needs no multiply.
#[inline(always)]
pub fn again(bits: Word) -> Word {
    let x = bits ^ (bits << 13);
    let x = x ^ x.down(17);
    x ^ (x << 5)
}

/// The greater of two even shares is spread like a square root. This takes the top 22 bits, and gives 11.
#[inline(always)]
pub fn root(bits: Word) -> Word {
    bits.down(21).max(bits.down(10) & 0x7FF)
}

/// Even within `most` on each axis, which is under 2^30, in 1,024 steps.
#[inline(always)]
pub fn coarsely_within<const D: usize>(most: Vector<D>, bits: Word) -> Vector<D> {
    Vector::from_fn(|axis| (most.get(axis) << 1).high(bits << (11 * axis as i32)))
}

/// A direction within a cone about y, with 14 fractional bits.
#[inline(always)]
pub fn direction<const D: usize>(m: &Machine, spread: Word, bits: Word) -> Vector<D> {
    if D == 2 {
        let (sin, cos) = Circle::new(m).sin_cos((((bits >> 20) * spread) + (1 << 16)) >> 16);
        return Vector::new(sin << 2, cos << 2, Word::of(0));
    }
    // An even disc of radius sin(θ/2) maps to an even cap of the sphere.
    let half_sine = (root(bits) * spread).down(11);
    let half_cosine = m.table(Table::OtherSide).plus(half_sine.down(6) & 0x3FE).load_half();
    let along = Word::of(1 << 14) - (half_sine * half_sine).down(17);
    let across = (half_sine * half_cosine).down(16);
    let (sin, cos) = Circle::new(m).sin_cos(bits << 1);
    Vector::new((cos * across) >> 12, along, (sin * across) >> 12)
}
