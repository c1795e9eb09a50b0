//! Perspective on the geometry coprocessor, and a twin in software that gives the same bits.

#[cfg(target_os = "psx")]
mod hardware;
mod mixer;
mod software;
mod vector_unit;

#[cfg(target_os = "psx")]
pub use hardware::{Gte, control};
pub(crate) use mixer::Mixer;
#[cfg(not(target_os = "psx"))]
pub use software::Gte;
pub use software::rtps;
#[cfg(not(target_os = "psx"))]
pub(crate) use software::to_view;
pub(crate) use vector_unit::VectorUnit;

use crate::math::Rotation;

/// The control registers that a perspective transform reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)] // That aligns the rotation, which is then copied in words.
pub struct Transform {
    /// RT.
    pub rotation: Rotation,
    /// H, the distance to the screen.
    pub focal: u16,
    /// The rest.
    pub framing: Framing,
}

/// The control registers that change from one stream to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Framing {
    /// TRX, TRY and TRZ.
    pub translation: [i32; 3],
    /// OFX and OFY, with 16 fractional bits.
    pub center: [i32; 2],
    /// DQA.
    pub size_factor: i16,
    /// DQB.
    pub size_offset: i32,
}

/// What RTPS gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projected {
    /// SX2, which saturates at -1024 and 1023.
    pub x: i16,
    /// SY2, likewise.
    pub y: i16,
    /// SZ3, which saturates at 0 and 65,535.
    pub z: u16,
    /// MAC0: `size_factor * H / z`, with 16 fractional bits, plus `size_offset`.
    pub size: i32,
}
