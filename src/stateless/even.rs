//! Random bits that cover their range evenly.
//!
//! Each entry of a table stands for many particles, so the clumps of true chance would show as lasting
//! rays. These are Sobol's sequence in six dimensions, in a shuffled order.

use crate::{kernel::data::stateless::TRACKS, math::mix};

const BITS: usize = TRACKS.ilog2() as usize;

/// What each bit of an index flips in a pair of words. A word is three shares of 11, 11 and 10 bits, which is
/// how the birth kernels take it apart.
const FLIPS: [[u32; 2]; BITS] = {
    // For each dimension: its word, the bits above it there, its polynomial and its first numbers. The first
    // dimensions are the most even together, so they go in the shares that matter most.
    let dimensions: [(usize, u32, u32, &[u32]); 6] = [
        (0, 0, 1, &[1; BITS]),
        (0, 22, 0b11, &[1]),
        (1, 0, 0b111, &[1, 3]),
        (0, 11, 0b1011, &[1, 3, 1]),
        (1, 11, 0b1101, &[1, 1, 1]),
        (1, 22, 0b1_0011, &[1, 1, 3, 3]),
    ];
    let (mut flips, mut dimension) = ([[0; 2]; BITS], 0);
    while dimension < dimensions.len() {
        let (word, above, polynomial, first) = dimensions[dimension];
        let (mut numbers, mut bit) = ([0; BITS], 0);
        while bit < BITS {
            let mut back = if bit < first.len() { 0 } else { first.len() };
            numbers[bit] = if back == 0 { first[bit] } else { numbers[bit - back] };
            while back != 0 {
                numbers[bit] ^=
                    (polynomial >> (first.len() - back) & 1) * (numbers[bit - back] << back);
                back -= 1;
            }
            flips[bit][word] |= numbers[bit] << (31 - bit) >> above;
            bit += 1;
        }
        dimension += 1;
    }
    flips
};

/// The flips of each value of `N`'s bits, from bit `low` of an index.
const fn flips<const N: usize>(low: usize) -> [[u32; 2]; N] {
    let (mut all, mut value) = ([[0; 2]; N], 1);
    while value < N {
        let (rest, [a, b]) =
            (all[value & (value - 1)], FLIPS[low + value.trailing_zeros() as usize]);
        all[value] = [rest[0] ^ a, rest[1] ^ b];
        value += 1;
    }
    all
}

/// The tracks' numbers, shuffled.
static ORDER: [u16; TRACKS] = {
    let (mut order, mut index, mut state) = ([0; TRACKS], 0, 1u32);
    while index < TRACKS {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let other = (state >> 16) as usize % (index + 1);
        (order[index], order[other]) = (order[other], index as u16);
        index += 1;
    }
    order
};

/// One order of the sequence. Each stage of a birth has its own, so that none depends on another.
#[derive(Clone, Copy)]
pub struct Even([u32; 3]);

impl Even {
    /// For one of three stages.
    pub fn new(key: u32, stage: u32) -> Self {
        let start = key % TRACKS as u32 + stage * (TRACKS as u32 / 3);
        Self([start, mix(key, 2 * stage), mix(key, 2 * stage + 1)])
    }

    /// The two words for a track.
    #[inline(always)]
    pub fn words(&self, track: u32) -> [u32; 2] {
        static LOW: [[u32; 2]; 32] = flips(0);
        static HIGH: [[u32; 2]; TRACKS / 32] = flips(5);
        let [start, first, second] = self.0;
        let index = usize::from(ORDER[(start + track) as usize % TRACKS]);
        let (low, high) = (LOW[index % 32], HIGH[index / 32 % HIGH.len()]);
        [first ^ low[0] ^ high[0], second ^ low[1] ^ high[1]]
    }
}
