//! What only some particles need: an initializer's color and size, and a trail. [`Records`] has the layout.

use super::particles::Stream;
use crate::{
    kernel::data::{Records, Slot},
    math::{Color, Raw},
};

/// Which of an effect's records are free.
#[derive(Clone, Copy, Debug)]
pub struct RecordPool {
    /// One more than the number of the first free record, whose first word continues the list.
    free: u32,
    /// How many have ever been used.
    fresh: u32,
}

impl RecordPool {
    pub const NEW: Self = Self { free: 0, fresh: 0 };

    /// Moves a newborn's seed to a free record, and starts its trail. The effect's limit ensures that there is
    /// one.
    pub fn attach<const D: usize>(
        &mut self,
        (records, spare): (&Records, &mut [u32]),
        slot: &mut Slot<D>,
        (lifetime, stream): (u32, &Stream<D>),
        own_look: Option<(Color, i32)>,
    ) {
        let number = self.free.checked_sub(1).unwrap_or(self.fresh);
        let Some(record @ [_, _, _, ..]) = spare.get_mut(records.range(number)) else { return };
        if self.free == 0 {
            self.fresh += 1
        } else {
            self.free = record[0]
        }
        record[0] = lifetime << 16 | slot.traits & 0xFFFF;
        slot.traits = slot.traits & !0xFFFF | number;
        if let Some((color, size)) = own_look {
            (record[1], record[2]) = (color.word(), size as u32);
        }
        if let Some(place) = record
            .get_mut((records.ring + stream.ring_head) as usize / 4..)
            .and_then(<[u32]>::first_chunk_mut)
        {
            *place = (Raw(slot.biased) + stream.origin()).0.map(|part| part as u32);
        }
    }

    #[inline]
    pub fn release(&mut self, records: &Records, spare: &mut [u32], traits: u32) {
        if let Some(first) = spare.get_mut(records.range(traits).start) {
            (*first, self.free) = (self.free, (traits & 0xFFFF) + 1);
        }
    }
}

impl Records {
    /// The words of the record that the low half of `traits` numbers.
    #[inline(always)]
    pub fn range(&self, traits: u32) -> core::ops::Range<usize> {
        let start = (self.start + (traits & 0xFFFF) * self.stride) as usize / 4;
        start..start + self.stride as usize / 4
    }
}
