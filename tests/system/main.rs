//! The particle system, by behaviour.

mod births;
mod budgets;
mod colliders;
mod drawing;
mod edges;
mod emitters;
mod events;
mod forces;
mod kits;
mod landing;
mod levels;
mod random;
mod support;
mod time;
