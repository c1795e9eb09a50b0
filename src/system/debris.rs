//! Breaking and chipping blocks.

use super::{memory::Storage, particle_system::ParticleSystem, place::Place};
use crate::{
    birth::debris::{self, Block, Face},
    handle::EffectId,
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Breaks the block centered at `place` into `cells` fragments along each axis. They fly outward at
    /// the effect's speed, plus its jitter. Returns how many were born.
    pub fn break_block(
        &mut self,
        effect: EffectId,
        place: impl Into<Place<'a, A>>,
        block: &Block,
        cells: u8,
    ) -> usize {
        let (place, count) = (place.into().sprite(block.sprite), usize::from(cells).pow(D as u32));
        self.fire(effect, &place, count, Some(&|litter| debris::from_cells(litter, block, cells)))
    }

    /// Knocks `count` chips off one face of the block centered at `place`. Returns how many were born.
    pub fn chip_block(
        &mut self,
        effect: EffectId,
        place: impl Into<Place<'a, A>>,
        block: &Block,
        face: Face,
        count: usize,
    ) -> usize {
        let place = place.into().sprite(block.sprite);
        self.fire(effect, &place, count, Some(&|litter| debris::from_face(litter, block, face)))
    }
}
