//! The landing step: rain on scenery.

use super::{
    EmitterId, LayerId, ParticleId, ParticleSystem, Scene, Storage,
    engine::{Engine, Tick},
    fields,
    motion::next_step,
    read::Source,
    sample::{Chosen, sample},
    schedule::Batch,
    slots::{At, Contact, List, Slot},
    stream::Stream,
};
use crate::{
    Error, Fx, Item, Probe, Shape, Vector,
    error::require,
    math::{
        Raw,
        scalar::{self, ONE},
    },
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
    /// The emitter that refills the slots. Particles in its layer and scene are those that land.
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
pub struct Probing<'p> {
    landing: Landing<'p>,
    refill: usize,
    scene: Scene,
    layer: LayerId,
    report: &'p mut dyn FnMut(&Landed),
    /// Those of the stream at hand.
    pub landed: List,
    total: u32,
}

impl Probing<'_> {
    pub fn covers(&self, scene: Scene, layer: LayerId) -> bool {
        (scene, layer) == (self.scene, self.layer)
    }

    pub fn take_landed(&mut self) -> List {
        self.total += self.landed.len() as u32;
        core::mem::take(&mut self.landed)
    }

    /// Probes the path from `from` to where `slot` now is, which began `late` into the tick.
    pub fn probe<const D: usize, A>(
        &mut self,
        source: &Source<'_, '_, D, A>,
        at: At,
        slot: &Slot<D>,
        from: Raw<D>,
        late: i32,
    ) -> Option<Landed> {
        let path = slot.position() - from;
        let probes = probes(path, self.landing.max_travel).unwrap_or(Landing::MAX_PROBES) as i32;
        let (whole, rest) = (path.map(|part| part / probes), path.map(|part| part % probes));
        let landed = (1..=probes).find_map(|probe| {
            let point = source.stream.to_world(
                from + whole.zip(rest, |whole, rest| whole * probe + rest * probe / probes),
            );
            let mut targets = self.landing.targets.iter().enumerate();
            let (target, shape) = targets.find(|(_, shape)| shape.distance(point) <= 0)?;
            let time = Fx::from_bits(scalar::lerp(late, ONE, scalar::ratio(probe, probes)));
            let (position, normal) = (point.vector(), shape.normal(point).vector());
            Some(Landed {
                id: source.id(at, slot),
                slot: at.index::<D>(),
                target,
                position,
                normal,
                time,
            })
        })?;
        (self.report)(&landed);
        Some(landed)
    }
}

/// `ceil(length / max_travel)` exactly, and at least one, unless that is past the limit.
fn probes<const D: usize>(path: Raw<D>, max_travel: Fx) -> Option<u32> {
    let square = |length: i64| length.saturating_mul(length);
    let length =
        (0..3).fold(0i64, |sum, axis| sum.saturating_add(i64::from(path.get(axis)).pow(2)));
    (1..=Landing::MAX_PROBES)
        .find(|&count| square(i64::from(count as i32) * i64::from(max_travel.to_bits())) >= length)
}

impl<const D: usize, A: Copy> Engine<'_, '_, D, A> {
    /// Their slots were the last to be freed, so they are the first to be taken.
    pub fn refill(&mut self, probing: &mut Probing<'_>) {
        if probing.total != 0 {
            self.emit(probing.refill, Batch::at_once(probing.total), &Chosen::Nothing);
        }
    }
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A>> ParticleSystem<'a, D, M, A> {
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
        let refill = self
            .sources()
            .find(|source| source.stream.id == landing.refill.0 && source.stream.is_emitter());
        let refill = refill.ok_or(Error::Unknown(Item::Emitter))?;
        let (scene, layer, refill) = (refill.stream.scene, refill.stream.layer, refill.index);
        let mut probing = Probing {
            landing: *landing,
            refill,
            scene,
            layer,
            report: &mut on_landed,
            landed: List::EMPTY,
            total: 0,
        };

        let probed = !landing.targets.is_empty();
        let slots = self.memory.parts().slots;
        let room = self.ledger.layer(layer).counts.capacity;
        let too_long = |source: Source<'_, 'a, D, A>| {
            probing.covers(source.stream.scene, source.stream.layer)
                && !paths_fit(source, slots, room, landing.max_travel)
        };
        if probed && self.sources().any(too_long) {
            return Err(Error::PathTooLong);
        }
        self.engine().frame(1, Tick { landing: probed.then_some(&mut probing), ..Tick::default() });
        Ok(())
    }
}

/// Whether every path of a stream's next tick, its births' too, is within the probe limit.
fn paths_fit<const D: usize, A: Copy>(
    source: Source<'_, '_, D, A>,
    slots: &[Slot<D>],
    room: usize,
    max_travel: Fx,
) -> bool {
    let Source { world, program, .. } = source;
    let mut stream: Stream<'_, D, A> = source.stream.clone();
    stream.begin_tick(program, world, 1);
    let due = stream.due(program, world);
    let source = Source { stream: &stream, ..source };
    let fits = |slot: &Slot<D>, probe: &dyn Fn(&Slot<D>) -> Probe| {
        let mut copy = [*slot];
        if stream.plan.has_fields {
            fields::apply_all(&source, List::of_one(&mut copy), &mut copy, probe);
        }
        slot.contact() == Contact::Stuck
            || probes(next_step(&stream.plan, copy[0].step), max_travel).is_some()
    };

    let mut serial = stream.nozzle.serial;
    let births_fit = due.into_iter().all(|batch| {
        let first = serial;
        serial = serial.wrapping_add(batch.count);
        (0..).zip(batch.times().take(room)).all(|(number, late)| {
            let new = sample::<D, A, false>(
                (world, program, &stream),
                first.wrapping_add(number),
                late,
                &Chosen::Nothing,
            );
            let mut slot = Slot::EMPTY;
            slot.fill(0, 0, new.position, new.step);
            fits(&slot, &|slot| Probe { age: Fx::ZERO, seed: new.seed, ..source.probe(slot) })
        })
    });
    births_fit
        && stream.particles.iter(slots).all(|at| fits(at.of(slots), &|slot| source.probe(slot)))
}
