//! Gravity mode. All of it has a twin but tangential acceleration and the accelerations' variances.

use super::{
    Birthplace, Motion,
    fit::{self, Forces, TICK},
};
use crate::import::{
    design::{GravityMode, Varied},
    numbers::{HZ, direction, middles, scattered},
    report::Report,
};
use glam::Vec2;

/// Paths are fitted only while they are this near the emitter: beyond, they are off the screen.
const IN_SIGHT: f32 = 700.0;

pub fn convert(mode: &GravityMode, angle: Varied, lifetime: Varied, report: &mut Report) -> Motion {
    let mut fan = Varied::new(angle.mean, angle.variance.min(180.0));
    let mut speed = mode.speed;
    let mut forces =
        Forces { gravity: mode.gravity, inward: -mode.radial.mean, ..Forces::default() };

    // A vortex is the dearest force, so one that would hardly bend a flight is left out.
    let life = lifetime.mean;
    let swerve = mode.tangential.mean.abs() * life * life / 2.0;
    let flight = (speed.mean.abs() + speed.variance / 2.0) * life;
    if swerve > (flight / 40.0).max(2.0) {
        forces = with_vortex(forces, mode, fan, lifetime);
        report.change("Tangential acceleration became a vortex, fitted to the same paths.");
    } else if swerve > 0.0 {
        report.lose("Tangential acceleration, which is too slight to be worth its cost.");
    }

    if mode.radial.variance + mode.tangential.variance > 0.0 {
        // The speed that takes a particle as far as an acceleration does, late in its life.
        let as_speed = |acceleration: Varied| acceleration.variance * 0.35 * life;
        speed = speed.widened(as_speed(mode.radial));
        let aside = as_speed(mode.tangential).atan2(speed.mean.abs() + speed.variance / 2.0);
        fan = fan.widened(aside.to_degrees());
        fan.variance = fan.variance.min(180.0);
        report.change("Variance of acceleration became variance of speed and direction.");
    }
    Motion { birthplace: Birthplace::Box(mode.birthplace), fan: Some(fan), speed, forces }
}

/// The places and velocities of `count` births that stand for all, from a box with these `half` extents.
pub fn launches(
    half: Vec2,
    fan: Varied,
    speed: Varied,
    count: usize,
) -> impl Iterator<Item = (Vec2, Vec2)> {
    middles(count).enumerate().map(move |(index, share)| {
        let [haste, x, y, _] = scattered(index);
        (half * (2.0 * Vec2::new(x, y) - 1.0), direction(fan.at(share)) * speed.at(haste))
    })
}

/// The editor's push is the same at any distance, while a vortex's rises and then falls.
fn with_vortex(forces: Forces, mode: &GravityMode, fan: Varied, lifetime: Varied) -> Forces {
    let flights: Vec<_> = launches(mode.birthplace, fan, mode.speed, 12)
        .enumerate()
        .map(|(index, (position, velocity))| {
            let life = lifetime.at(scattered(index)[3]);
            (position, velocity, true_path(mode, position, velocity, life))
        })
        .collect();
    let places = || flights.iter().flat_map(|(.., path)| path);
    let usual = places().map(|place| place.length()).sum::<f32>() / places().count().max(1) as f32;

    let (push, usual) = (mode.tangential.mean, usual.max(1.0));
    let best = |inward: f32| {
        // The pull that is left to the vortex.
        let pull = mode.radial.mean + inward;
        let trial = |[strength, more_pull, reach]: [f32; 3]| Forces {
            swirl: Vec2::new(
                pull + (push.abs() + pull.abs()) * more_pull.clamp(-2.0, 2.0),
                push * strength.clamp(0.5, 4.0),
            ),
            reach: usual * reach.clamp(-3.0, 2.0).exp(),
            inward,
            ..forces
        };
        let (values, error) = fit::minimise([(1.5, 0.2), (0.0, 0.1), (0.0, 0.3)], |values| {
            let forces = trial(values);
            let strays = |(position, velocity, path): &(_, _, Vec<_>)| {
                fit::straying(path, forces.path(*position, *velocity))
            };
            flights.iter().map(strays).sum()
        });
        (trial(values), error)
    };
    let (both, dear) = best(forces.inward);
    let cheap = (forces.inward != 0.0).then(|| best(0.0));
    cheap.filter(|&(_, cheap)| fit::will_do(cheap, dear, places())).map_or(both, |(alone, _)| alone)
}

fn true_path(mode: &GravityMode, mut position: Vec2, mut velocity: Vec2, life: f32) -> Vec<Vec2> {
    let push = Vec2::new(mode.radial.mean, mode.tangential.mean);
    let places = std::iter::repeat_with(|| {
        velocity += (mode.gravity + position.normalize_or_zero().rotate(push)) * TICK;
        position += velocity * TICK;
        position
    });
    places.take((life * HZ) as usize).take_while(|place| place.length() < IN_SIGHT).collect()
}
