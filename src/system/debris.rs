//! Breaking and chipping blocks.

use super::{EffectId, ParticleSystem, Place, Storage, sample::Chosen};
use crate::{
    Sprite, Vector,
    math::{Chance, Raw},
};

/// A block along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Block {
    /// Half its extents, in units. They are held to 4,096.
    pub half: Vector,
    /// Its picture. With an effect whose frames are a [`Patch`](crate::Frames::Patch), each fragment
    /// shows a random patch of it.
    pub sprite: Sprite,
}

/// One of a block's sides. In 2D, the front and back are both its whole area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Face {
    /// Towards -x.
    Left,
    /// Towards +x.
    Right,
    /// Towards -y.
    Top,
    /// Towards +y.
    Bottom,
    /// Towards -z.
    Front,
    /// Towards +z.
    Back,
}

impl Face {
    /// A random point just outside this face, so that the block does not hide it.
    pub(super) fn point<const D: usize>(self, half: Raw<D>, dice: &mut impl Chance) -> Raw<D> {
        let (across, sign) = (self as usize / 2, if self as usize % 2 == 1 { 1 } else { -1 });
        Raw::from_fn(|axis| match half.get(axis) {
            half if axis == across => sign * (half + half / 8),
            half => dice.around(half),
        })
    }
}

/// The middle of a cell. Any run of as many serial numbers as there are cells covers them all.
pub(super) fn cell<const D: usize>(half: Raw<D>, cells: u32, mut serial: u32) -> Raw<D> {
    let cells = cells.max(1);
    half.map(|half| {
        let index = serial % cells;
        serial /= cells;
        half / cells as i32 * (2 * index as i32 + 1 - cells as i32)
    })
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A>> ParticleSystem<'a, D, M, A> {
    /// Breaks the block centered at `place` into `cells` fragments along each axis. They fly outward at
    /// the effect's speed, plus its jitter. Returns how many were born.
    pub fn break_block(
        &mut self,
        effect: EffectId,
        place: impl Into<Place<'a, A>>,
        block: &Block,
        cells: u8,
    ) -> usize {
        let chosen = Chosen::Cell { half: block.extents(), cells: cells.into() };
        self.fire(
            effect,
            &place.into().sprite(block.sprite),
            usize::from(cells).pow(D as u32),
            &chosen,
        )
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
        self.fire(
            effect,
            &place.into().sprite(block.sprite),
            count,
            &Chosen::Chip { half: block.extents(), face },
        )
    }
}

impl Block {
    /// A block with these half extents, that shows `sprite`.
    pub const fn new(half: Vector, sprite: Sprite) -> Self {
        Self { half, sprite }
    }

    fn extents<const D: usize>(&self) -> Raw<D> {
        Raw::of(self.half).map(|half| half.clamp(0, 4096 << 16))
    }
}
