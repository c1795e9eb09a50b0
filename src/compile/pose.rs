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
        let (mut ratio, mut rest) = (0, self.scale as u32);
        // Scales have 21 bits, so this is their quotient with 24 fractional bits.
        for _ in 0..3 {
            let digit = scalar::over(rest << 8, old.scale as u32);
            (ratio, rest) = (
                (ratio.min(127 << 16) << 8) + digit,
                (rest << 8) - scalar::product(digit, old.scale as u32),
            );
        }
        let mut turn = Turn { matrix: [[0; 3]; 3] };
        for (row, (cells, (new, own))) in
            turn.matrix.iter_mut().zip(self.rotation.0.iter().zip(&old.rotation.0)).enumerate()
        {
            // A matrix of 12 bits is not quite undone by its transpose. Taking only the change through that keeps an aura that
            // turns in every frame from drifting in or out.
            let change = [0, 1, 2].map(|axis| i32::from(new[axis]) - i32::from(own[axis]));
            for (column, (cell, back)) in cells.iter_mut().zip(&old.rotation.0).enumerate() {
                *cell = turned_cell(
                    (&change, back),
                    if row == column { 1 << 24 } else { 0 },
                    ratio as i32,
                );
            }
        }
        turn
    }
}

/// A dot product and `same`, times a `ratio` with 24 fractional bits. It has no loop, across which the compiler would not keep multiplies apart.
#[inline(never)]
fn turned_cell(([a, b, c], [x, y, z]): (&[i32; 3], &[i16; 3]), same: i32, ratio: i32) -> i32 {
    let term = |change: &i32, cell: &i16| change.wrapping_mul((*cell).into());
    let turned = term(a, x).wrapping_add(term(b, y)).wrapping_add(term(c, z)).wrapping_add(same);
    (scalar::wide(turned, ratio) >> 24) as i32
}
