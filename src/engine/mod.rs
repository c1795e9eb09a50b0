//! What a system does, apart from its sizes and the type of the game's data. `tick` has the order of the stages.
//!
//! What only some games need is reached through [`Linked`], so that the others do not link it.

pub mod births;
pub mod budget;
pub mod cargo;
pub mod cost;
pub mod crowding;
pub mod emitter;
pub mod events;
pub mod eviction;
pub mod fallen;
pub mod fields;
pub mod landing;
pub mod layers;
pub mod linked;
pub mod loaded;
pub mod offspring;
pub mod opening;
pub mod pace;
pub mod parts;
pub mod picture;
pub mod posing;
pub mod rehearsal;
pub mod schedule;
pub mod shake;
pub mod sleep;
pub mod step;
pub mod tick;
pub mod world;

pub use emitter::Emitter;
pub use linked::{Code, Linked};
pub use loaded::Loaded;
pub use tick::{Engine, State, Tick};
