//! How an effect is shown: in how many dimensions, from where and from when.

use super::{
    Options,
    stage::{self, HZ, Report, Setup},
    survey::{MAX_SECONDS, Survey, seconds_to_settle},
};
use anyhow::{Context, Result, ensure};
use pfx_build::{Compiled, Dimensions, input};
use psx_particles::{
    Blend, Color, Effect, Fx, Geometry, Material, Stateless3d, TickRate, Trigger, Vector, foreign,
};

pub struct Plan {
    pub setup: Setup,
    pub description: String,
    pub seen: Survey,
    has_limit: bool,
    has_sub_emitters: bool,
}

impl Plan {
    /// The figures, and what became of any particles that they leave out.
    pub fn explain(&self, report: &Report) -> String {
        const CROWDED: &str = "dropped, since too many bursts were set off or alive at once";
        let mut text = report.to_string();
        if report.unborn != 0 {
            let fate = match (self.has_limit, self.has_sub_emitters) {
                _ if report.filled != 0 => {
                    format!(
                        "did not fit in the player's {}, and were dropped",
                        self.setup.particles
                    )
                }
                (true, false) => "were held back by the effect's `limit`".into(),
                (true, true) => format!("were held back by a `limit`, or {CROWDED}"),
                (false, _) => format!("were {CROWDED}"),
            };
            text += &format!("\nnote: {} particles {fate}", report.unborn);
        }
        if report.undrawn != 0 {
            let fate =
                "did not fit in the player's packet memory, and were dropped from the picture";
            text += &format!("\nnote: up to {} particles {fate}", report.undrawn);
        }
        text
    }
}

pub fn plan(compiled: &Compiled, options: &Options) -> Result<Plan> {
    compiled.with_effects(|effects| {
        let names: Vec<_> = effects.as_slice().iter().map(|effect| effect.name).collect();
        let index = options.effect.as_ref().map_or(Ok(0), |wanted| {
            names.iter().position(|name| input::same_name(name, wanted)).with_context(|| {
                let advice = input::printable(&input::suggest(wanted, &names));
                format!("the file has no effect {wanted:?}. {advice}")
            })
        })?;
        let (effect, wishes) = (effects.as_slice()[index], compiled.preview);
        let asked = wishes.dimensions.map(|it| if it == Dimensions::Two { 2 } else { 3 });
        ensure!(
            options.distance.is_none() || options.dimensions != Some(2),
            "--distance is for a camera, and 2D has none"
        );
        let asked = options.dimensions.or(options.distance.map(|_| 3)).or(asked);
        let asked = asked.or(wishes.distance.map(|_| 3));
        let tick_rate = options.tick_rate.or(wishes.tick_rate.map(TickRate::hz));
        let mut setup = Setup {
            dimensions: asked.unwrap_or(2),
            effect: index as u32,
            background: wishes.background.unwrap_or(background(effect)),
            floor: wishes.floor.filter(|_| !options.stateless),
            stateless: options.stateless,
            tick_rate: tick_rate.filter(|_| !options.stateless).map_or(HZ, u32::from),
            ..Setup::default()
        };
        if options.stateless {
            Stateless3d::<{ stage::STATELESS_EFFECTS }>::new(effect, Material::new())
                .with_context(|| format!("in {:?}", effect.name))?;
        }
        let mut seen = Survey::of(effect, &mut setup)?;
        let hits = |it: &Effect<'_>| it.sub_emitters.iter().any(|sub| sub.on == Trigger::Hit);
        if setup.floor.is_none() && stage::any(effect, &hits) {
            setup.floor =
                Some(Fx::saturating_from_num((0.6 * seen.bounds[1].1).clamp(20.0, 200.0).round()));
            seen = Survey::of(effect, &mut setup)?;
        }
        // 2D cannot zoom, and has no ground for a ring to lie on.
        let [width, height, _] = seen.size();
        let lies_flat = stage::any(effect, &|it| {
            matches!(it.geometry, Some(Geometry::Ring(_) | Geometry::Decal))
        });
        if asked.is_none()
            && (lies_flat || width > 360.0 || height > 270.0 || width.max(height) < 24.0)
        {
            setup.dimensions = 3;
            seen = Survey::of(effect, &mut setup)?;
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
        let distance = options.distance.or(wishes.distance.map(Fx::to_num));
        let distance = distance.unwrap_or(fit.clamp(16.0, 15_000.0));
        (setup.center, setup.distance) = (Vector::new(x, y, z), Fx::from_num(distance));
        setup.far = Fx::saturating_from_num(distance + distance.max(depth + 0.26 * height));
        setup.skip =
            if seen.busiest() < options.frames { 0 } else { seen.busiest() - options.frames / 2 };
        Ok(Plan {
            setup,
            description: describe(effect, &setup),
            seen,
            has_limit: stage::any(effect, &|it| it.limit.is_some()),
            has_sub_emitters: foreign::children(effect).next().is_some(),
        })
    })
}

fn describe(effect: &Effect<'_>, setup: &Setup) -> String {
    let mut text = format!("{:?} in {}D", effect.name, setup.dimensions);
    let pixels = if setup.dimensions == 2 { 1.0 } else { 256.0 / setup.distance.to_num::<f32>() };
    text += &format!(", at {pixels:.2} pixels to a unit");
    if setup.dimensions == 3 {
        text += &format!(", from {:.0} units away", setup.distance);
    }
    if setup.tick_rate != HZ {
        text += &format!(", at {} ticks a second", setup.tick_rate);
    }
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
    if seconds_to_settle(effect) > MAX_SECONDS {
        text += &format!("\nnote: only its first {MAX_SECONDS} seconds were searched for peaks");
    }
    text
}

/// Light grey for what can only darken, dark grey for what can also darken, and otherwise black.
fn background(effect: &Effect<'_>) -> Color {
    let is_dark = |color: Color| color.r.max(color.g).max(color.b) < 48;
    let dark = [effect.color.0, effect.color.1].into_iter().all(is_dark)
        || !effect.color_over_life.is_empty()
            && effect.color_over_life.iter().copied().all(is_dark);
    match effect.blend {
        Blend::Subtract => Color::hex(0x90A0B0),
        _ if stage::any(effect, &|it| it.soft_alpha.is_some() || it.blend == Blend::Subtract) => {
            Color::hex(0x384050)
        }
        Blend::Opaque | Blend::Average if dark => Color::hex(0x90A0B0),
        _ => Color::BLACK,
    }
}
