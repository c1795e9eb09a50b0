//! How far velocity and gravity have carried a particle, in closed form.
//!
//! With drag `k`, a unit of velocity carries it `f = (1 - e^(-k t)) / k`, and a unit of acceleration
//! `h = (t - f) / k`.

use crate::math::scalar::{self, ONE};

/// The fractional bits of a position while it is being summed.
pub const FINE_BITS: u32 = 6;

/// `f / t` and `h / t²` with 30 fractional bits, at each 32nd of `k t` up to 12.
static DECAY: [[i32; 2]; 385] = include!(concat!(env!("OUT_DIR"), "/decay.rs"));

/// `f` and `h`, with `16 + FINE_BITS` fractional bits.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    pub velocity: i32,
    pub gravity: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Drag {
    pub rate: i32,
    /// One over it, if that is ever needed.
    inverse: i32,
}

impl Drag {
    pub fn new(rate: i32) -> Self {
        Self { rate, inverse: (u32::MAX / rate.max(ONE / 4) as u32) as i32 }
    }

    /// After `age`, from 0 to just under 32 seconds.
    #[inline(always)]
    pub fn flight(self, age: i32) -> Flight {
        let square = scalar::high(age << 10, age << 10);
        if self.rate == 0 {
            return Flight { velocity: age << FINE_BITS, gravity: square << 1 };
        }
        // In 32nds, with 16 fractional bits.
        let decay = scalar::high(age << 10, self.rate << 11);
        match DECAY.get(decay as usize >> 16..) {
            Some(&[[f, h], [next_f, next_h], ..]) => {
                let between =
                    |a: i32, b: i32| a + scalar::high((b - a) << 2, (decay & 0xFFFF) << 14);
                Flight {
                    velocity: scalar::high(age << 8, between(f, next_f)),
                    gravity: scalar::high(square << 1, between(h, next_h)) << 3,
                }
            }
            _ => Flight {
                velocity: self.inverse << FINE_BITS,
                gravity: scalar::high((age - self.inverse) << 10, self.inverse << 12),
            },
        }
    }

    /// `f` and `h` with 16 fractional bits, a short `time` before birth: `k t` is at most a half.
    pub fn before_birth(self, time: i32) -> (i32, i32) {
        let tail = |order| scalar::exponential_tail(scalar::mul(self.rate, time), order);
        (-scalar::mul(time, tail(1)), scalar::mul(scalar::mul(time, time), tail(2)) / 2)
    }
}
