//! What only the C interface asks of a system. It is no part of the API.

use super::{effects::add_all, memory::Storage, particle_system::ParticleSystem};
use crate::{
    effect::{Effect, Material},
    engine::Linked,
    error::Error,
    handle::{EffectId, LayerId},
    kit::module::Module,
};

#[doc(hidden)]
impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    pub fn __link(&mut self, module: &Module<D>) {
        module.add_to(&mut self.state.world.linked);
    }

    pub fn __link_all(&mut self) {
        self.state.world.linked.merge(&Linked::ALL);
    }

    /// Adds all of a file's effects, which have been checked, or none.
    pub fn __add_loaded(
        &mut self,
        layer: LayerId,
        effects: &[&'a Effect<'a>],
        ids: &mut [EffectId],
    ) -> Result<(), Error> {
        effects.iter().try_for_each(|effect| self.state.world.linked.require_effect(effect))?;
        add_all(
            &mut self.state,
            self.memory.parts_mut(),
            (layer, None, |a, b| core::ptr::addr_eq(a, b)),
            effects,
            ids,
        )
    }

    /// Whether it has an effect that `is_so`.
    pub fn __has_effect(&self, is_so: &dyn Fn(&Effect<'_>) -> bool) -> bool {
        self.memory.parts().effects.iter().flatten().any(|loaded| is_so(loaded.program.effect))
    }

    pub fn __material(&self, layer: LayerId) -> Result<Material, Error> {
        self.state.ledger.check(layer).map(|()| self.state.ledger.layer(layer).material)
    }
}
