//! What the stages of a stateless draw read. Times are seconds with 16 fractional bits.

use super::{Canvas, Tables};

pub const TRACKS: usize = 512;
/// The fractional bits of a position while it is being summed.
pub const FINE_BITS: u32 = 6;
/// Spin is counted in ticks, of which a second has two to this power.
pub const SPIN_BITS: u32 = 6;
/// 2^32 over the golden ratio. Its multiples cover the range evenly, however few are taken.
pub const GOLDEN: u32 = 0x9E37_79B9;

/// Where a particle is and how it moves when the first of its group is born, less what all share.
///
/// Each word is an axis, laid out as the row of the GTE's light matrix that it goes in. The velocity is
/// the low half for x and z, and the high half for y.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Track(pub [i32; 3]);

/// A stateless effect's constants. The tracks go first, since kernels read a little past the last that they
/// draw.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Samples {
    pub tracks: [Track; TRACKS],
    pub tables: Tables,
}

/// The fractional bits of the factors that wind a track back.
pub const FACTOR_BITS: u32 = 29;

/// Winding a flow's tracks back from their particles' own births to that of their group's first.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Winding {
    /// How far a unit of velocity and one of acceleration carry the next track: the `f` and `h` of a pose.
    pub carried: [i32; 2],
    /// The same for minus the time from one birth to the next.
    pub interval: [i32; 2],
    /// The tracks in a group, and how many of the one at hand are still to come.
    pub size: u32,
    pub left: u32,
    pub drag: i32,
    /// In the units that the tracks are in.
    pub gravity: [i32; 3],
    /// The address after the last slot.
    pub end: u32,
}

/// What all the tracks on one axis share.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Axis {
    /// With [`FINE_BITS`] fractional bits.
    pub place: i32,
    pub velocity: i32,
}

/// How an effect's groups fly.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Flight {
    pub gravity: [i32; 3],
    /// The drag, and one over it.
    pub drag: [i32; 2],
    /// Groups are nudged at random to fill the gaps between tracks. This is what to shift a random word right by
    /// for each axis: in the low half for the place, and in the high half for the velocity. At 31 it adds nothing.
    pub blur: [i32; 3],
}

/// Particles at a steady rate, in groups of `size` that each take a row of the table.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Flow {
    pub size: u32,
    pub rows: u32,
    /// From one group's first birth to the next's.
    pub period: u32,
    /// From the first birth of a group to its last, at most.
    pub spread: i32,
    /// How many are ever born, and the index of their last group.
    pub total: u32,
    pub last: u32,
    /// One if two groups running take the same row, so that they can be drawn as a pair, and otherwise zero.
    pub twice: u32,
}

/// The groups of one flow or one burst that are still to be listed, newest first. A burst is a flow whose
/// period is zero.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Groups {
    pub left: u32,
    /// The next one's number, its age, and the tracks of those in it that have been born.
    pub index: u32,
    pub age: i32,
    pub first: u32,
    pub end: u32,
    /// The tracks in a whole group, the time from its first birth to the next group's, and to its own last.
    pub size: u32,
    pub period: u32,
    pub spread: i32,
    /// The first track of the first row that they use, and that of the last.
    pub rows: [u32; 2],
    /// One if each row is used by two groups running, and otherwise zero.
    pub twice: u32,
    /// The least lifetime, and the range.
    pub lifetimes: [i32; 2],
    /// How long after its death a particle is still listed.
    pub linger: i32,
    pub key: u32,
    /// The bits of a group's look that count up from one group to the next. The rest are random.
    pub counted: u32,
    /// How many runs there is room for, and how many tracks the last batch had.
    pub room: u32,
    pub listed: u32,
    /// The effect's own, moved to the emitter, or to the parent with a share of its velocity.
    pub axes: [Axis; 3],
}

/// Where a group is at one age.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Pose {
    pub age: i32,
    /// The group's random word.
    pub random: u32,
    /// A position is `offset + (velocity * flight + place * weight) / 4096`.
    pub offset: [i32; 3],
    /// The flight, and the weight in the high half.
    pub weights: u32,
    /// The address of the table's entry for the depth of its middle.
    pub entry: u32,
    /// Its [`troubles`].
    pub troubles: u32,
}

/// What keeps a group from the quickest stamps.
pub mod troubles {
    /// Some of it may be too near or too far.
    pub const NEAR_LIMITS: u32 = 1;
    /// It is too far from the camera to fit the GTE, and none of it is in sight.
    pub const OUT_OF_REACH: u32 = 2;
}

/// The live tracks of a group, or some of them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Run {
    pub head: Pose,
    /// When it is drawn at a stride, `end` is a whole number of strides from `first`.
    pub first: u32,
    pub end: u32,
    pub lifetime: i32,
    /// The byte in the effect's looks of its variant and its step of life.
    pub look: u32,
    /// The light at its middle, if it is lit.
    pub tint: u32,
    /// Only for a streak.
    pub tail: Pose,
}

/// How poses are to be scaled and sorted.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Scale {
    /// The high half of a pose's weights. The low bits hold three shifts, since one load is quicker than
    /// four. From the lowest, five bits each: from [`FINE_BITS`] to the GTE's units, from a flight to its
    /// weight, and from a depth to a slot.
    pub shifts: u32,
    /// Zero, unless an axis wraps. Then its mask has fewer than 16 bits.
    pub wraps: u32,
    pub masks: [u32; 3],
    /// The least depth of a group's middle at which none of it can be too near or too far and its slot is in the
    /// table, and how many there are.
    pub clear_depths: [u32; 2],
    /// The entry for depth zero, the flip, and the table's lowest and highest addresses, as a canvas has them.
    pub entries: [u32; 4],
    /// The address after the last pose.
    pub end: u32,
}

/// The drawing of one effect's runs.
#[repr(C)]
pub struct Stamping {
    /// Its `mode` is zero if the effect needs none, and its `restore` if the game's need not be put back.
    pub canvas: Canvas,
    /// What wraps x and y, as the halves of a word, and z.
    pub masks: [u32; 2],
    /// How many depths are drawn, or zero if each particle goes in the slot for its own depth.
    pub chained_depths: u32,
    /// The bytes that such a particle needs before it for its mode, and otherwise zero.
    pub lead: u32,
    /// The bytes from one track that is drawn to the next.
    pub stride: u32,
    /// The address after the last run.
    pub end: u32,
}
