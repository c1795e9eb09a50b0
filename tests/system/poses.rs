//! One effect, turned, scaled and steered.

use crate::support::*;
use psx_particles::*;

const CHILD: Effect = Effect::new("child")
    .burst(3)
    .cone(Vector::UP, fx!(0))
    .speed(fx!(50), fx!(50))
    .lifetime(fx!(2), fx!(2));
const JET: Effect = Effect::new("jet")
    .burst(9)
    .rate(fx!(30))
    .region(Region::Box(vector!(20, 3, 9)))
    .cone(vector!(1, -2), fx!(20))
    .jitter(vector!(9, 0, 0))
    .lifetime(fx!(2), fx!(2))
    .drag(fx!(1))
    .forces(&[
        Force::Wind(vector!(30, 0)),
        Force::Attractor { center: vector!(0, -70), strength: fx!(90), radius: fx!(40) },
    ])
    .parts(&[Part::new(&CHILD).offset(vector!(30, 0)).delay(fx!(0.1))]);

fn turns_and_scales<const D: usize>(rotation: Rotation) {
    let (center, scale) = (vector!(500, -200, 70), fx!(2.5));
    for is_burst in [false, true] {
        let run = |place: Place<'static>| {
            let (mut system, effect) = system::<D>(60, JET);
            if is_burst {
                system.burst(effect, place.seed(4), 9);
            } else {
                system.play(effect, place.seed(4)).unwrap();
            }
            steps(&mut system, 40u8);
            Vec::from_iter(system.particles().map(|it| (it.position(), it.size())))
        };
        let (plain, posed) =
            (run(Place::at((0, 0))), run(Place::at(center).rotation(rotation).scale(scale)));
        assert!(plain.len() >= 12 && plain.len() == posed.len());
        for (plain, posed) in plain.into_iter().zip(posed) {
            assert_near(
                real(posed.0),
                within::<D>(real(center + rotation.apply(plain.0) * scale)),
                0.6,
            );
            assert_eq!(posed.1, plain.1 * scale);
        }
    }
}

#[test]
fn a_pose_applies_to_regions_headings_speeds_sizes_forces_and_parts() {
    turns_and_scales::<2>(Rotation::about_z(Angle::degrees(70)));
    turns_and_scales::<3>(
        Rotation::about_z(Angle::degrees(70)).then(Rotation::about_y(Angle::degrees(-130))),
    );
}

#[test]
fn sub_emitters_take_the_pose_and_gravity_stays_down() {
    const PARENT: Effect = STILL.lifetime(fx!(0.1), fx!(0.1)).sub_emitters(&[SubEmitter::new(
        Trigger::Death,
        &CHILD.gravity(vector!(0, 60)),
        1,
    )]);
    let (mut system, effect) = system::<3>(60, PARENT);
    system.burst(
        effect,
        Place::at((0, 0)).rotation(Rotation::towards(vector!(1, 0))).scale(fx!(2)),
        1,
    );
    steps(&mut system, 36u8);
    assert_near(velocities(&system)[0], [100.0, 60.0, 0.0], 0.3);
}

#[test]
fn a_stream_that_had_a_pose_or_a_tint_is_as_new_for_its_next_use() {
    let run = |was_used: bool| {
        let (mut system, effect) = system::<3>(60, JET);
        if was_used {
            let emitter = system
                .play(
                    effect,
                    Place::at((0, 0)).scale(fx!(3)).rotation(Rotation::about_x(Angle(9000))),
                )
                .unwrap();
            system.set_time_scale(emitter, fx!(0.5));
            steps(&mut system, 20u8);
            system.set_tint(emitter, Color::BLACK);
            system.clear(Scope::ALL);
        }
        system.play(effect, Place::at((160, 120)).seed(1)).unwrap();
        steps(&mut system, 20u8);
        draw(&system, &View::through(crate::packets::LIKE_FLAT))
    };
    assert_eq!(run(true), run(false));
}

#[test]
fn an_aura_turns_and_grows_with_its_owner_and_does_not_drift() {
    let (mut system, effect) =
        system::<3>(60, STILL.local().burst(1).region(Region::Points(&[vector!(50, 0)])));
    let aura = system.play(effect, (0, 0, 100)).unwrap();
    for tick in 1..=1170 {
        system.set_rotation(aura, Rotation::about_y(Angle::degrees(tick)));
        system.set_scale(aura, Fx::ONE + Fx::from_num(tick) / 1170);
        system.step();
    }
    assert_near(positions(&system)[0], [0.0, 0.0, 0.0], 1.0);
}

#[test]
fn a_force_pulls_to_the_target_as_that_moves() {
    let (mut system, effect) = system::<3>(
        60,
        STILL
            .burst(1)
            .drag(fx!(6))
            .forces(&[Force::Target { strength: fx!(400), radius: fx!(500) }]),
    );
    let emitter = system.play(effect, Place::at((10, 0)).target(vector!(90, 0, 40))).unwrap();
    for target in [vector!(90, 0, 40), vector!(-20, -60, 0)] {
        system.set_target(emitter, target);
        steps(&mut system, 300u32);
        assert_near(positions(&system)[0], real(target), 2.0);
    }
}

#[test]
fn a_time_scale_changes_one_emitters_time_and_no_others() {
    let mover = STILL.rate(fx!(30)).cone(vector!(1, 0), fx!(0)).speed(fx!(60), fx!(60));
    for (factor, ticks) in [(fx!(0), 0), (fx!(0.25), 15), (fx!(1.5), 90), (fx!(4), 240)] {
        let run = |factor, ticks: u32| {
            let (mut system, effect) = system::<2>(60, mover);
            let [first, _] = [0, 50].map(|y| system.play(effect, (0, y)).unwrap());
            system.set_time_scale(first, factor);
            steps(&mut system, ticks);
            positions(&system).into_iter().partition::<Vec<_>, _>(|it| it[1] < 25.0)
        };
        assert_eq!(run(factor, 60), (run(fx!(1), ticks).0, run(fx!(1), 60).1), "{factor}");
    }
}

#[test]
fn a_tint_and_a_rate_scale_reach_the_parts() {
    const WHOLE: Effect =
        STILL.rate(fx!(60)).parts(&[Part::new(&STILL.name("part").rate(fx!(30)))]);
    let (mut system, effect) = system::<2>(60, WHOLE);
    let emitter = system.play(effect, (0, 0)).unwrap();
    system.set_rate_scale(emitter, fx!(2));
    steps(&mut system, 60u8);
    system.set_tint(emitter, Color::hex(0x804020));
    assert_eq!(system.counts().live, 180);
    assert!(system.particles().all(|it| it.color() == Color::hex(0x804020)));
}
