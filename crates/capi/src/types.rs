//! Error codes, and the small types that everything uses.

use psx_particles::{Blend, Color, Fx, Vector};

/// A pointer is null.
pub const PFX_ERROR_NULL: i32 = -1;
/// A pointer is not aligned for its type.
pub const PFX_ERROR_MISALIGNED: i32 = -2;
/// The memory is too short for the sizes asked for.
pub const PFX_ERROR_SHORT: i32 = -3;
/// The memory was never given to the right init function, or has moved since.
pub const PFX_ERROR_UNINITIALIZED: i32 = -4;
/// A value is out of range. pfx_last_error names it.
pub const PFX_ERROR_RANGE: i32 = -5;
/// The system has no room for another of these.
pub const PFX_ERROR_FULL: i32 = -6;
/// The system has no such effect, layer, force or collider.
pub const PFX_ERROR_UNKNOWN: i32 = -7;
/// The bytes are no whole file from `pfx build`.
pub const PFX_ERROR_DAMAGED: i32 = -8;
/// The file is from a newer `pfx` than this library.
pub const PFX_ERROR_NEWER: i32 = -9;
/// The effect cannot be stateless. pfx_stateless_error says why.
pub const PFX_ERROR_HISTORY: i32 = -10;

/// The system has no code for something that an effect, a place or a collider needs. pfx_last_error names it.
pub const PFX_ERROR_UNLINKED: i32 = -11;

/// A number with 16 fractional bits.
pub type pfx_fixed = i32;

/// A place or a length in units, a velocity in units a second, or a direction of any length. 2D ignores `z`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct pfx_vector {
    pub x: pfx_fixed,
    pub y: pfx_fixed,
    pub z: pfx_fixed,
}

/// Each channel is 0 to 255.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
}

/// Whole units, laid out as an SDK's SVECTOR.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_svector {
    pub vx: i16,
    pub vy: i16,
    pub vz: i16,
    pub pad: i16,
}

/// Laid out as an SDK's MATRIX.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_matrix {
    /// A rotation by rows, in 4,096ths.
    pub m: [[i16; 3]; 3],
    /// What is added after it, in whole units.
    pub t: [i32; 3],
}

const _: () = assert!(size_of::<pfx_matrix>() == 32 && size_of::<pfx_svector>() == 8);

pub(crate) fn fx(bits: pfx_fixed) -> Fx {
    Fx::from_bits(bits)
}

impl From<pfx_vector> for Vector {
    fn from(vector: pfx_vector) -> Self {
        Self::new(fx(vector.x), fx(vector.y), fx(vector.z))
    }
}

impl From<Vector> for pfx_vector {
    fn from(vector: Vector) -> Self {
        Self { x: vector.x.to_bits(), y: vector.y.to_bits(), z: vector.z.to_bits() }
    }
}

impl From<pfx_color> for Color {
    fn from(color: pfx_color) -> Self {
        Self::rgb(color.r, color.g, color.b)
    }
}

impl From<Color> for pfx_color {
    fn from(Color { r, g, b }: Color) -> Self {
        Self { r, g, b }
    }
}

pub(crate) fn range([least, most]: [pfx_fixed; 2]) -> (Fx, Fx) {
    (fx(least), fx(most))
}

pub(crate) fn pair((least, most): (Fx, Fx)) -> [pfx_fixed; 2] {
    [least.to_bits(), most.to_bits()]
}

/// In the order of their constants.
pub(crate) static BLENDS: [Blend; 5] =
    [Blend::Opaque, Blend::Average, Blend::Add, Blend::Subtract, Blend::AddQuarter];
