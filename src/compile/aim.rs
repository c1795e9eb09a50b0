//! Pointing a cone.

use crate::{
    kernel::data::{Source, birth_flags::TILTED},
    math::{Raw, scalar::ONE},
};

/// The fields of [`Source`] that turn the y axis to a direction.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    mirror: [i32; 3],
    sign: i32,
    flags: u32,
}

impl Aim {
    pub const UP: Self = Self { mirror: [0; 3], sign: -1, flags: 0 };

    /// Towards `direction`, or up if that is zero.
    #[inline]
    pub fn towards<const D: usize>(direction: Raw<D>) -> Self {
        if direction.get(0) | direction.get(2) == 0 {
            Self { sign: if direction.get(1) > 0 { 0 } else { -1 }, ..Self::UP }
        } else {
            Self::tilted(direction)
        }
    }

    #[inline(never)]
    fn tilted<const D: usize>(direction: Raw<D>) -> Self {
        /// With 14 fractional bits.
        const ROOT_TWO: i32 = 23_170;
        let down = direction.get(1) > 0;
        // Starting from the far end of y keeps the normal long, and so exact.
        let normal = direction.polar().1 + Raw::along(1, if down { ONE } else { -ONE });
        let mirror = normal.polar().1.scale(ROOT_TWO).resize().0;
        Self { mirror, sign: if down { -1 } else { 0 }, flags: TILTED }
    }

    #[inline(always)]
    pub fn apply(&self, source: &mut Source) {
        (source.sign, source.flags) = (self.sign, source.flags & !TILTED | self.flags);
        if self.flags != 0 {
            source.mirror = self.mirror;
        }
    }
}
