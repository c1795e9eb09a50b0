//! The engine's own vectors: bits of [`Fx`](super::Fx), as many as there are dimensions.

use super::{
    Vector,
    scalar::{self, ONE},
    tables::INVERSE_ROOT,
};
use core::ops::{Add, Neg, Sub};

/// Sums wrap, for speed. The engine keeps its values where they cannot.
#[derive(Clone, Copy, Debug, Eq)]
#[repr(transparent)]
pub struct Raw<const D: usize>(pub [i32; D]);

/// A derived one calls `memcmp`.
impl<const D: usize> PartialEq for Raw<D> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self - *other).is_zero()
    }
}

impl<const D: usize> Raw<D> {
    pub const ZERO: Self = Self([0; D]);
    /// Positions lie in `-WORLD..WORLD`, so that the difference of two always fits.
    pub const WORLD: i32 = 1 << 30;

    /// Written out, because the optimiser does not always unroll a loop of three.
    #[inline(always)]
    pub fn from_fn(mut part: impl FnMut(usize) -> i32) -> Self {
        let mut parts = [0; D];
        (parts[0], parts[1]) = (part(0), part(1));
        if let Some(z) = parts.get_mut(2) {
            *z = part(2);
        }
        Self(parts)
    }

    /// The part on `axis`, which is zero for z in 2D.
    #[inline(always)]
    pub fn get(self, axis: usize) -> i32 {
        self.0.get(axis).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn of(vector: Vector) -> Self {
        Raw(vector.bits()).resize()
    }

    #[inline(always)]
    pub fn vector(self) -> Vector {
        Vector::from_bits(self.resize().0)
    }

    #[inline(always)]
    pub fn resize<const E: usize>(self) -> Raw<E> {
        Raw::from_fn(|axis| self.get(axis))
    }

    /// `length` along one axis.
    #[inline(always)]
    pub fn along(axis: usize, length: i32) -> Self {
        Self::from_fn(|each| if each == axis { length } else { 0 })
    }

    #[inline(always)]
    pub fn map(self, mut f: impl FnMut(i32) -> i32) -> Self {
        Self::from_fn(|axis| f(self.get(axis)))
    }

    #[inline(always)]
    pub fn zip(self, other: Self, mut f: impl FnMut(i32, i32) -> i32) -> Self {
        Self::from_fn(|axis| f(self.get(axis), other.get(axis)))
    }

    #[inline(never)]
    pub fn scale(self, factor: i32) -> Self {
        self.map(|part| scalar::mul(part, factor))
    }

    /// The dot product with a vector of about unit length.
    #[inline(never)]
    pub fn dot(self, unit: Self) -> i32 {
        let product =
            |axis| if axis < D { scalar::wide(self.get(axis), unit.get(axis)) } else { 0 };
        scalar::saturate(scalar::narrow(product(0) + product(1) + product(2)))
    }

    /// The bitwise or of the parts' magnitudes: at least the greatest, and under twice that.
    #[inline(always)]
    pub fn spread(self) -> u32 {
        self.get(0).unsigned_abs() | self.get(1).unsigned_abs() | self.get(2).unsigned_abs()
    }

    /// The length or up to a quarter more, with no multiply. Each part must be within ±2^30.
    #[inline(always)]
    pub fn length_at_most(self) -> u32 {
        let [x, y, z] = [0, 1, 2].map(|axis| self.get(axis).unsigned_abs());
        (x + y + z) / 2 + x.max(y).max(z) / 2 + 1
    }

    /// Rounded down, and held to the range.
    pub fn exact_length(self) -> i32 {
        scalar::root(self.0.into_iter().map(scalar::square).sum()).min(i32::MAX as u32) as i32
    }

    /// A word that few other vectors have, to seed random numbers with.
    #[inline(always)]
    pub fn digest(self) -> u32 {
        let part = |axis: usize| (self.get(axis) as u32).rotate_left(11 * axis as u32);
        part(0).wrapping_add(part(1)).wrapping_add(part(2))
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.get(0) | self.get(1) | self.get(2) == 0
    }

    #[inline(always)]
    pub fn is_in_world(self) -> bool {
        let biased = self.map(|part| part.wrapping_add(Self::WORLD));
        biased.get(0) | biased.get(1) | biased.get(2) >= 0
    }

    /// A call would take its vector in memory, and the compiler would then keep that there on every path.
    #[inline(always)]
    pub fn clamp_to_world(self) -> Self {
        self.map(|part| {
            if part.wrapping_add(Self::WORLD) < 0 { part >> 31 ^ (Self::WORLD - 1) } else { part }
        })
    }

    #[inline(never)]
    pub fn clamp(self, most: i32) -> Self {
        self.map(|part| part.max(-most).min(most))
    }

    /// The length and the direction, each good to 1 part in 2,000. Zero has no direction.
    #[inline(never)]
    pub fn polar(self) -> (i32, Self) {
        Radial::of(self).map_or((0, self), |radial| (radial.length(), radial.unit()))
    }
}

/// A vector scaled to 14 bits, with one over its length: found with no divide.
#[derive(Clone, Copy, Debug)]
pub struct Radial<const D: usize> {
    /// The vector times `2^(shift - 18)`.
    scaled: Raw<D>,
    shift: u32,
    square: i32,
    /// 2^28 over the length of `scaled`.
    inverse: i32,
}

impl<const D: usize> Radial<D> {
    #[inline(always)]
    pub fn of(vector: Raw<D>) -> Option<Self> {
        let spread = vector.spread();
        if spread == 0 {
            return None;
        }
        let shift = scalar::leading_zeros(spread);
        let scaled = vector.map(|part| {
            let sign = part >> 31;
            (((part.unsigned_abs() << shift) >> 18) as i32 ^ sign) - sign
        });
        let square = scaled.get(0) * scaled.get(0)
            + scaled.get(1) * scaled.get(1)
            + scaled.get(2) * scaled.get(2);
        // The table spans a factor of four, from 2^28.
        let is_small = u32::from(square < 1 << 28);
        let place = (square as u32) << (2 * is_small);
        let index = ((place >> 23) as usize).wrapping_sub(32).min(95);
        let [this, next] = [0, 1].map(|step| u32::from(INVERSE_ROOT[index + step]));
        let inverse = ((this << 8) - (((this - next) * (place >> 7 & 0xFFFF)) >> 8)) as i32;
        // That is 2^37.5 over the root of `place`. The constant is 2^31 over the root of two.
        let inverse = scalar::high(inverse << is_small, 0x5A82_799A) >> 8;
        Some(Self { scaled, shift, square, inverse })
    }

    #[inline(always)]
    pub fn length(&self) -> i32 {
        // 2^15 times the length of `scaled`.
        let root = scalar::high(self.square << 1, self.inverse << 15) as u32 * 8;
        match self.shift {
            4.. => ((root >> (self.shift - 4)) + 1) as i32 >> 1,
            _ => (root.min(i32::MAX as u32 >> (3 - self.shift)) << (3 - self.shift)) as i32,
        }
    }

    #[inline(always)]
    pub fn unit(&self) -> Raw<D> {
        self.scaled.map(|part| match part * self.inverse {
            // So that a vector along an axis gives exactly one.
            0xFFF_8000.. => ONE,
            ..=-0xFFF_8000 => -ONE,
            share => share / (1 << 12),
        })
    }
}

impl Raw<3> {
    /// The cross product with a vector of about unit length.
    pub fn cross(self, unit: Self) -> Self {
        let term = |a: usize, b: usize| scalar::mul(self.get(a % 3), unit.get(b % 3));
        Self::from_fn(|axis| term(axis + 1, axis + 2).wrapping_sub(term(axis + 2, axis + 1)))
    }
}

impl<const D: usize> Add for Raw<D> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, i32::wrapping_add)
    }
}

impl<const D: usize> Sub for Raw<D> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i32::wrapping_sub)
    }
}

impl<const D: usize> Neg for Raw<D> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.map(i32::wrapping_neg)
    }
}
