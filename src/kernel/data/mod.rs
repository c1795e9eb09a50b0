//! What kernels read and write. It is all 32-bit words, so its layout is the same on every machine.
//!
//! Lengths have 16 fractional bits unless they say otherwise. A *step* is a distance in one tick. A *log*
//! is a logarithm to base two, with [`LOG_BITS`] fractional bits.

#![allow(unsafe_code)]

mod birth;
mod draw;
mod figure;
mod physics;
mod slot;
pub mod stateless;
mod view;

pub use birth::{Births, Launch, birth_flags};
pub use draw::{
    Aside, Canvas, FLAT_BITS, LIFE_STEPS, Looks, Stop, Style, TINTS, VARIANTS, Waiting, biased,
    draw_flags,
};
pub use figure::{Band, Figure, RUNGS, Rung, Rungs, SWING_STEPS, Shard, Strip, Turn, turning};
pub use physics::{
    ASIDE, Field, Floor, Impact, LOG_BITS, Motion, PROBES, Probes, Rebound, SKIN, Step, Zone,
};
pub use slot::{Contact, Records, Slot, WORLD, link, seed};
pub use view::{BIAS, Outline, SCREEN_LIMIT, Sight, Sighted, Survey};

/// An effect's constants.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Tables {
    pub looks: Looks,
    /// Even steps through the range of lifetimes: the pace in the high half, and the ticks in the low.
    pub lifetimes: [u32; 32],
    pub launch: Launch,
}

/// Where a stream's particles come from, and how they move.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Source {
    /// Where the emitter, the world's origin and the emitter's target are, in the space that the stream's positions are in.
    pub anchors: [[i32; 3]; 3],
    /// How far the emitter has moved in this tick, and the step that births inherit from it.
    pub travel: [i32; 3],
    pub inherited: [i32; 3],
    /// Turns the y axis to the aim. A cone looks the same in a mirror, and a reflection takes six multiplies
    /// where a rotation takes nine. This is the mirror's normal, at length √2, with 14 fractional bits.
    pub mirror: [i32; 3],
    /// All ones to reflect -y, and zero to reflect +y.
    pub sign: i32,
    /// Those of [`birth_flags`] that depend on the stream.
    pub flags: u32,
    /// What its random numbers come from.
    pub key: u32,
    pub motion: Motion,
}

/// A type that kernels can reach. Any bits are a value of it.
pub trait Words: Sized + 'static {
    /// All zeros.
    const ZERO: Self;
    /// One to measure the places of its fields on.
    const SAMPLE: &'static Self;
}

macro_rules! words {
    ($($type:ty $(where $size:ident)?,)*) => {$(
        impl<$(const $size: usize)?> Words for $type {
            // SAFETY: it is made of integers alone.
            const ZERO: Self = unsafe { core::mem::zeroed() };
            const SAMPLE: &'static Self = &Self::ZERO;
        }
    )*};
}

words!((), u32, i32, Tables, Source, Births, Launch, Canvas, Aside, Looks, Style, Records,);
words!(
    stateless::Axis,
    stateless::Flight,
    stateless::Flow,
    stateless::Groups,
    stateless::Pose,
    stateless::Run,
);
words!(
    stateless::Samples,
    stateless::Scale,
    stateless::Stamping,
    stateless::Track,
    stateless::Winding,
    [stateless::Axis; 3],
);
words!(Field, Floor, Impact, Motion, Rebound, Step, Zone, core::mem::MaybeUninit<u32>,);
words!(Slot<D> where D, [i32; N] where N, [u32; N] where N, [core::mem::MaybeUninit<u32>; N] where N,);
words!(Probes, Band, Figure, Rung, Shard, Strip, Turn, Outline, Sight, Sighted, Survey, Waiting,);
