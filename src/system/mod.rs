//! `ParticleSystem`: one engine for 2D and 3D.
//!
//! The public methods are in `setup`, `surroundings`, `play`, `time`, `landing`, `draw` and `report`. Each that
//! changes particles borrows the system as an `engine::Engine`.

mod births;
mod counts;
mod crowding;
mod debris;
mod draw;
mod effects;
pub(crate) mod emitter;
pub(crate) mod engine;
mod events;
mod eviction;
mod files;
mod impulse;
mod landing;
mod layers;
mod levels;
pub(crate) mod loaded;
pub(crate) mod memory;
mod opening;
mod particle;
mod particle_system;
mod place;
mod play;
mod rehearsal;
mod report;
mod schedule;
mod setup;
mod step;
mod surroundings;
mod time;
mod world;

pub use counts::{Counts, Usage};
pub use events::{Event, StreamInfo};
pub use landing::{Landed, Landing};
pub use layers::WhenFull;
pub use memory::{Arrays, Storage};
pub use particle::LiveParticle;
pub use particle_system::{AnySystem2d, AnySystem3d, ParticleSystem, System2d, System3d};
pub use place::{Attributes, Place};
