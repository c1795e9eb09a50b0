//! Runs an effect on the host, which gives the console's bits, to see where it goes and when it peaks.

use super::stage::{self, HZ, Setup, Stage};
use anyhow::{Context, Result, bail};
use psx_particles::{
    Effect, Error, Fx, Geometry, Item, Key, Material, OrderingTable, PrimitiveArena, Stateless2d,
    Texture, Vector, View, foreign,
};
use std::{mem::MaybeUninit, ops::Range};

const MAX_PARTICLES: u32 = stage::MOST.particles as u32;
/// The longest that an effect is followed.
pub const MAX_SECONDS: f32 = 180.0;
/// The share of particles that may be out of the picture at each side.
const STRAYS: f32 = 0.015;
/// About how many particles of a frame are looked at.
const SAMPLE: usize = 500;

/// What makes a frame dear: its particles, its births, the area that they cover, and the births that
/// have been refused so far.
type Load = [f32; 4];

/// What a run showed.
pub struct Survey {
    /// The least and greatest coordinate on each axis.
    pub bounds: [(f32, f32); 3],
    /// Half of the particles are to each side of this.
    pub median: [f32; 3],
    loads: Vec<Load>,
}

impl Survey {
    /// Also sets `setup.particles` to as many as the effect's trails leave room for.
    pub fn of(effect: &Effect<'_>, setup: &mut Setup) -> Result<Self> {
        setup.particles = MAX_PARTICLES;
        let run = if setup.dimensions == 2 { run::<2> } else { run::<3> };
        let mut seen = loop {
            match run(effect, setup) {
                Err(Error::NoSpare { .. } | Error::Full(Item::Particle)) if setup.particles > 1 => {
                    setup.particles = setup.particles * 3 / 4
                }
                Err(error) => bail!("the player cannot hold this effect: {error}"),
                Ok(seen) => break seen,
            }
        };
        if setup.stateless {
            seen.count_stateless(effect).with_context(|| format!("in {:?}", effect.name))?;
        }
        Ok(seen)
    }

    /// A stateless effect may have far more particles than the system that showed where they go.
    fn count_stateless(&mut self, effect: &Effect<'_>) -> Result<(), Error> {
        let it = Stateless2d::<{ stage::STATELESS_EFFECTS }>::new(effect, Material::new())?;
        let (clock, view) = (stage::stateless_clock(it.end()), View::flat(Vector::ZERO, 0));
        for (frames, [live, births, area, refused]) in (1..).zip(&mut self.loads) {
            let (mut table, mut none) = (OrderingTable::<1>::new(), [0u32; 0]);
            let words = &mut PrimitiveArena::new(&mut none);
            let drawn = it.draw(clock(frames), &view, &mut table.frame(), words);
            let count = (drawn.drawn + drawn.culled + drawn.dropped) as f32;
            (*live, *births, *area, *refused) = (count, 0.0, *area * count / live.max(1.0), 0.0);
        }
        Ok(())
    }

    pub fn size(&self) -> [f32; 3] {
        self.bounds.map(|(least, most)| most - least)
    }

    /// The first frame in which one of the loads is within `slack` of its greatest.
    fn first_near_peak(&self, load: usize, slack: f32) -> u32 {
        let enough = (1.0 - slack) * self.loads.iter().map(|it| it[load]).fold(0.0, f32::max);
        self.loads.iter().position(|it| it[load] >= enough).unwrap_or(0) as u32
    }

    /// The first frame with nearly the most particles.
    pub fn busiest(&self) -> u32 {
        self.first_near_peak(0, 0.03)
    }

    /// The frames that may be dearer than any of those that are `shown`, or have more to report.
    pub fn peaks_outside(&self, shown: Range<u32>) -> Vec<u32> {
        let most = |load: usize, frames: Range<u32>| {
            let loads = self.loads.iter().take(frames.end as usize).skip(frames.start as usize);
            loads.map(|it| it[load]).fold(0.0, f32::max)
        };
        let is_missed = |&load: &usize| match (most(load, shown.clone()), most(load, 0..u32::MAX)) {
            // Once some refusals have been seen, more of them tell nothing new.
            (seen, all) if load == 3 => seen == 0.0 && all > 0.0,
            (seen, all) => all > seen * if load == 0 { 1.0 } else { 1.03 },
        };
        let mut peaks: Vec<_> =
            (0..4).filter(is_missed).map(|it| self.first_near_peak(it, 0.0)).collect();
        peaks.sort();
        peaks.dedup();
        peaks
    }
}

/// The seconds from a particle's birth until it and all that it sets off are dead.
fn lineage(effect: &Effect<'_>) -> f32 {
    let children = effect.sub_emitters.iter().map(|sub| lineage(sub.effect));
    effect.lifetime.1.to_num::<f32>() + children.fold(0.0, f32::max)
}

/// The seconds after which an effect does nothing that it has not done.
pub fn seconds_to_settle(effect: &Effect<'_>) -> f32 {
    let last_burst = effect.bursts.iter().map(|burst| burst.time).max().unwrap_or_default();
    let a_loop = effect.duration.filter(|_| effect.looping).unwrap_or_default();
    let a_birth = if effect.rate == 0 { 0.0 } else { 1.0 / effect.rate.to_num::<f32>() };
    let parts =
        effect.parts.iter().map(|part| part.delay.to_num::<f32>() + seconds_to_settle(part.effect));
    parts.fold(last_burst.max(a_loop).to_num::<f32>() + a_birth + lineage(effect) + 1.0, f32::max)
}

/// How many times its size a particle of the effect with this name reaches along each axis.
fn extent<const D: usize>(effect: &Effect<'_>, name: &str) -> Option<[f32; 3]> {
    if effect.name != name {
        return foreign::children(effect).find_map(|child| extent::<D>(child, name));
    }
    let most = |keys: &[Key<Fx>], default| {
        keys.iter().map(|key| key.value.to_num::<f32>()).reduce(f32::max).unwrap_or(default)
    };
    Some(match effect.geometry {
        Some(Geometry::Ring(ring)) => {
            let radius = most(ring.inner, 0.0).max(most(ring.outer, 1.0));
            [radius, if D == 2 { radius } else { most(ring.height, 0.0) }, radius]
        }
        Some(Geometry::Card(card)) => {
            [card.proportions.0.max(card.proportions.1).to_num::<f32>() / 2.0; 3]
        }
        _ => [0.5; 3],
    })
}

fn run<const D: usize>(effect: &Effect<'_>, setup: &Setup) -> Result<Survey, Error> {
    let mut memory = vec![MaybeUninit::uninit(); stage::SYSTEM_BYTES];
    let mut stage = Stage::<D>::new(&mut memory, effect, Texture::default(), setup)?;
    let frames = (HZ as f32 * seconds_to_settle(effect).min(MAX_SECONDS)) as u32;

    let (mut edges, mut middles) = ([const { Vec::new() }; 3], [const { Vec::new() }; 3]);
    let (mut loads, mut before, mut framed) = (Vec::new(), 0, 0);
    for _ in 0..frames {
        stage.direct();
        stage.step();
        let counts = stage.system.counts();
        let stride = 1 + counts.live / SAMPLE;
        // Empty frames do not count, so that a short burst after a long wait is framed too.
        framed += u32::from(counts.live != 0);
        let (mut area, is_framed) = (0.0, framed % (1 + frames / 200) == 1 || frames < 200);
        for particle in stage.system.particles().step_by(stride) {
            let side = particle.size().to_num::<f32>();
            area += stride as f32 * side * side;
            let (Vector { x, y, z }, extent) = (
                particle.position(),
                extent::<D>(effect, particle.stream().name).unwrap_or_default(),
            );
            for (axis, middle) in [x, y, z].map(Fx::to_num::<f32>).into_iter().enumerate() {
                if is_framed {
                    edges[axis]
                        .extend([middle - side * extent[axis], middle + side * extent[axis]]);
                    middles[axis].push(middle);
                }
            }
        }
        if let Some(Vector { x, y, z }) = stage.target.filter(|_| is_framed && counts.live != 0) {
            // Often enough not to be taken for a stray.
            edges.iter_mut().zip([x, y, z]).for_each(|(all, it)| {
                all.extend(vec![it.to_num::<f32>(); 1 + counts.live / stride / 4])
            });
        }
        let births = counts.live.saturating_sub(before);
        loads.push([counts.live as f32, births as f32, area, counts.dropped as f32]);
        before = counts.live;
    }
    edges.iter_mut().chain(&mut middles).for_each(|all| all.sort_by(f32::total_cmp));
    let median = middles.map(|all| all.get(all.len() / 2).copied().unwrap_or(0.0));
    let bounds = edges.map(|edges| {
        let strays = (edges.len() as f32 * STRAYS) as usize;
        edges.get(strays).map_or((0.0, 0.0), |&least| (least, edges[edges.len() - 1 - strays]))
    });
    Ok(Survey { bounds, median, loads })
}
