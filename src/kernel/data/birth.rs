//! What the stages of a birth read.

/// Some births, which take the first slots of a list.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Births {
    /// The address that links count from.
    pub slots: u32,
    /// At least one.
    pub count: u32,
    /// The first one's number among its stream's.
    pub serial: u32,
    /// How far through the tick the first is born, and the time from each to the next.
    pub late: i32,
    pub interval: i32,
    /// In an expiry's place.
    pub clock: u32,
    /// All the [`birth_flags`] that apply.
    pub flags: u32,
}

/// How an effect's particles start.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Launch {
    /// Half the cone's angle in 65,536ths of a turn in 2D, and the sine of half that in 3D.
    pub spread: i32,
    /// A box's half extents, or in the first a radius.
    pub extent: [i32; 3],
    /// That radius, shifted up to fill the word, which keeps a small one exact. The low five bits are two less than that shift.
    pub ball: u32,
    /// The point that particles leave, and the direction of the line through it, with 30 fractional bits.
    pub from: [i32; 3],
    pub line: [i32; 3],
}

/// What only some births need.
pub mod birth_flags {
    /// An earlier stage has left an offset from the emitter in each slot's position.
    pub const OFFSET: u32 = 1;
    /// The region is only its surface.
    pub const HOLLOW: u32 = 2;
    pub const JITTER: u32 = 4;
    /// Particles leave the launch's point, or its line. With neither, they leave the emitter.
    pub const FROM_POINT: u32 = 8;
    pub const FROM_LINE: u32 = 0x10;
    /// The aim is not along y.
    pub const TILTED: u32 = 0x20;
    /// The emitter has travelled, or lends its speed.
    pub const MOVING: u32 = 0x40;
    /// Launching also backdates.
    pub const BACKDATED: u32 = 0x100;
    /// There is drag, or gravity that is not along y.
    pub const SWERVES: u32 = 0x200;
    /// Each slot holds the bits that a stage would otherwise roll: for a region the first two words of its
    /// position, and for a heading its traits and the first two words of its step.
    pub const LOADED_DICE: u32 = 0x80;
}
