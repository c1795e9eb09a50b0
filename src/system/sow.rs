//! Filling a list of slots with new particles.

use super::{
    Attributes, EventKind,
    events::Log,
    program::Program,
    read::Source,
    sample::{Chosen, sample},
    schedule::Batch,
    slots::{List, Slot},
    stream::Stream,
    world::World,
};
use crate::Trigger;

/// [`Sower::sow`] for a plain program.
#[inline(always)]
pub fn sow_plain<const D: usize, A>(
    source: (&World<'_>, &Program<'_, D>, &Stream<'_, D, A>),
    slots: &mut [Slot<D>],
    born: List,
    batch: Batch,
) {
    #[cfg(target_os = "psx")]
    if source.2.nozzle.travel.is_zero() && !source.2.local {
        return super::mips::sow_plain(source.1, source.2, slots, born, &batch);
    }
    sow_plain_in_rust(source, slots, born, &batch);
}

#[inline(never)]
fn sow_plain_in_rust<const D: usize, A>(
    (world, program, stream): (&World<'_>, &Program<'_, D>, &Stream<'_, D, A>),
    slots: &mut [Slot<D>],
    born: List,
    batch: &Batch,
) {
    let (mut serial, mut late) = (stream.nozzle.serial, batch.first);
    born.for_each(slots, |slot| {
        plain_birth(world, program, stream, slot, serial, late);
        (serial, late) = (serial.wrapping_add(1), batch.after(late));
    });
}

/// Gives plain births their attributes.
#[inline(always)]
pub fn label<const D: usize, A: Copy>(
    given: &Attributes<'_, A>,
    blank: A,
    attributes: &mut [A],
    slots: &[Slot<D>],
    born: List,
) {
    if size_of::<A>() != 0 {
        let value = attribute_at(given, 0, blank);
        for at in born.iter(slots) {
            if let Some(place) = attributes.get_mut(at.index::<D>()) {
                *place = value;
            }
        }
    }
}

/// What a particle from that point or segment of its region carries.
#[inline(always)]
fn attribute_at<A: Copy>(given: &Attributes<'_, A>, point: usize, blank: A) -> A {
    match *given {
        Attributes::Blank => blank,
        Attributes::Same(value) => value,
        Attributes::PerPoint(values) => values.get(point).copied().unwrap_or(blank),
    }
}

/// Inlined, this would have its thirty inputs lifted out of the loop and copied to the stack, which
/// is no quicker to read and doubles the cost of a small batch.
#[inline(never)]
fn plain_birth<const D: usize, A>(
    world: &World<'_>,
    program: &Program<'_, D>,
    stream: &Stream<'_, D, A>,
    slot: &mut Slot<D>,
    serial: u32,
    late: i32,
) {
    let new = sample::<D, A, true>((world, program, stream), serial, late, &Chosen::Nothing);
    slot.fill(
        stream.clock.wrapping_add(new.ticks),
        new.pace | u32::from(new.seed),
        new.position,
        new.step,
    );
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
            let traits =
                program.records.as_mut().map_or(new.pace | u32::from(new.seed), |records| {
                    let number = records.take(spare, new.seed, new.own_look);
                    records.set_position(spare, number, stream.trail_head, new.birthplace);
                    new.ticks << 16 | number
                });
            at.of_mut(slots).fill(
                stream.clock.wrapping_add(new.ticks),
                traits,
                new.position,
                new.step,
            );
            if size_of::<A>() != 0
                && let Some(place) = attributes.get_mut(at.index::<D>())
            {
                *place = attribute_at(&stream.nozzle.attributes, new.point, blank);
            }
            if program.watches(Trigger::Birth) {
                let mut at_birth = *at.of(slots);
                at_birth.set_position(new.birthplace);
                log.triggered = stream.triggered;
                log.note(
                    EventKind::Birth,
                    at,
                    &at_birth,
                    &Source { world, program, stream, index, spare, attributes },
                );
                stream.triggered = log.triggered;
            }
        }
    }
}
