//! Random numbers.

/// A 32-bit linear congruential generator: one multiply a step, and the same on every machine.
///
/// ```
/// let mut rng = psx_particles::LcgRng::new(1);
/// assert_eq!(rng.next(), 1_103_527_590);
/// assert!((-3..=3).contains(&rng.signed(3)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct LcgRng(u32);

impl LcgRng {
    pub(crate) const MULTIPLIER: u32 = 1_103_515_245;
    pub(crate) const INCREMENT: u32 = 12_345;

    /// What [`signed`](Self::signed) takes `range` to mean.
    #[inline]
    pub(crate) fn magnitude(range: i16) -> u32 {
        let magnitude = i32::from(range).unsigned_abs();
        magnitude - (magnitude >> 15)
    }

    /// A generator whose state is `seed`. Any seed will do, zero too.
    pub const fn new(seed: u32) -> Self {
        Self(seed)
    }

    /// The state. Given to [`new`](Self::new), it resumes the sequence.
    pub const fn state(&self) -> u32 {
        self.0
    }

    /// Steps to `state * 1103515245 + 12345` and returns that. Its low bits repeat quickly, so
    /// take a small number from [`below`](Self::below) and not with `%`.
    #[inline]
    pub const fn next(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT);
        self.0
    }

    /// One step, spread evenly over `0..bound` from the high bits. A bound of zero gives zero.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        // The high word of the unsigned product, by way of a signed one: the compiler leaves out the
        // gap that this CPU needs between `mfhi` and `multu`, but not before `mult`.
        let (a, b) = (bound as i32, self.next() as i32);
        let high = (super::scalar::wide(a, b) >> 32) as i32;
        high.wrapping_add(a >> 31 & b).wrapping_add(b >> 31 & a) as u32
    }

    /// One step, spread evenly over `-range..=range` from the high bits.
    ///
    /// A negative range means its magnitude. `i16::MIN` counts as 32,767, since 32,768 is no `i16`.
    #[inline]
    pub fn signed(&mut self, range: i16) -> i16 {
        let range = Self::magnitude(range);
        self.below(2 * range + 1).wrapping_sub(range) as i16
    }
}

/// Scrambles `value` into `key`, by the multipliers of the public-domain `lowbias32` hash. Each bit of either
/// flips about half of the result.
#[inline(never)]
pub fn mix(key: u32, value: u32) -> u32 {
    let x = key.wrapping_add(value);
    let x = (x ^ x >> 16).wrapping_mul(0x7FEB_352D);
    let x = (x ^ key.rotate_left(11) ^ x >> 15).wrapping_mul(0x846C_A68B);
    x ^ x >> 16
}
