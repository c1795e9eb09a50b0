//! The particle system, by behaviour.

mod births;
mod budgets;
mod colliders;
mod drawing;
mod edges;
mod emitters;
mod events;
mod forces;
mod geometry;
mod just_dead;
mod kernels;
mod kits;
mod landing;
mod levels;
mod origin;
mod packets;
mod parts;
mod patterns;
mod poses;
mod random;
mod runs;
mod spending;
mod support;
mod time;
mod time_scale;
mod trails;
