//! Numbers that look random and cover their range evenly.
//!
//! Each entry of a table stands for many particles, so the clumps of true chance would show as lasting
//! rays. These are Halton's sequence, in a shuffled order.

use crate::math::{Chance, Dice};

const BASES: &[u8] = &[2, 3, 5, 7];

pub struct Even {
    index: u32,
    /// One for each number to be drawn before it starts again.
    bases: &'static [u8],
    /// The same for every entry.
    shuffler: Dice,
    noise: Dice,
}

impl Even {
    /// The numbers for entry `serial` of a table of 512. The `first` few are even together.
    pub fn new(key: u32, serial: u32, first: usize) -> Self {
        let (shuffler, noise) = (Dice::new(key, u32::MAX), Dice::new(key, serial));
        let mut even = Self { index: serial % 512, bases: &[], shuffler, noise };
        even.restart();
        Self { bases: &BASES[..first.min(BASES.len())], ..even }
    }

    /// Makes the next few numbers even together, and independent of those before. Small bases are the most
    /// even, so each thing that is drawn starts with them.
    pub fn restart(&mut self) {
        let key = self.shuffler.bits();
        let stir = |x: u32, round: u32| {
            let x = (x + (key >> round & 511)) * 173 % 512;
            x ^ x >> 4
        };
        (self.index, self.bases) = ([0, 9, 18].into_iter().fold(self.index, stir), BASES);
    }

    /// From 0 to just under 1.
    #[inline(never)]
    pub fn share(&mut self) -> i32 {
        if self.bases.is_empty() {
            self.restart();
        }
        let (base, noise) =
            (self.bases.split_off_first().map_or(2, |&base| base), self.noise.pair().0);
        let (base, mut digits, mut mirrored, mut whole) = (u32::from(base), self.index, 0, 1);
        while whole < 512 {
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
