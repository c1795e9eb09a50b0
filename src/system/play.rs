//! Starting, steering and ending particles.

use super::{
    EffectId, EmitterId, ParticleSystem, Place, Scope, Storage,
    fields::{Bodies, Field, Gain},
    nozzle::Aim,
    plan,
    read::Source,
    sample::Chosen,
    stream::Stream,
};
use crate::{
    Error, Force, Fx, Vector,
    error::require,
    math::{Raw, scalar},
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A>> ParticleSystem<'a, D, M, A> {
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
        self.fire(effect, &place.into(), count, &Chosen::Nothing)
    }

    /// Emits one particle now, exactly at the place and with this `velocity` in units a second.
    /// Returns whether it was born.
    pub fn spawn(
        &mut self,
        effect: EffectId,
        place: impl Into<Place<'a, A>>,
        velocity: impl Into<Vector>,
    ) -> bool {
        self.fire(effect, &place.into(), 1, &Chosen::Velocity(Raw::of(velocity.into()))) == 1
    }

    pub(super) fn fire(
        &mut self,
        effect: EffectId,
        place: &Place<'a, A>,
        count: usize,
        chosen: &Chosen<D>,
    ) -> usize {
        let mut engine = self.engine();
        let born = engine.burst(effect, place, 0, count, chosen);
        engine.emit_pending();
        born
    }

    fn steer(&mut self, emitter: EmitterId, change: impl FnOnce(&mut Stream<'a, D, A>)) {
        let mut streams = self.memory.parts_mut().streams.iter_mut().flatten();
        streams.find(|stream| stream.id == emitter.0 && stream.is_emitter()).map(change);
    }

    /// Moves an emitter there over the next frame. Its births are spread along the way.
    pub fn move_to(&mut self, emitter: EmitterId, position: impl Into<Vector>) {
        let position = Raw::of(position.into()).clamp_to_world();
        self.steer(emitter, |stream| (stream.target, stream.moving) = (position, true));
    }

    /// Puts an emitter there at once. Nothing is born on the way, and it gains no velocity.
    pub fn teleport(&mut self, emitter: EmitterId, position: impl Into<Vector>) {
        let position = Raw::of(position.into()).clamp_to_world();
        self.steer(emitter, |stream| {
            (stream.target, stream.nozzle.position, stream.nozzle.velocity) =
                (position, position, Raw::ZERO);
        });
    }

    /// Points an emitter's cone along `direction`, of any length.
    pub fn aim(&mut self, emitter: EmitterId, direction: impl Into<Vector>) {
        let aim = Aim::towards(Raw::<D>::of(direction.into()));
        self.steer(emitter, |stream| stream.nozzle.aim = aim);
    }

    /// Changes an emitter's particles a second. Zero or less pauses those births, and nothing is owed
    /// for the pause.
    pub fn set_rate(&mut self, emitter: EmitterId, per_second: Fx) {
        let rate = per_second.to_bits().max(0) as u32;
        self.steer(emitter, |stream| {
            stream.schedule.iter_mut().for_each(|schedule| schedule.rate = rate)
        });
    }

    /// Ends an emitter's births. Its particles live out their lives.
    pub fn stop(&mut self, emitter: EmitterId) {
        self.steer(emitter, |stream| stream.schedule = None);
    }

    /// Removes an emitter at once, with its particles and all that they set off.
    pub fn remove(&mut self, emitter: EmitterId) {
        self.engine().clear(|stream| stream.family == emitter.0 && emitter.0 != 0);
    }

    /// Removes the emitters and particles in `scope`, with no events: one scene, for instance.
    pub fn clear(&mut self, scope: Scope) {
        self.engine().clear(|stream| scope.covers(stream.scene, stream.layer));
    }

    /// Whether an emitter has ended, and its particles and all that they set off are dead.
    pub fn is_finished(&self, emitter: EmitterId) -> bool {
        let busy =
            |stream: &Stream<'a, D, A>| stream.schedule.is_some() || stream.particles.len() != 0;
        !self.sources().any(|source| {
            source.stream.family == emitter.0 && emitter.0 != 0 && busy(source.stream)
        })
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
            let ticks = self.world.ticks_in(seconds);
            self.engine().prewarm(emitter.0, ticks);
        }
        Ok(())
    }

    /// Applies `force` once to the particles in `scope`, as an impulse: each one's velocity changes by
    /// the force over its mass. That holds for gravity too. Drag takes at most all of the velocity, and
    /// a speed limit just applies.
    ///
    /// # Errors
    ///
    /// If a value is out of range.
    pub fn impulse(&mut self, scope: Scope, force: &Force<'_>) -> Result<(), Error> {
        force.check()?;
        let (world, parts) = (&self.world, self.memory.parts_mut());
        for (index, stream) in parts.streams.iter().enumerate() {
            let Some(stream) =
                stream.as_ref().filter(|stream| scope.covers(stream.scene, stream.layer))
            else {
                continue;
            };
            let Some(Some(program)) = parts.programs.get(stream.effect.index()) else { continue };
            let source = Source {
                world,
                program,
                stream,
                index,
                spare: parts.spare,
                attributes: parts.attributes,
            };
            let gain = scalar::mul(
                scalar::divide(stream.plan.stretch << 8, world.hz),
                plan::lightness(program.effect),
            );
            let probe = &|slot: &_| source.probe(slot);
            let mut bodies = Bodies {
                list: stream.particles,
                slots: parts.slots,
                origin: stream.origin(),
                probe,
            };
            Field::new(force, Raw::ZERO, Gain::Impulse(gain), &source).apply(&mut bodies);
        }
        Ok(())
    }
}
