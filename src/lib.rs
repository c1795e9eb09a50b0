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
#![cfg_attr(target_os = "psx", feature(asm_experimental_arch, optimize_attribute))]

mod birth;
mod compile;
mod draw;
mod effect;
mod engine;
mod error;
mod feature;
mod file;
#[doc(hidden)]
pub mod foreign;
#[cfg(feature = "defmt")]
mod format;
pub mod gpu;
#[doc(hidden)]
pub mod gte;
mod handle;
mod kernel;
mod kit;
mod machine;
mod macros;
mod math;
mod memory;
mod physics;
mod pool;
pub mod presets;
#[cfg(feature = "micromath")]
mod sensors;
mod stateless;
mod stream;
mod system;

pub use birth::debris::{Block, Face};
pub use compile::TickRate;
pub use draw::{Camera, Drawn, Flat, Light, Projection, Projector, ScreenPoint, View, Viewport};
pub use effect::{
    Beam, Burst, Card, Curves, DistanceFn, Effect, Facing, Force, ForceFn, Geometry, Heading, Hook,
    InitializerFn, Key, KillFn, Look, Material, Mesh, Newborn, Part, Placement, Polygon, Priority,
    Probe, Region, Response, Ring, Shape, SoftAlpha, SubEmitter, TrailLook, Trigger, limits,
};
pub use engine::{
    cost::Cost,
    events::{Event, StreamInfo},
    landing::{Landed, Landing},
    layers::WhenFull,
};
pub use error::{Error, Item};
pub use feature::Feature;
pub use file::{EffectFile, EffectMemory, LoadedEffects};
/// The crate that [`Fx`] is from.
pub use fixed;
pub use gpu::{
    Blend, DrawMode, Frames, Order, OrderingTable, OtFrame, PrimitiveArena, RectFlat, Sprite,
    Target, Texture, TextureDepth,
};
pub use handle::{
    ColliderId, EffectId, EmitterId, FileId, ForceId, LayerId, ParticleId, Scene, Scope,
};
pub use kit::Kit;
pub use math::{Angle, Color, Fx, LcgRng, Rotation, Vector};
pub use physics::{Collider, Scenery, Surface, Sweep};
pub use pool::{Particle, ParticlePool, ShakeState};
pub use stateless::{Moment, Stateless, Stateless2d, Stateless3d};
pub use stream::{Cause, EventKind, Obstacle};
pub use system::{
    AnySystem2d, AnySystem3d, Arrays, Attributes, Bounds, Counts, LiveParticle, ParticleSystem,
    Place, Storage, System2d, System3d, Usage,
};

#[doc(hidden)]
pub use math::scalar::constant as __constant;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/pool.md")]
#[doc = include_str!("../docs/system.md")]
#[doc = include_str!("../docs/effects.md")]
#[doc = include_str!("../docs/drawing.md")]
#[doc = include_str!("../docs/files.md")]
#[doc = include_str!("../docs/stateless.md")]
#[doc = include_str!("../docs/start.md")]
struct Manual;

#[cfg(all(doctest, feature = "embedded-graphics", feature = "micromath"))]
#[doc = include_str!("../docs/microcontrollers.md")]
struct Microcontrollers;
