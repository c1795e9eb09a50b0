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

mod effect;
mod error;
mod file;
#[doc(hidden)]
pub mod foreign;
#[cfg(feature = "defmt")]
mod format;
pub mod gpu;
#[doc(hidden)]
pub mod gte;
mod math;
mod pool;
pub mod presets;
mod render;
#[cfg(feature = "micromath")]
mod sensors;
mod stateless;
mod system;

pub use effect::{
    Burst, DistanceFn, Effect, Force, ForceFn, Frames, Heading, Hook, InitializerFn, KillFn, Look,
    Newborn, Placement, Probe, Region, Response, Shape, Sprite, SubEmitter, TrailLook, Trigger,
};
pub use error::{Error, Item};
pub use file::{EffectFile, EffectMemory, LoadedEffects};
/// The crate that [`Fx`] is from.
pub use fixed;
pub use gpu::{
    Blend, DrawMode, Order, OrderingTable, OtFrame, PrimitiveArena, RectFlat, Target, Texture,
    TextureDepth,
};
pub use math::{Angle, Color, Fx, LcgRng, Rotation, Vector};
pub use pool::{Particle, ParticlePool, ShakeState};
pub use render::{Camera, Drawn, Flat, Light, Projection, Projector, ScreenPoint, View, Viewport};
pub use stateless::{Moment, Stateless, Stateless2d, Stateless3d};
pub use system::{
    Arrays, Attributes, Block, Cause, Collider, ColliderId, Counts, EffectId, EmitterId, Event,
    EventKind, Face, ForceId, Landed, Landing, LayerId, LiveParticle, Material, Obstacle,
    ParticleId, ParticleSystem, Place, Scene, Scenery, Scope, Storage, StreamInfo, Surface, Sweep,
    System2d, System3d, TickRate, WhenFull,
};

#[doc(hidden)]
pub use math::scalar::constant as __constant;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/pool.md")]
#[doc = include_str!("../docs/system.md")]
#[doc = include_str!("../docs/drawing.md")]
#[doc = include_str!("../docs/files.md")]
#[doc = include_str!("../docs/stateless.md")]
#[doc = include_str!("../docs/start.md")]
struct Manual;

#[cfg(all(doctest, feature = "embedded-graphics", feature = "micromath"))]
#[doc = include_str!("../docs/microcontrollers.md")]
struct Microcontrollers;
