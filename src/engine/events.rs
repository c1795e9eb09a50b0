//! What happened in the last frame.

use super::{
    cargo::{Cargo, Label},
    emitter::{Tag, Triggered},
    loaded::Loaded,
    opening::Shot,
};
use crate::{
    handle::{EffectId, ParticleId, Scene},
    kernel::data::Slot,
    math::{Raw, Vector},
    physics::Observer,
    stream::{At, EventKind, Reader},
};
use heapless::Deque;

/// The most sub-emitter bursts that can wait for the end of a tick.
pub const MAX_PENDING: usize = 32;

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

/// A stream, with all that is needed to report on one of its slots.
#[derive(Clone, Copy)]
pub struct Subject<'s, 'a, const D: usize> {
    pub reader: Reader<'s, D>,
    pub loaded: &'s Loaded<'a, D>,
    pub tag: &'s Tag,
}

impl<'a, const D: usize> Subject<'_, 'a, D> {
    /// A slot is never born twice in one tick of one stream, so these three name a particle.
    pub fn id(&self, at: At, slot: &Slot<D>) -> ParticleId {
        let born = self.reader.stream.time(self.reader.clock).wrapping_sub(self.reader.age(slot))
            & 0xFF_FFFF;
        ParticleId(u64::from(self.tag.id) << 40 | u64::from(born) << 16 | at.index::<D>() as u64)
    }

    pub fn info(&self) -> StreamInfo<'a> {
        let Tag { index, effect, scene, .. } = *self.tag;
        // The memory of a loaded file does not last for `'a`.
        let name = if self.loaded.file.is_some() { "" } else { self.loaded.program.effect.name };
        StreamInfo { index, name, effect, scene }
    }
}

/// A sub-emitter's burst, waiting until no list is being walked.
#[derive(Clone, Copy)]
pub struct Pending<const D: usize> {
    pub effect: EffectId,
    pub count: u32,
    /// The index of the stream that set it off.
    pub parent: usize,
    pub shot: Shot<D>,
    pub velocity: Raw<D>,
}

/// It is empty between calls. A system keeps it only since it would be nearly half of the stack that a call may take.
pub type Queue<const D: usize> = Deque<Pending<D>, MAX_PENDING>;

pub struct Log<'e, 'a, const D: usize> {
    pub cargo: &'e mut dyn Cargo<'a>,
    /// Whether particles carry anything.
    pub has_data: bool,
    /// Whether events are left out, as in prewarming.
    pub is_silent: bool,
    pub pending: &'e mut Queue<D>,
    /// Particles of sub-emitter bursts that did not fit in `pending`.
    pub overflow: usize,
}

/// All that it takes to tell of what happens to a stream's particles.
pub struct Witness<'w, 'e, 'a, const D: usize> {
    pub subject: Subject<'w, 'a, D>,
    pub log: &'w mut Log<'e, 'a, D>,
    pub tally: &'w mut Tally,
    pub triggered: &'w mut Triggered,
}

/// Takes note of what has happened to a particle, which is as it should be reported.
pub type Note<const D: usize> = fn(&mut Witness<'_, '_, '_, D>, &EventKind, At, &Slot<D>);

impl<const D: usize> Observer<D> for Witness<'_, '_, '_, D> {
    #[inline(always)]
    fn note(&mut self, kind: &EventKind, at: At, slot: &Slot<D>) {
        let [log, set_off] = self.subject.loaded.notes;
        log.inspect(|note| note(self, kind, at, slot));
        set_off.inspect(|note| note(self, kind, at, slot));
    }
}

impl<'e, 'a, const D: usize> Log<'e, 'a, D> {
    #[inline(always)]
    pub fn new(
        (cargo, has_data): (&'e mut dyn Cargo<'a>, bool),
        pending: &'e mut Queue<D>,
    ) -> Self {
        // A game's own function may have panicked in the last call.
        pending.clear();
        Self { cargo, has_data, is_silent: false, pending, overflow: 0 }
    }

    #[inline(always)]
    pub fn label(&mut self, stream: Option<usize>, from: Label) {
        if self.has_data {
            self.cargo.label(stream, from);
        }
    }
}

/// The [`Note`] of effects that report events.
pub fn record<const D: usize>(
    Witness { subject, log, tally, .. }: &mut Witness<'_, '_, '_, D>,
    &kind: &EventKind,
    at: At,
    slot: &Slot<D>,
) {
    if !log.is_silent {
        let (position, velocity) =
            (subject.reader.position(slot).vector(), subject.reader.velocity(slot).vector());
        let (id, slot, stream) = (subject.id(at, slot), at.index::<D>(), subject.info());
        log.cargo
            .record(tally, &Event { kind, id, slot, stream, position, velocity, attributes: () });
    }
}
