//! A system's layers and scenes.

use super::{memory::Storage, particle_system::ParticleSystem};
use crate::{
    effect::Material,
    engine::{eviction, layers::WhenFull, loaded::dress},
    error::Error,
    handle::{LayerId, Scene},
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Sets `capacity` of the main layer's slots aside as a new layer. No other layer can use them,
    /// and it can use no others.
    ///
    /// # Errors
    ///
    /// If there are 8 layers already, or the main layer has not so many slots free.
    pub fn add_layer(&mut self, capacity: usize, when_full: WhenFull) -> Result<LayerId, Error> {
        self.link_eviction(when_full);
        self.run(|engine| engine.release_fallen(engine.state.ledger.is_overdue));
        self.state.ledger.add_layer(capacity, when_full)
    }

    /// Changes what a layer does when it is full. The main layer starts by dropping the new.
    pub fn set_when_full(&mut self, layer: LayerId, when_full: WhenFull) -> Result<(), Error> {
        self.link_eviction(when_full);
        self.state
            .ledger
            .check(layer)
            .map(|()| self.state.ledger.layer_mut(layer).when_full = when_full)
    }

    #[inline(always)]
    fn link_eviction(&mut self, when_full: WhenFull) {
        if when_full == WhenFull::ReplaceOldest {
            self.state.world.linked.hooks.make_room = Some(eviction::make_room);
        }
    }

    /// Changes how a layer is drawn.
    pub fn set_material(&mut self, layer: LayerId, material: Material) -> Result<(), Error> {
        self.state.ledger.check(layer)?;
        self.state.ledger.layer_mut(layer).material = material;
        let (parts, world) = (self.memory.parts_mut(), &self.state.world);
        for loaded in parts.effects.iter_mut().flatten().filter(|loaded| loaded.layer == layer) {
            dress(
                (&mut loaded.template, &mut loaded.outfit),
                &loaded.program,
                world,
                &material,
                None,
            );
        }
        for emitter in parts.emitters.iter_mut().filter(|emitter| emitter.tag.layer == layer) {
            if let Some(Some(loaded)) = parts.effects.get(emitter.tag.effect.index()) {
                dress(
                    (&mut emitter.stream, &mut emitter.outfit),
                    &loaded.program,
                    world,
                    &material,
                    emitter.sprite,
                );
                emitter.stream.dress.set_tint(emitter.tint);
                emitter.stream.dress.set_scale::<D>(&loaded.program, emitter.stream.pose.scale);
            }
        }
        Ok(())
    }

    /// Chooses the scene that is drawn, and that emitters and bursts go into unless their
    /// [`Place`](crate::Place) names another. It starts as scene 0.
    pub fn set_scene(&mut self, scene: Scene) {
        self.state.world.scene = scene;
    }

    /// The current scene.
    pub fn scene(&self) -> Scene {
        self.state.world.scene
    }
}
