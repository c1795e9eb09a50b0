//! The engine's particles against the editors' formulas.

use crate::support::*;
use glam::Vec2;
use psx_particles::{Heading, Region, fx, vector};

/// Where the first particle is in each tick of its life.
fn first_path(settings: &str) -> Vec<Vec2> {
    path_in(Emitter::pex, settings)
}

fn path_in(format: fn(&Emitter) -> String, settings: &str) -> Vec<Vec2> {
    let one = Emitter::new("maxParticles=1 duration=0.01 emissionRate=60").with(settings);
    play(&imported(format(&one)), 5).iter().filter_map(|tick| Some(tick.first()?.1)).collect()
}

/// The root mean square of the distance from `formula`, as a share of that of the formula itself.
fn error(path: &[Vec2], mut formula: impl FnMut(f32) -> Vec2) -> f32 {
    let pairs = path.iter().zip(1..).map(|(&place, tick)| (place, formula(tick as f32 / 60.0)));
    let sums =
        pairs.map(|(got, wanted)| Vec2::new(got.distance_squared(wanted), wanted.length_squared()));
    let sum: Vec2 = sums.sum();
    (sum.x / sum.y).sqrt()
}

#[test]
fn gravity_modes_ranges_carry_over() {
    let settings = "speedVariance=150 angle=0 angleVariance=-25 particleLifespanVariance=0.25 duration=2 \
        sourcePositionVariance.x=-8 sourcePositionVariance.y=3 gravity.x=5 gravity.y=60 positionType=2";
    with_effect(&imported(Emitter::new(settings).plist()), |effect| {
        assert_eq!((effect.rate, effect.limit, effect.duration), (fx!(40), Some(40), Some(fx!(2))));
        assert_eq!((floats(effect.speed), floats(effect.lifetime)), ((-50.0, 250.0), (0.75, 1.25)));
        assert_eq!(effect.heading, Heading::Cone { direction: vector!(1, 0), spread: fx!(25) });
        assert_eq!((effect.region, effect.gravity), (Region::Box(vector!(8, 3)), vector!(5, -60)));
        assert!(effect.local && effect.forces.is_empty());
    });
}

#[test]
fn accelerations_follow_the_editors_paths() {
    let cases = [
        (0.0, 0.0, 0.02),
        (-150.0, 0.0, 0.04),
        (0.0, 200.0, 0.06),
        (-200.0, -90.0, 0.1),
        (80.0, 60.0, 0.06),
    ];
    for (radial, tangential, allowed) in cases {
        let path = first_path(&format!(
            "angle=0 gravity.y=20 particleLifespan=1.2 radialAcceleration={radial} tangentialAcceleration={tangential}"
        ));
        let (mut place, mut velocity) = (Vec2::ZERO, Vec2::new(100.0, 0.0));
        let error = error(&path, |_| {
            let out = place.normalize_or_zero();
            velocity += (Vec2::new(0.0, 20.0) + out * radial + out.perp() * tangential) / 60.0;
            place += velocity / 60.0;
            place
        });
        assert!(path.len() > 68 && error < allowed, "{radial}, {tangential}: {error}");
    }
}

#[test]
fn a_flipped_plist_moves_as_in_cocos() {
    let y_down = Vec2::new(1.0, -1.0);
    for (flip, radial, tangential) in [(-1.0, 0.0, 0.0), (-1.0, 90.0, -70.0), (1.0, 90.0, -70.0)] {
        let settings = format!(
            "angle=30 gravity.x=40 gravity.y=-30 yCoordFlipped={flip} \
             radialAcceleration={radial} tangentialAcceleration={tangential}"
        );
        let (mut place, mut velocity) = (Vec2::ZERO, Vec2::new(86.6, 50.0));
        let error = error(&path_in(Emitter::plist, &settings), |_| {
            let out = place.normalize_or_zero();
            velocity += (Vec2::new(40.0, -30.0) + out * radial + out.perp() * tangential) / 60.0;
            place += flip * velocity / 60.0;
            place * y_down
        });
        assert!(error < 0.07, "{settings}: {error}");

        let orbit = "emitterType=1 angle=30 maxRadius=80 minRadius=-1 rotatePerSecond=90";
        let path = path_in(Emitter::plist, &format!("{orbit} yCoordFlipped={flip}"));
        let error = self::error(&path, |time| {
            -80.0 * Vec2::from_angle((30.0 + 90.0 * time).to_radians()) * Vec2::new(1.0, -flip)
        });
        assert!(error < 0.15, "{flip}: {error}");
    }
}

#[test]
fn a_spiral_follows_its_emitter_only_in_a_pex() {
    let spiral = Emitter::new("emitterType=1 maxRadius=80");
    let is_local = |text| with_effect(&imported(text), |effect| effect.local);
    assert!(is_local(spiral.pex()) && !is_local(spiral.plist()));
}

#[test]
fn radius_mode_follows_the_editors_spirals() {
    let cases: [(f32, f32, f32, f32); 8] = [
        (100.0, 0.0, 0.0, 2.0),
        (100.0, 0.0, 90.0, 2.0),
        (120.0, 30.0, -360.0, 1.0),
        (0.0, 110.0, 180.0, 4.0),
        (40.0, 100.0, -45.0, 3.0),
        (80.0, 80.0, 720.0, 2.0),
        (-80.0, -30.0, 120.0, 4.0),
        (100.0, 20.0, 1000.0, 0.5),
    ];
    for (start, end, turn, life) in cases {
        let path = first_path(&format!(
            "emitterType=1 angle=30 maxRadius={start} minRadius={end} rotatePerSecond={turn} particleLifespan={life}"
        ));
        let error = error(&path, |time| {
            -Vec2::from_angle((30.0 + turn * time).to_radians())
                * (start + (end - start) * time / life)
        });
        assert!(path.len() as f32 > 55.0 * life && error < 0.08, "{start}, {end}, {turn}: {error}");
    }
}

#[test]
fn turning_that_is_too_quick_is_held_and_reported() {
    let imported = imported(Emitter::new("emitterType=1 maxRadius=80 rotatePerSecond=1440").pex());
    assert_has(&imported.report, &["Turning is held"]);
}

#[test]
fn each_particle_has_its_own_turning_and_its_own_pull() {
    // How far apart in angle the particles of one age get, though all start alike.
    let fan = |settings: &str| {
        let seen = play(&imported(Emitter::new(settings).pex()), 4).concat();
        let angles = seen
            .iter()
            .filter(|it| (it.0 - 0.8).abs() < 0.01)
            .map(|it| it.1.to_angle().to_degrees());
        angles.clone().fold(f32::MIN, f32::max) - angles.fold(f32::MAX, f32::min)
    };
    let swing = fan("emitterType=1 angle=180 maxRadius=80 minRadius=80 rotatePerSecondVariance=50");
    assert!((65.0..85.0).contains(&swing), "{swing}");
    let drop = fan("angle=0 tangentialAccelVariance=100");
    assert!((35.0..50.0).contains(&drop), "{drop}");
}

#[test]
fn particles_from_a_band_all_reach_the_middle() {
    let settings = "emitterType=1 angleVariance=360 maxRadius=100 maxRadiusVariance=40 minRadius=0 \
        rotatePerSecond=60 particleLifespan=2 particleLifespanVariance=1 maxParticles=100";
    let seen = play(&imported(Emitter::new(settings).pex()), 6).concat();
    let at = |age: f32| seen.iter().filter(move |it| (it.0 - age).abs() < 0.02).map(|it| it.1);
    // Lives are from 1 to 3 seconds, so those that are left at 1.9 are a fifth of the way out.
    for (age, radius) in [(0.2, 90.0), (1.0, 50.0), (1.9, 21.0)] {
        let count = at(age).count() as f32;
        let mean = at(age).map(Vec2::length).sum::<f32>() / count;
        assert!((mean - radius).abs() < 10.0, "{mean} at {age}");
        assert!((at(age).sum::<Vec2>() / count).length() < 15.0, "lopsided at {age}");
    }
}

#[test]
fn the_editors_count_is_alive() {
    let cases = [
        ("", 40),
        ("maxParticles=40.8", 40),
        ("emissionRate=10", 10),
        ("duration=0.25", 10),
        ("particleLifespan=0 particleLifespanVariance=2", 40),
        ("particleLifespan=0 particleLifespanVariance=2 duration=0", 40),
    ];
    for (settings, count) in cases {
        let most =
            play(&imported(Emitter::new(settings).pex()), 3).iter().map(Vec::len).max().unwrap();
        assert!(most.abs_diff(count) <= 1, "{settings}: {most}");
    }
}

#[test]
fn life_ends_once_particles_are_far_off_the_screen() {
    let settings = "particleLifespan=10 maxParticles=500 speed=250 finishColor.red=0";
    let imported = imported(Emitter::new(settings).pex());
    assert_has(&imported.report, &["Lifetime was cut"]);
    with_effect(&imported, |effect| {
        assert!((1.0..1.1).contains(&floats(effect.lifetime).1) && effect.rate == 50);
        // Red has fallen by a tenth, as it had at that age.
        let [first, .., last] = effect.color_over_life else { panic!("no fade") };
        assert!((0.85..0.95).contains(&(f32::from(last.r) / f32::from(first.r))));
    });
}
