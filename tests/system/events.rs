//! Events, attributes, sub-emitters and trails.

use crate::support::*;
use psx_particles::{
    Attributes, Cause, Effect, EventKind, Fx, Place, Region, Response, Scope, Shape, SubEmitter,
    System2d, TickRate, Trigger, Vector, fx, vector,
};
use std::collections::HashSet;

const BRIEF: Effect = STILL.lifetime(fx!(0.05), fx!(0.05)).reports_events();

#[test]
fn a_long_frame_has_one_birth_one_death_and_the_last_hit() {
    let bouncy = BRIEF
        .lifetime(fx!(0.1), fx!(0.1))
        .response(Response::Bounce { bounce: Fx::ONE, friction: Fx::ZERO });
    let (mut system, effect) = system::<2>(60, bouncy);
    system.add_collider(Shape::room(Vector::ZERO, vector!(15, 15))).unwrap();
    system.spawn(effect, (10, 0), (1200, 0));
    let id = system.particles().next().unwrap().id();
    assert_eq!((system.advance(fx!(0.12)), system.events().count()), (7, 3));
    let kinds: Vec<_> =
        system.events().inspect(|event| assert_eq!(event.id, id)).map(|event| event.kind).collect();
    assert!(matches!(
        kinds[..],
        [EventKind::Birth, EventKind::Hit { .. }, EventKind::Death(Cause::Age)]
    ));
    // The walls are hit in ticks 1, 3 and 5: right, left, right.
    let hit = system.events().nth(1).unwrap();
    assert_eq!((hit.position, hit.velocity), (vector!(15, 0), vector!(1200, 0)));
    system.step();
    assert_eq!(system.events().count(), 0);
}

#[test]
fn a_slot_freed_by_age_waits_for_the_next_frame_and_ids_never_repeat() {
    let (mut system, effect) = system::<2>(60, BRIEF.rate(fx!(120)));
    system.play(effect, (0, 0)).unwrap();
    let mut ids = HashSet::new();
    for _ in 0..50 {
        system.advance(fx!(0.13));
        system.burst(effect, (0, 0), 2);
        let births = || system.events().filter(|event| event.kind == EventKind::Birth);
        assert_eq!(
            births().map(|event| event.slot).collect::<HashSet<_>>().len(),
            births().count()
        );
        let dead: Vec<_> = system
            .events()
            .filter(|event| event.kind != EventKind::Birth)
            .map(|event| event.slot)
            .collect();
        assert!(!dead.is_empty() && system.particles().all(|p| !dead.contains(&p.slot())));
        assert!(births().all(|event| ids.insert(event.id)));
    }
    assert!(system.particles().all(|p| p.slot() < 40));
}

#[test]
fn events_that_do_not_fit_are_counted() {
    let (mut system, effect) = system::<2>(60, BRIEF);
    system.burst(effect, (0, 0), 100);
    system.step();
    assert_eq!((system.events().count(), system.events_lost()), (64, 36));
}

#[test]
fn attributes_come_from_the_source_point_and_go_to_children() {
    const CHILD: Effect = STILL.name("child");
    const PARENT: Effect = BRIEF
        .name("parent")
        .region(Region::Points(&[vector!(1, 0), vector!(2, 0), vector!(3, 0)]))
        .sub_emitters(&[SubEmitter::new(Trigger::Death, &CHILD, 1)]);
    let mut system = System2d::<8, 2, 2, 8, 0, char>::with_attributes(TickRate::NTSC, 0, '?');
    let parent = system.add_effect(&PARENT).unwrap();
    system.burst(parent, Place::at((0, 0)).attributes(Attributes::PerPoint(&['a', 'b'])), 3);
    let living = |system: &System2d<8, 2, 2, 8, 0, char>| {
        system
            .particles()
            .map(|p| format!("{}{}{}", p.stream().name, p.position().x, p.attributes()))
            .collect::<Vec<_>>()
    };
    assert_eq!(living(&system), ["parent1a", "parent2b", "parent3?"]);
    system.advance(fx!(0.06));
    assert_eq!(system.events().map(|event| event.attributes).collect::<String>(), "ab?ab?");
    assert_eq!(living(&system), ["child1a", "child2b", "child3?"]);
}

#[test]
fn sub_emitters_obey_their_trigger_cap_and_least_speed() {
    const SPLASH: Effect = STILL.name("splash").cone(Vector::DOWN, Fx::ZERO).speed(fx!(5), fx!(5));
    let children = |sub: SubEmitter<'static>, speed| {
        let (mut system, effect) = system::<2>(60, BRIEF.sub_emitters(leak([sub])));
        system.add_collider(Shape::plane(vector!(1, 0), vector!(-1, 0))).unwrap();
        (0..5).for_each(|_| _ = system.spawn(effect, (0, 0), (speed, 0)));
        steps(&mut system, 3u8);
        velocities(&system)
    };
    assert_eq!(children(SubEmitter::new(Trigger::Birth, &SPLASH, 2), 0).len(), 10);
    assert_eq!(children(SubEmitter::new(Trigger::Death, &SPLASH, 2).cap(3), 0).len(), 6);
    let on_hit = SubEmitter::new(Trigger::Hit, &SPLASH, 1).min_speed(fx!(100));
    assert_eq!([children(on_hit, 90).len(), children(on_hit, 110).len()], [0, 5]);
    assert_near(children(on_hit, 110)[0], [-5.0, 0.0, 0.0], 0.03);
}

#[test]
fn a_trail_is_the_last_positions_and_never_another_particles() {
    for length in [2, 5, 512] {
        let (mut system, effect) =
            system::<3>(60, STILL.lifetime(fx!(10), fx!(10)).trail(length).limit(1));
        for y in [1, 2] {
            assert!(system.spawn(effect, (0, y, 3), (60, 0)));
            for age in 0..600 {
                let trail: Vec<_> = system.particles().next().unwrap().trail().collect();
                let expected = (0..=age).rev().take(length.into()).map(|x| Vector::from((x, y, 3)));
                assert!(trail.iter().map(|&(position, _)| position).eq(expected));
                assert_eq!(
                    (trail[0].1, trail[trail.len() - 1].1),
                    (Fx::ZERO, Fx::from_num(age.min(1)))
                );
                system.step();
            }
        }
    }
}

#[test]
fn only_what_is_used_takes_memory() {
    use psx_particles::System3d;
    assert_eq!(size_of::<System2d<2000>>() - size_of::<System2d<1000>>(), 24_000);
    assert_eq!(size_of::<System3d<2000>>() - size_of::<System3d<1000>>(), 32_000);
}

#[test]
fn each_grandchild_takes_the_normal_of_its_own_hit() {
    const LAST: Effect = STILL.name("last").cone(Vector::UP, Fx::ZERO).speed(fx!(5), fx!(5));
    const CHILD: Effect =
        STILL.name("child").sub_emitters(&[SubEmitter::new(Trigger::Birth, &LAST, 1)]);
    let parent = STILL
        .response(Response::Kill)
        .sub_emitters(&const { [SubEmitter::new(Trigger::Hit, &CHILD, 1)] });
    let (mut system, effect) = system::<2>(60, parent);
    system.add_collider(Shape::room(vector!(0, 0), vector!(10, 10, 10))).unwrap();
    [(900, 0), (-900, 0)]
        .into_iter()
        .for_each(|velocity| _ = system.spawn(effect, (0, 0), velocity));
    system.step();
    let speeds = velocities(&system).into_iter().map(|it| it[0].round() as i32);
    assert_eq!(speeds.collect::<HashSet<_>>(), [-5, 0, 5].into());
}

#[test]
fn offspring_share_a_stream_only_with_their_own_family() {
    const SPLASH: Effect = STILL.name("splash");
    let parent =
        BRIEF.rate(fx!(60)).sub_emitters(&const { [SubEmitter::new(Trigger::Death, &SPLASH, 2)] });
    let (mut system, effect) = system::<2>(60, parent);
    let [left, _] = [-50, 50].map(|x| system.play(effect, (x, 0)).unwrap());
    steps(&mut system, 20u8);
    let before = system.counts().live;
    assert!(before > 60 && system.counts().streams.peak == 4, "{:?}", system.counts());
    system.remove(left);
    let left = positions(&system);
    assert!(left.len() == before / 2 && left.iter().all(|it| it[0] == 50.0), "{left:?}");
}

#[test]
fn the_peak_counts_bursts_that_never_see_a_tick_and_those_of_the_last_one() {
    const SPLASH: Effect = STILL.name("splash");
    let parent = BRIEF.sub_emitters(&const { [SubEmitter::new(Trigger::Death, &SPLASH, 3)] });
    let (mut system, effect) = system::<2>(60, parent);
    system.burst(effect, (0, 0), 5);
    assert_eq!(system.counts().peak, 5);
    system.clear(Scope::ALL);
    system.burst(effect, (0, 0), 2);
    assert_eq!(system.counts().peak, 5);
    while system.counts().live == 2 {
        system.step();
    }
    system.clear(Scope::ALL);
    assert_eq!(system.counts().peak, 6);
}
