//! Particles for the PlayStation 1: fixed point, fixed capacity, drawn into ordering tables.
//!
//! The crate has no allocator, entry point, panic handler, global state or memory-mapped I/O.
//! It gives the same bits on the console and on a PC, so a game can unit-test its effects.
//!
//! ```
//! use psx_particles::{LcgRng, OrderingTable, ParticlePool, PrimitiveArena, RectFlat};
//!
//! let mut rng = LcgRng::new(1);
//! let mut pool = ParticlePool::<256>::new();
//! pool.spawn_burst(&mut rng, (160, 120), (255, 160, 40), 32, 40, 45);
//!
//! let (mut table, mut rects) = (OrderingTable::<8>::new(), [RectFlat::EMPTY; 256]);
//! let (mut frame, mut arena) = (table.frame(), PrimitiveArena::new(&mut rects));
//! pool.update(2);
//! assert_eq!(pool.render_into_frame(&mut frame, &mut arena, 0, (0, 0)), 32);
//! ```

#![no_std]
#![cfg_attr(target_os = "psx", feature(asm_experimental_arch))]

pub mod gpu;
mod math;
mod pool;

pub use gpu::{OrderingTable, OtFrame, PrimitiveArena, RectFlat};
pub use math::{Angle, Color, LcgRng};
pub use pool::{Particle, ParticlePool, ShakeState};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/pool.md")]
struct Manual;
