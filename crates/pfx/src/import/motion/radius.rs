//! Radius mode, in which the editor places each particle on a spiral by formula.
//!
//! Here forces must do it. Under high drag a particle's velocity follows the force on it. Inside its
//! radius a vortex's force grows with distance, so every particle turns at the same rate, and the
//! steady pull of an attractor gives a steady speed inward or outward.

use super::{
    Birthplace, Motion,
    fit::{self, Forces, TICK},
};
use crate::import::{
    design::{RadiusMode, Varied},
    emission::Emission,
    numbers::{HZ, direction, middles, scattered},
    report::Report,
};
use glam::Vec2;

const MOST_DRAG: f32 = 12.0;
/// A particle born at the very center would have no side to leave on.
const LEAST_RADIUS: f32 = 1.0;
const POLYLINE_POINTS: usize = 32;

/// Forces and a launch that follow the spirals.
struct Spiral {
    forces: Forces,
    /// At birth: outward in x, and clockwise in y.
    velocity: Vec2,
    /// What the birthplace is scaled and turned by, to make up for starting with no turn.
    lead: Vec2,
}

pub fn convert(
    mode: &RadiusMode,
    mut angle: Varied,
    emission: &mut Emission,
    report: &mut Report,
) -> Motion {
    let life = emission.lifetime.mean;
    // Only births at about one place can all be thrown the way that they must turn.
    let is_one_place =
        angle.variance <= 15.0 && mode.radius.start.variance <= 0.2 * mode.radius.start.mean;
    let spiral = fit_spiral(mode, life, is_one_place);
    report.change("Radius mode became a birthplace and forces that follow the same spirals.");

    // The editor suits each particle's speed to its lifetime and its end. Forces give all one
    // speed, so it is the lifetime that must say where each ends.
    let travel = (mode.radius.mean_end() - mode.radius.start.mean).abs();
    let end_variance = mode.radius.end.map_or(0.0, |end| end.variance);
    if travel >= LEAST_RADIUS {
        if end_variance > 0.0 {
            report.change("Variance of the end radius became variance of lifetime.");
        } else if emission.lifetime.variance > 0.0 {
            report.lose("Variance of lifespan, so that every particle ends at its radius.");
        }
        emission.vary_lifetime(life * (end_variance / travel).min(0.9));
    } else if end_variance > 0.0 {
        report.lose("Variance of the end radius.");
    }
    if mode.turn.variance > 0.0 {
        angle = angle.widened(mode.turn.variance * life / 2.0);
        report.lose("Variance of rotatePerSecond: all particles turn at the mean rate.");
    }

    angle.mean += spiral.lead.to_angle().to_degrees();
    let Vec2 { x: outward, y: aside } = spiral.velocity;
    let (fan, speed) = match aside {
        0.0 => (None, outward),
        _ => (
            Some(Varied::new(angle.mean + aside.atan2(outward).to_degrees(), 0.0)),
            aside.hypot(outward),
        ),
    };
    Motion {
        birthplace: birthplace(mode.radius.start.times(spiral.lead.length()), angle),
        fan,
        speed: Varied::new(speed, 0.0),
        forces: spiral.forces,
    }
}

fn birthplace(radius: Varied, angle: Varied) -> Birthplace {
    let point =
        |radius: f32, angle| direction(angle) * radius.abs().max(LEAST_RADIUS).copysign(radius);
    let is_thin = radius.variance <= (0.05 * radius.mean).max(LEAST_RADIUS);
    let is_round = angle.variance >= 180.0;
    if is_round && is_thin {
        return Birthplace::Ring(radius.mean.max(LEAST_RADIUS));
    }
    if is_round && radius.variance >= 0.6 * radius.mean {
        // A disc's points are two thirds of its radius out, on average.
        let mean = middles(16).map(|share| radius.at(share).abs()).sum::<f32>() / 16.0;
        return Birthplace::Disc((1.5 * mean).min(radius.most()));
    }
    if is_thin && angle.variance < 0.5 {
        return Birthplace::Points(vec![point(radius.mean, angle.mean)]);
    }
    // An arc, or a line that wanders three times over a band.
    let laps = if is_thin { 1.0 } else { 3.0 };
    let corner = |index: usize| {
        let along = laps * index as f32 / (POLYLINE_POINTS - 1) as f32;
        let degrees =
            if is_round { 360.0 * along } else { angle.at(1.0 - (along % 2.0 - 1.0).abs()) };
        point(if is_thin { radius.mean } else { radius.at(scattered(index)[0]) }, degrees)
    };
    Birthplace::Polyline((0..POLYLINE_POINTS).map(corner).collect())
}

fn fit_spiral(mode: &RadiusMode, life: f32, is_thrown: bool) -> Spiral {
    let RadiusMode { radius, turn } = *mode;
    let speed = (radius.mean_end() - radius.start.mean) / life;
    let is_parallel = radius.end.is_none() || radius.start.variance <= 0.1 * (speed * life).abs();
    if turn.mean == 0.0 && is_parallel {
        return Spiral { forces: Forces::default(), velocity: speed * Vec2::X, lead: Vec2::X };
    }

    let flights: Vec<(f32, Vec<Vec2>)> = middles(if radius.start.variance > 0.0 { 5 } else { 1 })
        .map(|share| {
            let start = radius.start.at(share).abs().max(LEAST_RADIUS);
            let end = radius.end.map_or(start, |end| end.mean);
            let place = |tick| {
                let time = tick as f32 * TICK;
                direction(turn.mean * time) * (start + (end - start) * time / life)
            };
            (start, (1..=(life * HZ) as u32).map(place).collect())
        })
        .collect();
    let widest = radius.start.most().max(radius.mean_end()).max(LEAST_RADIUS);
    let pace = widest / life;
    let trial = |[rate, growth, drift, outward, aside, drag, wider, ahead]: [f32; 8]| {
        let drag = drag.clamp(0.0, MOST_DRAG);
        let mut forces =
            Forces { drag, inward: -drag * drift, reach: 1.5 * widest, ..Forces::default() };
        forces.swirl = steady_swirl(&forces, rate, growth) * forces.reach;
        let lead = Vec2::from_angle(ahead) * wider.clamp(-1.0, 1.0).exp();
        Spiral { forces, velocity: Vec2::new(outward, aside), lead }
    };
    let rate = turn.mean.to_radians();
    // A step of zero holds a value still.
    let turns = f32::from(rate != 0.0);
    let aside = f32::from(is_thrown) * rate * radius.start.mean;
    let ahead = if is_thrown { 0.0 } else { rate.atan2(MOST_DRAG) };
    let best = |drifts: f32| {
        let unknowns = [
            (rate, 0.05 * rate),
            (0.0, 0.1 / life),
            (drifts * speed, 0.1 * drifts * pace),
            (speed, 0.2 * pace),
            (aside, 0.1 * aside),
            (MOST_DRAG, 2.0),
            (0.0, 0.03),
            (ahead, 0.1 * turns),
        ];
        fit::minimise(unknowns, |values| {
            let Spiral { forces, velocity, lead } = trial(values);
            let strays = |(start, path): &(f32, Vec<_>)| {
                fit::straying(path, forces.path(lead * *start, lead.normalize().rotate(velocity)))
            };
            flights.iter().map(strays).sum()
        })
    };
    let ((alone, cheap), (both, dear)) = (best(0.0), best(1.0));
    let places = flights.iter().flat_map(|(_, path)| path);
    trial(if fit::will_do(cheap, dear, places) { alone } else { both })
}

/// The force, for each unit of distance, under which a particle turns `rate` radians a second while
/// its distance grows as `e^(growth t)`. It is exact for whole ticks.
fn steady_swirl(forces: &Forces, rate: f32, growth: f32) -> Vec2 {
    let (loss, per_speed) = forces.damping();
    let after = |time: f32| Vec2::from_angle(rate * time) * (growth * time).exp();
    let (step_out, step_in) = (after(TICK) - Vec2::X, Vec2::X - after(-TICK));
    (step_out * loss - step_in) / (per_speed * TICK)
}
