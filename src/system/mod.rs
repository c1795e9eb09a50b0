//! `ParticleSystem`: its memory, and its public methods by subject. Each that changes particles borrows it as an
//! [`Engine`](crate::engine::Engine).

mod budget;
mod cargo;
mod counts;
mod debris;
mod draw;
mod effects;
mod files;
mod foreign;
mod impulse;
mod levels;
pub(crate) mod memory;
mod origin;
mod particle;
mod particle_system;
mod place;
mod play;
mod report;
mod setup;
mod steering;
mod surroundings;
mod time;

pub use budget::Bounds;
pub use counts::{Counts, Usage};
pub use memory::{Arrays, Storage};
pub use particle::LiveParticle;
pub use particle_system::{AnySystem2d, AnySystem3d, ParticleSystem, System2d, System3d};
pub use place::{Attributes, Place};
