//! `pfx import`, on emitters that the tests write.

mod budget;
mod formats;
mod fuzz;
mod look;
mod mistakes;
mod motion;
mod outputs;
mod support;
mod textures;
