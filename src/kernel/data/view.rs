//! What is read to set a draw up, and to find the streams that are in sight.

/// What is added to each of the GTE's inputs, and so half their range.
pub const BIAS: i32 = 1 << 14;
/// Beyond this the GTE saturates, and the GPU wraps.
pub const SCREEN_LIMIT: i32 = 1022;

/// A view. Pairs of pixels are packed as the GPU takes them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sight {
    /// The viewport's top left, and its size.
    pub corner: u32,
    pub size: u32,
    /// Where the camera looks, or [`Self::MIDDLE`].
    pub center: u32,
    pub shake: u32,
    pub offset: [i32; 3],
    pub fraction: i32,
    /// The command that puts the game's draw mode back, or zero; and the part of ours that is the same for all.
    pub restore: u32,
    pub mode_flags: u32,
    /// The camera's position, or in 2D the scroll.
    pub eye: [i32; 3],
    /// In 3D the shift from depths to slots, which if negative is to be chosen. In 2D the slot.
    pub slot: i32,
    /// The rest is for 3D alone. The rotation is as the GTE takes it.
    pub rotation: [u32; 5],
    pub residual: [i32; 3],
    pub focal: i32,
    pub near: i32,
    pub far: i32,
    pub fade_from: i32,
}

impl Sight {
    pub const MIDDLE: u32 = 0x8000_8000;
}

/// Where a stream's particles can be.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Outline {
    /// Its emitter in the world, biased as positions are.
    pub center: [i32; 3],
    /// How far from that, in whole units, or zero if that is not known.
    pub radius: u32,
    /// Until this tick, some may have been put or pushed farther.
    pub strays_until: u32,
    /// How many pixels from its middle a particle may reach, whatever its size in units.
    pub margin: i32,
    /// Its layer and its scene, as [`Survey::group`]; with no layer's number if it has nothing to draw.
    pub group: u32,
}

/// A stream's outline, with the length of the list that comes before it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Sighted {
    pub count: u32,
    pub outline: Outline,
}

/// Up to 32 streams to look for.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Survey {
    /// The bytes from each one's [`Sighted`] to the next, and the address of the one after the last.
    pub stride: u32,
    pub end: u32,
    /// Only those of this layer and scene count.
    pub group: u32,
    /// A bit for each that may.
    pub candidates: u32,
    pub ticks: u32,
}
