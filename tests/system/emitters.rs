//! Emitters and time.

use crate::support::*;
use psx_particles::{
    Burst, Effect, Force, Fx, Place, Scene, Scope, SubEmitter, Trigger, Vector, fx, vector,
};

const JET: Effect = Effect::new("jet")
    .rate(fx!(130))
    .cone(Vector::UP, fx!(20))
    .speed(fx!(150), fx!(200))
    .gravity(vector!(0, 200));

#[test]
fn rates_bursts_and_loops_give_the_same_counts_at_every_tick_rate() {
    for hz in RATES {
        let count = |effect| {
            let (mut system, effect) = system::<2>(hz, effect);
            system.play(effect, (0, 0)).unwrap();
            steps(&mut system, 4 * u32::from(hz));
            system.counts().live
        };
        assert_eq!(
            [0.25, 2.5, 333.25].map(|rate| count(STILL.rate(Fx::from_num(rate)))),
            [1, 10, 1333]
        );
        assert_eq!(count(STILL.rate(fx!(10)).duration(fx!(1.5))), 15);
        let bursts = STILL.burst(2).bursts(&const { [Burst::new(fx!(0.5), 3)] });
        assert_eq!([count(bursts), count(bursts.duration(fx!(1)).looping())], [5, 20]);
    }
}

#[test]
fn a_jet_is_the_same_at_every_tick_rate() {
    let after_half_a_second = |hz| {
        let (mut system, effect) = system::<3>(hz, JET.drag(fx!(1)));
        system.play(effect, (0, 0)).unwrap();
        steps(&mut system, hz / 2);
        positions(&system)
    };
    for hz in [20, 30, 50] {
        let (theirs, ours) = (after_half_a_second(60), after_half_a_second(hz));
        assert_eq!((theirs.len(), ours.len()), (65, 65));
        theirs.into_iter().zip(ours).for_each(|(a, b)| assert_near(a, b, 0.6));
    }
}

#[test]
fn a_fast_emitter_leaves_no_clumps_and_a_teleport_no_smear() {
    for effect in [STILL.rate(fx!(600)), STILL.rate_per_unit(fx!(0.1))] {
        let (mut system, effect) = system::<2>(60, effect);
        let emitter = system.play(effect, (0, 0)).unwrap();
        system.move_to(emitter, (100, 0));
        system.step();
        system.move_to(emitter, (400, 0));
        assert_eq!(system.advance(fx!(0.051)), 3);
        let along = positions(&system);
        assert!(
            along.len() >= 39
                && along.windows(2).all(|pair| (pair[1][0] - pair[0][0] - 10.0).abs() < 0.3),
            "{along:?}"
        );

        system.teleport(emitter, (400, 900));
        steps(&mut system, 2u8);
        assert!(positions(&system).iter().all(|p| p[1] == 0.0 || p[1] == 900.0));
    }
}

#[test]
fn particles_inherit_the_emitters_velocity_or_move_with_it() {
    for (effect, x, vx) in
        [(STILL.inherit(fx!(0.5)), 4.0, 120.0), (STILL.local(), 8.0, 0.0), (STILL, 0.0, 0.0)]
    {
        let (mut system, effect) = system::<2>(60, effect.burst(1));
        let emitter = system.play(effect, (0, 0)).unwrap();
        for x in [4, 8] {
            system.move_to(emitter, (x, 0));
            system.step();
        }
        assert_near(positions(&system)[0], [x, 0.0, 0.0], 0.01);
        assert_near(velocities(&system)[0], [vx, 0.0, 0.0], 0.01);
    }
}

#[test]
fn nothing_is_paid_back_for_a_pause() {
    let (mut system, effect) = system::<2>(60, STILL.rate(fx!(60)));
    let emitter = system.play(effect, (0, 0)).unwrap();
    system.set_rate(emitter, Fx::ZERO);
    steps(&mut system, 100u8);
    system.set_rate(emitter, fx!(60));
    steps(&mut system, 3u8);
    assert_eq!(system.counts().live, 3);

    let wake = system.add_effect(leak(STILL.burst(1).rate_per_unit(fx!(1)))).unwrap();
    let boat = system.play(wake, (0, 0)).unwrap();
    system.stop(emitter);
    system.step();
    system.stop(boat);
    system.move_to(boat, (500, 0));
    steps(&mut system, 3u8);
    assert_eq!(system.counts().live, 4);
}

#[test]
fn a_stopped_emitter_drains_and_its_handle_goes_stale() {
    const SPARK: Effect = STILL.name("spark").lifetime(fx!(1), fx!(1));
    const SHELL: Effect = JET.sub_emitters(&[SubEmitter::new(Trigger::Death, &SPARK, 1)]);
    let (mut system, effect) = system::<3>(20, SHELL);
    let old = system.play(effect, (0, 0)).unwrap();
    system.step();
    system.stop(old);
    // The last shell is born late in the first tick, and so dies in the 21st.
    steps(&mut system, 39u8);
    assert!(!system.is_finished(old) && system.particles().all(|p| p.stream().name == "spark"));
    system.step();
    assert!(system.is_finished(old) && system.counts().live == 0);

    let new = system.play(effect, (0, 0)).unwrap();
    let mut untouched = system.clone();
    system.teleport(old, (9, 9));
    system.move_to(old, (9, 9));
    system.aim(old, (1, 0));
    system.set_rate(old, fx!(1));
    system.prewarm(old, fx!(1)).unwrap();
    system.stop(old);
    system.remove(old);
    [&mut system, &mut untouched].into_iter().for_each(|system| steps(system, 25u8));
    assert_eq!((hash(&system), system.is_finished(new)), (hash(&untouched), false));
    system.remove(new);
    assert_eq!((system.counts().live, system.is_finished(new)), (0, true));
}

#[test]
fn a_one_shot_plays_again_while_its_particles_live_and_frees_itself() {
    let (mut system, effect) = system::<2>(60, STILL.burst(5).lifetime(fx!(0.1), fx!(0.1)));
    for x in 0..200 {
        system.play(effect, (x, 0)).unwrap();
        system.step();
    }
    assert_eq!((system.counts().live, system.counts().dropped), (25, 0));
}

#[test]
fn prewarming_equals_stepping() {
    const SWIRL: Force = Force::Turbulence { strength: fx!(99), size: fx!(40), speed: fx!(1) };
    const SHELL: Effect = JET
        .name("shell")
        .trail(3)
        .limit(300)
        .forces(&[SWIRL])
        .sub_emitters(&[SubEmitter::new(Trigger::Death, &JET, 2)]);
    let (mut stepped, effect) = system::<3>(30, SHELL);
    let emitter = stepped.play(effect, (0, 0)).unwrap();
    let mut warmed = stepped.clone();
    steps(&mut stepped, 75u8);
    warmed.prewarm(emitter, fx!(2.5)).unwrap();
    assert!(warmed.counts().live > 300);
    assert_eq!(hash(&warmed), hash(&stepped));
}

#[test]
fn another_emitter_changes_nothing() {
    const SHELL: Effect =
        JET.lifetime(fx!(0.2), fx!(0.6))
            .sub_emitters(&[SubEmitter::new(Trigger::Death, &JET, 1).cap(32)]);
    let run = |with_other: bool, seed| {
        let (mut system, effect) = system::<3>(60, SHELL);
        if with_other {
            system.play(effect, Place::at((5, 5)).scene(Scene(1))).unwrap();
            system.burst(effect, Place::at((0, 0)).scene(Scene(1)), 9);
        }
        system.play(effect, Place::at((0, 0)).seed(seed)).unwrap();
        steps(&mut system, 70u8);
        system.clear(Scope::ALL.scene(Scene(1)));
        let mut all: Vec<_> = system
            .particles()
            .map(|p| (p.seed(), p.position().x, p.velocity().y, p.age()))
            .collect();
        all.sort();
        all
    };
    assert_eq!(run(false, 1), run(true, 1));
    assert_ne!(run(false, 1), run(false, 2));
}

#[test]
fn advance_runs_the_ticks_that_are_due_up_to_a_bound() {
    let (mut system, effect) = system::<2>(20, JET);
    system.play(effect, (0, 0)).unwrap();
    let mut stepped = system.clone();
    assert_eq!(
        [fx!(0.03125), fx!(-5), fx!(0.125)].map(|seconds| system.advance(seconds)),
        [0, 0, 3]
    );
    assert_eq!(system.fraction(), fx!(0.125));
    assert_eq!(system.advance(Fx::MAX), 8);
    steps(&mut stepped, 11u8);
    assert_eq!(hash(&system), hash(&stepped));
}
