//! Each force against its formula in floating point.

use crate::support::*;
use psx_particles::{Effect, Force, Fx, LcgRng, Probe, Scope, Shape, Vector, fx, vector};
use std::f64::consts::TAU;

const CENTER: Vector = vector!(10, -20, 5);
const MASS: f64 = 2.0;

fn spring(particle: &Probe) -> Vector {
    particle.velocity - particle.position
}

type Formula = fn(Point, Point, usize) -> Point;

/// Each force with its value, before mass, for a position, a velocity and the dimension.
fn cases() -> Vec<(Force<'static>, Formula)> {
    fn offset(p: Point, d: usize) -> Point {
        plus(p, [10.0, -20.0, if d == 2 { 0.0 } else { 5.0 }], -1.0)
    }
    fn near(r: Point) -> f64 {
        (40.0 / length(r)).min(1.0)
    }
    let (center, strength, radius) = (CENTER, fx!(900), fx!(40));
    vec![
        (Force::Wind(vector!(300, -200)), |_, _, _| [300.0, -200.0, 0.0]),
        (Force::Attractor { center, strength, radius }, |p, _, d| {
            scaled(unit(offset(p, d)), -900.0 * near(offset(p, d)).powi(2))
        }),
        (Force::Attractor { center, strength: -strength, radius }, |p, _, d| {
            scaled(unit(offset(p, d)), 900.0 * near(offset(p, d)).powi(2))
        }),
        (Force::Explosion { center, strength, radius: fx!(120) }, |p, _, d| {
            scaled(unit(offset(p, d)), 900.0 * (1.0 - length(offset(p, d)) / 120.0).max(0.0))
        }),
        (
            Force::Vortex { center, axis: vector!(1, 2, 2), strength, pull: fx!(200), radius },
            |p, _, d| {
                vortex(offset(p, d), if d == 2 { [0.0, 0.0, 1.0] } else { unit([1.0, 2.0, 2.0]) })
            },
        ),
        (
            Force::Vortex { center, axis: Vector::UP, strength, pull: fx!(200), radius },
            |p, _, d| vortex(offset(p, d), if d == 2 { [0.0, 0.0, 1.0] } else { [0.0, -1.0, 0.0] }),
        ),
        (Force::Dipole { center, axis: vector!(3, 4), strength, radius }, |p, _, d| {
            let (u, axis) = (unit(offset(p, d)), [0.6, 0.8, 0.0]);
            scaled(
                plus(scaled(u, 3.0 * dot(axis, u)), axis, -1.0),
                450.0 * near(offset(p, d)).powi(3),
            )
        }),
        (
            Force::Buoyancy { surface: fx!(-10), depth: fx!(50), lift: strength, drag: fx!(0.5) },
            |p, v, _| {
                scaled(plus([0.0, -900.0, 0.0], v, -0.5), ((p[1] + 10.0) / 50.0).clamp(0.0, 1.0))
            },
        ),
        (Force::Turbulence { strength, size: fx!(70), speed: fx!(0.8) }, |p, _, d| {
            // Half a second has passed.
            let [x, y, z] =
                plus(scaled(p, 1.0 / 70.0), [1.0, -0.75, 0.5], 0.4).map(|turns| turns * TAU);
            match d {
                2 => scaled([y.sin(), x.cos(), 0.0], 900.0),
                _ => scaled([y.sin() + z.cos(), z.sin() + x.cos(), x.sin() + y.cos()], 450.0),
            }
        }),
        (Force::Surface { shape: Shape::sphere(center, fx!(80)), strength }, |p, _, d| {
            scaled(unit(offset(p, d)), -900.0 * (length(offset(p, d)) - 80.0).signum())
        }),
        (Force::custom(&spring), |p, v, _| plus(v, p, -1.0)),
    ]
}

fn vortex(offset: Point, axis: Point) -> Point {
    let radial = plus(offset, axis, -dot(offset, axis));
    let (u, r) = (unit(radial), length(radial));
    let round =
        [0, 1, 2].map(|i| axis[(i + 1) % 3] * u[(i + 2) % 3] - axis[(i + 2) % 3] * u[(i + 1) % 3]);
    scaled(plus(scaled(round, 900.0), u, -200.0), (r / 40.0).min(40.0 / r))
}

/// The error allowed is half a percent of the strength.
fn check_formulas<const D: usize>(hz: u8, as_impulse: bool) {
    for (force, formula) in cases() {
        let (mut system, effect) = system::<D>(hz, STILL.mass(fx!(MASS)));
        steps(&mut system, hz / 2);
        let mut rng = LcgRng::new(4);
        for _ in 0..300 {
            let mut vector = |most| {
                Vector::from((rng.signed(most), rng.signed(most), rng.signed(most)))
                    + vector!(0.3, 0.3, 0.3)
            };
            let (place, velocity) = (vector(110), vector(90));
            // The pull to the sphere changes sign at its surface.
            if (length(within::<D>(real(place - CENTER))) - 80.0).abs() > 0.1 {
                assert!(system.spawn(effect, place, velocity));
            }
        }
        let (before, places) = (velocities(&system), positions(&system));
        if as_impulse {
            system.impulse(Scope::ALL, &force).unwrap();
        } else {
            system.add_force(force).unwrap();
            system.step();
        }
        let per_second = if as_impulse { 1.0 } else { f64::from(hz) };
        for ((after, before), place) in velocities(&system).into_iter().zip(before).zip(places) {
            let mut measured = scaled(plus(after, before, -1.0), per_second * MASS);
            // A steady force that starts now acts from half a tick ago.
            if matches!(force, Force::Wind(_)) && !as_impulse {
                measured = scaled(measured, 1.0 / 1.5);
            }
            assert_near(measured, formula(place, before, D), 4.5);
        }
    }
}

#[test]
fn each_force_follows_its_formula() {
    for (hz, as_impulse) in [(20, false), (60, false), (30, true)] {
        check_formulas::<2>(hz, as_impulse);
        check_formulas::<3>(hz, as_impulse);
    }
}

#[test]
fn gravity_and_drag_follow_the_closed_form_at_every_rate() {
    let (start, v, g) = ([5.0, 6.0, 7.0], [120.0, -300.0, -40.0], [10.0, 250.0, 0.0]);
    for (hz, k) in RATES.into_iter().flat_map(|hz| [0.0, 0.3, 4.0, 12.0].map(|k| (hz, k))) {
        // Half is the effect's own and half the system's, to show that they sum.
        let (half_g, half_k) = (fixed(scaled(g, 0.5)), Fx::from_num(k / 2.0));
        let (mut system, effect) = system::<3>(hz, STILL.gravity(half_g).drag(half_k).mass(fx!(7)));
        system.add_force(Force::Gravity(half_g)).unwrap();
        system.add_force(Force::Drag(half_k)).unwrap();
        system.spawn(effect, fixed(start), fixed(v));
        assert_near(velocities(&system)[0], v, 0.05);
        steps(&mut system, 2 * u32::from(hz));
        let decay: f64 = (-2.0f64 * k).exp();
        let (coast, fall) =
            if k == 0.0 { (2.0, 2.0) } else { ((1.0 - decay) / k, (2.0 - (1.0 - decay) / k) / k) };
        assert_near(positions(&system)[0], plus(plus(start, v, coast), g, fall), 0.15);
        assert_near(velocities(&system)[0], plus(scaled(v, decay), g, coast), 0.15);
    }
}

#[test]
fn left_mirrors_right_and_drag_reaches_rest_from_both() {
    let (mut system, effect) = system::<2>(60, STILL.drag(fx!(3)));
    for sign in [1, -1] {
        system.spawn(effect, (0, 0), (sign * 333, sign * 7));
    }
    for _ in 0..500 {
        system.step();
        assert_eq!(positions(&system)[0], scaled(positions(&system)[1], -1.0));
    }
    assert_eq!(velocities(&system), [[0.0; 3]; 2]);
}

#[test]
fn a_speed_limit_holds_after_all_else() {
    let (mut system, effect) = system::<3>(
        30,
        STILL.gravity(vector!(300, 400)).forces(&const { [Force::SpeedLimit(fx!(50))] }),
    );
    system.spawn(effect, (0, 0), (0, 0));
    steps(&mut system, 30u8);
    let before = positions(&system)[0];
    steps(&mut system, 30u8);
    assert_near(plus(positions(&system)[0], before, -1.0), [30.0, 40.0, 0.0], 0.05);
}

#[test]
fn gravity_drag_and_a_limit_work_as_impulses() {
    for (force, expected) in [
        (Force::Gravity(vector!(0, 40)), [80.0, 10.0, 0.0]),
        (Force::Drag(fx!(1)), [60.0, 0.0, 0.0]),
        (Force::Drag(fx!(12)), [0.0; 3]),
        (Force::SpeedLimit(fx!(25)), [25.0, 0.0, 0.0]),
    ] {
        let (mut system, effect) = system::<2>(50, STILL.mass(fx!(4)));
        system.spawn(effect, (0, 0), (80, 0));
        system.impulse(Scope::ALL, &force).unwrap();
        assert_near(velocities(&system)[0], expected, 0.05);
    }
}

#[test]
fn an_effects_own_force_is_placed_at_its_emitter_and_a_systems_can_change() {
    const PULL: Force =
        Force::Attractor { center: vector!(10, 0), strength: fx!(60), radius: fx!(100) };
    let (mut system, effect) = system::<2>(60, STILL.forces(&[PULL]));
    system.burst(effect, (-500, 0), 1);
    system.burst(effect, (500, 0), 1);
    system.step();
    velocities(&system)
        .into_iter()
        .for_each(|velocity| assert_near(velocity, [1.0, 0.0, 0.0], 0.01));

    let gravity = system.add_force(Force::Gravity(vector!(0, 60))).unwrap();
    system.set_force(gravity, Force::Gravity(vector!(0, -60))).unwrap();
    system.step();
    assert!(velocities(&system)[0][1] < -0.9);
    system.remove_force(gravity);
    assert!(system.set_force(gravity, PULL).is_err());
}

#[test]
fn a_particle_dies_at_the_edge_of_the_world_and_never_wraps() {
    let (mut system, effect) =
        system::<3>(20, STILL.gravity(Vector::new(Fx::MAX, Fx::MIN, Fx::ZERO)).reports_events());
    system.spawn(effect, Vector::new(Fx::MIN, Fx::MAX, Fx::ZERO), (0, 0));
    let mut last = positions(&system)[0];
    while system.counts().live == 1 {
        let now = positions(&system)[0];
        assert!(now[0] >= last[0] && now[1] <= last[1]);
        last = now;
        system.step();
    }
    let death = system.events().last().unwrap();
    assert_eq!(
        (death.kind, last[0] > 12_000.0),
        (psx_particles::EventKind::Death(psx_particles::Cause::Edge), true)
    );
}

/// A stream whose only field is its effect's own is pushed and moved by one kernel.
#[test]
fn a_lone_field_gives_the_bits_that_it_gives_beside_another() {
    fn check<const D: usize>(force: Force<'static>, drag: Fx) {
        let effect =
            Effect::new("a").rate(fx!(40)).gravity(vector!(0, 30)).drag(drag).forces(leak([force]));
        let [alone, beside] = [false, true].map(|has_other| {
            let (mut system, effect) = system::<D>(60, effect);
            if has_other {
                let (center, strength, radius) = (vector!(5000, 0), fx!(9), fx!(9));
                system.add_force(Force::Explosion { center, strength, radius }).unwrap();
            }
            system.play(effect, (20, 30, 40)).unwrap();
            steps(&mut system, 100u8);
            (positions(&system), velocities(&system))
        });
        assert!(alone.0.len() > 30 && alone == beside, "{force:?}");
    }
    let (strength, radius) = (fx!(200), fx!(25));
    let forces = [
        Force::Attractor { center: CENTER, strength, radius },
        Force::Turbulence { strength, size: radius, speed: fx!(1) },
    ];
    for (force, drag) in forces.into_iter().flat_map(|it| [(it, fx!(0)), (it, fx!(2))]) {
        check::<2>(force, drag);
        check::<3>(force, drag);
    }
}
