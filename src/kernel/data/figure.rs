//! What the kernels for geometry read.

/// The most rungs in a strip.
pub const RUNGS: usize = 33;

/// What a stream's cards, decals or shards have in common in one view.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Figure {
    /// Half the greatest width or height, in units of `2^coarseness` of the GTE's. If those are not the GTE's own, all are cut.
    pub half: i32,
    pub coarseness: i32,
    /// The farthest that a corner is from its particle, in the GTE's units.
    pub reach: i32,
    /// The least depth at which a particle needs no cutting, and how many more there are with slots.
    pub safe: [u32; 2],
    /// Minus the pivot, as halves with 12 fractional bits.
    pub pivot: u32,
    /// One of [`turning`].
    pub turning: u32,
}

/// How a card turns, among its axes.
pub mod turning {
    /// About the third, and it is sorted by its middle.
    pub const IN_VIEW: u32 = 0;
    /// The same, but it is sorted by its nearest corner, and so is drawn after the floor that it lies on.
    pub const IN_PLANE: u32 = 1;
    /// About the third, which is along its height.
    pub const ABOUT_HEIGHT: u32 = 2;
    pub const TUMBLING: u32 = 4;
    pub const NOT_AT_ALL: u32 = 8;
}

/// What a stream's rings have in common in one view. A swing has only the edges.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Band {
    /// What the colors of each rung's two corners are multiplied by.
    pub edges: [u32; 2],
    /// The greatest length, in the GTE's units.
    pub greatest: i32,
    /// From one rung to the next: the angle in 2^32ths of a turn, and u in 2^24ths of a texel.
    pub turn: u32,
    pub stride: u32,
    /// The segments that a picture is spread over.
    pub span: u32,
}

/// Two corners, which the quads on each side of them share. They are in a frame of the strip's own.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Rung {
    /// Each one's x and y as the halves of a word, and then both their z.
    pub places: [u32; 3],
    /// Each one's color. The top byte of the first is the u at which a quad ends here, and that of the second the u
    /// at which one starts.
    pub colors: [u32; 2],
}

/// Quads, edge to edge.
#[repr(C)]
pub struct Strip {
    /// The bytes of rungs, of which there are at least two.
    pub length: u32,
    /// The word for the top left of its picture.
    pub texel: u32,
    /// The address of its [`Rungs`].
    pub rungs: u32,
}

pub type Rungs = [core::mem::MaybeUninit<Rung>; RUNGS];

/// The quads between one tick's blade and the next.
pub const SWING_STEPS: usize = 4;

/// What a shard's record holds after its first word.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Shard {
    /// Each corner's x and y from its middle, and then their z in pairs, in 16ths of a unit.
    pub places: [u32; 6],
    /// The opcode, with its color.
    pub command: u32,
    /// The first two corners' texel words, and then the other two's as halves.
    pub texels: [u32; 3],
}

/// Turning and scaling particles about their emitter.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Turn {
    /// By rows, with 24 fractional bits.
    pub matrix: [[i32; 3]; 3],
}
