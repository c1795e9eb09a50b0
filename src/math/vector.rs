//! The one vector type of the API.

use super::{Fx, Radial, Raw, scalar};
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A position, velocity or direction. x points right, y down and z away, as on the PlayStation.
///
/// A 2D system ignores `z` and reports it as zero, so effects and a game's own forces serve in both.
/// Arithmetic saturates.
///
/// ```
/// use psx_particles::{Vector, fx, vector};
/// assert_eq!(vector!(1.5, 2) * fx!(2), Vector::from((3, 4)));
/// assert_eq!(vector!(3, 4).length().round(), 5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Vector {
    /// Right.
    pub x: Fx,
    /// Down.
    pub y: Fx,
    /// Away.
    pub z: Fx,
}

/// A [`Vector`] from two or three constants, as in [`fx!`](crate::fx).
#[macro_export]
macro_rules! vector {
    ($x:expr, $y:expr) => {
        $crate::vector!($x, $y, 0)
    };
    ($x:expr, $y:expr, $z:expr) => {
        const { $crate::Vector::new($crate::fx!($x), $crate::fx!($y), $crate::fx!($z)) }
    };
}

pub(crate) use vector;

impl Vector {
    /// The origin.
    pub const ZERO: Self = vector!(0, 0);
    /// One unit towards the top of the screen.
    pub const UP: Self = vector!(0, -1);
    /// One unit towards the bottom of the screen.
    pub const DOWN: Self = vector!(0, 1);

    /// A vector from its parts.
    pub const fn new(x: Fx, y: Fx, z: Fx) -> Self {
        Self { x, y, z }
    }

    pub(crate) const fn bits(self) -> [i32; 3] {
        [self.x.to_bits(), self.y.to_bits(), self.z.to_bits()]
    }

    pub(crate) const fn from_bits([x, y, z]: [i32; 3]) -> Self {
        Self::new(Fx::from_bits(x), Fx::from_bits(y), Fx::from_bits(z))
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> Fx {
        let parts = self.bits().into_iter().zip(other.bits());
        let products = parts.map(|(a, b)| scalar::narrow(scalar::wide(a, b)));
        Fx::from_bits(scalar::saturate(products.sum()))
    }

    /// The length, to 1 part in 2,000, with no divide.
    pub fn length(self) -> Fx {
        Fx::from_bits(Radial::<3>::of(Raw::of(self)).map_or(0, |radial| radial.length()))
    }

    /// Whether its length is one, as nearly as rounding each part allows.
    pub(crate) const fn is_unit(self) -> bool {
        self.squared().abs_diff(1 << 32) <= 1 << 17
    }

    const fn squared(self) -> u64 {
        let [x, y, z] = self.bits();
        scalar::square(x) + scalar::square(y) + scalar::square(z)
    }

    /// The direction at length one, to the last bit; zero stays zero. This is meant for constants:
    /// it uses 64-bit divides, which the console does in software.
    pub const fn normalized(self) -> Self {
        let [x, y, z] = self.bits();
        let greatest = x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs();
        if greatest == 0 || self.is_unit() {
            return self;
        }
        let shift = greatest.leading_zeros().saturating_sub(2);
        let [x, y, z] = [x << shift, y << shift, z << shift];
        let length = scalar::root(Self::from_bits([x, y, z]).squared());
        const fn share(part: i32, length: u32) -> i32 {
            let magnitude =
                scalar::quotient(((part.unsigned_abs() as u64) << 16) + length as u64 / 2, length)
                    as i32;
            if part < 0 { -magnitude } else { magnitude }
        }
        Self::from_bits([share(x, length), share(y, length), share(z, length)])
    }

    fn zip(self, other: Self, f: impl Fn(Fx, Fx) -> Fx) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, Fx::saturating_add)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, Fx::saturating_sub)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vector {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<Fx> for Vector {
    type Output = Self;

    fn mul(self, factor: Fx) -> Self {
        Self::from_bits(self.bits().map(|part| scalar::mul_saturating(part, factor.to_bits())))
    }
}

/// From whole units.
impl From<(i16, i16)> for Vector {
    fn from((x, y): (i16, i16)) -> Self {
        Self::from((x, y, 0))
    }
}

/// From whole units.
impl From<(i16, i16, i16)> for Vector {
    fn from((x, y, z): (i16, i16, i16)) -> Self {
        Self::new(x.into(), y.into(), z.into())
    }
}
