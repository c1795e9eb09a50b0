//! Changing an emitter while it plays. All of its parts change with it.

use super::{memory::Storage, particle_system::ParticleSystem};
use crate::{
    compile::{Pose, Program},
    engine::{Code, Emitter, births, emitter::claims, pace, posing::Posing, world::World},
    feature::Feature,
    handle::EmitterId,
    math::{Color, Fx, Raw, Rotation, Vector},
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Wakes each of its streams, and changes it.
    #[inline(always)]
    fn steer(
        &mut self,
        id: EmitterId,
        mut change: impl FnMut(&mut Emitter<'a, D>, &Program<'a>, &World<'a, D>),
    ) {
        let (parts, world) = (self.memory.parts_mut(), &self.state.world);
        for emitter in
            parts.emitters.iter_mut().take(self.state.used).filter(|emitter| emitter.is(id.0))
        {
            if let Some(Some(loaded)) = parts.effects.get(emitter.tag.effect.index()) {
                emitter.release(claims::ASLEEP, parts.slots, world.clock.ticks);
                change(emitter, &loaded.program, world);
            }
        }
    }

    /// Moves an emitter there over the next frame. Its births are spread along the way.
    pub fn move_to(&mut self, emitter: EmitterId, position: impl Into<Vector>) {
        let position = Raw::of(position.into()).clamp_to_world();
        self.steer(emitter, |emitter, _, world| emitter.head_for(position, world));
        self.state.expect_moves();
    }

    /// Puts an emitter there at once. Nothing is born on the way, and it gains no velocity.
    pub fn teleport(&mut self, emitter: EmitterId, position: impl Into<Vector>) {
        let home = Raw::of(position.into()).clamp_to_world();
        self.steer(emitter, |emitter, program, world| {
            let position = (home + world.turned(&emitter.stream, emitter.offset)).clamp_to_world();
            emitter.jump(position, program, world.clock.ticks);
            emitter.set_motion(Raw::ZERO, Raw::ZERO, program);
            (emitter.home, emitter.destination, emitter.stream.velocity) =
                (home, position, Raw::ZERO);
        });
    }

    /// Points an emitter's cone along `direction`, of any length. Its sub-emitters follow, but for those of hits.
    /// Geometry that faces its aim turns too.
    pub fn aim(&mut self, emitter: EmitterId, direction: impl Into<Vector>) {
        let direction = direction.into();
        self.steer(emitter, |emitter, program, _| {
            emitter.tag.aim = Some(direction);
            emitter.point_cone(program);
        });
        if let Code::Transform(posing) = *self.state.world.linked.get(Feature::Transform) {
            self.run(|engine| {
                for index in 0..engine.state.used {
                    if let Some((it, loaded, _)) = engine.at(index)
                        && it.is(emitter.0)
                        && loaded.program.faces_aim
                    {
                        let pose = (posing.towards)(direction, Some(it.stream.pose));
                        (posing.set)(engine, index, &pose);
                    }
                }
            });
        }
    }

    /// Turns an emitter, as [`Place::rotation`](crate::Place::rotation) does. A local effect's particles turn with it.
    pub fn set_rotation(&mut self, emitter: EmitterId, rotation: Rotation) {
        self.set_pose(emitter, &|pose| Pose { rotation, ..pose });
    }

    /// Scales an emitter, as [`Place::scale`](crate::Place::scale) does. All its particles change size, and a local
    /// effect's move in or out.
    pub fn set_scale(&mut self, emitter: EmitterId, factor: Fx) {
        self.set_pose(emitter, &|pose| Pose { scale: Pose::scale_of(factor), ..pose });
    }

    #[inline(never)]
    fn set_pose(&mut self, id: EmitterId, change: &dyn Fn(Pose) -> Pose) {
        let (linked, posing) = (&mut self.state.world.linked, &Posing::CODE);
        linked.codes[Feature::Transform as usize] = Code::Transform(posing);
        linked.hooks.tend = Some(births::tend);
        self.run(|engine| {
            for index in 0..engine.state.used {
                let Some(emitter) = engine.emitters.get_mut(index).filter(|it| it.is(id.0)) else {
                    continue;
                };
                emitter.release(claims::ASLEEP, engine.slots, engine.tick);
                let pose = change(emitter.stream.pose);
                (posing.set)(engine, index, &pose);
                if let Some(emitter) =
                    engine.emitters.get_mut(index).filter(|it| !it.offset.is_zero())
                {
                    emitter.head_for(emitter.home, &engine.state.world);
                    engine.state.expect_moves();
                }
            }
        });
    }

    /// [`set_rotation`](Self::set_rotation) and [`set_scale`](Self::set_scale) at once, for the cycles of one.
    pub fn set_rotation_and_scale(&mut self, emitter: EmitterId, rotation: Rotation, factor: Fx) {
        self.set_pose(emitter, &|_| Pose { rotation, scale: Pose::scale_of(factor) });
    }

    /// Changes the color that all an emitter's particles are multiplied by.
    pub fn set_tint(&mut self, emitter: EmitterId, tint: Color) {
        self.steer(emitter, |emitter, _, _| {
            emitter.tint = tint;
            emitter.stream.dress.set_tint(tint);
            emitter.revision = 0;
        });
    }

    /// Moves an emitter's [target](crate::Place::target).
    pub fn set_target(&mut self, emitter: EmitterId, point: impl Into<Vector>) {
        let point = Raw::of(point.into()).clamp_to_world();
        self.steer(emitter, |emitter, _, _| emitter.stream.aim_at(point));
    }

    /// Changes an emitter's particles a second, and not those of its parts. Zero or less pauses those births, and
    /// nothing is owed for the pause.
    pub fn set_rate(&mut self, emitter: EmitterId, per_second: Fx) {
        let (id, rate) = (emitter.0, per_second.to_bits().max(0) as u32);
        self.steer(emitter, |emitter, _, world| {
            if emitter.tag.id == id {
                emitter.set_rate(rate, world.clock.ticks);
            }
        });
    }

    /// Has the rates of an emitter and its parts be so many times their effects'. Less than zero counts as zero.
    pub fn set_rate_scale(&mut self, emitter: EmitterId, factor: Fx) {
        self.steer(emitter, |emitter, program, world| {
            emitter.scale_rate(factor.to_bits().max(0), program.effect, world.clock.ticks)
        });
    }

    /// Has time pass so many times as fast, 0 to 4, for an emitter and all that it sets off. At zero it stands still.
    /// Above 1 it takes that many ticks' cycles.
    pub fn set_time_scale(&mut self, emitter: EmitterId, factor: Fx) {
        self.state.world.linked.hooks.paced = Some(pace::tick);
        let family = self
            .memory
            .parts_mut()
            .emitters
            .iter_mut()
            .filter(|it| it.tag.family == emitter.0 && emitter.0 != 0);
        family.for_each(|it| {
            it.stream
                .set_pace(((factor.to_bits().clamp(0, 4 << 16) + 128) >> 8) as u16, it.stream.ahead)
        });
    }

    /// Ends an emitter's births, but for those by distance on the way to its last [`move_to`](Self::move_to). Its
    /// particles live out their lives, and parts that have not started never do.
    pub fn stop(&mut self, emitter: EmitterId) {
        self.steer(emitter, |emitter, _, world| emitter.stop(world.clock.ticks));
    }
}

impl<const D: usize> Emitter<'_, D> {
    #[inline(always)]
    fn head_for(&mut self, home: Raw<D>, world: &World<'_, D>) {
        self.destination = if self.offset.is_zero() {
            home
        } else {
            (home + world.turned(&self.stream, self.offset)).clamp_to_world()
        };
        (self.home, self.arrival, self.is_moving, self.due) = (home, 0, true, world.clock.ticks);
    }
}
