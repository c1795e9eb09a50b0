//! Particles to packets: what is about the looks' kernels.

mod bounds;
mod camera;
pub mod canvas;
mod chain;
#[cfg(feature = "embedded-graphics")]
pub mod embedded;
mod painter;
pub mod projection;
mod tints;
pub mod view;

pub use camera::Camera;
pub use painter::{Flush, Painter};
pub use projection::{Lens, Projector, ScreenPoint};
pub use tints::{OwnLooks, own_looks};
pub use view::{Drawn, Flat, Light, Projection, View, Viewport};
