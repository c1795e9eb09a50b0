//! Applying a force once.

use super::{memory::Storage, particle_system::ParticleSystem};
use crate::{
    compile::field,
    effect::Force,
    engine::{Emitter, Engine},
    error::Error,
    gte::VectorUnit,
    handle::Scope,
    physics::{
        self,
        forces::{self, Pushed},
    },
    stream::Reader,
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Applies `force` once to the particles in `scope`, as an impulse: each one's velocity changes by
    /// the force over its mass. That holds for gravity too. Drag takes at most all of the velocity, and
    /// a speed limit just applies.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or the system has no code for the force.
    pub fn impulse(&mut self, scope: Scope, force: &Force<'_>) -> Result<(), Error> {
        force.check()?;
        self.state.world.linked.require(force.feature().filter(|_| force.is_field()))?;
        self.run(|engine| apply(engine, scope, force));
        Ok(())
    }
}

fn apply<const D: usize>(engine: &mut Engine<'_, '_, D>, scope: Scope, force: &Force<'_>) {
    let (world, clock) = (&engine.state.world, &engine.state.world.clock);
    let (pusher, job) = (world.pusher(force, false), &mut physics::new_step(clock.ticks));
    for Emitter { stream, tag, .. } in engine.emitters.iter_mut().take(engine.state.used) {
        if stream.particles.len() != 0
            && scope.covers(tag.scene, tag.layer)
            && let Some(Some(loaded)) = engine.effects.get(tag.effect.index())
            && !loaded.program.effect.is_pinned()
        {
            stream.disturb(clock.ticks, loaded.program.longest_life());
            let mut stream = *stream;
            field::set_gains(&mut stream.source.motion, &stream.plan, clock.hz, 1);
            let reader =
                Reader { clock, program: &loaded.program, stream: &stream, spare: engine.spare };
            let pushed = &mut Pushed { reader, slots: engine.slots, job, is_impulse: true };
            if force.is_field() {
                VectorUnit::lend(|| pusher.apply(force, pushed))
            } else {
                forces::steady_impulse(force, pushed)
            }
        }
    }
}
