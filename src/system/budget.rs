//! What a system costs, and keeping that down.

use super::{
    memory::{Parts, Storage},
    particle_system::ParticleSystem,
};
use crate::{
    draw::{Projection, View},
    engine::{
        budget,
        cost::{self, Cost, Price},
    },
    handle::EmitterId,
    math::{Vector, scalar},
    stream::Reader,
};

/// A ball that holds all that can be drawn of an emitter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Bounds {
    /// In the world.
    pub center: Vector,
    /// In whole units.
    pub radius: u32,
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Tells the system all the views that it is about to be drawn in. Call it in each frame, before drawing.
    ///
    /// An emitter that runs until it is stopped then sleeps while it stands still outside all of them, or beyond its
    /// effect's [`range`](crate::Effect::range), unless it reports events, has sub-emitters, or is a looping part of
    /// a whole. It keeps its slots, and wakes as it was.
    /// Births thin with the distance from the nearest of the first four. With no views, all wake.
    pub fn watch<P: Projection<D>>(&mut self, views: &[View<'_, P>]) {
        self.state.world.linked.hooks.thin = Some(budget::thin);
        self.state.eyes.focal = views.first().map_or(0, |view| view.common.focal.into());
        self.run(|engine| engine.watch(&mut views.iter().map(|view| &view.common.sight)));
    }

    /// Limits what a tick and a draw may [`cost`](Self::cost), or with `None` lifts that. Births that would pass the
    /// limit are left out, by [`Priority`](crate::Priority). A `fill` of `u32::MAX` is not reckoned at all.
    pub fn set_budget(&mut self, budget: Option<Cost>) {
        self.state.spending.budget = budget;
        self.state.world.linked.hooks.admits = Some(budget::admits);
        self.state.world.linked.hooks.thin = Some(budget::thin);
    }

    /// What the last tick and one draw cost on the console by a model, which is the same on every machine.
    ///
    /// It takes all that is awake to be in view. Sizes in 3D are as the first [watched](Self::watch) view has them, or
    /// with none a pixel to a unit. Asking costs about 30 cycles a particle.
    pub fn cost(&self) -> Cost {
        let mut total = Cost::new(cost::FRAME + cost::IDLE * self.state.used as u32, 0);
        self.__costs(&mut |_, part| total.add(part, 1));
        total
    }

    /// Gives each stream's share of that, with its effect's name.
    #[doc(hidden)]
    pub fn __costs(&self, each: &mut dyn FnMut(&'a str, Cost)) {
        let (Parts { slots, effects, emitters, spare, .. }, state) =
            (self.memory.parts(), &self.state);
        for emitter in emitters.iter().take(state.used).filter(|it| it.stream.particles.len() != 0)
        {
            let Some(Some(loaded)) = effects.get(emitter.tag.effect.index()) else { continue };
            let (price, stream) = (Price::of(loaded, emitter.stream.is_posed), &emitter.stream);
            let reader =
                Reader { clock: &state.world.clock, program: &loaded.program, stream, spare };
            let births =
                stream.particles.iter(slots).filter(|at| reader.age(at.of(slots)) <= 1).count()
                    as u32;
            let mut total = Cost::new(
                price.stream
                    + if births == 0 {
                        0
                    } else {
                        cost::LITTER + scalar::product(births, price.birth)
                    },
                0,
            );
            total.add(
                Cost::new(price.particle, emitter.fill(loaded, &state.eyes)),
                stream.particles.len() as u32,
            );
            each(loaded.program.effect.name, total);
        }
    }

    /// Where an emitter and its parts can be seen, as their effects and poses say.
    ///
    /// It is `None` if the emitter has ended, has moved within its particles' lives, or has a part that can go
    /// anywhere: one with sub-emitters, a beam, a swing, shards, a flash, a mesh, `wrap`, `inherit` or the game's own code, or one that
    /// meets a system's field or any collider but a lone floor.
    pub fn bounds(&self, emitter: EmitterId) -> Option<Bounds> {
        let Parts { emitters, effects, .. } = self.memory.parts();
        let mut parts = emitters.iter().filter(|it| it.is(emitter.0)).peekable();
        let (center, now) = (parts.peek()?.home, self.state.world.clock.ticks);
        let radius = parts.try_fold(0, |most: u32, part| {
            let (outline, loaded) =
                (&part.stream.outline, effects.get(part.tag.effect.index())?.as_ref()?);
            let is_known = loaded.program.effect.sub_emitters.is_empty()
                && outline.radius != 0
                && now.wrapping_sub(outline.strays_until) as i32 >= 0;
            is_known.then(|| {
                most.max(
                    outline.radius
                        + (part.stream.position() - center).length_at_most().div_ceil(1 << 16),
                )
            })
        })?;
        Some(Bounds { center: center.vector(), radius })
    }

    /// The pixels by which effects that [shake](crate::Effect::shake) now move the picture. Give it to
    /// [`View::shake`], and move the game's own picture by as much.
    pub fn shake(&self) -> (i16, i16) {
        self.state.quake.offset(&self.state.world.clock)
    }
}
