//! When every stream is in use, bursts move in together to make way.
//!
//! Some effects' forces count from where their burst was. Such a place is then kept in a table, and each particle
//! has its number in the low bits of its pace, which moves it through its life by a fraction of a step.

use super::{emitter::Emitter, tick::Engine};
use crate::{
    kernel::data::Slot,
    math::Raw,
    stream::{List, Stream},
};

const ANCHORS: usize = 64;

/// Places that bursts were at, each with the tick from which no particle needs it.
#[derive(Clone)]
pub struct Anchors<const D: usize> {
    places: [(Raw<D>, u32); ANCHORS],
    /// Those from here on have never been used.
    used: usize,
}

impl<const D: usize> Anchors<D> {
    pub const NONE: Self = Self { places: [(Raw::ZERO, 0); _], used: 0 };

    pub fn clear(&mut self) {
        self.used = 0;
    }

    /// Takes `way` off each place.
    pub fn shift(&mut self, way: Raw<D>) {
        self.places.iter_mut().for_each(|(place, _)| *place = (*place - way).clamp_to_world());
    }

    fn free(&self, now: u32) -> impl Iterator<Item = usize> {
        (0..ANCHORS).filter(move |&index| {
            index >= self.used || self.places[index].1.wrapping_sub(now) as i32 <= 0
        })
    }

    /// Has a stream's particles remember where it is, for so many `ticks`.
    fn drop_for(&mut self, stream: &Stream<D>, slots: &mut [Slot<D>], (now, ticks): (u32, u32)) {
        let Some(index) = self.free(now).next().filter(|_| !stream.is_gathered) else { return };
        (self.places[index % ANCHORS], self.used) =
            ((stream.position(), now.wrapping_add(ticks + 1)), self.used.max(index + 1));
        stream.particles.for_each(slots, |slot| {
            // No greater than it was, or its life would start over.
            let pace = (slot.traits >> 16).saturating_sub(index as u32) & !(ANCHORS as u32 - 1)
                | index as u32;
            slot.traits = pace << 16 | slot.traits & 0xFFFF;
        });
    }

    /// Runs `work` on each burst of a gathered stream, as if it were a stream of its own.
    #[inline(never)]
    pub fn each_burst(
        &self,
        stream: &Stream<D>,
        slots: &mut [Slot<D>],
        work: &mut dyn FnMut(&Stream<D>, &mut [Slot<D>]),
    ) {
        let anchor = |slot: &Slot<D>| (slot.traits >> 16) as usize % ANCHORS;
        let (mut burst, mut rest, mut done) = (*stream, stream.particles, List::EMPTY);
        while let Some(first) = rest.head() {
            let index = anchor(first.of(slots));
            let run = rest.iter(slots).take_while(|at| anchor(at.of(slots)) == index);
            let (count, last) = run.fold((0, first), |(count, _), at| (count + 1, at));
            burst.particles = rest.split_front(slots, last, count);
            burst.place(self.places[index].0);
            work(&burst, slots);
            done.append(slots, burst.particles);
        }
    }
}

/// The `make_way` hook.
pub fn make_way<const D: usize>(engine: &mut Engine<'_, '_, D>) -> Option<usize> {
    engine.make_way()
}

impl<'a, const D: usize> Engine<'_, 'a, D> {
    /// Frees a stream by moving its particles to another like it, and returns its index. If the two were set off
    /// by different emitters, their particles then belong to neither.
    #[cold]
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn make_way(&mut self) -> Option<usize> {
        let now = self.state.world.clock.ticks;
        let has_anchors = self.state.anchors.free(now).nth(1).is_some();
        let suits = |a: &Emitter<'a, D>, b: &Emitter<'a, D>, strictly: bool| {
            a.tag.effect == b.tag.effect
                && (a.tag.family == b.tag.family || !strictly)
                && [a, b].iter().all(|it| {
                    it.tag.handle != it.tag.id
                        && it.holds_only_particles()
                        && it.claims | it.triggered.waiting == 0
                })
                && a.is_dressed_as(b.tag.scene, b.tint, &b.sprite)
                && matches!(self.effects.get(a.tag.effect.index()), Some(Some(it)) if it.program.sees_alike(&a.stream.pose, &b.stream.pose)
                    && (!it.program.is_anchored || (has_anchors && a.stream.target == b.stream.target)))
        };
        let pair = |strictly| {
            let mut emitters = self.emitters.iter().enumerate();
            emitters.find_map(|(index, a)| {
                Some([
                    index,
                    index
                        + 1
                        + self
                            .emitters
                            .get(index + 1..)?
                            .iter()
                            .position(|b| suits(a, b, strictly))?,
                ])
            })
        };
        let [a, b] = self.emitters.get_disjoint_mut(pair(true).or_else(|| pair(false))?).ok()?;
        let program = &self.effects.get(a.tag.effect.index())?.as_ref()?.program;
        // The older particles stay, and come first.
        let (host, guest) = if a.tag.id < b.tag.id { (a, b) } else { (b, a) };
        let longest =
            if program.effect.initializer.is_some() { 30 * 60 } else { program.longest_life() };
        if program.is_anchored {
            [&host.stream, &guest.stream]
                .into_iter()
                .for_each(|it| self.state.anchors.drop_for(it, self.slots, (now, longest)));
            host.stream.gather();
            host.revision = 0;
        }
        if program.records.positions != 0 {
            // Each ring is turned so that its newest position is where the host's are.
            let (records, heads) = (
                program.records,
                [host.stream.ring_head, guest.stream.ring_head].map(|it| it as usize / 4),
            );
            for at in guest.stream.particles.iter(self.slots) {
                let record = self.spare.get_mut(records.range(at.of(self.slots).traits));
                if let Some(ring @ [_, ..]) =
                    record.and_then(|it| it.get_mut(records.ring as usize / 4..))
                {
                    let turn = (heads[0] + ring.len() - heads[1]) % ring.len();
                    ring.reverse();
                    let (front, back) = ring.split_at_mut(turn);
                    [front, back].into_iter().for_each(<[u32]>::reverse);
                }
            }
        }
        host.stream.allow_contacts();
        host.stream.disturb(now, longest);
        host.stream.particles.append(self.slots, core::mem::take(&mut guest.stream.particles));
        if host.tag.family != guest.tag.family {
            (host.tag.family, host.tag.handle) = (0, 0);
        }
        Some(guest.tag.index)
    }
}
