//! Filling a list of slots with new particles.

use super::{
    Attributes, EventKind, events::Log, program::Program, read::Source, sample::{Chosen, sample}, schedule::Batch,
    slots::{List, Slot}, stream::Stream, world::World,
};
use crate::Trigger;

/// [`Sower::sow`] for a plain program. It is a function of its own so that its loop fits the cache.
#[inline(never)]
pub fn sow_plain<const D: usize, A>(
    world: &World<'_>,
    program: &Program<'_, D>,
    stream: &Stream<'_, D, A>,
    slots: &mut [Slot<D>],
    born: List,
    batch: Batch,
) {
    let (mut serial, mut late) = (stream.nozzle.serial, batch.first);
    born.for_each(slots, #[inline(always)] |slot| {
        let new = sample::<D, A, true>((world, program, stream), serial, late, &Chosen::Nothing);
        let (pace, ticks) = program.lifetimes.pace(new.ticks);
        slot.fill(stream.clock.wrapping_add(ticks), pace << 16 | u32::from(new.seed), new.position, new.step);
        (serial, late) = (serial.wrapping_add(1), batch.after(late));
    });
}

/// All that any birth may need.
pub struct Sower<'s, 'e, 'a, const D: usize, A> {
    pub world: &'s World<'a>,
    pub program: &'s mut Program<'a, D>,
    pub stream: &'s mut Stream<'a, D, A>,
    pub index: usize,
    pub slots: &'s mut [Slot<D>],
    pub attributes: &'s mut [A],
    pub spare: &'s mut [u32],
    pub blank: A,
    pub log: &'s mut Log<'e, 'a, D, A>,
}

impl<const D: usize, A: Copy> Sower<'_, '_, '_, D, A> {
    /// Fills the slots of `born` with the first births of `batch`.
    #[inline(never)]
    pub fn sow(self, born: List, batch: Batch, chosen: &Chosen<D>) {
        let Self { world, program, stream, index, slots, attributes, spare, blank, log } = self;
        let (mut cursor, mut serial) = (born.head(), stream.nozzle.serial);
        for late in batch.times() {
            let Some(at) = cursor else { break };
            cursor = at.of(slots).next();
            let new = sample::<D, A, false>((world, program, stream), serial, late, chosen);
            serial = serial.wrapping_add(1);
            let (traits, ticks) = if let Some(records) = &mut program.records {
                let number = records.take(spare, new.seed, new.own_look);
                records.set_position(spare, number, stream.trail_head, new.birthplace);
                (new.ticks << 16 | number, new.ticks)
            } else {
                let (pace, ticks) = program.lifetimes.pace(new.ticks);
                (pace << 16 | u32::from(new.seed), ticks)
            };
            at.of_mut(slots).fill(stream.clock.wrapping_add(ticks), traits, new.position, new.step);
            if size_of::<A>() != 0
                && let Some(place) = attributes.get_mut(at.index::<D>())
            {
                *place = match stream.nozzle.attributes {
                    Attributes::Blank => blank,
                    Attributes::Same(value) => value,
                    Attributes::PerPoint(values) => values.get(new.point).copied().unwrap_or(blank),
                };
            }
            if program.watches(Trigger::Birth) {
                let mut at_birth = *at.of(slots);
                at_birth.set_position(new.birthplace);
                log.triggered = stream.triggered;
                log.note(EventKind::Birth, at, &at_birth, &Source { world, program, stream, index, spare, attributes });
                stream.triggered = log.triggered;
            }
        }
    }
}
