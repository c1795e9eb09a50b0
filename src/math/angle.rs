//! Angles, and their sines from a table.

use super::tables::SINE;

/// An angle, in 65,536ths of a turn. It wraps.
///
/// ```
/// use psx_particles::Angle;
/// assert_eq!(Angle::degrees(90).sin_cos(), (4096, 0));
/// assert_eq!(Angle::degrees(-90), Angle::degrees(270));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Angle(pub u16);

impl Angle {
    /// The angle nearest to a whole number of degrees.
    #[inline(never)] // Its divides must not come close to a game's own multiplies.
    pub const fn degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * 65536 + 180) / 360) as u16)
    }

    /// The sine and cosine in 4,096ths, the GTE's unit, at the nearest of 1,024 steps.
    #[inline]
    pub const fn sin_cos(self) -> (i32, i32) {
        let step = (self.0.wrapping_add(32) >> 6) as usize;
        (SINE[step] as i32, SINE[step + 256] as i32)
    }

    /// The sine with 16 fractional bits, between the table's steps.
    pub(crate) const fn fine_sine(self) -> i32 {
        let (step, past) = ((self.0 >> 6) as usize, (self.0 & 63) as i32);
        (SINE[step] as i32 * (64 - past) + SINE[step + 1] as i32 * past) / 4
    }
}
