//! An effect playing on the host, which gives the console's particles bit for bit.

use anyhow::Result;
use glam::Vec2;
use psx_particles::{Effect, LiveParticle, System2d, TickRate, Vector};

/// More quads than this do not fit in any budget.
pub const CAPACITY: u16 = 2500;

pub type Rehearsal<'a> = Box<System2d<'a, { CAPACITY as usize }, 1, 1>>;

pub fn start<'a>(effect: &'a Effect<'a>, seed: u32) -> Result<Rehearsal<'a>> {
    let mut system = Rehearsal::new(System2d::new(TickRate::NTSC, seed));
    let id = system.add_effect(effect)?;
    system.play(id, Vector::ZERO)?;
    Ok(system)
}

pub fn position(particle: &LiveParticle<'_, '_, 2>) -> Vec2 {
    let Vector { x, y, .. } = particle.position();
    Vec2::new(x.to_num(), y.to_num())
}
