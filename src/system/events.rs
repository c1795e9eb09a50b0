//! What happened in the last frame, and the sub-emitters that it sets off.

use super::{emitter::Triggered, particle::Subject};
use crate::{
    effect::Trigger,
    handle::{EffectId, ParticleId, Scene},
    kernel::data::Slot,
    math::{Raw, Vector, mix},
    stream::{At, Cause, EventKind},
};
use heapless::Deque;

/// The most sub-emitter bursts that can wait for the end of a tick.
const MAX_PENDING: usize = 32;

/// A birth, death or hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Event<'a, A = ()> {
    /// Which of them.
    pub kind: EventKind,
    /// The particle.
    pub id: ParticleId,
    /// Its slot.
    pub slot: usize,
    /// Its source.
    pub stream: StreamInfo<'a>,
    /// Where it happened, in the world.
    pub position: Vector,
    /// The particle's velocity in units a second; for a hit, on the way in.
    pub velocity: Vector,
    /// The game's own data.
    pub attributes: A,
}

/// A source of particles: an emitter, or the bursts of one effect in one scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct StreamInfo<'a> {
    /// Its place among the system's streams. Another may take it once all its particles are dead.
    pub index: usize,
    /// The name of its effect. It is empty if the system [loaded](crate::ParticleSystem::load) that itself, since
    /// it may be unloaded: ask [`effect_name`](crate::ParticleSystem::effect_name).
    pub name: &'a str,
    /// Its effect.
    pub effect: EffectId,
    /// Its scene.
    pub scene: Scene,
}

/// How full the two halves of the event buffer are: the last frame's, and the one being written.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub writing_second_half: bool,
    pub written: usize,
    pub lost: usize,
    pub last_written: usize,
    pub last_lost: usize,
}

impl Tally {
    pub const NEW: Self =
        Self { writing_second_half: false, written: 0, lost: 0, last_written: 0, last_lost: 0 };

    pub fn end_frame(&mut self) {
        let (last_written, last_lost) = (self.written, self.lost);
        *self = Self {
            writing_second_half: !self.writing_second_half,
            last_written,
            last_lost,
            ..Self::NEW
        };
    }
}

/// A sub-emitter's burst, waiting until no list is being walked.
#[derive(Clone, Copy, Debug)]
pub struct Pending<const D: usize, A> {
    pub effect: EffectId,
    pub count: u16,
    pub family: u32,
    pub scene: Scene,
    pub seed: u32,
    pub position: Raw<D>,
    pub velocity: Raw<D>,
    pub aim: Option<Vector>,
    pub attributes: A,
}

pub struct Log<'e, 'a, const D: usize, A> {
    /// The half being written, or `None` while prewarming.
    pub events: Option<&'e mut [Option<Event<'a, A>>]>,
    pub pending: Deque<Pending<D, A>, MAX_PENDING>,
    /// Particles of sub-emitter bursts that did not fit in `pending`.
    pub overflow: usize,
}

impl<'e, 'a, const D: usize, A: Copy> Log<'e, 'a, D, A> {
    #[inline(always)]
    pub fn new(events: &'e mut [Option<Event<'a, A>>], tally: &Tally) -> Self {
        let (first, second) = events.split_at_mut(events.len() / 2);
        Self {
            events: Some(if tally.writing_second_half { second } else { first }),
            pending: Deque::new(),
            overflow: 0,
        }
    }

    /// Takes note of what happened to the particle in `slot`, which is as it should be reported.
    #[inline(never)]
    pub fn note(
        &mut self,
        (tally, triggered): (&mut Tally, &mut Triggered),
        subject @ Subject { reader, loaded, tag }: &Subject<'_, 'a, D>,
        attributes: &[A],
        (kind, at, slot): (EventKind, At, &Slot<D>),
    ) {
        let (effect, position, velocity) =
            (loaded.program.effect, reader.position(slot), reader.velocity(slot));
        let Some(&attributes) = attributes.get(at.index::<D>()) else { return };
        if effect.reports_events && self.events.is_some() {
            let (id, slot, stream) = (subject.id(at, slot), at.index::<D>(), subject.info());
            self.record(
                tally,
                Event {
                    kind,
                    id,
                    slot,
                    stream,
                    position: position.vector(),
                    velocity: velocity.vector(),
                    attributes,
                },
            );
        }

        let (trigger, aim) = match kind {
            EventKind::Birth => (Trigger::Birth, None),
            EventKind::Hit { normal, .. } => (Trigger::Hit, Some(normal)),
            EventKind::Death(Cause::Replaced | Cause::Edge) => return,
            EventKind::Death(_) => (Trigger::Death, None),
        };
        if triggered.tick != reader.clock.ticks {
            *triggered = Triggered { tick: reader.clock.ticks, ..Triggered::NONE };
        }
        let subs = effect.sub_emitters.iter().zip(&loaded.children).zip(&mut triggered.times);
        for (number, ((sub, &effect), times)) in (0..).zip(subs) {
            let too_soft = |normal| {
                sub.min_speed > 0 && velocity.dot(Raw::of(normal)) > -sub.min_speed.to_bits()
            };
            if sub.on != trigger || *times >= sub.cap || aim.is_some_and(too_soft) {
                continue;
            }
            *times += 1;
            // From the parent alone, so that nothing else in the system changes the children.
            let parent = u32::from(reader.birth(slot).1) << 2 | number;
            let seed = mix(parent, position.digest());
            let (count, family, scene) = (sub.count, tag.family, tag.scene);
            let velocity =
                if reader.stream.is_local { reader.with_carriage(velocity) } else { velocity };
            let aim = aim.or(tag.aim);
            let burst =
                Pending { effect, count, family, scene, seed, position, velocity, aim, attributes };
            if self.pending.push_back(burst).is_err() {
                self.overflow += usize::from(count);
            }
        }
    }

    #[inline(never)]
    fn record(&mut self, tally: &mut Tally, event: Event<'a, A>) {
        let Some(events) = self.events.as_deref_mut() else { return };
        let is_hit = |event: &Event<'_, A>| matches!(event.kind, EventKind::Hit { .. });
        if is_hit(&event) {
            let mut written = events.iter_mut().take(tally.written).flatten();
            if let Some(earlier) = written.find(|earlier| earlier.id == event.id && is_hit(earlier))
            {
                *earlier = event;
                return;
            }
        }
        match events.get_mut(tally.written) {
            Some(place) => (*place, tally.written) = (Some(event), tally.written + 1),
            None => tally.lost = tally.lost.saturating_add(1),
        }
    }
}
