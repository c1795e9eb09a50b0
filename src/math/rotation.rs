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

    /// The least turn that takes [`Vector::UP`] to `direction`, of any length. So an effect that points up can be put
    /// along a surface's normal.
    ///
    /// ```
    /// use psx_particles::{Rotation, Vector, vector};
    /// assert_eq!(Rotation::towards(vector!(5, 0)).apply(Vector::UP), vector!(1, 0));
    /// ```
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn towards(direction: Vector) -> Self {
        // The formula fails straight down, so the lower half is found from the upper, by half a turn about z.
        let sign = if direction.y > 0 { -1 } else { 1 };
        let mut rows = Self::IDENTITY.0;
        if direction.x != 0 || direction.z != 0 {
            let [x, y, z] = Raw::<3>::of(direction).polar().1.0.map(|part| (part + 8) >> 4);
            let (x, y) = if sign < 0 { (-x, -y) } else { (x, y) };
            let [xx, xz, zz] =
                [x * x, x * z, z * z].map(|product| scalar::divide(product, (4096 - y) as u32));
            rows = [[4096 - xx, -x, -xz], [x, -y, z], [-xz, -z, 4096 - zz]]
                .map(|row| row.map(|cell| cell as i16));
        }
        if sign < 0 {
            rows[..2].as_flattened_mut().iter_mut().for_each(|cell| *cell = -*cell);
        }
        Self(rows)
    }

    /// This rotation and then `next`.
    pub const fn then(self, next: Self) -> Self {
        let [x, y, z] = next.0;
        Self([self.mixed(x), self.mixed(y), self.mixed(z)])
    }

    /// The rows, added up by these weights. It has no loop, across which the compiler would not keep multiplies apart.
    #[inline(never)]
    const fn mixed(&self, [a, b, c]: [i16; 3]) -> [i16; 3] {
        let (weights, [x, y, z]) = ([a as i32, b as i32, c as i32], &self.0);
        #[inline(always)]
        const fn sum([a, b, c]: [i32; 3], x: i16, y: i16, z: i16) -> i16 {
            ((a * x as i32 + 2048).wrapping_add(b * y as i32).wrapping_add(c * z as i32) >> 12)
                as i16
        }
        [
            sum(weights, x[0], y[0], z[0]),
            sum(weights, x[1], y[1], z[1]),
            sum(weights, x[2], y[2], z[2]),
        ]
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

    /// From its cells in pairs, as the GTE has them.
    #[inline(always)]
    pub(crate) fn of_words([a, b, c, d, e]: [u32; 5]) -> Self {
        let (low, high) = (|word: u32| word as i16, |word: u32| (word >> 16) as i16);
        Self([[low(a), high(a), low(b)], [high(b), low(c), high(c)], [low(d), high(d), low(e)]])
    }

    /// Where it takes one of the axes, with 16 fractional bits.
    #[inline]
    pub(crate) fn column(&self, column: usize) -> Raw<3> {
        Raw(self.0.map(|row| i32::from(row[column % 3]) * (scalar::ONE >> 12)))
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
