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
pub(crate) use software::{rotate, to_view};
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

/// The columns of a matrix, in 4,096ths. Each is as the GTE takes a vector: x and y as the halves of a word, and z.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axes(pub [[u32; 2]; 3]);

impl Axes {
    pub const IDENTITY: Self = Self::new([[4096, 0, 0], [0, 4096, 0], [0, 0, 4096]]);

    #[inline(always)]
    pub const fn new([x, y, z]: [[i32; 3]; 3]) -> Self {
        Self([Self::packed(x), Self::packed(y), Self::packed(z)])
    }

    #[inline(always)]
    pub const fn packed([x, y, z]: [i32; 3]) -> [u32; 2] {
        [(y << 16 | x & 0xFFFF) as u32, z as u32]
    }

    #[inline(always)]
    pub fn unpacked([xy, z]: [u32; 2]) -> [i16; 3] {
        [xy as i16, (xy >> 16) as i16, z as i16]
    }
}

impl Gte<'_> {
    /// Makes those the rotation.
    #[inline(never)]
    pub(crate) fn turn_to(&self, axes: &Axes) {
        let [x, y, z] = axes.0.map(Axes::unpacked);
        self.turn(&Rotation([[x[0], y[0], z[0]], [x[1], y[1], z[1]], [x[2], y[2], z[2]]]));
    }

    /// Rotates each.
    #[inline(never)]
    pub(crate) fn rotate_axes(&self, Axes([x, y, z]): &mut Axes) {
        (*x, *y, *z) = (self.rotate(*x), self.rotate(*y), self.rotate(*z));
    }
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
