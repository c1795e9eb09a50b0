//! The landing step: rain on scenery.

use super::{
    emitter::Tag, engine::Tick, memory::Storage, particle::Subject,
    particle_system::ParticleSystem, rehearsal,
};
use crate::{
    birth::Batch,
    effect::Shape,
    error::{Error, Item, require},
    handle::{EmitterId, ParticleId},
    kernel::data::Slot,
    math::{
        Fx, Raw, Vector,
        scalar::{self, ONE},
    },
    physics::sweep::sweep_all,
    stream::{At, EventKind, Obstacle},
};

/// What [`ParticleSystem::step_landing`] needs.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Landing<'l> {
    /// What particles land on.
    pub targets: &'l [Shape<'l>],
    /// The greatest gap between probes, in units. Nothing thicker is ever skipped.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub max_travel: Fx,
    /// The emitter that refills the slots. Particles in its layer and scene are those that land, but for those
    /// of sub-emitters. Refills count towards its rate, and end when it is stopped.
    pub refill: EmitterId,
}

impl<'l> Landing<'l> {
    /// Sets the fields of these names.
    pub const fn new(targets: &'l [Shape<'l>], max_travel: Fx, refill: EmitterId) -> Self {
        Self { targets, max_travel, refill }
    }

    /// The most probes that one particle's path may need in a tick.
    pub const MAX_PROBES: u32 = 64;
}

/// A particle that landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Landed {
    /// The particle.
    pub id: ParticleId,
    /// Its slot, which a new particle has by the end of the step.
    pub slot: usize,
    /// The index of the target.
    pub target: usize,
    /// The first probe that was inside it.
    pub position: Vector,
    /// The way out from there, at length one.
    pub normal: Vector,
    /// How far through the tick that probe is, above 0 and up to 1.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub time: Fx,
}

/// A landing step under way.
pub struct Probing<'p, const D: usize> {
    landing: Landing<'p>,
    /// That of the emitter that refills.
    tag: Tag,
    report: &'p mut dyn FnMut(&Landed),
    is_stopped: bool,
    total: u32,
    /// [`land`](Self::land), so that only a game that lands links it.
    land: Land<D>,
}

type Land<const D: usize> = fn(
    &mut Probing<'_, D>,
    &Subject<'_, '_, D>,
    At,
    &mut Slot<D>,
    (Raw<D>, i32),
) -> Option<EventKind>;

impl<'p, const D: usize> Probing<'p, D> {
    pub fn covers(&self, tag: &Tag) -> bool {
        // What a sub-emitter sets off starts on a surface, and would land at once.
        let is_set_off = tag.family != 0 && tag.family != tag.id;
        (tag.scene, tag.layer) == (self.tag.scene, self.tag.layer) && !is_set_off
    }

    /// The stream that is to refill slots, and its births. Those slots were the last to be freed, so they are the
    /// first to be taken.
    pub fn refill(&mut self) -> Option<(usize, Batch)> {
        (self.total != 0 && !self.is_stopped)
            .then_some((self.tag.index, Batch::at_once(self.total)))
    }

    /// A [`Lander`](crate::physics::Lander) for one stream.
    pub fn lander(
        &mut self,
        subject: Subject<'_, '_, D>,
    ) -> impl FnMut(At, &mut Slot<D>, Raw<D>, i32) -> Option<EventKind> {
        move |at, slot, from, late| (self.land)(self, &subject, at, slot, (from, late))
    }

    /// Probes the path from `from` to where `slot` now is, which began `late` into the tick.
    fn land(
        this: &mut Probing<'_, D>,
        subject: &Subject<'_, '_, D>,
        at: At,
        slot: &mut Slot<D>,
        (from, late): (Raw<D>, i32),
    ) -> Option<EventKind> {
        let path = slot.position() - from;
        let probes = probes(path, this.landing.max_travel).unwrap_or(Landing::MAX_PROBES) as i32;
        let (whole, rest) = (path.map(|part| part / probes), path.map(|part| part % probes));
        let landed = (1..=probes).find_map(|probe| {
            let point = subject.reader.stream.in_world(
                from + whole.zip(rest, |whole, rest| whole * probe + rest * probe / probes),
            );
            let mut targets = this.landing.targets.iter().enumerate();
            let (target, shape) = targets.find(|(_, shape)| shape.distance(point) <= 0)?;
            let time = Fx::from_bits(scalar::lerp(late, ONE, scalar::ratio(probe, probes)));
            let (position, normal) = (point.vector(), shape.normal(point).vector());
            Some(Landed {
                id: subject.id(at, slot),
                slot: at.index::<D>(),
                target,
                position,
                normal,
                time,
            })
        })?;
        (this.report)(&landed);
        this.total += 1;
        slot.set_position(Raw::of(landed.position) - subject.reader.stream.origin());
        Some(EventKind::Hit { normal: landed.normal, obstacle: Obstacle::Target(landed.target) })
    }
}

/// `ceil(length / max_travel)` exactly, and at least one, unless that is past the limit.
fn probes<const D: usize>(path: Raw<D>, max_travel: Fx) -> Option<u32> {
    let squared: u64 = (0..3).map(|axis| scalar::square(path.get(axis))).sum();
    let (mut count, mut reach, stride) = (1, max_travel.to_bits(), max_travel.to_bits());
    // No path is longer than the greatest reach.
    while reach != i32::MAX && scalar::square(reach) < squared && count <= Landing::MAX_PROBES {
        (count, reach) = (count + 1, reach.saturating_add(stride));
    }
    (count <= Landing::MAX_PROBES).then_some(count)
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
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
        require!(landing.max_travel > 0, "max_travel", "above 0");
        landing.targets.iter().try_for_each(Shape::check)?;
        let mut engine = self.engine();
        let emitters = engine.emitters.get(..engine.state.used).unwrap_or_default();
        let refill = emitters.iter().find(|emitter| emitter.is(landing.refill.0));
        let ended = engine
            .state
            .stopped_weather
            .filter(|tag| tag.id == landing.refill.0)
            .map(|tag| (tag, true));
        let (tag, is_stopped) = refill
            .map(|it| (it.tag, it.is_stopped))
            .or(ended)
            .ok_or(Error::Unknown(Item::Emitter))?;
        let mut probing = Probing {
            landing: *landing,
            tag,
            report: &mut on_landed,
            is_stopped,
            total: 0,
            land: Probing::land,
        };
        let is_probed = !landing.targets.is_empty();
        let fits = &|step| probes(step, landing.max_travel).is_some();
        let mut covered = emitters
            .iter()
            .filter(|emitter| is_probed && !emitter.is_idle() && probing.covers(&emitter.tag));
        if !covered.all(|emitter| rehearsal::all_steps(&engine, emitter, fits)) {
            return Err(Error::PathTooLong);
        }
        engine.state.stopped_weather = is_stopped.then_some(tag);
        let tick = Tick { scenery: None, landing: Some(&mut probing), sweep: Some(sweep_all) };
        engine.frame(1, if is_probed { tick } else { Tick::default() });
        Ok(())
    }
}
