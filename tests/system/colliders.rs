//! Colliders, wrapping and kill rules.

use crate::support::*;
use psx_particles::{
    Angle, Collider, Effect, EventKind, Force, Fx, LcgRng, Obstacle, Placement, Probe, Response,
    Rotation, Shape, Surface, Sweep, Vector, fx, vector,
};

const BALL: Effect =
    STILL.reports_events().response(Response::Bounce { bounce: fx!(0.7), friction: fx!(0.25) });

fn slab(point: Vector) -> Fx {
    point.y.abs() - fx!(0.25)
}

fn hits<const D: usize>(system: &System<'_, D>) -> usize {
    system.events().filter(|event| matches!(event.kind, EventKind::Hit { .. })).count()
}

type Distance = fn(Point) -> f64;

/// Each shape with its distance in floating point. All have their top at y = 0.
fn shapes() -> Vec<(Shape<'static>, Distance)> {
    let turned = Placement::at(vector!(0, 0.5))
        .rotation(Rotation::about_z(Angle::degrees(180)))
        .scale(fx!(2));
    vec![
        (Shape::floor(Fx::ZERO), |p| -p[1]),
        (Shape::plane(Vector::ZERO, vector!(1, -4)), |p| dot(p, unit([1.0, -4.0, 0.0]))),
        (Shape::sphere(vector!(0, 60), fx!(60)), |p| {
            length(plus(p, [0.0, 60.0, 0.0], -1.0)) - 60.0
        }),
        (Shape::cuboid(vector!(0, 0.25), vector!(900, 0.25, 900)), |p| -p[1]),
        (Shape::room(vector!(0, -500), vector!(900, 500, 900)), |p| -p[1]),
        (Shape::custom(&slab, turned), |p| -p[1]),
    ]
}

fn reflects<const D: usize>() {
    for (shape, distance) in shapes() {
        let mut rng = LcgRng::new(1);
        for _ in 0..40 {
            let (mut system, effect) = system::<D>(20, BALL);
            let collider = system.add_collider(shape).unwrap();
            // Up to 150 units a tick, at walls half a unit thick.
            let speed = 60 + rng.below(2900) as i16;
            let incoming = within::<D>([
                rng.signed(speed / 9).into(),
                speed.into(),
                rng.signed(speed / 9).into(),
            ]);
            system.spawn(effect, (rng.signed(12), -20, rng.signed(12)), fixed(incoming));
            while hits(&system) == 0 {
                system.step();
                assert!(
                    distance(positions(&system)[0]) >= -0.03,
                    "{shape:?} {incoming:?} {:?}",
                    positions(&system)
                );
            }
            let event = *system.events().last().unwrap();
            let EventKind::Hit { normal, obstacle, .. } = event.kind else { unreachable!() };
            assert_eq!(obstacle, Obstacle::Collider(collider));
            assert_near(real(event.velocity), incoming, 0.1);
            let (normal, at) = (real(normal), real(event.position));
            let slope = [0, 1, 2].map(|axis| {
                distance(plus(at, [0, 1, 2].map(|i| f64::from(i == axis)), 0.01)) - distance(at)
            });
            assert_near(normal, unit(within::<D>(slope)), 0.06);
            let into = dot(incoming, normal);
            let expected = plus(scaled(plus(incoming, normal, -into), 0.75), normal, -0.7 * into);
            assert_near(velocities(&system)[0], expected, length(incoming) / 500.0);
        }
    }
}

#[test]
fn every_shape_reflects_and_nothing_tunnels_or_ends_inside() {
    reflects::<2>();
    reflects::<3>();
}

#[test]
fn bounce_height_is_the_same_at_every_tick_rate() {
    for hz in RATES {
        let (mut system, effect) = system::<2>(hz, BALL.gravity(vector!(0, 300)));
        system.add_collider(Shape::floor(Fx::ZERO)).unwrap();
        system.spawn(effect, (0, -100), (0, 0));
        for expected in [49.0, 24.01, 11.76] {
            system.step();
            while hits(&system) == 0 {
                system.step();
            }
            let height = velocities(&system)[0][1].powi(2) / 600.0;
            assert!((height / expected - 1.0).abs() < 0.01, "{height} at {hz} Hz");
        }
    }
}

#[test]
fn a_particle_comes_to_rest_is_silent_there_and_can_be_knocked_off() {
    const PULL: Force =
        Force::Attractor { center: vector!(0, 500), strength: fx!(300), radius: fx!(5000) };
    for (hz, pulled) in [(20, false), (60, false), (60, true)] {
        for (shape, _) in shapes()
            .into_iter()
            .enumerate()
            .filter(|(index, _)| *index != 1)
            .map(|(_, shape)| shape)
        {
            let (mut system, effect) = system::<3>(hz, BALL);
            system.add_collider(shape).unwrap();
            system.add_force(if pulled { PULL } else { Force::Gravity(vector!(0, 300)) }).unwrap();
            system.spawn(effect, (0, -40), (0, 0));
            steps(&mut system, 5 * u32::from(hz));
            let lying = positions(&system);
            for _ in 0..50 {
                system.step();
                assert_eq!((hits(&system), velocities(&system)[0]), (0, [0.0; 3]), "{shape:?}");
                assert_near(positions(&system)[0], lying[0], 0.01);
            }
            assert_near(lying[0], [0.0; 3], 0.03);
            system.impulse(psx_particles::Scope::ALL, &Force::Wind(vector!(0, -100))).unwrap();
            steps(&mut system, hz / 4);
            assert!(positions(&system)[0][1] < -12.0);
        }
    }
}

#[test]
fn sliding_slows_the_same_at_every_tick_rate_and_slopes_are_silent() {
    for hz in RATES {
        let (mut system, effect) = system::<2>(hz, BALL.gravity(vector!(0, 300)));
        let floor = system.add_collider(Shape::floor(Fx::ZERO)).unwrap();
        system.spawn(effect, (0, 0), (100, 0));
        steps(&mut system, hz);
        assert_near(velocities(&system)[0], [100.0 * (-3.0f64).exp(), 0.0, 0.0], 0.05);

        system
            .move_collider(floor, Shape::plane(fixed(positions(&system)[0]), vector!(1, -3)))
            .unwrap();
        assert_eq!((0..100).map(|_| (system.step(), hits(&system)).1).sum::<usize>(), 0);
        assert!(velocities(&system)[0][0] > 20.0);
    }
}

#[test]
fn a_room_holds_particles_in_at_its_corners() {
    let (mut system, effect) = system::<3>(
        30,
        STILL
            .speed(fx!(500), fx!(3000))
            .response(Response::Bounce { bounce: Fx::ONE, friction: Fx::ZERO }),
    );
    system.add_collider(Shape::room(Vector::ZERO, vector!(10, 10, 10))).unwrap();
    system.burst(effect, (0, 0), 300);
    for _ in 0..60 {
        system.step();
        assert!(positions(&system).iter().flatten().all(|part| part.abs() <= 10.0));
    }
}

#[test]
fn the_first_collider_on_the_path_sticks_or_kills() {
    for (response, live) in [(Response::Stick, 1), (Response::Kill, 0)] {
        let (mut system, effect) = system::<2>(60, BALL.gravity(vector!(0, 1)));
        system.add_collider(Shape::floor(fx!(30))).unwrap();
        let shelf = Shape::cuboid(vector!(0, 21), vector!(50, 1));
        let shelf = system.add_collider(Collider::new(shelf).response(response)).unwrap();
        system.spawn(effect, (0, 0), (1200, 2400));
        system.step();
        assert_near(real(system.events().last().unwrap().position), [10.0, 20.0, 0.0], 0.02);
        system.remove_collider(shelf);
        steps(&mut system, 200u8);
        assert_eq!(system.counts().live, live);
        positions(&system)
            .into_iter()
            .for_each(|position| assert_near(position, [10.0, 20.0, 0.0], 0.02));
    }
}

#[test]
fn a_jet_on_a_thin_shelf_does_not_hit_it_from_below() {
    let (mut system, effect) =
        system::<2>(20, BALL.rate(fx!(300)).cone(Vector::UP, fx!(10)).speed(fx!(900), fx!(900)));
    system.add_collider(Shape::cuboid(vector!(0, 1.5), vector!(50, 1))).unwrap();
    system.play(effect, (0, 0)).unwrap();
    assert_eq!((0..9).map(|_| (system.step(), hits(&system)).1).sum::<usize>(), 0);
}

#[test]
fn the_games_own_scenery_is_hit_and_may_change() {
    let (mut system, effect) = system::<2>(60, BALL.gravity(vector!(0, 400)));
    system.spawn(effect, (8, 0), (0, 0));
    let mut heights = [50, 20];
    for height in [20, 70] {
        heights[1] = height;
        let ground = |path: &Sweep| {
            let top = heights[path.to.x.to_num::<usize>() / 8];
            (path.to.y > top).then(|| Surface::new((0, top).into(), Vector::UP))
        };
        (0..300).for_each(|_| system.step_through(&ground));
        assert_eq!(positions(&system), [[8.0, height.into(), 0.0]]);
    }
}

#[test]
fn weather_wraps_in_a_box_that_follows_its_emitter() {
    let (mut system, effect) =
        system::<3>(60, STILL.burst(200).speed(fx!(50), fx!(400)).wrap(vector!(30, 20, 0)));
    let emitter = system.play(effect, (0, 0)).unwrap();
    let mut free = system.clone();
    steps(&mut free, 10u8);
    steps(&mut system, 9u8);
    system.teleport(emitter, (6000, -4000));
    system.step();
    for (moved, stayed) in positions(&system).into_iter().zip(positions(&free)) {
        assert!(stayed[0].abs() <= 30.0 && stayed[1].abs() <= 20.0);
        assert_eq!(moved, plus(stayed, [6000.0, -4000.0, 0.0], 1.0));
    }
    assert!(positions(&system).iter().any(|p| p[2].abs() > 30.0));
}

#[test]
fn a_kill_rule_sees_each_particle() {
    fn past_the_line(particle: &Probe) -> bool {
        particle.position.x > 10
    }
    let (mut system, effect) = system::<3>(60, STILL.kill_rule(&past_the_line));
    system.spawn(effect, (0, 0), (60, 0));
    system.spawn(effect, (0, 0), (-60, 0));
    assert_eq!([10u8, 1].map(|ticks| (steps(&mut system, ticks), system.counts().live).1), [2, 1]);
}
