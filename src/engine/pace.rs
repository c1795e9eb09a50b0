//! Streams that keep their own time: those that are run ahead alone, slowed down or sped up.

use super::{
    emitter::{Emitter, claims},
    loaded::Loaded,
    tick::{Engine, Tick},
};
use crate::math::scalar;

impl<'a, const D: usize> Engine<'_, 'a, D> {
    fn family(&mut self, family: u32) -> impl Iterator<Item = &mut Emitter<'a, D>> {
        self.emitters.iter_mut().take(self.state.used).filter(move |it| it.tag.family == family)
    }

    /// Runs one emitter and all that descends from it for so many `ticks`, and then puts the clock back. With no
    /// `tick` each is a frame of its own, and nothing is logged.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn run_alone(&mut self, family: u32, ticks: u32, mut tick: Option<&mut Tick<'_, '_, D>>) {
        let since = self.state.world.clock.ticks;
        for emitter in self.emitters.iter_mut().take(self.state.used).filter(|it| !it.is_idle()) {
            if emitter.tag.family == family {
                emitter.release(claims::HELD, self.slots, since);
            } else {
                emitter.hold(claims::ASIDE, since);
            }
        }
        self.log.is_silent = tick.is_none();
        for _ in 0..ticks {
            if tick.is_none() {
                self.release_fallen(true);
            }
            self.run(tick.as_deref_mut().unwrap_or(&mut Tick::default()));
        }
        self.release_fallen(false);
        (self.state.world.clock.ticks, self.log.is_silent) = (since, false);
        for emitter in self.emitters.iter_mut().take(self.state.used) {
            if emitter.claims & claims::ASIDE != 0 {
                emitter.release(claims::ASIDE, self.slots, since);
            } else {
                emitter.rewind(ticks, self.slots);
            }
        }
    }
}

/// The `paced` hook. A stream is always ahead of its time by less than a tick, and is drawn that much back.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn tick<const D: usize>(engine: &mut Engine<'_, '_, D>, tick: &mut Tick<'_, '_, D>) {
    let (now, mut last_family) = (engine.state.world.clock.ticks, 0);
    // Each family that has a pace is seen to once, in the order of their ids, as its first such stream says.
    while let Some((family, pace, ahead)) = (engine.emitters.iter().take(engine.state.used))
        .filter(|it| {
            (it.stream.pace, it.stream.ahead) != (256, 0)
                && it.tag.family > last_family
                && !it.is_idle()
        })
        .map(|it| (it.tag.family, it.stream.pace, it.stream.ahead))
        .min_by_key(|&(family, ..)| family)
    {
        // One that is back at the usual pace gains a little in each tick, until it is in step again.
        let passed = if pace == 256 { pace + ahead.min(16) } else { pace };
        let ticks = passed.saturating_sub(ahead).div_ceil(256);
        if ticks > 1 {
            // Each of its ticks takes a share of the way that it has to go in this one.
            engine
                .family(family)
                .for_each(|it| it.arrival = it.arrival.max(1 << 16) * u32::from(ticks));
            let alone = &mut Tick { landing: None, ..*tick };
            engine.run_alone(family, u32::from(ticks) - 1, Some(alone));
            engine.family(family).for_each(|it| {
                it.arrival =
                    scalar::over(it.arrival.saturating_sub(1 << 16), ticks.into()) + (1 << 16)
            });
        }
        let Engine { state, emitters, effects, .. } = engine;
        for emitter in emitters
            .iter_mut()
            .take(state.used)
            .filter(|it| it.tag.family == family && !it.is_idle())
        {
            emitter.stream.set_pace(pace, ahead + 256 * ticks - passed);
            if ticks == 0 {
                // What it carries goes with it, even while its time stands still.
                if let Some(Some(Loaded { program, .. })) = effects.get(emitter.tag.effect.index())
                    && emitter.is_moving
                    && emitter.stream.is_local
                    && program.effect.rate_per_unit == 0
                {
                    emitter.travel(program, &state.world.clock);
                }
                emitter.hold(claims::WAITING, now);
            }
        }
        last_family = family;
    }
    engine.run(tick);
    if last_family != 0 {
        for emitter in engine.emitters.iter_mut().take(engine.state.used) {
            emitter.release(claims::WAITING, engine.slots, now.wrapping_add(1));
        }
    }
}
