//! Starting and ending particles.

use super::{
    memory::Storage,
    particle_system::ParticleSystem,
    place::{Attributes, Place},
};
use crate::{
    engine::{births::Launcher, opening::Site},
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
        let place = place.into();
        let site = place.site(self.scene());
        self.run_with(place.attributes, |engine| {
            let index = engine.start(effect, &site, None)?;
            Ok(EmitterId(engine.emitters.get(index).map_or(0, |it| it.tag.id)))
        })
    }

    /// Emits `count` particles now, with no emitter, and returns how many were born. The rest count as
    /// dropped. The effect's own bursts and rates are not used: [`play`](Self::play) it for those. Its parts start with the next tick, but for any that would never end.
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

    #[inline(always)]
    pub(super) fn fire(
        &mut self,
        effect: EffectId,
        place: &Place<'a, A>,
        count: usize,
        launcher: Option<Launcher<'_, D>>,
    ) -> usize {
        self.fire_at(
            effect,
            (&place.site(self.scene()), &place.attributes),
            count.try_into().unwrap_or(u32::MAX),
            launcher,
        )
    }

    #[inline(never)]
    fn fire_at(
        &mut self,
        effect: EffectId,
        (site, given): (&Site<'a, D>, &Attributes<'a, A>),
        count: u32,
        launcher: Option<Launcher<'_, D>>,
    ) -> usize {
        if !self.has(effect) {
            return 0;
        }
        self.run_with(*given, |engine| {
            let born = engine.burst(effect, site, count, launcher);
            engine.emit_pending();
            born
        })
    }

    #[inline(always)]
    fn has(&self, effect: EffectId) -> bool {
        matches!(self.memory.parts().effects.get(effect.index()), Some(Some(loaded)) if loaded.id == effect)
    }

    /// Removes an emitter at once, with its particles and all that they set off.
    pub fn remove(&mut self, emitter: EmitterId) {
        self.run(|engine| engine.clear(&|tag| tag.family == emitter.0 && emitter.0 != 0));
    }

    /// Removes the emitters and particles in `scope`, with no events: one scene, for instance.
    #[inline(never)]
    pub fn clear(&mut self, scope: Scope) {
        self.run(|engine| engine.clear(&|tag| scope.covers(tag.scene, tag.layer)));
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
            self.run(|engine| engine.run_alone(emitter.0, ticks, None));
        }
        Ok(())
    }
}
