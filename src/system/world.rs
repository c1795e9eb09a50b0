//! What a system's particles share: its clock, forces and colliders.

use super::{ColliderId, ForceId, Scene, Scope, collide::Reaction};
use crate::{Error, Force, Fx, Item, Response, Shape, effect::setters, math::scalar};
use core::mem::ManuallyDrop;
use heapless::Vec;

pub const MAX_SYSTEM_FORCES: usize = 8;
pub const MAX_COLLIDERS: usize = 16;

/// A shape that particles hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Collider<'a> {
    /// Its shape.
    pub shape: Shape<'a>,
    /// What every particle does there, in place of its effect's own response.
    pub response: Option<Response>,
    /// Which particles hit it.
    pub scope: Scope,
}

impl<'a> Collider<'a> {
    /// A collider for every particle, each responding as its effect says.
    pub const fn new(shape: Shape<'a>) -> Self {
        Self { shape, response: None, scope: Scope::ALL }
    }

    setters! {
        response(response: Response) = Some(response);
        scope(scope: Scope) = scope;
    }
}

impl<'a> From<Shape<'a>> for Collider<'a> {
    fn from(shape: Shape<'a>) -> Self {
        Self::new(shape)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub id: ColliderId,
    pub shape: Shape<'a>,
    pub reaction: Option<Reaction>,
    pub scope: Scope,
}

#[derive(Clone, Debug)]
pub struct World<'a> {
    pub hz: u32,
    /// In seconds, with 32 fractional bits, rounded up.
    tick_length: i32,
    pub seed: u32,
    pub ticks: u32,
    /// The scene that is drawn, and that new particles go into.
    pub scene: Scene,
    /// Changes whenever the streams' plans must be made again. It is never zero.
    pub revision: u32,
    last_id: u32,
    /// Their items are `Copy`. With no destructor, a system may be declared before its effects.
    pub forces: ManuallyDrop<Vec<(ForceId, Force<'a>, Scope), MAX_SYSTEM_FORCES>>,
    pub colliders: ManuallyDrop<Vec<Placed<'a>, MAX_COLLIDERS>>,
}

impl<'a> World<'a> {
    pub const fn new(hz: u32, seed: u32) -> Self {
        let (forces, colliders) = (ManuallyDrop::new(Vec::new()), ManuallyDrop::new(Vec::new()));
        let tick_length = (u32::MAX / hz + 1) as i32;
        Self {
            hz,
            tick_length,
            seed,
            ticks: 0,
            scene: Scene(0),
            revision: 1,
            last_id: 0,
            forces,
            colliders,
        }
    }

    /// A number for a handle: never zero, and positive as a C `int32_t`.
    pub fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id % (i32::MAX as u32) + 1;
        self.last_id
    }

    /// `ticks` in seconds, wrapping.
    pub fn seconds(&self, ticks: u32) -> Fx {
        Fx::from_bits((scalar::wide(ticks as i32, self.tick_length) >> 16) as i32)
    }

    /// `seconds` to the nearest tick.
    pub fn ticks_in(&self, seconds: Fx) -> u32 {
        scalar::mul(seconds.to_bits().max(0), self.hz as i32) as u32
    }

    fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1).max(1);
    }

    pub fn add_force(&mut self, force: Force<'a>, scope: Scope) -> Result<ForceId, Error> {
        force.check()?;
        let id = ForceId(self.new_id());
        self.forces.push((id, force, scope)).map_err(|_| Error::Full(Item::Force))?;
        self.revise();
        Ok(id)
    }

    pub fn set_force(&mut self, id: ForceId, force: Force<'a>) -> Result<(), Error> {
        force.check()?;
        let entry = self.forces.iter_mut().find(|entry| entry.0 == id);
        let old = core::mem::replace(&mut entry.ok_or(Error::Unknown(Item::Force))?.1, force);
        // Fields are read afresh in each tick, so moving one costs nothing.
        if !(old.is_field() && force.is_field()) {
            self.revise();
        }
        Ok(())
    }

    pub fn remove_force(&mut self, id: ForceId) {
        self.forces.retain(|entry| entry.0 != id);
        self.revise();
    }

    pub fn add_collider(&mut self, collider: Collider<'a>) -> Result<ColliderId, Error> {
        let Collider { shape, response, scope } = collider;
        shape.check()?;
        response.as_ref().map(Response::check).transpose()?;
        let id = ColliderId(self.new_id());
        let reaction = response.map(|response| Reaction::new(response, self.hz));
        self.colliders
            .push(Placed { id, shape, reaction, scope })
            .map_err(|_| Error::Full(Item::Collider))?;
        self.revise();
        Ok(id)
    }

    pub fn move_collider(&mut self, id: ColliderId, shape: Shape<'a>) -> Result<(), Error> {
        shape.check()?;
        let placed = self.colliders.iter_mut().find(|placed| placed.id == id);
        let old =
            core::mem::replace(&mut placed.ok_or(Error::Unknown(Item::Collider))?.shape, shape);
        if old.floor_height().or(shape.floor_height()).is_some() {
            self.revise();
        }
        Ok(())
    }

    pub fn remove_collider(&mut self, id: ColliderId) {
        self.colliders.retain(|placed| placed.id != id);
        self.revise();
    }
}
