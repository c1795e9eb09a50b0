//! The landing step: rain on scenery.

use super::{
    emitter::{Tag, claims},
    events::Subject,
    rehearsal,
    tick::{Engine, Tick},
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
    stream::{At, EventKind, Obstacle},
};

/// What [`step_landing`](crate::ParticleSystem::step_landing) needs.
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
    pub refill: fn(&Probing<'_, D>, &mut Engine<'_, '_, D>),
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
        let is_set_off = tag.family != 0 && tag.handle == 0;
        (tag.scene, tag.layer) == (self.tag.scene, self.tag.layer) && !is_set_off
    }

    /// Replaces the particles that have landed. Their slots were the last to be freed, so they are the first to be
    /// taken. Those births count towards the emitter's rate, or its particles would grow in number for ever.
    fn refill(this: &Probing<'_, D>, engine: &mut Engine<'_, '_, D>) {
        let is_held =
            engine.emitters.get(this.tag.index).is_some_and(|it| it.claims & claims::HELD != 0);
        if this.total != 0 && !this.is_stopped && !is_held {
            engine.emit(this.tag.index, Batch::at_once(this.total), None);
            if let Some(emitter) = engine.emitters.get_mut(this.tag.index) {
                emitter.credit =
                    (emitter.credit + this.total).min(emitter.stream.particles.len() as u32);
            }
        }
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

impl<const D: usize> Engine<'_, '_, D> {
    pub fn step_landing(
        &mut self,
        landing: &Landing<'_>,
        report: &mut dyn FnMut(&Landed),
    ) -> Result<(), Error> {
        require!(landing.max_travel > 0, "max_travel", "above 0");
        landing.targets.iter().try_for_each(Shape::check)?;
        let emitters = self.emitters.get(..self.state.used).unwrap_or_default();
        let refill = emitters
            .iter()
            .find(|emitter| emitter.is(landing.refill.0) && emitter.tag.id == landing.refill.0);
        let ended = self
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
            report,
            is_stopped,
            total: 0,
            land: Probing::land,
            refill: Probing::refill,
        };
        let is_probed = !landing.targets.is_empty();
        let fits = &|step| probes(step, landing.max_travel).is_some();
        let mut covered = emitters
            .iter()
            .filter(|emitter| is_probed && !emitter.is_idle() && probing.covers(&emitter.tag));
        if !covered.all(|emitter| rehearsal::all_steps(self, emitter, fits)) {
            return Err(Error::PathTooLong);
        }
        self.state.stopped_weather = is_stopped.then_some(tag);
        let tick = Tick::sweeping(None, Some(&mut probing));
        self.frame(1, if is_probed { tick } else { Tick::default() });
        Ok(())
    }
}
