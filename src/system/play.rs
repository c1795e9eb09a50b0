//! Starting, steering and ending particles.

use super::{
    births::Launcher, emitter::Emitter, memory::Storage, particle_system::ParticleSystem,
    place::Place,
};
use crate::{
    compile::{Aim, Program},
    error::{Error, Item, require},
    handle::{EffectId, EmitterId, Scope},
    math::{Fx, Raw, Vector},
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Starts an emitter, whose first particles are born in the next tick. One that ends by itself
    /// also frees itself, so its handle need not be kept.
    ///
    /// # Errors
    ///
    /// If the effect is unknown, the place's sprite is out of range, or every stream is in use.
    pub fn play(
        &mut self,
        effect: EffectId,
        place: impl Into<Place<'a, A>>,
    ) -> Result<EmitterId, Error> {
        if !self.has(effect) {
            return Err(Error::Unknown(Item::Effect));
        }
        self.engine().start(effect, &place.into()).map(EmitterId)
    }

    /// Emits `count` particles now, with no emitter, and returns how many were born. The rest count as
    /// dropped. The effect's own bursts and rates are not used: [`play`](Self::play) it for those.
    pub fn burst(
        &mut self,
        effect: EffectId,
        place: impl Into<Place<'a, A>>,
        count: usize,
    ) -> usize {
        self.fire(effect, &place.into(), count, None)
    }

    /// Emits one particle now, exactly at the place and with this `velocity` in units a second.
    /// Returns whether it was born.
    pub fn spawn(
        &mut self,
        effect: EffectId,
        place: impl Into<Place<'a, A>>,
        velocity: impl Into<Vector>,
    ) -> bool {
        let (velocity, hz) = (Raw::of(velocity.into()), self.state.world.clock.hz);
        self.fire(effect, &place.into(), 1, Some(&|litter| litter.launch_at(velocity, hz))) == 1
    }

    pub(super) fn fire(
        &mut self,
        effect: EffectId,
        place: &Place<'a, A>,
        count: usize,
        launcher: Option<Launcher<'_, D>>,
    ) -> usize {
        if !self.has(effect) {
            return 0;
        }
        let mut engine = self.engine();
        let born = engine.burst((effect, 0), place, count.try_into().unwrap_or(u32::MAX), launcher);
        engine.emit_pending();
        born
    }

    #[inline(always)]
    fn has(&self, effect: EffectId) -> bool {
        matches!(self.memory.parts().effects.get(effect.index()), Some(Some(loaded)) if loaded.id == effect)
    }

    /// `change` is also given the emitter's program, and what the clock reads.
    #[inline(always)]
    fn steer(
        &mut self,
        id: EmitterId,
        change: impl FnOnce(&mut Emitter<'a, D, A>, &Program<'a>, u32),
    ) {
        let parts = self.memory.parts_mut();
        if let Some(emitter) =
            parts.emitters.iter_mut().take(self.state.used).find(|emitter| emitter.is(id.0))
            && let Some(Some(loaded)) = parts.effects.get(emitter.tag.effect.index())
        {
            change(emitter, &loaded.program, self.state.world.clock.ticks);
        }
    }

    /// Moves an emitter there over the next frame. Its births are spread along the way.
    pub fn move_to(&mut self, emitter: EmitterId, position: impl Into<Vector>) {
        let position = Raw::of(position.into()).clamp_to_world();
        self.steer(emitter, |emitter, _, now| {
            (emitter.target, emitter.arrival, emitter.is_moving, emitter.due) =
                (position, 0, true, now)
        });
        self.state.has_moves = true;
    }

    /// Puts an emitter there at once. Nothing is born on the way, and it gains no velocity.
    pub fn teleport(&mut self, emitter: EmitterId, position: impl Into<Vector>) {
        let position = Raw::of(position.into()).clamp_to_world();
        self.steer(emitter, |emitter, program, now| {
            emitter.jump(position, program, now);
            emitter.set_motion(Raw::ZERO, Raw::ZERO, program);
            (emitter.target, emitter.stream.velocity) = (position, Raw::ZERO);
        });
    }

    /// Points an emitter's cone along `direction`, of any length. Its sub-emitters follow, but for those of hits.
    pub fn aim(&mut self, emitter: EmitterId, direction: impl Into<Vector>) {
        let direction = direction.into();
        self.steer(emitter, |emitter, _, _| {
            Aim::towards(Raw::<D>::of(direction)).apply(&mut emitter.stream.source);
            emitter.tag.aim = Some(direction);
        });
    }

    /// Changes an emitter's particles a second. Zero or less pauses those births, and nothing is owed
    /// for the pause.
    pub fn set_rate(&mut self, emitter: EmitterId, per_second: Fx) {
        let rate = per_second.to_bits().max(0) as u32;
        self.steer(emitter, |emitter, _, now| {
            emitter
                .schedule
                .iter_mut()
                .filter(|_| !emitter.is_stopped)
                .for_each(|schedule| schedule.set_rate(rate, now));
            emitter.due = now;
        });
    }

    /// Ends an emitter's births, but for those by distance on the way to its last [`move_to`](Self::move_to). Its particles live out their lives.
    pub fn stop(&mut self, emitter: EmitterId) {
        self.steer(emitter, |emitter, _, now| emitter.stop(now));
    }

    /// Removes an emitter at once, with its particles and all that they set off.
    pub fn remove(&mut self, emitter: EmitterId) {
        self.engine().clear(&|tag| tag.family == emitter.0 && emitter.0 != 0);
    }

    /// Removes the emitters and particles in `scope`, with no events: one scene, for instance.
    pub fn clear(&mut self, scope: Scope) {
        self.engine().clear(&|tag| scope.covers(tag.scene, tag.layer));
    }

    /// Whether an emitter has ended, and its particles and all that they set off are dead.
    pub fn is_finished(&self, emitter: EmitterId) -> bool {
        let mut emitters = self.memory.parts().emitters.iter().take(self.state.used);
        emitter.0 == 0 || emitters.all(|it| it.tag.family != emitter.0 || it.is_idle())
    }

    /// Runs one emitter alone for `seconds`, so that a fire is burning when it is first seen. The
    /// particles are those that so many steps would give, and it takes as long. It logs no events.
    ///
    /// # Errors
    ///
    /// If `seconds` is not 0 to 60.
    pub fn prewarm(&mut self, emitter: EmitterId, seconds: Fx) -> Result<(), Error> {
        require!((0..=60).contains(&seconds), "prewarm", "0 to 60 seconds");
        if !self.is_finished(emitter) {
            let ticks = self.state.world.clock.ticks_in(seconds);
            self.engine().prewarm(emitter.0, ticks);
        }
        Ok(())
    }
}
