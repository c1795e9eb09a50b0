//! One effect made ready to draw: its table, and all that does not depend on the time or the view.

use super::{
    draw::stamp::Stamp,
    motion::{Motion, Wrap, Wraps},
    sample::{Compiled, Sampler},
    schedule::{self, Parent, Schedule},
    tracks::Scatter,
};
use crate::{
    compile::Steady,
    effect::{Burst, Effect},
    error::Error,
    kernel::data::{Words, stateless::Samples},
    math::{Raw, scalar::ONE},
};

/// Room for one effect.
#[derive(Clone)]
pub struct Table {
    pub part: Option<Part>,
    pub samples: Samples,
}

/// The effect itself, or one of its sub-emitters'.
#[derive(Clone)]
pub struct Part {
    /// Nothing for an effect that is hidden.
    pub stamp: Option<Stamp>,
    pub schedule: Schedule,
    pub bursts: heapless::Vec<Burst, 33>,
    pub motion: Motion,
    pub inherit: i32,
    pub most_particles: u32,
    pub key: u32,
}

pub fn parts(tables: &[Table]) -> impl Iterator<Item = &Part> {
    tables.iter().map_while(|table| table.part.as_ref())
}

pub fn schedules<'t>(tables: &'t [Table]) -> impl Fn(usize) -> Option<&'t Schedule> {
    |index| Some(&tables.get(index)?.part.as_ref()?.schedule)
}

impl Part {
    /// How this part is set off, and by which of `tables`.
    #[inline(always)]
    pub fn parent<'t>(&self, tables: &'t [Table]) -> Option<(Parent, &'t Table, &'t Self)> {
        let parent = self.schedule.parent?;
        let table = tables.get(parent.index)?;
        Some((parent, table, table.part.as_ref()?))
    }
}

impl Table {
    pub const EMPTY: Self = Self { part: None, samples: Samples::ZERO };

    #[inline(always)]
    pub fn fill<const D: usize>(
        &mut self,
        (effect, compiled, steady): (&Effect<'_>, &Compiled, &Steady),
        schedule: &Schedule,
        most_particles: u32,
    ) -> Result<(), Error> {
        let wraps = Wrap::each::<D>(effect);
        let stretch =
            wraps.map(|wraps| Raw(wraps.map(|wrap| wrap.map_or(ONE, |wrap| wrap.stretch))));
        let sampler = &Sampler { effect, schedule, steady, compiled, stretch };
        let scatters = &sampler.fill::<D>(&mut self.samples);
        self.finish::<D>((sampler, scatters), wraps, most_particles)
    }

    /// This is apart, so that its stack is not needed as well as the sampler's.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    fn finish<const D: usize>(
        &mut self,
        (sampler, scatters): (&Sampler<'_>, &[Scatter; 2]),
        wraps: Option<Wraps>,
        most_particles: u32,
    ) -> Result<(), Error> {
        let (&Sampler { effect, schedule, compiled, .. }, tracks) =
            (sampler, &mut self.samples.tracks);
        let part = self.part.insert(Part {
            motion: Motion::new::<D>((tracks, scatters), sampler, wraps, most_particles)?,
            stamp: Stamp::new::<D>(effect, compiled.dress, schedule),
            schedule: *schedule,
            bursts: heapless::Vec::new(),
            inherit: effect.inherit.to_bits(),
            most_particles,
            key: compiled.key,
        });
        schedule::bursts(effect, schedule.parent).for_each(|burst| _ = part.bursts.push(burst));
        Ok(())
    }
}
