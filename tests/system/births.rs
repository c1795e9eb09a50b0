//! Regions, headings and ranges.

use crate::support::*;
use psx_particles::{
    Color, Effect, Error, Fx, Heading, Newborn, Place, Region, System2d, TickRate, Vector, fx,
    vector,
};
use std::f64::consts::TAU;

fn born<const D: usize>(effect: Effect<'static>) -> Box<System<'static, D>> {
    let (mut system, effect) = system::<D>(60, effect);
    assert_eq!(system.burst(effect, (0, 0), 4000), 4000);
    system
}

fn turn(a: f64, b: f64) -> f64 {
    a.atan2(b) / TAU + 0.5
}

fn regions_are_even<const D: usize>() {
    let places = |region| positions(&born::<D>(STILL.region(region)));
    let flat_axis = D - 1;
    for (region, power) in [(Region::Disc(fx!(50)), 2), (Region::Ball(fx!(50)), D as i32)] {
        assert_even(places(region).into_iter().map(|p| (length(p) / 50.0).powi(power)));
        assert_even(places(region).into_iter().map(|p| turn(p[0], p[flat_axis])));
    }
    for region in [Region::Ring(fx!(50)), Region::Shell(fx!(50))] {
        assert!(places(region).into_iter().all(|p| (length(p) - 50.0).abs() < 0.2));
        assert_even(places(region).into_iter().map(|p| turn(p[0], p[flat_axis])));
    }
    for radius in [0.02, 1.0, 4096.0] {
        let shell = places(Region::Shell(Fx::from_num(radius)));
        assert!(shell.into_iter().all(|p| (length(p) / radius - 1.0).abs() < 0.004), "{radius}");
    }
    for axis in 0..D {
        assert_even(
            places(Region::Box(vector!(5, 5, 5))).into_iter().map(|p| p[axis] / 10.0 + 0.5),
        );
        if D == 3 {
            assert_even(places(Region::Shell(fx!(50))).into_iter().map(|p| p[axis] / 100.0 + 0.5));
        }
    }
    let bent =
        places(Region::Polyline(&const { [vector!(0, 0), vector!(30, 0), vector!(30, 70)] }));
    assert!(bent.iter().all(|p| p[1] == 0.0 || p[0] == 30.0));
    assert_even(bent.into_iter().map(|p| (p[0] + p[1]) / 100.0));
    let listed = places(Region::Points(&const { [vector!(1, 2), vector!(3, 4)] }));
    assert_eq!(listed[..3], [[1.0, 2.0, 0.0], [3.0, 4.0, 0.0], [1.0, 2.0, 0.0]]);
}

fn cones_are_even<const D: usize>() {
    for direction in
        [[0.0, -1.0, 0.0], [0.0, 2.0, 0.0], [3.0, -1.0, 2.0], [-1.0, 0.2, 0.0], [0.01, 1.0, 0.0]]
    {
        for spread in [12.0f64, 90.0, 180.0] {
            let effect =
                STILL.cone(fixed(direction), Fx::from_num(spread)).speed(fx!(100), fx!(100));
            let (all, axis) = (velocities(&born::<D>(effect)), unit(within::<D>(direction)));
            assert!(all.iter().all(|&v| (length(v) - 100.0).abs() < 0.6));
            let (cosines, spread) =
                (all.iter().map(|&v| dot(unit(v), axis).clamp(-1.0, 1.0)), spread.to_radians());
            assert_even(cosines.map(|cos| {
                if D == 2 { cos.acos() / spread } else { (1.0 - cos) / (1.0 - spread.cos()) }
                    .min(1.0)
            }));
            let mean = all.iter().fold([0.0; 3], |sum, &v| plus(sum, v, 1.0 / 4000.0));
            assert_near(mean, scaled(axis, dot(mean, axis)), 4.0 * spread.min(1.0));
        }
    }
}

#[test]
fn regions_and_cones_are_even_and_do_not_lean() {
    regions_are_even::<2>();
    regions_are_even::<3>();
    cones_are_even::<2>();
    cones_are_even::<3>();
}

#[test]
fn particles_leave_away_from_a_point_or_a_line() {
    let cloud = STILL.region(Region::Box(vector!(20, 20, 20))).speed(fx!(10), fx!(10));
    let (point, direction) = (vector!(0, 30), vector!(0, 0, 5));
    for (heading, z) in
        [(Heading::FromPoint(point), 1.0), (Heading::FromLine { point, direction }, 0.0)]
    {
        let system = born::<3>(cloud.heading(heading));
        for (p, v) in positions(&system).into_iter().zip(velocities(&system)) {
            assert_near(v, scaled(unit([p[0], p[1] - 30.0, p[2] * z]), 10.0), 0.03);
        }
    }
    let on_line = born::<3>(
        cloud.region(Region::Point).heading(Heading::FromLine { point: Vector::ZERO, direction }),
    );
    assert!(velocities(&on_line).iter().all(|v| v[2].abs() < 0.05));
    assert_even(velocities(&on_line).into_iter().map(|v| turn(v[0], v[1])));
}

#[test]
fn ranges_are_covered() {
    let grey = (Color::BLACK, Color::rgb(70, 70, 70));
    let effect = STILL
        .speed(fx!(10), fx!(30))
        .lifetime(fx!(1), fx!(6))
        .size(fx!(1), fx!(8))
        .color(grey.0, grey.1);
    let system = born::<3>(effect);
    assert_even(velocities(&system).into_iter().map(|v| (length(v) - 10.0) / 20.0));
    assert_even(system.particles().map(|p| f64::from(p.seed()) / 65536.0));
    let distinct = |values: &mut dyn Iterator<Item = i32>| {
        values.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()
    };
    assert_eq!(
        distinct(&mut system.particles().map(|p| p.size().round().to_num())),
        [1, 2, 3, 4, 5, 6, 7, 8]
    );
    assert_eq!(
        distinct(&mut system.particles().map(|p| p.color().r.into())),
        [0, 10, 20, 30, 40, 50, 60, 70]
    );
    let ticks = distinct(&mut system.particles().map(|p| (p.lifetime() * 60).round().to_num()));
    assert_eq!((ticks.len(), ticks[0], ticks[31]), (32, 60, 360));
    assert_even(
        velocities(&born::<2>(STILL.jitter(vector!(0, 50))))
            .into_iter()
            .map(|v| v[1] / 100.0 + 0.5),
    );
}

#[test]
fn a_life_lasts_its_ticks_and_sets_color_and_size() {
    for hz in RATES {
        let effect =
            STILL.lifetime(fx!(2), fx!(2)).size_over_life(&const { [fx!(1), fx!(4), fx!(0)] });
        let (mut system, effect) =
            system::<2>(hz, effect.color_over_life(&[Color::WHITE, Color::BLACK]));
        system.burst(effect, (0, 0), 1);
        steps(&mut system, hz);
        let p = system.particles().next().unwrap();
        assert_eq!(
            (p.age(), p.lifetime(), p.life(), p.size(), p.color().g),
            (fx!(1), fx!(2), fx!(0.5), fx!(8), 128)
        );
        steps(&mut system, hz - 1);
        assert_eq!(system.counts().live, 1);
        system.step();
        assert_eq!(system.counts().live, 0);
    }
}

#[test]
fn the_smallest_cases_work() {
    const BLINK: Effect = STILL.lifetime(Fx::DELTA, Fx::DELTA);
    let mut system = System2d::<1>::new(TickRate::HZ_20, 0);
    let blink = system.add_effect(&BLINK).unwrap();
    assert_eq!([0, 5].map(|count| system.burst(blink, (0, 0), count)), [0, 1]);
    assert_eq!([(); 2].map(|()| (system.step(), system.counts().live).1), [1, 0]);

    let mut empty = System2d::<0>::new(TickRate::NTSC, 0);
    let blink = empty.add_effect(&BLINK).unwrap();
    assert_eq!((empty.burst(blink, (0, 0), 3), empty.counts().dropped), (0, 3));
}

#[test]
fn one_initializer_serves_both_dimensions_and_runs_once() {
    use std::sync::atomic::{AtomicU32, Ordering};
    static CALLS: AtomicU32 = AtomicU32::new(0);
    fn ladder(newborn: &mut Newborn) {
        CALLS.fetch_add(1, Ordering::Relaxed);
        (newborn.position, newborn.velocity) =
            ((newborn.serial as i16, 1, 2).into(), vector!(60, 0, 60));
        (newborn.lifetime, newborn.size, newborn.color) =
            (fx!(0.5), fx!(9.25), Color::hex(0x123456));
    }
    fn check<const D: usize>() {
        let (mut system, effect) = system::<D>(60, STILL.initializer(&ladder));
        system.burst(effect, Place::at((100, 0)), 3);
        steps(&mut system, 2u8);
        let p = system.particles().last().unwrap();
        assert_eq!(real(p.position()), within::<D>([104.0, 1.0, 4.0]));
        assert_eq!(
            (p.lifetime(), p.size(), p.color()),
            (fx!(0.5), fx!(9.25), Color::hex(0x123456))
        );
    }
    check::<2>();
    check::<3>();
    assert_eq!(CALLS.load(Ordering::Relaxed), 6);
}

#[test]
fn a_value_out_of_range_is_named_and_changes_nothing() {
    let (mut system, _) = system::<3>(60, STILL);
    for (effect, expected) in [
        (STILL.lifetime(fx!(2), fx!(1)), "lifetime"),
        (STILL.lifetime(Fx::ZERO, fx!(1)), "lifetime"),
        (STILL.cone(Vector::ZERO, fx!(5)), "direction"),
        (STILL.mass(Fx::ZERO), "mass"),
        (STILL.drag(fx!(13)), "drag"),
        (STILL.rate(fx!(-1)), "rate"),
        (STILL.trail(1), "trail"),
        (STILL.trail(513), "trail"),
        (STILL.looping(), "duration"),
        (STILL.region(Region::Points(&[])), "region"),
    ] {
        let error = system.add_effect(leak(effect)).unwrap_err();
        assert!(matches!(error, Error::OutOfRange { name, .. } if name == expected), "{error}");
    }
    let long = STILL.name("long").trail(512);
    assert_eq!(system.add_effect(leak(long)), Err(Error::NoSpare { needed: 4096 * (1 + 3 * 512) }));
    assert_eq!(system.add_effect(leak(long.limit(26))).unwrap().index(), 1);
    assert!(TickRate::new(19).is_err() && TickRate::new(61).is_err());
}
