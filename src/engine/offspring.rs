//! Sub-emitters: the bursts that births, hits and deaths set off.

use super::{
    cargo::Label,
    emitter::Emitter,
    events::{Pending, Subject, Witness},
    opening::{Shot, Site},
    tick::Engine,
};
use crate::{
    birth::Batch,
    effect::{SubEmitter, Trigger, limits},
    kernel::data::Slot,
    math::{Color, Raw},
    stream::{At, Cause, EventKind, Reader},
};

/// The [`Note`](super::events::Note) of effects with sub-emitters.
pub fn set_off<const D: usize>(
    witness: &mut Witness<'_, '_, '_, D>,
    kind: &EventKind,
    at: At,
    slot: &Slot<D>,
) {
    let trigger = match kind {
        EventKind::Birth => Trigger::Birth,
        EventKind::Hit { .. } => Trigger::Hit,
        EventKind::Death(Cause::Replaced | Cause::Edge) => return,
        EventKind::Death(_) => Trigger::Death,
    };
    for (number, sub) in witness.subject.loaded.program.effect.sub_emitters.iter().enumerate() {
        if sub.on == trigger && queue(witness, kind, (number, sub), slot) && witness.log.has_data {
            witness.log.cargo.keep(at.index::<D>());
        }
    }
}

/// Has one sub-emitter's burst wait, and returns whether it does. Within the loop, the compiler would load all that this may need
/// beforehand, only to put it on the stack.
#[inline(never)]
fn queue<const D: usize>(
    Witness { subject: Subject { reader, loaded, tag }, log, triggered, .. }: &mut Witness<
        '_,
        '_,
        '_,
        D,
    >,
    kind: &EventKind,
    (number, sub): (usize, &SubEmitter<'_>),
    slot: &Slot<D>,
) -> bool {
    let number = number % limits::SUB_EMITTERS;
    if triggered.tick != reader.clock.ticks {
        (triggered.tick, triggered.times) = (reader.clock.ticks, [0; _]);
    }
    let mut velocity = Raw::ZERO;
    let needs_speed = sub.min_speed.to_bits() | sub.effect.inherit.to_bits() != 0;
    if triggered.times[number] >= sub.cap
        || (needs_speed && !is_fast_enough((reader, slot), kind, sub, &mut velocity))
    {
        return false;
    }
    triggered.times[number] += 1;
    if log.pending.is_full() {
        log.overflow += usize::from(sub.count);
        return false;
    }

    // From the parent alone, so that nothing else in the system changes the children. The stream hashes it.
    let (own, position) =
        (u32::from(reader.birth(slot).1) << 2 | number as u32, reader.position(slot));
    let seed = own.wrapping_mul(0x9E37_79B9) ^ position.digest();
    let aim =
        if let EventKind::Hit { normal, .. } = kind { Some(normal) } else { tag.aim.as_ref() }
            .copied();
    let (effect, shot) = (loaded.children[number], Shot { position, aim, seed });
    triggered.waiting += 1;
    log.pending
        .push_back(Pending { effect, count: sub.count.into(), parent: tag.index, shot, velocity })
        .is_ok()
}

/// Whether a particle has not hit too softly for `sub`. It also gives its `velocity` in the world.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
fn is_fast_enough<const D: usize>(
    (reader, slot): (&Reader<'_, D>, &Slot<D>),
    kind: &EventKind,
    sub: &SubEmitter<'_>,
    velocity: &mut Raw<D>,
) -> bool {
    let own = reader.velocity(slot);
    *velocity = if reader.stream.is_local { reader.with_carriage(own) } else { own };
    !matches!(*kind, EventKind::Hit { normal, .. } if sub.min_speed > 0 && own.dot(Raw::of(normal)) > -sub.min_speed.to_bits())
}

/// The `drain` hook.
pub fn drain<const D: usize>(engine: &mut Engine<'_, '_, D>) {
    while !engine.log.pending.is_empty() {
        match join_common(engine) {
            Some((index, count)) => _ = engine.emit(index, Batch::at_once(count), None),
            None => inherit_and_burst(engine),
        }
    }
    if engine.log.overflow != 0 {
        engine.state.ledger.count_dropped(None, core::mem::take(&mut engine.log.overflow));
    }
}

/// If the first burst that waits can go where the last of its effect did, gets that stream ready for it. Returns its index,
/// and the burst's count.
#[inline(never)]
fn join_common<const D: usize>(engine: &mut Engine<'_, '_, D>) -> Option<(usize, u32)> {
    let Engine { state, effects, emitters, log, .. } = engine;
    let Pending { effect, count, parent, shot, .. } = log.pending.front()?;
    let loaded = effects.get(effect.index())?.as_ref()?;
    let (index, count) = (loaded.last_burst, *count);
    let [parent, child] = emitters.get_disjoint_mut([*parent, index]).ok()?;
    let kin = |it: &Emitter<'_, D>| (it.tag.family, it.tag.scene, it.stream.pace);
    if !child.is_common
        || child.tag.effect != *effect
        || kin(child) != kin(parent)
        || parent.stream.is_posed
        || child.stream.particles.len() == 0
    {
        return None;
    }
    parent.triggered.waiting = parent.triggered.waiting.saturating_sub(1);
    child.serial = 0;
    child.shoot(shot, &loaded.program, state.world.clock.ticks);
    log.pending.pop_front();
    log.label(Some(index), Label::Kept);
    Some((index, count))
}

/// Makes the first burst that waits, with all that it takes from its parent.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
fn inherit_and_burst<const D: usize>(engine: &mut Engine<'_, '_, D>) {
    let Some(Pending { effect, count, parent, shot, velocity }) = engine.log.pending.pop_front()
    else {
        return;
    };
    let Some(Emitter { stream, tag, triggered, .. }) = engine.emitters.get_mut(parent) else {
        return;
    };
    triggered.waiting = triggered.waiting.saturating_sub(1);
    let site = Site {
        position: shot.position,
        aim: shot.aim,
        seed: Some(shot.seed),
        label: Label::Kept,
        velocity,
        target: Some(stream.target.vector()),
        pose: stream.is_posed.then_some(stream.pose),
        mesh: None,
        family: tag.family,
        pace: stream.pace,
        sprite: None,
        tint: Color::WHITE,
        scene: tag.scene,
    };
    engine.burst(effect, &site, count, None);
}
