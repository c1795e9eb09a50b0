//! Giving a system its layers, effects, forces and colliders.

use super::{
    Collider, ColliderId, EffectId, ForceId, LayerId, Material, ParticleSystem, Scene, Scope,
    Storage, WhenFull, program::Program, records::Records,
};
use crate::{Effect, Error, Force, Item, Shape};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A>> ParticleSystem<'a, D, M, A> {
    /// Sets `capacity` of the main layer's slots aside as a new layer. No other layer can use them,
    /// and it can use no others.
    ///
    /// # Errors
    ///
    /// If there are 8 layers already, or the main layer has not so many slots free.
    pub fn add_layer(&mut self, capacity: usize, when_full: WhenFull) -> Result<LayerId, Error> {
        self.ledger.add_layer(capacity, when_full)
    }

    /// Changes what a layer does when it is full. The main layer starts by dropping the new.
    pub fn set_when_full(&mut self, layer: LayerId, when_full: WhenFull) -> Result<(), Error> {
        self.ledger.check(layer).map(|()| self.ledger.layer_mut(layer).when_full = when_full)
    }

    /// Changes how a layer is drawn.
    pub fn set_material(&mut self, layer: LayerId, material: Material) -> Result<(), Error> {
        self.ledger.check(layer)?;
        self.ledger.layer_mut(layer).material = material;
        let programs = self.memory.parts_mut().programs.iter_mut().flatten();
        for program in programs.filter(|program| program.layer == layer) {
            program.looks.set_material(program.effect, D, &material);
        }
        Ok(())
    }

    /// [`add_effect_to`](Self::add_effect_to) the main layer.
    pub fn add_effect(&mut self, effect: &'a Effect<'a>) -> Result<EffectId, Error> {
        self.add_effect_to(LayerId::MAIN, effect)
    }

    /// Converts `effect` and its sub-emitters' effects to ticks, in `layer`. An equal effect that the
    /// layer has already is not added again. It builds tables, so do it while loading.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or there is no room for the effects or their spare words.
    pub fn add_effect_to(
        &mut self,
        layer: LayerId,
        effect: &'a Effect<'a>,
    ) -> Result<EffectId, Error> {
        effect.check()?;
        self.ledger.check(layer)?;
        let programs = self.memory.parts().programs;
        let (count, spare_used) = (programs.iter().flatten().count(), self.spare_used);
        let added = self.compile(layer, effect);
        let needed = self.spare_used;
        let parts = self.memory.parts_mut();
        added
            .and_then(|id| {
                if needed <= parts.spare.len() { Ok(id) } else { Err(Error::NoSpare { needed }) }
            })
            .inspect_err(|_| {
                parts.programs.iter_mut().skip(count).for_each(|program| *program = None);
                self.spare_used = spare_used;
            })
    }

    fn compile(&mut self, layer: LayerId, effect: &'a Effect<'a>) -> Result<EffectId, Error> {
        let is_same = |program: &Program<'a, D>| program.layer == layer && program.effect == effect;
        if let Some(index) = self.memory.parts().programs.iter().flatten().position(is_same) {
            return Ok(EffectId(index as u8));
        }
        let mut children = heapless::Vec::new();
        for sub in effect.sub_emitters {
            children
                .push(self.compile(layer, sub.effect)?)
                .map_err(|_| Error::Full(Item::Effect))?;
        }
        let records = Records::new::<D>(effect, self.spare_used);
        self.spare_used += Self::spare_needed(effect, self.ledger.layer(layer).counts.capacity);
        let mut places = self.memory.parts_mut().programs.iter_mut().enumerate();
        let (index, free) =
            places.find(|(_, place)| place.is_none()).ok_or(Error::Full(Item::Effect))?;
        *free = Some(Program::new(
            effect,
            &self.world,
            (layer, &self.ledger.layer(layer).material),
            records,
            children,
        ));
        Ok(EffectId(index as u8))
    }

    /// The spare words that `effect` takes in a layer of `capacity`, not counting its sub-emitters.
    ///
    /// With a trail or an initializer, each particle that it may have at once takes a word, two more
    /// for an initializer, and `D` for each position of a trail. A [`limit`](Effect::limit) lowers it.
    pub const fn spare_needed(effect: &Effect<'_>, capacity: usize) -> usize {
        Records::words::<D>(effect)
            * match effect.limit {
                Some(limit) if (limit as usize) < capacity => limit as usize,
                _ => capacity,
            }
    }

    /// The first effect that was added with this name, in any ASCII case.
    pub fn effect_named(&self, name: &str) -> Option<EffectId> {
        let mut programs = self.memory.parts().programs.iter().flatten();
        programs
            .position(|program| program.effect.name.eq_ignore_ascii_case(name))
            .map(|index| EffectId(index as u8))
    }

    /// [`add_force_to`](Self::add_force_to) every particle.
    pub fn add_force(&mut self, force: Force<'a>) -> Result<ForceId, Error> {
        self.add_force_to(Scope::ALL, force)
    }

    /// Adds a force that acts on the particles in `scope`, as well as their effects' own.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or there are 8 forces already.
    pub fn add_force_to(&mut self, scope: Scope, force: Force<'a>) -> Result<ForceId, Error> {
        self.world.add_force(force, scope)
    }

    /// Replaces a force, to move it or change its strength.
    pub fn set_force(&mut self, id: ForceId, force: Force<'a>) -> Result<(), Error> {
        self.world.set_force(id, force)
    }

    /// Removes a force, if the system has it.
    pub fn remove_force(&mut self, id: ForceId) {
        self.world.remove_force(id);
    }

    /// Adds a [`Collider`], or a bare [`Shape`] that every particle hits.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or there are 16 colliders already.
    pub fn add_collider(&mut self, collider: impl Into<Collider<'a>>) -> Result<ColliderId, Error> {
        self.world.add_collider(collider.into())
    }

    /// Gives a collider another shape or place. It pushes particles out, but lends them no speed.
    pub fn move_collider(&mut self, id: ColliderId, shape: Shape<'a>) -> Result<(), Error> {
        self.world.move_collider(id, shape)
    }

    /// Removes a collider, if the system has it. Particles stuck to it stay where they are.
    pub fn remove_collider(&mut self, id: ColliderId) {
        self.world.remove_collider(id);
    }

    /// Chooses the scene that is drawn, and that emitters and bursts go into unless their
    /// [`Place`](super::Place) names another. It starts as scene 0.
    pub fn set_scene(&mut self, scene: Scene) {
        self.world.scene = scene;
    }

    /// The current scene.
    pub fn scene(&self) -> Scene {
        self.world.scene
    }
}
