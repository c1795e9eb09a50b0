//! What an effect is: plain constant data, in seconds and world units.

mod birth;
mod check;
mod custom;
mod description;
mod force;
mod look;
mod material;
mod needs;
pub(crate) mod shape;

pub use birth::{Burst, Heading, Region, SubEmitter, Trigger};
pub use custom::{DistanceFn, ForceFn, Hook, InitializerFn, KillFn, Newborn, Probe};
pub use description::Effect;
pub(crate) use description::named;
pub use force::Force;
pub use look::{Look, TrailLook};
pub use material::Material;
pub use shape::{Placement, Response, Shape};

pub(crate) use check::{MAX_DRAG, MAX_FORCES, MAX_LIFETIME, MAX_POLYLINE, MAX_SUB_EMITTERS};
pub(crate) use shape::{Form, farthest_face};
