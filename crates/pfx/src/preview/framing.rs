//! Runs an effect on the host, which gives the console's bits, to see where it goes and when it peaks.

use super::{
    Options,
    stage::{self, Setup, Stage},
};
use anyhow::{Context, Result, bail};
use pfx_build::{Compiled, Dimensions, input};
use psx_particles::{
    Blend, Color, Effect, Error, Fx, Material, Stateless3d, Texture, Trigger, Vector, foreign,
};
use std::mem::MaybeUninit;

const MAX_PARTICLES: u32 = 8000;
/// The longest that an effect is followed.
const MAX_TICKS: u32 = 40 * 60;
/// The share of particles that may be out of the picture at each side.
const STRAYS: f32 = 0.015;

pub struct Plan {
    pub setup: Setup,
    pub description: String,
}

/// What a run showed.
struct Survey {
    /// The least and greatest coordinate on each axis.
    bounds: [(f32, f32); 3],
    /// Half of the particles are to each side of this.
    median: [f32; 3],
    /// The first tick with nearly the most particles.
    busiest: u32,
}

impl Survey {
    fn size(&self) -> [f32; 3] {
        self.bounds.map(|(least, most)| most - least)
    }
}

pub fn plan(compiled: &Compiled, options: &Options) -> Result<Plan> {
    compiled.with_effects(|effects| {
        let names: Vec<_> = effects.as_slice().iter().map(|effect| effect.name).collect();
        let index = options.effect.as_ref().map_or(Ok(0), |wanted| {
            names.iter().position(|name| name.eq_ignore_ascii_case(wanted)).with_context(|| {
                let nearest = input::nearest(wanted, names.iter().copied()).unwrap_or_default();
                format!("the file has no effect {wanted:?}. Did you mean {nearest:?}?")
            })
        })?;
        let (effect, wishes) = (effects.as_slice()[index], compiled.preview);
        let asked = wishes.dimensions.map(|it| if it == Dimensions::Two { 2 } else { 3 });
        let asked = options.dimensions.or(asked);
        let mut setup = Setup {
            dimensions: asked.unwrap_or(2),
            effect: index as u32,
            background: wishes.background.unwrap_or(background(effect)),
            floor: wishes.floor.filter(|_| !options.stateless),
            stateless: options.stateless,
            ..Setup::default()
        };
        if options.stateless {
            Stateless3d::<{ stage::STATELESS_EFFECTS }>::new(effect, Material::new())
                .with_context(|| format!("in {:?}", effect.name))?;
        }
        let mut seen = survey(effect, &mut setup)?;
        if setup.floor.is_none() && effect.sub_emitters.iter().any(|sub| sub.on == Trigger::Hit) {
            setup.floor =
                Some(Fx::saturating_from_num((0.6 * seen.bounds[1].1).clamp(20.0, 200.0).round()));
            seen = survey(effect, &mut setup)?;
        }
        // 2D cannot zoom.
        let [width, height, _] = seen.size();
        if asked.is_none() && (width > 360.0 || height > 270.0 || width.max(height) < 24.0) {
            setup.dimensions = 3;
            seen = survey(effect, &mut setup)?;
        }

        let [x, y, z] = [(0, 320.0), (1, 240.0), (2, f32::MAX)].map(|(axis, screen)| {
            let (least, most) = seen.bounds[axis];
            // What does not fit in 2D is shown where most of it is.
            let spare =
                if setup.dimensions == 2 { (most - least - screen).max(0.0) / 2.0 } else { 0.0 };
            let middle = (least + most) / 2.0;
            Fx::from_num(seen.median[axis].clamp(middle - spare, middle + spare).round())
        });
        let [width, height, depth] = seen.size();
        // At the focal length a unit is a pixel.
        let fit = 256.0 * (width / 300.0).max((height + 0.26 * depth) / 220.0) + depth / 2.0;
        (setup.center, setup.distance) =
            (Vector::new(x, y, z), Fx::from_num(fit.clamp(16.0, 15_000.0)));
        setup.skip =
            if seen.busiest < options.frames { 0 } else { seen.busiest - options.frames / 2 };
        Ok(Plan { setup, description: describe(effect, &setup) })
    })
}

fn describe(effect: &Effect<'_>, setup: &Setup) -> String {
    let mut text = format!("{:?} in {}D", effect.name, setup.dimensions);
    let pixels = if setup.dimensions == 2 { 1.0 } else { 256.0 / setup.distance.to_num::<f32>() };
    text += &format!(", at {pixels:.2} pixels to a unit");
    if let Some(floor) = setup.floor {
        text += &format!(", over a floor at y = {floor}");
    }
    if setup.skip != 0 {
        text += &format!(", from {:.1} seconds in", f64::from(setup.skip) / 60.0);
    }
    if setup.stateless {
        text += ", stateless";
    }
    if foreign::is_silent(effect) {
        text += ", in bursts of 32";
    }
    text
}

/// Grey for what can only darken, and otherwise black.
fn background(effect: &Effect<'_>) -> Color {
    let is_dark = |color: Color| color.r.max(color.g).max(color.b) < 48;
    let dark = [effect.color.0, effect.color.1].into_iter().all(is_dark)
        || !effect.color_over_life.is_empty()
            && effect.color_over_life.iter().copied().all(is_dark);
    match effect.blend {
        Blend::Subtract => Color::hex(0x90A0B0),
        Blend::Opaque | Blend::Average if dark => Color::hex(0x90A0B0),
        _ => Color::BLACK,
    }
}

/// The seconds from a particle's birth until it and all that it sets off are dead.
fn lineage(effect: &Effect<'_>) -> f32 {
    let children = effect.sub_emitters.iter().map(|sub| lineage(sub.effect));
    effect.lifetime.1.to_num::<f32>() + children.fold(0.0, f32::max)
}

/// Also sets `setup.particles` to as many as the effect's trails leave room for.
fn survey(effect: &Effect<'_>, setup: &mut Setup) -> Result<Survey> {
    setup.particles = MAX_PARTICLES;
    loop {
        let seen =
            if setup.dimensions == 2 { run::<2>(effect, setup) } else { run::<3>(effect, setup) };
        match seen {
            Err(Error::NoSpare { .. }) if setup.particles > 1 => {
                setup.particles = setup.particles * 3 / 4
            }
            Err(error) => bail!("the player cannot hold this effect: {error}"),
            Ok(seen) => return Ok(seen),
        }
    }
}

fn run<const D: usize>(effect: &Effect<'_>, setup: &Setup) -> Result<Survey, Error> {
    let mut memory = vec![MaybeUninit::uninit(); 1 << 20];
    let mut stage = Stage::<D>::new(&mut memory, effect, Texture::default(), setup)?;
    let last_burst = effect.bursts.iter().map(|burst| burst.time).max().unwrap_or_default();
    let seconds = last_burst.to_num::<f32>() + lineage(effect) + 1.0;
    let ticks = ((60.0 * seconds) as u32).min(MAX_TICKS);

    let (mut edges, mut live) = ([const { Vec::new() }; 3], Vec::new());
    for tick in 0..ticks {
        stage.direct();
        stage.system.step();
        live.push(stage.system.counts().live);
        if tick % (1 + ticks / 100) != 0 {
            continue;
        }
        for particle in stage.system.particles().step_by(1 + stage.system.counts().live / 500) {
            let half = particle.size().to_num::<f32>() / 2.0;
            let Vector { x, y, z } = particle.position();
            for (edges, middle) in edges.iter_mut().zip([x, y, z].map(Fx::to_num::<f32>)) {
                edges.extend([middle - half, middle + half]);
            }
        }
    }
    edges.iter_mut().for_each(|edges| edges.sort_by(f32::total_cmp));
    let median = edges.each_ref().map(|edges| edges.get(edges.len() / 2).copied().unwrap_or(0.0));
    let bounds = edges.map(|edges| {
        let strays = (edges.len() as f32 * STRAYS) as usize;
        edges.get(strays).map_or((0.0, 0.0), |&least| (least, edges[edges.len() - 1 - strays]))
    });
    let most = live.iter().copied().max().unwrap_or(0);
    let busiest = live.iter().position(|&count| count * 100 >= most * 97).unwrap_or(0) as u32;
    Ok(Survey { bounds, median, busiest })
}
