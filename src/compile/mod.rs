//! From what an artist says, in seconds and units, to constants for the kernels at one tick rate.
//!
//! A [`Program`] is what never changes once an effect is added. A [`Plan`] depends on the forces about it
//! too, and a [`Dress`] on its material. All of this runs while a game loads, so it is built for size.

mod aim;
mod clock;
pub mod curves;
mod dress;
pub mod field;
mod lifetimes;
pub mod looks;
mod plan;
mod pose;
mod program;
mod reaction;
pub mod stance;

pub use aim::Aim;
pub use clock::{Clock, TickRate};
pub use dress::{Dress, Mode, size_factor};
pub use lifetimes::Lifetimes;
pub use plan::{Plan, Steady};
pub use pose::Pose;
pub use program::{Program, record_words};
pub use reaction::{Reaction, ReactionKind};
