//! What happened in the last frame, and the sub-emitters that it sets off.

use super::{
    cargo::{Cargo, Label},
    emitter::{Tag, Triggered, claims},
    loaded::Loaded,
    opening::Site,
    tick::Engine,
};
use crate::{
    effect::Trigger,
    handle::{EffectId, ParticleId, Scene},
    kernel::data::Slot,
    math::{Color, Raw, Vector, mix},
    stream::{At, Cause, EventKind, Reader},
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
#[derive(Clone, Copy, Debug)]
pub struct Pending<const D: usize> {
    effect: EffectId,
    count: u16,
    /// The index of the stream that set it off.
    parent: usize,
    seed: u32,
    position: Raw<D>,
    velocity: Raw<D>,
    normal: Option<Vector>,
}

pub struct Log<'e, 'a, const D: usize> {
    pub cargo: &'e mut dyn Cargo<'a>,
    /// Whether particles carry anything.
    pub has_data: bool,
    /// Whether events are left out, as in prewarming.
    pub is_silent: bool,
    pub pending: Deque<Pending<D>, MAX_PENDING>,
    /// Particles of sub-emitter bursts that did not fit in `pending`.
    overflow: usize,
}

/// What happened, and to which particle, which is as it should be reported.
pub type Happening<'h, const D: usize> = (&'h EventKind, At, &'h Slot<D>);
/// Takes note of that.
pub type Note<const D: usize> = for<'a> fn(
    &mut Log<'_, 'a, D>,
    (&mut Tally, &mut Triggered),
    &Subject<'_, 'a, D>,
    Happening<'_, D>,
);

impl<'e, 'a, const D: usize> Log<'e, 'a, D> {
    #[inline(always)]
    pub fn new((cargo, has_data): (&'e mut dyn Cargo<'a>, bool)) -> Self {
        Self { cargo, has_data, is_silent: false, pending: Deque::new(), overflow: 0 }
    }

    #[inline(always)]
    pub fn label(&mut self, stream: Option<usize>, from: Label) {
        if self.has_data {
            self.cargo.label(stream, from);
        }
    }

    #[inline(always)]
    pub fn note(
        &mut self,
        (tally, triggered): (&mut Tally, &mut Triggered),
        subject: &Subject<'_, 'a, D>,
        happening: Happening<'_, D>,
    ) {
        for note in subject.loaded.notes.into_iter().flatten() {
            note(self, (tally, triggered), subject, happening);
        }
    }
}

/// The [`Note`] of effects that report events.
pub fn record<'a, const D: usize>(
    log: &mut Log<'_, 'a, D>,
    (tally, _): (&mut Tally, &mut Triggered),
    subject: &Subject<'_, 'a, D>,
    (&kind, at, slot): Happening<'_, D>,
) {
    if !log.is_silent {
        let (position, velocity) =
            (subject.reader.position(slot).vector(), subject.reader.velocity(slot).vector());
        let (id, slot, stream) = (subject.id(at, slot), at.index::<D>(), subject.info());
        log.cargo
            .record(tally, &Event { kind, id, slot, stream, position, velocity, attributes: () });
    }
}

/// That of effects with sub-emitters.
pub fn set_off<'a, const D: usize>(
    log: &mut Log<'_, 'a, D>,
    (_, triggered): (&mut Tally, &mut Triggered),
    Subject { reader, loaded, tag }: &Subject<'_, 'a, D>,
    (&kind, at, slot): Happening<'_, D>,
) {
    let (trigger, normal) = match kind {
        EventKind::Birth => (Trigger::Birth, None),
        EventKind::Hit { normal, .. } => (Trigger::Hit, Some(normal)),
        EventKind::Death(Cause::Replaced | Cause::Edge) => return,
        EventKind::Death(_) => (Trigger::Death, None),
    };
    if triggered.tick != reader.clock.ticks {
        *triggered = Triggered { tick: reader.clock.ticks, ..Triggered::NONE };
    }
    let subs =
        loaded.program.effect.sub_emitters.iter().zip(&loaded.children).zip(&mut triggered.times);
    for (number, ((sub, &effect), times)) in (0..).zip(subs) {
        if sub.on != trigger || *times >= sub.cap {
            continue;
        }
        let mut velocity = Raw::ZERO;
        if sub.min_speed > 0 || sub.effect.inherit != 0 {
            velocity = reader.velocity(slot);
            if sub.min_speed > 0
                && normal
                    .is_some_and(|normal| velocity.dot(Raw::of(normal)) > -sub.min_speed.to_bits())
            {
                continue;
            }
            velocity =
                if reader.stream.is_local { reader.with_carriage(velocity) } else { velocity };
        }
        *times += 1;
        // From the parent alone, so that nothing else in the system changes the children.
        let position = reader.position(slot);
        let seed = mix(u32::from(reader.birth(slot).1) << 2 | number, position.digest());
        match log.pending.push_back(Pending {
            effect,
            count: sub.count,
            parent: tag.index,
            seed,
            position,
            velocity,
            normal,
        }) {
            Ok(()) if log.has_data => log.cargo.keep(at.index::<D>()),
            Ok(()) => {}
            Err(_) => log.overflow += usize::from(sub.count),
        }
    }
}

/// The `drain` hook.
pub fn drain<const D: usize>(engine: &mut Engine<'_, '_, D>) {
    let set_claims = |engine: &mut Engine<'_, '_, D>, index: usize, claim: u8| {
        engine
            .emitters
            .get_mut(index)
            .into_iter()
            .for_each(|it| it.claims = it.claims & !claims::PARENT | claim)
    };
    let mut claimed = 0;
    loop {
        // A parent's stream may be empty by now, and must stay as it is until the last of its children is born.
        while let Some(&Pending { parent, .. }) = engine.log.pending.get(claimed) {
            set_claims(engine, parent, claims::PARENT);
            claimed += 1;
        }
        let Some(burst) = engine.log.pending.pop_front() else { break };
        claimed -= 1;
        let Some(parent) = engine.emitters.get(burst.parent) else { continue };
        let site = Site {
            position: burst.position,
            velocity: burst.velocity,
            aim: burst.normal.or(parent.tag.aim),
            target: Some(parent.stream.target.vector()),
            pose: parent.stream.is_posed.then_some(parent.stream.pose),
            seed: Some(burst.seed),
            mesh: None,
            label: Label::Kept,
            family: parent.tag.family,
            pace: parent.stream.pace,
            sprite: None,
            tint: Color::WHITE,
            scene: parent.tag.scene,
        };
        if engine.log.pending.iter().all(|later| later.parent != burst.parent) {
            set_claims(engine, burst.parent, 0);
        }
        engine.burst(burst.effect, &site, burst.count.into(), None);
    }
    let dropped = &mut engine.state.ledger.counts.dropped;
    *dropped = dropped.saturating_add(core::mem::take(&mut engine.log.overflow));
}
