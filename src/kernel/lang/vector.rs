//! Vectors of words. In 2D, z is the constant zero, and all work on it vanishes.

use crate::machine::{Machine, Var, Word};
use core::ops::{Add, Sub};

#[derive(Clone, Copy)]
pub struct Vector<const D: usize> {
    pub x: Word,
    pub y: Word,
    pub z: Word,
}

impl<const D: usize> Vector<D> {
    #[inline(always)]
    pub fn new(x: Word, y: Word, z: Word) -> Self {
        Self { x, y, z: if D == 3 { z } else { Word::of(0) } }
    }

    #[inline(always)]
    pub fn from_fn(mut part: impl FnMut(usize) -> Word) -> Self {
        Self { x: part(0), y: part(1), z: if D == 3 { part(2) } else { Word::of(0) } }
    }

    #[inline(always)]
    pub fn splat(part: impl Into<Word> + Copy) -> Self {
        Self::from_fn(|_| part.into())
    }

    #[inline(always)]
    pub fn get(self, axis: usize) -> Word {
        [self.x, self.y, self.z][axis % 3]
    }

    #[inline(always)]
    pub fn map(self, mut f: impl FnMut(Word) -> Word) -> Self {
        Self::from_fn(|axis| f(self.get(axis)))
    }

    #[inline(always)]
    pub fn zip(self, other: Self, mut f: impl FnMut(Word, Word) -> Word) -> Self {
        Self::from_fn(|axis| f(self.get(axis), other.get(axis)))
    }

    #[inline(always)]
    pub fn sum(self) -> Word {
        self.x + self.y + self.z
    }

    /// The bitwise or of its parts.
    #[inline(always)]
    pub fn any(self) -> Word {
        self.x | self.y | self.z
    }

    /// The dot product, for parts under 2^29 and a `unit` vector with 30 fractional bits.
    #[inline(always)]
    pub fn along(self, unit: Self) -> Word {
        self.zip(unit, |part, unit| (part << 2).high(unit)).sum()
    }

    /// This unit vector, which has 30 fractional bits, at a `length` under 2^29.
    #[inline(always)]
    pub fn at_length(self, length: Word) -> Self {
        let length = length << 2;
        self.map(|unit| length.high(unit))
    }
}

impl<const D: usize> Add for Vector<D> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, Word::add)
    }
}

impl<const D: usize> Sub for Vector<D> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Word::sub)
    }
}

/// A vector that a branch or a loop may change.
pub struct VectorVar<const D: usize>([Var; 3]);

impl<const D: usize> VectorVar<D> {
    #[inline(always)]
    pub fn new(m: &Machine, value: Vector<D>) -> Self {
        Self([m.var(value.x), m.var(value.y), m.var(value.z)])
    }

    #[inline(always)]
    pub fn get(&self) -> Vector<D> {
        Vector::from_fn(|axis| self.0[axis].get())
    }

    #[inline(always)]
    pub fn set(&self, value: Vector<D>) {
        (0..D).for_each(|axis| self.0[axis].set(value.get(axis)));
    }

    #[inline(always)]
    pub fn update(&self, change: impl FnOnce(Vector<D>) -> Vector<D>) {
        self.set(change(self.get()));
    }
}
