//! Pushing the streams whose fields are not part of the kernel that moves them.

use super::{
    emitter::Emitter,
    linked::Code,
    loaded::Loaded,
    tick::{Engine, State},
    world::World,
};
use crate::{
    feature::Feature,
    gte::VectorUnit,
    kernel::data::{Field, Slot, Step, Words},
    physics::forces::{self, Pushed},
    stream::{Fields, Reader, Stream},
};

/// Up to 32 streams that need more than one kernel in this tick.
#[derive(Clone, Copy)]
pub struct Busy {
    /// The index of the stream that has the lowest bit.
    pub first: usize,
    pub bits: u32,
}

impl Iterator for Busy {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits != 0 {
            if self.bits & 0xF == 0 {
                (self.first, self.bits) = (self.first + 4, self.bits >> 4);
                continue;
            }
            let (index, is_set) = (self.first, self.bits & 1 != 0);
            (self.first, self.bits) = (index + 1, self.bits >> 1);
            if is_set {
                return Some(index);
            }
        }
        None
    }
}

/// Applies the fields of the streams that are busy.
pub type ApplyForces<const D: usize> = fn(&mut Engine<'_, '_, D>, Busy, &mut Step);

/// The one [`ApplyForces`].
pub fn apply_forces<const D: usize>(
    engine: &mut Engine<'_, '_, D>,
    mut busy: Busy,
    job: &mut Step,
) {
    let emitters = &*engine.emitters;
    let is_pushed = |index: usize| emitters.get(index).filter(|it| !it.stream.fields.is_none());
    let Some(mut emitter) = busy.find_map(is_pushed) else { return };
    VectorUnit::lend(|| {
        loop {
            match emitter.stream.fields {
                Fields::One(kernel, _) => {
                    forces::run(kernel, &emitter.stream.field, &emitter.stream, engine.slots, job)
                }
                _ => push_any(
                    emitter,
                    (engine.state, engine.effects, engine.spare),
                    engine.slots,
                    job,
                ),
            }
            let Some(next) = busy.find_map(is_pushed) else { break };
            emitter = next;
        }
    });
}

/// Applies a stream's fields, and its speed limit. The vector unit must be on loan.
#[inline(always)]
pub fn push<const D: usize>(
    world: &World<'_, D>,
    loaded: &Loaded<'_, D>,
    pushed: &mut Pushed<'_, D>,
) {
    let stream = pushed.reader.stream;
    if stream.forces != 0 {
        let applying =
            world.forces.iter().enumerate().filter(|(index, _)| stream.forces >> index & 1 != 0);
        applying.for_each(|(_, acting)| acting.pusher.apply(&acting.force, pushed));
    }
    match world.linked.get(Feature::Transform) {
        Code::Transform(posing) if stream.is_posed => (posing.push)(world, pushed),
        _ => loaded
            .pushers
            .iter()
            .zip(loaded.program.effect.forces)
            .for_each(|(pusher, force)| pusher.apply(force, pushed)),
    }
    if stream.has_speed_limit
        && let Code::SpeedLimit(kernel, _) = *world.linked.get(Feature::SpeedLimit)
    {
        pushed.run(kernel, Field::SAMPLE);
    }
}

#[inline(never)]
fn push_any<const D: usize>(
    Emitter { stream, tag, .. }: &Emitter<'_, D>,
    (State { world, anchors, .. }, effects, spare): (
        &State<'_, D>,
        &[Option<Loaded<'_, D>>],
        &[u32],
    ),
    slots: &mut [Slot<D>],
    job: &mut Step,
) {
    if let Some(Some(loaded)) = effects.get(tag.effect.index()) {
        let work = &mut |stream: &Stream<D>, slots: &mut [Slot<D>]| {
            let reader = Reader { clock: &world.clock, program: &loaded.program, stream, spare };
            push(world, loaded, &mut Pushed { reader, slots, job, is_impulse: false });
        };
        if stream.is_gathered {
            anchors.each_burst(stream, slots, work)
        } else {
            work(stream, slots)
        }
    }
}
