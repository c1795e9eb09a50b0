//! Moving a system on in time.

use super::{memory::Storage, particle_system::ParticleSystem};
use crate::{
    compile::{Clock, TickRate},
    engine::{
        Tick,
        landing::{Landed, Landing},
    },
    error::{Error, require},
    math::Fx,
    physics::Scenery,
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// The most ticks that one [`advance`](Self::advance) runs. Time beyond that is let go, so that a
    /// slow frame does not make the next one slower.
    pub const MAX_TICKS: u32 = 8;

    /// Runs one tick as a frame: births; forces, gravity and drag; move; collide; age; die.
    pub fn step(&mut self) {
        self.run(|engine| engine.frame(1, Tick::default()));
    }

    /// [`step`](Self::step), with the game's own `scenery` as one more collider. It is borrowed only
    /// for the call, so the game stays free to change its map.
    pub fn step_through(&mut self, scenery: &Scenery<'_>) {
        self.run(|engine| engine.frame(1, Tick::sweeping(Some(scenery), None)));
    }

    /// Runs one tick as a frame, in which particles land on targets and are replaced.
    ///
    /// Each path is probed at `ceil(length / max_travel)` even points, the last being where a plain
    /// step ends. The first that is inside a target, the earlier target winning a tie, is reported to
    /// `on_landed`. The slot is then refilled from the emitter, and the new particle does not age in
    /// this tick. With no targets this is [`step`](Self::step), bit for bit.
    ///
    /// To be sure of changing nothing on an error, it works out every path first, on copies. So it
    /// calls a game's initializer and forces twice for each particle.
    ///
    /// # Errors
    ///
    /// If `max_travel` is not above zero, a target is out of range, the emitter is unknown, or a path
    /// needs more than [`Landing::MAX_PROBES`].
    pub fn step_landing(
        &mut self,
        landing: &Landing<'_>,
        mut on_landed: impl FnMut(&Landed),
    ) -> Result<(), Error> {
        self.run(|engine| engine.step_landing(landing, &mut on_landed))
    }

    /// Runs the whole ticks that are due after `seconds` more as one frame, and returns how many. What
    /// is left over is the [`fraction`](Self::fraction). Negative time counts as none.
    pub fn advance(&mut self, seconds: Fx) -> u32 {
        self.advance_with(seconds, Tick::default())
    }

    /// [`advance`](Self::advance), with scenery as in [`step_through`](Self::step_through).
    pub fn advance_through(&mut self, seconds: Fx, scenery: &Scenery<'_>) -> u32 {
        self.advance_with(seconds, Tick::sweeping(Some(scenery), None))
    }

    fn advance_with(&mut self, seconds: Fx, tick: Tick<'_, '_, D>) -> u32 {
        let due = self.state.fraction
            + seconds.clamp(Fx::ZERO, Fx::ONE).to_bits() as u32 * self.state.world.clock.hz;
        let ticks = (due >> 16).min(Self::MAX_TICKS);
        self.state.fraction = due & 0xFFFF;
        if core::mem::take(&mut self.state.has_moves) {
            // A target is where the emitter is at the frame's end, which is after its last tick.
            let emitters = self.memory.parts_mut().emitters.iter_mut().take(self.state.used);
            emitters
                .filter(|it| it.arrival == 0)
                .for_each(|it| it.arrival = (ticks << 16 | self.state.fraction).max(1));
        }
        self.run(|engine| engine.frame(ticks, tick));
        ticks
    }

    /// The part of a tick that [`advance`](Self::advance) has left over, from 0 to just under 1. Give it
    /// to the view to draw smoothly between ticks.
    pub fn fraction(&self) -> Fx {
        Fx::from_bits(self.state.fraction as i32)
    }

    /// Changes the rate, as for a console that turns out to be PAL.
    ///
    /// # Errors
    ///
    /// If an effect or a collider has been added, since those are converted to ticks.
    pub fn set_tick_rate(&mut self, rate: TickRate) -> Result<(), Error> {
        let is_empty = self.memory.parts().effects.iter().all(Option::is_none)
            && self.state.world.colliders.is_empty();
        require!(is_empty, "tick rate", "set before any effect or collider is added");
        self.state.world.clock = Clock::new(rate.hz().into(), self.state.world.clock.ticks);
        let world = &mut self.state.world;
        for index in 0..world.forces.len() {
            world.forces[index].pusher = world.pusher(&world.forces[index].force, false);
        }
        Ok(())
    }

    /// Its ticks in a second.
    pub fn tick_rate(&self) -> TickRate {
        self.state.world.clock.rate()
    }
}
