//! Numbers that look random and cover their range evenly.
//!
//! Each entry of a table stands for many particles, so the clumps of true chance would show as lasting
//! rays. These are Halton's sequence, in a shuffled order.

use crate::math::{Chance, Dice};

pub struct Even {
    index: u32,
    /// One for each number still to be drawn. The few draws after those are left to the dice.
    bases: &'static [u8],
    dice: Dice,
}

impl Even {
    /// The numbers for entry `serial` of a table of 512.
    pub fn new(key: u32, serial: u32) -> Self {
        let stir = |x: u32, round: u32| {
            let x = (x + (key >> round & 511)) * 173 % 512;
            x ^ x >> 4
        };
        let index = [0, 9, 18].into_iter().fold(serial % 512, stir) + 1;
        Self { index, bases: &[2, 3, 5, 7, 11, 13, 17], dice: Dice::new(key, serial) }
    }

    /// From 0 to just under 1.
    #[inline(never)]
    pub fn share(&mut self) -> i32 {
        let noise = self.dice.pair().0;
        let Some(&base) = self.bases.split_off_first() else { return noise };
        let (base, mut digits, mut mirrored, mut whole) = (u32::from(base), self.index, 0, 1);
        while whole <= 512 {
            (mirrored, digits, whole) =
                (mirrored * base + digits % base, digits / base, whole * base);
        }
        ((mirrored << 16 | noise as u32) / whole) as i32
    }
}

impl Chance for Even {
    fn pair(&mut self) -> (i32, i32) {
        (self.share(), self.share())
    }

    fn root(&mut self) -> i32 {
        ((self.share() as u32) << 16).isqrt() as i32
    }

    fn around(&mut self, most: i32) -> i32 {
        crate::math::scalar::high(most << 1, (self.share() << 16) ^ i32::MIN)
    }
}
