//! Emitters that sleep while nobody can see them.
//!
//! One that has run for a whole lifetime looks the same at any moment. So it is simply frozen, and goes on from there.

#![allow(unsafe_code)]

use super::{
    emitter::{Emitter, claims},
    loaded,
    tick::Engine,
};
use crate::{
    draw::canvas,
    kernel::data::{Outline, Sight, Sighted, draw_flags::BLIND},
    math::Raw,
};
use core::mem::offset_of;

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
    pub fn distance(&self, position: Raw<D>) -> Option<u32> {
        let from = |eye: &Raw<D>| {
            let [x, y, z] =
                [0, 1, 2].map(|axis| (position.get(axis) >> 16).abs_diff(eye.get(axis) >> 16));
            let longest = x.max(y).max(z);
            (15 * longest + 6 * (x + y + z - longest)) / 16
        };
        self.places.iter().take(self.count).map(from).min()
    }
}

impl<const D: usize> Engine<'_, '_, D> {
    /// Wakes the emitters that any of `sights` may show, and has those sleep that can.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn watch(&mut self, sights: &mut dyn Iterator<Item = &Sight>) {
        let (state, now) = (&mut *self.state, self.tick);
        let emitters = self.emitters.get_mut(..state.used).unwrap_or_default();
        // A bit for each of the first 256 streams.
        let (mut restful, mut seen) = ([0u32; 8], [0u32; 8]);
        for (index, emitter) in emitters.iter_mut().enumerate().take(256) {
            if emitter.claims & claims::ASLEEP == 0 {
                let Some(Some(loaded)) =
                    self.effects.get(emitter.tag.effect.index()).filter(|_| emitter.may_sleep())
                else {
                    continue;
                };
                if now.wrapping_sub(emitter.started) <= loaded.program.longest_life()
                    || loaded.program.effect.reports_events
                {
                    continue;
                }
                let outline = Outline {
                    group: loaded::group(emitter.tag.scene, 0),
                    ..emitter.stream.outline
                };
                (emitter.lookout, emitter.range) =
                    (Sighted { count: 1, outline }, loaded.program.effect.sleep_range());
            }
            restful[index / 32 % 8] |= 1 << (index % 32);
        }
        state.eyes.count = 0;
        for sight in sights {
            if let Some(place) = state.eyes.places.get_mut(state.eyes.count) {
                let middle = Raw([sight.size as i32 & 0x7FFF, sight.size as i32 >> 16 & 0x7FFF, 0])
                    .map(|part| if D == 2 { part << 15 } else { 0 });
                *place = (Raw(sight.eye).clamp_to_world() + middle).resize();

                state.eyes.count += 1;
            }
            let canvas = &mut canvas::blank();
            canvas::focus::<D>(canvas, sight, 1 << 16, canvas::FINEST);
            if canvas.flags & BLIND == 0 {
                canvas::with_gte::<D, _>(canvas, sight, |canvas, gte| {
                    for ((chunk, &candidates), seen) in
                        emitters.chunks(32).zip(&restful).zip(&mut seen)
                    {
                        let which = [loaded::group(state.world.scene, 0), candidates, now];
                        // SAFETY: a lookout is a `Sighted`, and the GTE is set up for the canvas.
                        *seen |= unsafe {
                            canvas::survey::<D, _>(
                                (canvas, gte),
                                (chunk, offset_of!(Emitter<'_, D>, lookout)),
                                which,
                            )
                        };
                    }
                });
            }
        }
        for (index, emitter) in emitters.iter_mut().enumerate().take(256) {
            let has = |bits: &[u32; 8]| bits[index / 32 % 8] >> (index % 32) & 1 != 0;
            if has(&restful) {
                let is_far = || {
                    emitter.range != 0
                        && state.eyes.distance(emitter.stream.position())
                            > Some(emitter.range.into())
                };
                let is_asleep = emitter.claims & claims::ASLEEP != 0;
                match state.eyes.count != 0 && (!has(&seen) || is_far()) {
                    true if !is_asleep => emitter.hold(claims::ASLEEP, now),
                    false if is_asleep => emitter.release(claims::ASLEEP, self.slots, now),
                    _ => {}
                }
            }
        }
    }
}
