//! What only some particles need: an initializer's color and size, and a trail.
//!
//! An effect that has either sets aside a record for each of its particles in the system's spare
//! words. A record holds the seed, then the color and size, then a ring of positions.

use crate::{Color, Effect, math::Raw};

#[derive(Clone, Copy, Debug)]
pub struct Records {
    start: usize,
    stride: usize,
    /// Where the ring starts in a record.
    ring: usize,
    positions: u32,
    /// One more than the number of the first free record, whose first word continues the list.
    free: u32,
    fresh: u32,
}

impl Records {
    /// The words in one of `effect`'s records, or zero if it needs none.
    pub const fn words<const D: usize>(effect: &Effect<'_>) -> usize {
        match (effect.initializer.is_some(), effect.trail as usize * D) {
            (false, 0) => 0,
            (false, ring) => 1 + ring,
            (true, ring) => 3 + ring,
        }
    }

    pub fn new<const D: usize>(effect: &Effect<'_>, start: usize) -> Option<Self> {
        let (stride, positions) = (Self::words::<D>(effect), u32::from(effect.trail));
        let ring = stride - positions as usize * D;
        (stride > 0).then_some(Self { start, stride, ring, positions, free: 0, fresh: 0 })
    }

    /// The index of a word in the record that the low half of `traits` numbers.
    #[inline]
    fn word(&self, traits: u32, offset: usize) -> usize {
        self.start + (traits & 0xFFFF) as usize * self.stride + offset
    }

    /// Fills a free record and returns its number. The effect's limit ensures that there is one.
    pub fn take(&mut self, spare: &mut [u32], seed: u16, own_look: Option<(Color, i32)>) -> u32 {
        let number = match self.free.checked_sub(1) {
            Some(number) => {
                self.free = read(spare, self.word(number, 0));
                number
            }
            None => {
                self.fresh += 1;
                self.fresh - 1
            }
        };
        write(spare, self.word(number, 0), &[seed.into()]);
        if let Some((color, size)) = own_look {
            write(spare, self.word(number, 1), &[color.word(), size as u32]);
        }
        number
    }

    pub fn release(&mut self, spare: &mut [u32], traits: u32) {
        write(spare, self.word(traits, 0), &[self.free]);
        self.free = (traits & 0xFFFF) + 1;
    }

    #[inline]
    pub fn seed(&self, spare: &[u32], traits: u32) -> u16 {
        read(spare, self.word(traits, 0)) as u16
    }

    /// The color and size that an initializer gave.
    #[inline]
    pub fn own_look(&self, spare: &[u32], traits: u32) -> Option<(Color, i32)> {
        let word = |offset| read(spare, self.word(traits, offset));
        (self.ring == 3).then(|| (Color::from_word(word(1)), word(2) as i32))
    }

    /// How many positions a trail holds.
    pub fn positions(&self) -> u32 {
        self.positions
    }

    #[inline]
    pub fn set_position<const D: usize>(
        &self,
        spare: &mut [u32],
        traits: u32,
        index: u32,
        to: Raw<D>,
    ) {
        if index < self.positions {
            write(
                spare,
                self.word(traits, self.ring + index as usize * D),
                &to.0.map(|part| part as u32),
            );
        }
    }

    #[inline(always)]
    pub fn ring<'s, const D: usize>(&self, spare: &'s [u32], traits: u32) -> &'s [[u32; D]] {
        let start = self.word(traits, self.ring);
        spare.get(start..start + self.positions as usize * D).unwrap_or_default().as_chunks().0
    }
}

#[inline(always)]
fn read(spare: &[u32], index: usize) -> u32 {
    spare.get(index).copied().unwrap_or(0)
}

#[inline(always)]
fn write<const N: usize>(spare: &mut [u32], index: usize, words: &[u32; N]) {
    if let Some(place) = spare.get_mut(index..).and_then(<[u32]>::first_chunk_mut) {
        *place = *words;
    }
}
