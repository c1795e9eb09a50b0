//! The stages of a step: forces, moving, colliding and dying.
//!
//! The kernels do what most particles need. What is here calls them, and sees to the few that they set aside.

pub mod aftermath;
mod collider;
mod contact;
pub mod forces;
mod mover;
mod overlap;
pub mod sweep;

pub use collider::{Collider, Near, Placed};
pub use contact::hit_floor;
pub use forces::{Push, Pusher};
pub use mover::{HitFloor, Mover, Observer, advance, bury, bury_many, new_step};
pub use overlap::{Scenery, Surface, Sweep};
pub use sweep::{Lander, Sweeper};
