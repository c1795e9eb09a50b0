//! The system's random numbers. Each birth has a sequence of its own, found from a key and a serial
//! number, so no birth depends on how many others there were.

use super::scalar;

/// The multipliers of the public-domain `lowbias32` hash.
pub const MIX_FACTORS: [u32; 2] = [0x7FEB_352D, 0x846C_A68B];

/// Scrambles `value` into `key`. Each bit of either flips about half of the result.
#[inline(always)]
pub fn mix(key: u32, value: u32) -> u32 {
    let x = key.wrapping_add(value);
    let x = (x ^ x >> 16).wrapping_mul(MIX_FACTORS[0]);
    let x = (x ^ key.rotate_left(11) ^ x >> 15).wrapping_mul(MIX_FACTORS[1]);
    x ^ x >> 16
}

/// A source of the numbers that a birth is made from.
pub trait Chance {
    /// Two numbers from 0 to just under 1.
    fn pair(&mut self) -> (i32, i32);
    /// From 0 to just under 1, with the density of a square root: the radius that fills a disc.
    fn root(&mut self) -> i32;
    /// Even over `-most..most`, for `most` under 2^30.
    fn around(&mut self, most: i32) -> i32;
}

/// An xorshift generator, which needs no multiply.
#[derive(Clone, Copy, Debug)]
pub struct Dice(u32);

impl Dice {
    #[inline(always)]
    pub fn new(key: u32, serial: u32) -> Self {
        Self(mix(key, serial))
    }

    #[inline(always)]
    pub fn bits(&mut self) -> u32 {
        let x = self.0;
        let next = x ^ x << 13;
        let next = next ^ next >> 17;
        self.0 = next ^ next << 5;
        x
    }
}

impl Chance for Dice {
    #[inline(always)]
    fn pair(&mut self) -> (i32, i32) {
        let bits = self.bits();
        ((bits >> 16) as i32, (bits & 0xFFFF) as i32)
    }

    #[inline(always)]
    fn root(&mut self) -> i32 {
        let (a, b) = self.pair();
        a.max(b)
    }

    #[inline(always)]
    fn around(&mut self, most: i32) -> i32 {
        scalar::high(most << 1, self.bits() as i32)
    }
}
