//! Rotations, in the GTE's format.

use super::{Angle, Raw, Vector, scalar};

/// A 3x3 matrix by rows, in 4,096ths: the `m` of an SDK's `MATRIX`.
///
/// ```
/// use psx_particles::{Angle, Rotation, vector};
/// let turned = Rotation::about_z(Angle::degrees(90)).apply(vector!(2, 0));
/// assert_eq!(turned, vector!(0, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Rotation(pub [[i16; 3]; 3]);

impl Rotation {
    /// No rotation.
    pub const IDENTITY: Self = Self([[4096, 0, 0], [0, 4096, 0], [0, 0, 4096]]);

    /// Turns y towards z.
    pub const fn about_x(angle: Angle) -> Self {
        Self::turning(1, 2, angle)
    }

    /// Turns z towards x.
    pub const fn about_y(angle: Angle) -> Self {
        Self::turning(2, 0, angle)
    }

    /// Turns x towards y: clockwise on the screen, and the only rotation that 2D has.
    pub const fn about_z(angle: Angle) -> Self {
        Self::turning(0, 1, angle)
    }

    const fn turning(from: usize, to: usize, angle: Angle) -> Self {
        let ((sin, cos), mut rows) = (angle.sin_cos(), Self::IDENTITY.0);
        (rows[from][from], rows[to][to]) = (cos as i16, cos as i16);
        (rows[to][from], rows[from][to]) = (sin as i16, -sin as i16);
        Self(rows)
    }

    /// This rotation and then `next`.
    pub const fn then(self, next: Self) -> Self {
        let (mut rows, mut cell) = ([[0; 3]; 3], 0);
        while cell < 9 {
            let (row, column, mut sum, mut k) = (cell / 3, cell % 3, 2048i32, 0);
            while k < 3 {
                sum = sum.wrapping_add(next.0[row][k] as i32 * self.0[k][column] as i32);
                k += 1;
            }
            rows[row][column] = (sum >> 12) as i16;
            cell += 1;
        }
        Self(rows)
    }

    /// The rotation that undoes this one: its transpose.
    pub const fn inverse(self) -> Self {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.0;
        Self([[a, d, g], [b, e, h], [c, f, i]])
    }

    /// `vector`, rotated.
    pub fn apply(self, vector: Vector) -> Vector {
        Raw::<3>::from_fn(|row| Raw::of(vector).dot(self.row(row))).vector()
    }

    /// A row, with 16 fractional bits.
    #[inline]
    pub(crate) fn row(&self, row: usize) -> Raw<3> {
        Raw(self.0[row % 3].map(|cell| i32::from(cell) * (scalar::ONE >> 12)))
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}
