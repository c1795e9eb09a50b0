//! Particles to packets: what is about the looks' kernels.

mod camera;
pub mod canvas;
mod chain;
mod cut;
#[cfg(feature = "embedded-graphics")]
pub mod embedded;
pub mod figure;
mod outfit;
mod painter;
mod pass;
mod projector;
pub mod run;
mod tints;
pub mod trails;
pub mod view;

pub use camera::Camera;
pub use chain::Tails;
pub use outfit::{Outfit, Painters};
pub use painter::{Flush, Painter};
pub use projector::{Projector, ScreenPoint};
pub use tints::{OwnLooks, own_looks};
pub use view::{Drawn, Flat, Light, Projection, View, Viewport};
