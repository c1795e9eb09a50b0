//! Gravity, directions and cameras from `micromath`'s vectors and quaternions.
//!
//! This is the only module that computes with floats. It keeps to IEEE 754's basic operations, and uses
//! none of `micromath`'s approximations, so the bits are the same with an FPU and without.

use crate::{
    draw::Camera,
    effect::Force,
    math::{Fx, Rotation, Vector},
};
use micromath::{
    F32, Quaternion,
    vector::{Component, F32x3, Vector2d, Vector3d},
};

/// The nearest whole number. `as` saturates, and makes NaN zero.
fn round(value: f32) -> i32 {
    let whole = value as i32;
    whole.saturating_add(((value - whole as f32) * 2.0).clamp(-1.0, 1.0) as i32)
}

fn from_float(value: f32) -> Fx {
    Fx::from_bits(round(value * 65536.0))
}

/// `parts` over the greatest of them, so that their squares neither overflow nor vanish. NaN counts as
/// zero, and an infinity as the greatest float. It is `None` if all are zero.
fn in_proportion<const N: usize>(parts: [f32; N]) -> Option<[f32; N]> {
    let parts = parts.map(|part| if part.is_nan() { 0.0 } else { part.clamp(f32::MIN, f32::MAX) });
    let greatest = parts.iter().fold(0.0, |greatest, part| part.abs().max(greatest));
    (greatest > 0.0).then(|| parts.map(|part| part / greatest))
}

macro_rules! vectors_from {
    ($($component:ty => $convert:expr),+ $(,)?) => {$(
        /// Rounds to the nearest, and saturates. NaN becomes zero.
        impl From<Vector3d<$component>> for Vector {
            fn from(vector: Vector3d<$component>) -> Self {
                let [x, y, z] = vector.to_array().map($convert);
                Self::new(x, y, z)
            }
        }

        /// Rounds to the nearest, and saturates. NaN becomes zero, and so does `z`.
        impl From<Vector2d<$component>> for Vector {
            fn from(vector: Vector2d<$component>) -> Self {
                Vector3d::from(vector).into()
            }
        }
    )+};
}

vectors_from! {
    f32 => from_float,
    F32 => |part| from_float(part.0),
    i8 => Fx::saturating_from_num,
    i16 => Fx::saturating_from_num,
    i32 => Fx::saturating_from_num,
    u8 => Fx::saturating_from_num,
    u16 => Fx::saturating_from_num,
    u32 => Fx::saturating_from_num,
}

/// Rounds to the 24 bits that a float has.
impl From<Vector> for F32x3 {
    fn from(vector: Vector) -> Self {
        vector.bits().map(|part| part as f32 / 65536.0).into()
    }
}

/// The rotation of a quaternion of any length. NaN parts count as zero, and zero is no rotation.
impl From<Quaternion> for Rotation {
    fn from(quaternion: Quaternion) -> Self {
        let Some([w, x, y, z]) = in_proportion(quaternion.to_array()) else {
            return Self::IDENTITY;
        };
        let s = 2.0 / (w * w + x * x + y * y + z * z);
        let rows = [
            [1.0 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)],
            [s * (x * y + w * z), 1.0 - s * (x * x + z * z), s * (y * z - w * x)],
            [s * (x * z - w * y), s * (y * z + w * x), 1.0 - s * (x * x + y * y)],
        ];
        Self(rows.map(|row| row.map(|cell| round(cell * 4096.0) as i16)))
    }
}

impl Vector {
    /// The direction of `vector` at length one, however long or short it is. NaN parts count as zero,
    /// and zero stays zero.
    pub fn direction_of<C: Component + Into<f32>>(vector: Vector3d<C>) -> Self {
        in_proportion(vector.to_array().map(Into::into)).map_or(Self::ZERO, |parts| {
            Self::from_bits(parts.map(|part| round(part * (1 << 24) as f32))).normalized()
        })
    }
}

impl Force<'_> {
    /// The gravity that an accelerometer feels: `-reading * scale`, since one at rest reads up. Shaking
    /// the board shakes the particles.
    ///
    /// `reading` is in the screen's axes, and `scale` is the units a second squared for a reading of
    /// one. Parts saturate, and NaN counts as zero.
    pub fn from_accelerometer<C: Component + Into<f32>>(reading: Vector3d<C>, scale: f32) -> Self {
        let [x, y, z] = reading.to_array().map(|part| from_float(-part.into() * scale));
        Self::Gravity(Vector::new(x, y, z))
    }

    /// Gravity of `strength` towards the ground, in the screen's axes. `attitude` is how the screen has
    /// been turned from upright.
    pub fn from_attitude(attitude: Quaternion, strength: Fx) -> Self {
        Self::Gravity(Rotation::from(attitude).inverse().apply(Vector::DOWN) * strength)
    }
}

impl Camera {
    /// At `position`, and turned by `attitude` from looking along z.
    pub fn from_attitude(position: Vector, attitude: Quaternion) -> Self {
        Self::with(Rotation::from(attitude).inverse(), position)
    }
}
