//! Starting an emitter's parts when they are due.

use super::{
    cargo::Label,
    emitter::{Emitter, claims},
    opening::Site,
    tick::Engine,
};
use crate::{
    effect::Effect,
    math::{Raw, mix},
};

/// Whether all that it does is one burst, which then needs no stream of its own.
fn is_one_burst(effect: &Effect<'_>) -> bool {
    effect.rate == 0
        && effect.rate_per_unit == 0
        && effect.bursts.is_empty()
        && !effect.looping
        && !effect.local
}

/// Whether it would go on until it is stopped.
fn is_endless(effect: &Effect<'_>) -> bool {
    effect.looping
        || (effect.duration.is_none()
            && (effect.rate != 0 || effect.rate_per_unit != 0 || effect.is_swing()))
}

/// For an emitter that has had its tick.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn start_due<const D: usize>(engine: &mut Engine<'_, '_, D>, index: usize) {
    let Some((emitter, loaded, state)) = engine.at(index) else { return };
    let (effect, clock, children) = (loaded.program.effect, state.world.clock, loaded.children);
    let (elapsed, mut wait) = (clock.ticks.wrapping_sub(emitter.started), u32::MAX);
    // While it is claimed, it stays as it is.
    emitter.claims |= claims::PARENT;
    for (number, (part, &child)) in
        effect.parts.iter().zip(children.iter().skip(effect.sub_emitters.len())).enumerate()
    {
        let Some(emitter) =
            engine.emitters.get_mut(index).filter(|it| it.waiting_parts >> number & 1 != 0)
        else {
            continue;
        };
        if let Some(left @ 1..) = clock.ticks_in(part.delay).checked_sub(elapsed) {
            wait = wait.min(left);
            continue;
        }
        emitter.waiting_parts ^= 1 << number;
        let admits = engine
            .state
            .world
            .linked
            .hooks
            .admits
            .filter(|_| is_one_burst(part.effect) && part.effect.parts.is_empty());
        if admits.is_some_and(|admits| !admits(engine, child)) {
            continue;
        }
        let Some(emitter) = engine.emitters.get(index) else { continue };
        let Emitter { stream, tag, .. } = emitter;
        let own = Raw::of(part.offset);
        let (layer, handle, home, offset, rate_scale) =
            (tag.layer, tag.handle, emitter.home, emitter.offset + own, emitter.rate_scale);
        let site = Site {
            position: (stream.position() + engine.state.world.turned(stream, own)).clamp_to_world(),
            aim: tag.aim,
            seed: Some(mix(stream.source.key, number as u32)),
            label: Label::Stream(index),
            velocity: Raw::ZERO,
            target: Some(stream.target.vector()),
            pose: stream.is_posed.then_some(stream.pose),
            mesh: emitter.mesh,
            family: tag.family,
            pace: stream.pace,
            sprite: None,
            tint: emitter.tint,
            scene: tag.scene,
        };
        if handle == 0 && is_one_burst(part.effect) && !part.effect.is_swing() {
            engine.burst(child, &site, part.effect.burst.into(), None);
        } else if handle != 0 || !is_endless(part.effect) {
            // Finished parts can move in together, as bursts do.
            engine.state.world.linked.hooks.make_way = Some(super::crowding::make_way);
            let Ok(new) = engine.start(child, &site, Some(handle)) else {
                engine.state.ledger.count_dropped(Some(layer), part.effect.burst.max(1).into());
                continue;
            };
            if let Some(emitter) = engine.emitters.get_mut(new) {
                (emitter.home, emitter.offset) = (home, offset);
                emitter.scale_rate(rate_scale, part.effect, clock.ticks);
            }
            engine.give_any_birth(new);
        }
    }
    if let Some(emitter) = engine.emitters.get_mut(index) {
        emitter.claims &= !claims::PARENT;
        if wait != u32::MAX && emitter.due.wrapping_sub(clock.ticks).wrapping_sub(1) >= wait {
            emitter.due = clock.ticks.wrapping_add(wait);
        }
    }
}
