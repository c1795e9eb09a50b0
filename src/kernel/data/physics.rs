//! What the stages of a step read.

use core::mem::MaybeUninit;

/// The fractional bits of a log.
pub const LOG_BITS: i32 = 12;
/// How many particles a kernel can set aside before it stops.
pub const ASIDE: usize = 32;
/// How far outside a slanted surface a particle is put, so that rounding cannot leave it inside.
pub const SKIN: i32 = 1 << 8;

/// One tick.
#[repr(C)]
pub struct Step {
    /// The address that links count from.
    pub slots: u32,
    /// In an expiry's place: a particle whose own is less is in its last tick.
    pub deadline: u32,
    pub ticks: u32,
    /// The address of the spare words, and the byte in a trail's ring for this tick's position.
    pub spare: u32,
    pub ring_head: u32,
    /// For a plane or a room: not zero if its kernel may bounce particles itself, and how.
    pub may_bounce: u32,
    pub rebound: Rebound,
    /// For each particle that needs more than a kernel can do, the link to the one before it. Zero stands for
    /// the one before the kernel's first.
    pub aside: [MaybeUninit<u32>; ASIDE],
}

/// The steady forces on a stream, for one tick rate.
///
/// With gravity `g`, drag `k` and a tick of `t`, let `h = k t`. The distance moved in each tick then follows
/// `step' = step e^-h + g t² (1 - e^-h) / h` exactly, so the path is the same at every tick rate. A velocity
/// `v` is the step `v t (e^h - 1) / h - g t² (e^h - 1 - h) / h²`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Motion {
    /// Added to the step in each tick, after drag.
    pub gravity: [i32; 3],
    /// The share of the step that drag takes in each tick, with 32 fractional bits. It is odd, or zero.
    pub loss: i32,
    /// The `h` above.
    pub drag: i32,
    /// What gravity takes off a step to make it the velocity half a tick ago.
    pub lag: [i32; 3],
    /// The effect's least speed and its range of speeds, and its jitter, as steps.
    pub speed: [i32; 2],
    pub jitter: [i32; 3],
    /// The logs of what a force is multiplied by to become a change of step, and a drag to become a share.
    pub log_gain: i32,
    pub log_drag_gain: i32,
    /// The log of the longest step.
    pub log_limit: i32,
    /// What to shift pace times ticks left by, to get the 65,536ths of a life that are left.
    pub life_bits: u32,
    /// A particle rests if it meets a surface with no more than so many ticks of gravity, plus the second.
    pub resting: [i32; 2],
    pub floor: Floor,
}

/// A stream's one collider, if that is a floor.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Floor {
    /// Biased, as positions are. With no floor, nothing is lower than it.
    pub height: i32,
    /// A particle that meets it with a greater step is set aside, to be reported, stuck or killed.
    pub aside_above: i32,
    /// The greatest step into it that is no hit.
    pub resting_step: i32,
    pub rebound: Rebound,
}

/// The shares of a step that a surface leaves, with 30 fractional bits. Each is odd, which keeps a product
/// from being whole and so rounds both signs alike.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Rebound {
    /// Into the surface, at a hit.
    pub bounce: i32,
    /// Along it, at a hit and in each tick of sliding.
    pub keep: i32,
    pub slide: i32,
}

/// A particle that has gone into a surface.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Impact {
    pub position: [i32; 3],
    pub step: [i32; 3],
    /// The way out, with 30 fractional bits, and how far it is, which is under 2^29.
    pub normal: [i32; 3],
    pub depth: i32,
    /// Its slot's link on the way in, and its [`Contact`](super::Contact) on the way out.
    pub contact: u32,
}

/// A force that differs from place to place.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Field {
    /// Which of [`Source::anchors`](super::Source::anchors) its center counts from, in bytes.
    pub anchor: u32,
    /// Biased, as positions are.
    pub center: [i32; 3],
    /// With 14 fractional bits.
    pub axis: [i32; 3],
    /// The logs of its one or two strengths, and their signs: all ones, or zero.
    pub log_strengths: [i32; 2],
    pub signs: [i32; 2],
    pub log_radius: i32,
    /// More, whose meaning is the kernel's own.
    pub extras: [i32; 5],
}

/// What a kernel needs of a collider to find the paths that may meet it, or of a box to wrap in it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Zone {
    /// Biased, as positions are.
    pub center: [i32; 3],
    /// Half its extents, or a plane's normal with 30 fractional bits.
    pub shape: [i32; 3],
}

/// How many particles the game's own force is asked about at once.
pub const PROBES: usize = 16;

/// A batch for the game's own force.
#[repr(C)]
pub struct Probes {
    /// The addresses that links count from, and of the spare words.
    pub slots: u32,
    pub spare: u32,
    /// At least one.
    pub count: u32,
    /// Minus the clock, in an expiry's place; and the clock in seconds.
    pub clock: u32,
    pub time: i32,
    /// In seconds, with 32 fractional bits.
    pub tick_length: i32,
    /// What a step is multiplied by to give a velocity; and with 32 fractional bits, a force to give a step.
    pub to_velocity: i32,
    pub gain: i32,
    pub records: super::Records,
    /// Each is a `Probe`: position, velocity, age, seed and time. The force then takes the position's place.
    pub probes: [MaybeUninit<[u32; 9]>; PROBES],
}
