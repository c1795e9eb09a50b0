//! How an emitter is turned and scaled.

use crate::{
    kernel::data::Turn,
    math::{
        Fx, Raw, Rotation,
        scalar::{self, ONE},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)] // That aligns the rotation, which is then copied in words.
pub struct Pose {
    pub scale: i32,
    pub rotation: Rotation,
}

impl Pose {
    pub const NONE: Self = Self { scale: ONE, rotation: Rotation::IDENTITY };

    /// A game's scale, held to its range.
    pub fn scale_of(scale: Fx) -> i32 {
        scale.to_bits().clamp(ONE / 16, 16 * ONE)
    }

    /// An offset from the emitter, in the world's axes.
    #[inline(never)]
    pub fn apply<const D: usize>(&self, offset: Raw<D>) -> Raw<D> {
        if offset.is_zero() {
            return offset;
        }
        Raw::<D>::of(self.rotation.apply(offset.vector()) * Fx::from_bits(self.scale))
    }

    /// What turns the emitter's own axes to the world's.
    #[inline(always)]
    pub fn turn(&self) -> Turn {
        let mut turn = Turn { matrix: [[0; 3]; 3] };
        for (cell, &own) in
            turn.matrix.as_flattened_mut().iter_mut().zip(self.rotation.0.as_flattened())
        {
            *cell = i32::from(own).wrapping_mul(self.scale >> 4);
        }
        turn
    }

    /// What takes particles that were carried by `old` to where this carries them.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn turn_from(&self, old: &Self) -> Turn {
        let ratio =
            scalar::quotient((self.scale as u64) << 24, old.scale as u32).min(127 << 24) as i32;
        let mut turn = Turn { matrix: [[0; 3]; 3] };
        for (index, cell) in turn.matrix.as_flattened_mut().iter_mut().enumerate() {
            let dot = |a: &Rotation| {
                let cells = a.0[index / 3 % 3].iter().zip(&old.rotation.0[index % 3]);
                cells.fold(0i32, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
            };
            // A matrix of 12 bits is not quite undone by its transpose. Taking off what that leaves keeps an aura that
            // turns in every frame from drifting in or out.
            let same = if index % 4 == 0 { 1 << 24 } else { 0 };
            let turned = dot(&self.rotation).wrapping_sub(dot(&old.rotation)).wrapping_add(same);
            *cell = (scalar::wide(turned, ratio) >> 24) as i32;
        }
        turn
    }
}
