//! What a system's particles share: its clock, its code, its forces and its colliders.

use super::linked::{Code, Linked};
use crate::{
    compile::Clock,
    effect::Force,
    handle::{ForceId, Scene, Scope},
    physics::{Placed, Pusher},
};
use core::mem::ManuallyDrop;
use heapless::Vec;

const MAX_SYSTEM_FORCES: usize = 8;
const MAX_COLLIDERS: usize = 16;

/// One of the system's own forces.
#[derive(Clone, Copy)]
pub struct Acting<'a, const D: usize> {
    pub id: ForceId,
    pub force: Force<'a>,
    pub scope: Scope,
    pub pusher: Pusher<D>,
}

#[derive(Clone)]
pub struct World<'a, const D: usize> {
    pub clock: Clock,
    pub seed: u32,
    /// The scene that is drawn, and that new particles go into.
    pub scene: Scene,
    /// Changes whenever the streams' plans must be made again. It is never zero.
    pub revision: u32,
    last_id: u32,
    /// Whether any effect has had a field of its own, which a motion kernel may apply.
    pub has_fields: bool,
    pub linked: Linked<D>,
    /// Their items are `Copy`. With no destructor, a system may be declared before its effects.
    pub forces: ManuallyDrop<Vec<Acting<'a, D>, MAX_SYSTEM_FORCES>>,
    pub colliders: ManuallyDrop<Vec<Placed<'a>, MAX_COLLIDERS>>,
}

impl<const D: usize> World<'_, D> {
    pub const fn new(hz: u32, seed: u32, linked: Linked<D>) -> Self {
        let (forces, colliders) = (ManuallyDrop::new(Vec::new()), ManuallyDrop::new(Vec::new()));
        Self {
            clock: Clock::new(hz, 0),
            seed,
            scene: Scene(0),
            revision: 1,
            last_id: 0,
            has_fields: false,
            linked,
            forces,
            colliders,
        }
    }

    /// A number for a handle: never zero, and positive as a C `int32_t`.
    pub fn new_id(&mut self) -> u32 {
        self.last_id = if self.last_id == i32::MAX as u32 { 1 } else { self.last_id + 1 };
        self.last_id
    }

    pub fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1).max(1);
    }

    /// What applies `force`, whose places count from the emitter if it `is_own`.
    #[inline(never)]
    pub fn pusher(&self, force: &Force<'_>, is_own: bool) -> Pusher<D> {
        match *self.linked.get(force.feature()) {
            Code::Force(push, prepare) => {
                Pusher { field: prepare(force, is_own, self.clock.hz), push: Some(push) }
            }
            _ => Pusher::STEADY,
        }
    }
}
