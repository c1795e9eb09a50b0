//! Emitters that sleep while nobody can see them.
//!
//! One that has run for a whole lifetime looks the same at any moment. So it is simply frozen, and goes on from there.

#![allow(unsafe_code)]

use super::{
    emitter::{Emitter, claims},
    loaded::{self, Loaded},
    tick::Engine,
};
use crate::{
    draw::canvas,
    kernel::{
        LOOK_OUT,
        data::{Sight, Slot, draw_flags::BLIND},
    },
    math::Raw,
    stream::Stream,
};

/// Where the cameras were that the game last gave.
#[derive(Clone, Copy)]
pub struct Eyes<const D: usize> {
    places: [Raw<D>; 4],
    count: usize,
    /// The first one's.
    pub focal: u32,
}

impl<const D: usize> Eyes<D> {
    pub const NONE: Self = Self { places: [Raw::ZERO; _], count: 0, focal: 0 };

    /// Takes `way` off each place.
    pub fn shift(&mut self, way: Raw<D>) {
        self.places.iter_mut().for_each(|place| *place = *place - way);
    }

    /// From the nearest, in whole units and within 8%, if there is any.
    #[inline(never)]
    pub fn distance(&self, stream: &Stream<D>) -> Option<u32> {
        let (position, mut least) = (stream.position().map(|part| part >> 16), u32::MAX);
        for eye in self.places.get(..self.count)? {
            let [x, y, z] =
                [0, 1, 2].map(|axis| (position.get(axis) - (eye.get(axis) >> 16)).unsigned_abs());
            least = least.min((9 * x.max(y).max(z) + 6 * (x + y + z)) / 16);
        }
        (least != u32::MAX).then_some(least)
    }
}

/// A bit for each of up to 32 emitters that is asleep or could be.
#[inline(never)]
fn restful<const D: usize>(
    emitters: &mut [Emitter<'_, D>],
    effects: &[Option<Loaded<'_, D>>],
    now: u32,
) -> u32 {
    let mut bits = 0;
    for emitter in emitters.iter_mut().rev() {
        bits <<= 1;
        if emitter.claims & claims::ASLEEP != 0
            || (emitter.may_sleep() && (emitter.range.is_some() || ripen(emitter, effects, now)))
        {
            bits |= 1;
        }
    }
    bits
}

/// Gives an emitter its range if it has run for long enough to sleep, and returns whether it has.
#[inline(always)]
fn ripen<const D: usize>(
    emitter: &mut Emitter<'_, D>,
    effects: &[Option<Loaded<'_, D>>],
    now: u32,
) -> bool {
    if let Some(Some(Loaded { program, .. })) = effects.get(emitter.tag.effect.index())
        && now.wrapping_sub(emitter.started) > program.longest_life()
        && !program.effect.reports_events
        // What it sets off would not sleep with it, and loops that sleep apart would fall out of step.
        && program.effect.sub_emitters.is_empty()
        && !(program.effect.looping && (emitter.tag.handle != emitter.tag.id || !program.effect.parts.is_empty()))
    {
        emitter.range = Some(program.effect.sleep_range());
    }
    emitter.range.is_some()
}

/// Has those of the `restful` emitters sleep that are not `seen` or are too far, and wakes the others.
#[inline(never)]
fn lull<const D: usize>(
    (emitters, slots): (&mut [Emitter<'_, D>], &mut [Slot<D>]),
    [mut restful, mut seen]: [u32; 2],
    (eyes, now): (&Eyes<D>, u32),
) {
    for emitter in emitters {
        if restful & 1 != 0 {
            let is_near =
                |range| range == 0 || eyes.distance(&emitter.stream) <= Some(u32::from(range));
            if seen & 1 != 0 && emitter.range.is_none_or(is_near) {
                emitter.release(claims::ASLEEP, slots, now);
            } else if emitter.claims & claims::ASLEEP == 0 {
                emitter.hold(claims::ASLEEP, now);
            }
        }
        (restful, seen) = (restful >> 1, seen >> 1);
    }
}

impl<const D: usize> Engine<'_, '_, D> {
    /// Wakes the emitters that any of `sights` may show, and has those sleep that can.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn watch(&mut self, sights: &mut dyn Iterator<Item = &Sight>) {
        let (state, now) = (&mut *self.state, self.tick);
        let emitters = self.emitters.get_mut(..state.used).unwrap_or_default();
        // For the first 256 streams: those that are restful, and those of them that are seen.
        let mut bits = [[0; 2]; 8];
        for (chunk, [bits, _]) in emitters.chunks_mut(32).zip(&mut bits) {
            *bits = restful(chunk, self.effects, now);
        }
        state.eyes.count = 0;
        for sight in sights {
            if let Some(place) = state.eyes.places.get_mut(state.eyes.count) {
                let middle = Raw([sight.size as i32 & 0x7FFF, sight.size as i32 >> 16 & 0x7FFF, 0])
                    .map(|part| if D == 2 { part << 15 } else { 0 });
                let eye = Raw(sight.eye).clamp_to_world() - Raw(sight.offset).clamp_to_world();
                *place = (eye.clamp_to_world() + middle).resize();
                state.eyes.count += 1;
            }
            let canvas = &mut canvas::blank();
            canvas::focus::<D>(canvas, sight, 1 << 16, canvas::FINEST);
            if canvas.flags & BLIND == 0 {
                canvas::with_gte::<D, _>(canvas, sight, |canvas, gte| {
                    for (chunk, [restful, seen]) in emitters.chunks(32).zip(&mut bits) {
                        let which = [loaded::group(state.world.scene, 0), *restful & !*seen, now];
                        // SAFETY: an emitter starts with its stream, and the GTE is set up for the canvas.
                        *seen |= unsafe {
                            canvas::survey(
                                LOOK_OUT[D - 2],
                                (canvas, gte.as_deref()),
                                (chunk, Stream::<D>::SIGHTED),
                                which,
                            )
                        };
                    }
                });
            }
        }
        let all = if state.eyes.count == 0 { !0 } else { 0 };
        for (chunk, [restful, seen]) in emitters.chunks_mut(32).zip(bits) {
            lull((chunk, self.slots), [restful, seen | all], (&state.eyes, now));
        }
    }
}
