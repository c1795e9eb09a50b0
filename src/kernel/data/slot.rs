//! One particle.

/// Positions lie in `-WORLD..WORLD`, so that the difference of two always fits a word.
pub const WORLD: i32 = 1 << 30;

/// One particle: 24 bytes in 2D, 32 in 3D.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Slot<const D: usize> {
    /// The fields in [`link`].
    pub link: u32,
    /// In the high half its *pace*, which is in proportion to one over its lifetime, so that drawing finds
    /// how far through life it is with a multiply and not a divide. In the low half its [`seed`], or if its
    /// effect has [`Records`], the number of its own.
    pub traits: u32,
    /// The position plus [`WORLD`], so that leaving the world on either side sets the sign bit.
    pub biased: [i32; D],
    /// How far it moved in the last tick. That is the velocity half a tick ago, and stepping with it puts a
    /// particle exactly on its parabola at any tick rate.
    pub step: [i32; D],
}

/// The fields of a slot's first word.
pub mod link {
    /// A [`Contact`](super::Contact).
    pub const CONTACT: u32 = 3;
    /// Whether it had a contact in the tick before.
    pub const WAS_TOUCHING: u32 = 4;
    /// The next slot in its list, as the byte offset of that slot's end, or zero for none.
    pub const NEXT: u32 = 0x7_FFF8;
    /// Whether its path in this tick may meet a collider. Once it is dead, whether anything but its age killed it.
    pub const NEAR: u32 = 1 << 19;
    /// The rest is the clock's low bits at its death. They span over twice the longest life.
    pub const EXPIRY_SHIFT: u32 = 20;
}

/// The fields of a seed. Those that pick from a table lie where they can index it as bytes.
pub mod seed {
    /// By which third of its first tick it had been born. Zero is the very start. Any other is *late*, and is moved in
    /// one tick more than its lifetime has, since it had only a part of the first.
    pub const BIRTH_THIRD: u32 = 3;
    pub const LIFETIME: u32 = 0x7C;
    /// Which of the colors, sizes, angles and spins it has.
    pub const VARIANT: u32 = 0x380;
    /// How far through a sprite's frames its random one is.
    pub const FRAME: u32 = 0xFC00;
    /// A particle born part way through a tick starts behind its birthplace, and must not hit what is there.
    /// So it keeps how late it was, less one, in these bits of x, which are a 256th of a unit.
    pub const LATENESS_IN_X: u32 = 0xFF;
}

/// What a particle did at a collider in the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Free = 0,
    Bounced = 1,
    Resting = 2,
    Stuck = 3,
}

/// Where an effect with a trail or an initializer keeps what does not fit a slot, in bytes of the system's
/// spare words. A record holds the lifetime and the seed, as the halves of a word; then an initializer's
/// color and size; then a ring of biased positions in the world.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Records {
    pub start: u32,
    /// Zero for an effect that has none.
    pub stride: u32,
    /// Where the ring starts in a record.
    pub ring: u32,
    /// How many positions it holds.
    pub positions: u32,
}
