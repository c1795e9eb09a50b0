//! The fragments and chips of a block. They leave away from its middle.

use super::litter::Litter;
use crate::{
    gpu::Sprite,
    kernel::{
        AWAY,
        data::birth_flags::{FROM_LINE, FROM_POINT, OFFSET},
    },
    math::{Raw, Vector, mix, scalar},
    stream::At,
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

impl Block {
    /// A block with these half extents, that shows `sprite`.
    pub const fn new(half: Vector, sprite: Sprite) -> Self {
        Self { half, sprite }
    }

    fn extents<const D: usize>(&self) -> Raw<D> {
        Raw::of(self.half).map(|half| half.clamp(0, 4096 << 16))
    }
}

fn scatter<const D: usize>(litter: &mut Litter<'_, D>) -> At {
    litter.change_flags(FROM_POINT | FROM_LINE, OFFSET);
    litter.launch(AWAY[D - 2], true)
}

/// Launches a birth from the middle of each cell in turn, and returns the last.
pub fn from_cells<const D: usize>(litter: &mut Litter<'_, D>, block: &Block, cells: u8) -> At {
    let cells = i32::from(cells.max(1));
    let half_cell = block.extents::<D>().map(|half| scalar::divide(half, cells as u32));
    let last = half_cell.map(|half| half * (cells - 1));
    let (mut offset, mut counts) = (-last, [0; D]);
    litter.place_with(|_| {
        let this = offset;
        for (axis, count) in counts.iter_mut().enumerate() {
            *count += 1;
            if *count < cells {
                offset.0[axis] += 2 * half_cell.get(axis);
                break;
            }
            (*count, offset.0[axis]) = (0, -last.get(axis));
        }
        (this, 0)
    });
    scatter(litter)
}

/// Launches each birth from just outside a face, so that the block does not hide it. Returns the last.
pub fn from_face<const D: usize>(litter: &mut Litter<'_, D>, block: &Block, face: Face) -> At {
    let (across, sign) = (face as usize / 2, if face as usize % 2 == 1 { 1 } else { -1 });
    let (half, key) = (block.extents::<D>(), !litter.pattern.source.key);
    litter.place_with(|serial| {
        let bits = mix(key, serial);
        let part = |axis: usize| match half.get(axis) {
            half if axis == across => sign * (half + half / 8),
            half => scalar::high(half << 1, bits.rotate_left(11 * axis as u32) as i32),
        };
        (Raw::from_fn(part), 0)
    });
    scatter(litter)
}
