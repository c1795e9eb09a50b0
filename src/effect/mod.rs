//! What an effect is: plain constant data, in seconds and world units.

mod birth;
mod check;
pub(crate) mod curve;
mod custom;
mod description;
mod force;
mod geometry;
mod look;
mod material;
mod mesh;
mod needs;
mod part;
mod ranges;
pub(crate) mod shape;

pub use birth::{Burst, Heading, Region, SubEmitter, Trigger};
pub use curve::{Curves, Key};
pub use custom::{DistanceFn, ForceFn, Hook, InitializerFn, KillFn, Newborn, Probe};
pub use description::Effect;
pub(crate) use description::named;
pub use force::Force;
pub use geometry::{Beam, Card, Facing, Geometry, Ring};
pub use look::{Look, SoftAlpha, TrailLook};
pub use material::Material;
pub use mesh::{Mesh, Polygon};
pub use part::{Part, Priority};
pub use shape::{Placement, Response, Shape};

pub use ranges::limits;
pub(crate) use ranges::{MAX_DRAG, MAX_LIFETIME};
pub(crate) use shape::{Form, farthest_face};
