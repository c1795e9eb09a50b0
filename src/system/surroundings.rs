//! A system's own forces and colliders.

use super::{memory::Storage, particle_system::ParticleSystem};
use crate::{
    compile::Reaction,
    effect::{Force, Response, Shape},
    engine::{
        Code,
        world::{Acting, World},
    },
    error::{Error, Item},
    feature::Feature,
    handle::{ColliderId, ForceId, Scope},
    kernel::data::Zone,
    physics::{Collider, Near, Placed},
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// [`add_force_to`](Self::add_force_to) every particle.
    pub fn add_force(&mut self, force: Force<'a>) -> Result<ForceId, Error> {
        self.add_force_to(Scope::ALL, force)
    }

    /// Adds a force that acts on the particles in `scope`, as well as their effects' own.
    ///
    /// # Errors
    ///
    /// If a value is out of range, the system has no code for it, or there are 8 forces already.
    pub fn add_force_to(&mut self, scope: Scope, force: Force<'a>) -> Result<ForceId, Error> {
        self.state.world.add_force(force, scope)
    }

    /// Replaces a force, to move it or change its strength.
    pub fn set_force(&mut self, id: ForceId, force: Force<'a>) -> Result<(), Error> {
        self.state.world.set_force(id, force)
    }

    /// Removes a force, if the system has it.
    pub fn remove_force(&mut self, id: ForceId) {
        self.state.peaks.forces = self.counts().forces.peak;
        self.state.world.remove_force(id);
    }

    /// Adds a [`Collider`], or a bare [`Shape`] that every particle hits.
    ///
    /// # Errors
    ///
    /// If a value is out of range, the system has no code for it, or there are 16 colliders already.
    pub fn add_collider(&mut self, collider: impl Into<Collider<'a>>) -> Result<ColliderId, Error> {
        self.state.world.add_collider(collider.into())
    }

    /// Gives a collider another shape or place. It pushes particles out, but lends them no speed.
    pub fn move_collider(&mut self, id: ColliderId, shape: Shape<'a>) -> Result<(), Error> {
        self.state.world.move_collider(id, shape)
    }

    /// Removes a collider, if the system has it. Particles stuck to it stay where they are.
    pub fn remove_collider(&mut self, id: ColliderId) {
        self.state.peaks.colliders = self.counts().colliders.peak;
        self.state.world.remove_collider(id);
    }
}

impl<'a, const D: usize> World<'a, D> {
    fn check_force(&self, force: &Force<'_>) -> Result<(), Error> {
        force.check().and_then(|()| self.linked.require(force.feature()))
    }

    fn add_force(&mut self, force: Force<'a>, scope: Scope) -> Result<ForceId, Error> {
        self.check_force(&force)?;
        let (id, pusher) = (ForceId(self.new_id()), self.pusher(&force, false));
        self.forces
            .push(Acting { id, force, scope, pusher })
            .map_err(|_| Error::Full(Item::Force))?;
        self.revise();
        Ok(id)
    }

    fn set_force(&mut self, id: ForceId, force: Force<'a>) -> Result<(), Error> {
        self.check_force(&force)?;
        let pusher = self.pusher(&force, false);
        let acting = self
            .forces
            .iter_mut()
            .find(|acting| acting.id == id)
            .ok_or(Error::Unknown(Item::Force))?;
        let old = core::mem::replace(acting, Acting { force, pusher, ..*acting }).force;
        // A field is no part of any stream's plan, so moving one costs nothing more.
        if old != force && !(old.is_field() && force.is_field()) {
            self.revise();
        }
        Ok(())
    }

    fn remove_force(&mut self, id: ForceId) {
        self.forces.retain(|acting| acting.id != id);
        self.revise();
    }

    /// What finds the particles near `shape`, which may have `company`.
    fn near(&self, shape: &Shape<'_>, company: bool) -> Result<Near, Error> {
        shape.check()?;
        let feature = shape.feature();
        let plane = (feature == Feature::Floor).then_some(Feature::Plane);
        self.linked.require(feature).and(self.linked.require(plane.filter(|_| company)))?;
        Ok(if let Code::Collider(near) = *self.linked.get(plane.or(Some(feature))) {
            near
        } else {
            Near::Any
        })
    }

    fn add_collider(
        &mut self,
        Collider { shape, response, scope }: Collider<'a>,
    ) -> Result<ColliderId, Error> {
        let near = self.near(&shape, !self.colliders.is_empty())?;
        response.as_ref().map(Response::check).transpose()?;
        let (id, zone) = (ColliderId(self.new_id()), Zone::of(&shape));
        let reaction = response.map(|response| Reaction::new(response, self.clock.hz));
        self.colliders
            .push(Placed { id, shape, zone, near, reaction, scope })
            .map_err(|_| Error::Full(Item::Collider))?;
        self.revise();
        Ok(id)
    }

    fn move_collider(&mut self, id: ColliderId, shape: Shape<'a>) -> Result<(), Error> {
        let near = self.near(&shape, self.colliders.len() > 1)?;
        let placed = self
            .colliders
            .iter_mut()
            .find(|placed| placed.id == id)
            .ok_or(Error::Unknown(Item::Collider))?;
        let old =
            core::mem::replace(placed, Placed { shape, zone: Zone::of(&shape), near, ..*placed })
                .shape;
        if old.floor_height() != shape.floor_height() {
            self.revise();
        }
        Ok(())
    }

    fn remove_collider(&mut self, id: ColliderId) {
        self.colliders.retain(|placed| placed.id != id);
        self.revise();
    }
}
