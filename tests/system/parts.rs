//! Effects that are made of others.

use crate::support::*;
use psx_particles::*;

const BRIEF: Effect = STILL.lifetime(fx!(1), fx!(1));
const LATE: Effect = BRIEF.name("late").burst(5);
const STEADY: Effect = BRIEF
    .name("steady")
    .rate(fx!(10))
    .parts(&[Part::new(&LATE).delay(fx!(0.2)).offset(vector!(0, 7))]);
const WHOLE: Effect =
    BRIEF.parts(&[Part::new(&STEADY).offset(vector!(20, 0)), Part::new(&LATE).delay(fx!(0.5))]);

fn places(system: &System<'_, 3>, name: &str) -> Vec<Point> {
    system.particles().filter(|it| it.stream().name == name).map(|it| real(it.position())).collect()
}

#[test]
fn each_part_starts_at_its_delay_and_its_offset_at_every_tick_rate() {
    for hz in RATES {
        let (mut system, effect) = system::<3>(hz, WHOLE);
        system.play(effect, (100, 0)).unwrap();
        steps(&mut system, hz / 5);
        assert_eq!(
            (places(&system, "steady"), places(&system, "late")),
            (vec![[120.0, 0.0, 0.0]; 2], vec![])
        );
        steps(&mut system, hz / 2 - hz / 5);
        assert_eq!(places(&system, "late"), [[120.0, 7.0, 0.0]; 5]);
        system.step();
        assert_eq!(
            places(&system, "late").iter().filter(|it| **it == [100.0, 0.0, 0.0]).count(),
            5
        );
    }
}

#[test]
fn one_handle_moves_stops_and_removes_them_all() {
    let (mut system, effect) = system::<3>(60, WHOLE);
    let whole = system.play(effect, (100, 0)).unwrap();
    system.step();
    system.teleport(whole, (0, 0, 50));
    steps(&mut system, 20u8);
    assert_eq!(places(&system, "late"), [[20.0, 7.0, 50.0]; 5]);
    system.stop(whole);
    let live = system.counts().live;
    steps(&mut system, 20u8);
    assert!(system.counts().live == live && !system.is_finished(whole));
    steps(&mut system, 40u8);
    assert!(system.is_finished(whole) && system.counts().streams.used == 0);

    let again = system.play(effect, (0, 0)).unwrap();
    steps(&mut system, 20u8);
    system.remove(again);
    steps(&mut system, 20u8);
    assert_eq!((system.counts().live, system.counts().streams.used), (0, 0));
}

#[test]
fn a_burst_starts_only_the_parts_that_end() {
    let (mut system, effect) = system::<3>(60, WHOLE);
    assert_eq!(system.burst(effect, (0, 0), 2), 2);
    steps(&mut system, 40u8);
    assert_eq!((system.counts().live, places(&system, "late").len()), (7, 5));
    steps(&mut system, 60u8);
    assert_eq!(system.counts().streams.used, 0);
}

#[test]
fn removing_the_whole_frees_its_parts() {
    let (mut system, effect) = system::<3>(60, WHOLE);
    system.play(effect, (0, 0)).unwrap();
    steps(&mut system, 20u8);
    system.remove_effect(effect);
    assert_eq!((system.counts().effects.used, system.counts().live), (0, 0));
}
