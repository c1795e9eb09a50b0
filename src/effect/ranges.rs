//! The limits that effects share, and tests of a value against them.

use super::curve::Key;
use crate::{
    macros::each,
    math::{Fx, Vector, fx},
};

/// How many of each thing an effect may have.
pub mod limits {
    /// Timed bursts.
    pub const BURSTS: usize = 32;
    /// Forces.
    pub const FORCES: usize = 8;
    /// Keys in a curve, and steps in an even list over life.
    pub const KEYS: usize = 32;
    /// How deep sub-emitters and parts may be nested.
    pub const NESTING: u32 = 4;
    /// Parts.
    pub const PARTS: usize = 8;
    /// Points of a polyline.
    pub const POLYLINE: usize = 32;
    /// Sub-emitters.
    pub const SUB_EMITTERS: usize = 4;
}

pub const MAX_DRAG: Fx = fx!(12);
pub const MAX_LIFETIME: Fx = fx!(30);

pub const PLACE: &str = "within ±16,000 on each axis";
pub const OFFSET: &str = "within ±4,096 on each axis";
pub const FACTORS: &str = "at most 32 keys in order of life, with factors of 0 to 16";

pub const fn within(value: Fx, least: Fx, most: Fx) -> bool {
    value.to_bits() >= least.to_bits() && value.to_bits() <= most.to_bits()
}

#[inline(never)]
pub const fn range_within((low, high): (Fx, Fx), least: Fx, most: Fx) -> bool {
    within(low, least, high) && within(high, low, most)
}

#[inline(never)]
pub const fn parts_within(vector: &Vector, least: Fx, most: Fx) -> bool {
    within(vector.x, least, most) && within(vector.y, least, most) && within(vector.z, least, most)
}

pub const fn is_place(vector: &Vector) -> bool {
    parts_within(vector, fx!(-16_000), fx!(16_000))
}

pub const fn is_offset(vector: &Vector) -> bool {
    parts_within(vector, fx!(-4096), fx!(4096))
}

pub const fn is_direction(vector: &Vector) -> bool {
    !parts_within(vector, Fx::ZERO, Fx::ZERO)
}

/// Whether there are few enough, and their lives go from 0 to 1.
#[inline(never)]
pub const fn are_in_order<T>(keys: &[Key<T>]) -> bool {
    let mut last = Fx::ZERO;
    each!(key in keys => {
        if !within(key.life, last, Fx::ONE) {
            return false;
        }
        last = key.life;
    });
    keys.len() <= limits::KEYS
}

/// Whether they are in order, and have values from zero to `most`.
#[inline(never)]
pub const fn are_factors(keys: &[Key<Fx>], most: Fx) -> bool {
    each!(key in keys => {
        if !within(key.value, Fx::ZERO, most) {
            return false;
        }
    });
    are_in_order(keys)
}
