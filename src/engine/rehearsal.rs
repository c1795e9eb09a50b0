//! Working out a stream's next steps on copies, to refuse a tick before it has changed anything.

use super::{emitter::Emitter, fields, linked::Code, loaded::Loaded, tick::Engine, world::World};
use crate::{
    birth::{Batch, Litter, Pattern},
    feature::Feature,
    gte::VectorUnit,
    kernel::data::{Contact, Slot, Words, birth_flags::MOVING, link},
    math::Raw,
    physics::{self, forces::Pushed},
    stream::{List, Reader, Stream},
};

/// How many are copied at once. A motion kernel can set all of them aside without stopping.
const COPIES: usize = 16;

/// Whether the next step of each of an emitter's particles `fits`, and those of its births too.
#[inline(never)]
pub fn all_steps<const D: usize>(
    engine: &Engine<'_, '_, D>,
    emitter: &Emitter<'_, D>,
    fits: &dyn Fn(Raw<D>) -> bool,
) -> bool {
    let Some(Some(loaded)) = engine.effects.get(emitter.tag.effect.index()) else { return true };
    if loaded.program.effect.is_pinned() || emitter.claims != 0 {
        return true;
    }
    let (world, mut emitter) = (&engine.state.world, emitter.clone());
    let (due, room) =
        (emitter.tick(loaded, world), engine.state.ledger.layer(loaded.layer).capacity);
    let mut originals = emitter.stream.particles.iter(engine.slots).map(|at| at.of(engine.slots));
    let mut left = emitter.stream.particles.len();
    let stage = &mut Stage {
        world,
        loaded,
        stream: &mut emitter.stream,
        slots: [Slot::ZERO; COPIES],
        fits,
    };
    stage.stream.source.motion.floor.height = i32::MAX;

    while left != 0 {
        left -= stage.take(left);
        for (copy, original) in stage.slots.iter_mut().zip(&mut originals) {
            *copy = Slot { link: original.link & !link::NEXT | copy.link, ..*original };
        }
        if !stage.all_fit(engine.spare) {
            return false;
        }
    }
    let mut serial = emitter.serial;
    due.into_iter().all(|whole| {
        let (mut batch, mut first) =
            (Batch { count: whole.count.min(room as u32), ..whole }, serial);
        serial = serial.wrapping_add(whole.count);
        while batch.count != 0 {
            let count = stage.take(batch.count as usize) as u32;
            stage.give_birth(batch, first);
            if !stage.all_fit(&[]) {
                return false;
            }
            first = first.wrapping_add(count);
            (batch.count, batch.first) =
                (batch.count - count, batch.first + count as i32 * batch.interval);
        }
        true
    })
}

struct Stage<'s, const D: usize> {
    world: &'s World<'s, D>,
    loaded: &'s Loaded<'s, D>,
    stream: &'s mut Stream<D>,
    slots: [Slot<D>; COPIES],
    fits: &'s dyn Fn(Raw<D>) -> bool,
}

impl<const D: usize> Stage<'_, D> {
    /// Gives the stream up to `wanted` blank slots, and returns how many.
    fn take(&mut self, wanted: usize) -> usize {
        self.stream.particles = List::EMPTY;
        self.stream.particles.grow(&mut self.slots, 0..wanted);
        self.stream.particles.len()
    }

    fn give_birth(&mut self, batch: Batch, serial: u32) {
        let (clock, loaded, stream) = (&self.world.clock, self.loaded, &*self.stream);
        let job = &mut batch.job((clock.ticks, serial), stream.particles.len());
        if let Some(mut litter) = Litter::new(
            Pattern::of(&loaded.program, stream),
            (stream.particles.head(), &mut self.slots),
            job,
        ) {
            loaded.region.inspect(|&region| litter.place(region));
            litter.change_flags(if stream.is_posed { MOVING } else { 0 }, 0);
            litter.launch_as_usual(loaded.heading);
            if let (true, Code::Transform(posing)) =
                (stream.is_posed, self.world.linked.get(Feature::Transform))
            {
                (posing.turn)(&mut litter, &stream.pose);
            }
            let reader = Reader { clock, program: &loaded.program, stream, spare: &[] };
            loaded.initialize.inspect(|initialize| {
                litter.for_each(|_, slot, serial| _ = initialize(&reader, slot, serial))
            });
            litter.backdate();
        }
    }

    fn all_fit(&mut self, spare: &[u32]) -> bool {
        let (clock, stream, slots) = (&self.world.clock, &*self.stream, &mut self.slots);
        let (reader, job) = (
            Reader { clock, program: &self.loaded.program, stream, spare },
            &mut physics::new_step(clock.ticks),
        );
        if !stream.fields.is_none() {
            VectorUnit::lend(|| {
                fields::push(
                    self.world,
                    self.loaded,
                    &mut Pushed { reader, slots, job, is_impulse: false },
                )
            });
        }
        stream.particles.head().inspect(|&first| {
            _ = physics::advance(stream.motion, (&stream.source, &stream.field), slots, job, first)
        });
        slots
            .iter()
            .take(stream.particles.len())
            .all(|slot| slot.contact() == Contact::Stuck || (self.fits)(Raw(slot.step)))
    }
}
