//! Layers, scenes and counts.

use crate::support::*;
use psx_particles::{
    Cause, Error, EventKind, Force, Item, LayerId, Place, Scene, Scope, WhenFull, fx, vector,
};

#[test]
fn one_layer_cannot_starve_another() {
    let (mut system, flood) =
        system::<2>(60, STILL.rate(fx!(30_000)).lifetime(fx!(0.05), fx!(0.3)));
    let layer = system.add_layer(600, WhenFull::DropNew).unwrap();
    let vital = system.add_effect_to(layer, &STILL).unwrap();
    system.play(flood, (0, 0)).unwrap();
    (0..9).for_each(|_| _ = system.advance(fx!(0.1)));
    system.burst(flood, (0, 0), 9999);
    assert_eq!(system.burst(vital, (0, 0), 45), 45);
    assert_eq!(system.layer_counts(layer).to_string(), "P: 45/600");
    assert_eq!(system.burst(vital, (0, 0), 560), 555);
    let (ours, main) = (system.layer_counts(layer), system.layer_counts(LayerId::MAIN));
    assert_eq!((ours.peak, ours.dropped, main.capacity), (600, 5, 3496));
    assert_eq!(
        (system.counts().live, system.counts().dropped),
        (system.particles().count(), main.dropped + 5)
    );
    assert_eq!(system.add_layer(1, WhenFull::DropNew), Err(Error::Full(Item::Particle)));
}

#[test]
fn the_oldest_of_the_whole_layer_gives_way() {
    let (mut system, _) = system::<2>(60, STILL);
    let layer = system.add_layer(4, WhenFull::ReplaceOldest).unwrap();
    let effects = ["a", "b"]
        .map(|name| system.add_effect_to(layer, leak(STILL.name(name).reports_events())).unwrap());
    for x in 0..12 {
        system.burst(effects[usize::from(x % 3 == 0)], (x, 0), 1);
        system.step();
        let mut left: Vec<i16> = system.particles().map(|p| p.position().x.to_num()).collect();
        left.sort();
        assert_eq!(left, ((x - 3).max(0)..=x).collect::<Vec<_>>());
        assert_eq!(
            system.events().any(|event| event.kind == EventKind::Death(Cause::Replaced)),
            x >= 4
        );
    }
    assert_eq!((system.burst(effects[0], (0, 0), 9), system.layer_counts(layer).dropped), (4, 5));
}

#[test]
fn an_effect_at_its_limit_replaces_only_its_own() {
    let (mut system, other) = system::<2>(60, STILL);
    system.set_when_full(LayerId::MAIN, WhenFull::ReplaceOldest).unwrap();
    let limited = system.add_effect(leak(STILL.limit(2).trail(2))).unwrap();
    system.burst(other, (-1, 0), 1);
    for x in 0..9 {
        system.step();
        system.burst(limited, (x, 0), 1);
    }
    assert_eq!(positions(&system).iter().map(|p| p[0]).collect::<Vec<_>>(), [-1.0, 7.0, 8.0]);
}

#[test]
fn all_scenes_tick_and_each_has_its_own_forces_and_is_cleared_alone() {
    let (mut system, effect) = system::<2>(60, STILL);
    system.add_force_to(Scope::ALL.scene(Scene(2)), Force::Gravity(vector!(0, 200))).unwrap();
    system.spawn(effect, Place::at((0, 0)).scene(Scene(2)), (10, 0));
    system.set_scene(Scene(1));
    system.spawn(effect, (0, 0), (30, 0));
    steps(&mut system, 60u8);
    assert_near(positions(&system)[0], [10.0, 100.0, 0.0], 0.1);
    system.clear(Scope::ALL.scene(Scene(2)));
    assert_eq!((positions(&system), system.counts().live), (vec![[30.0, 0.0, 0.0]], 1));
}

#[test]
fn running_out_of_streams_is_an_error_or_a_count() {
    let (mut system, effect) = system::<2>(60, STILL);
    (0..16).for_each(|_| _ = system.play(effect, (0, 0)).unwrap());
    assert_eq!(system.play(effect, (0, 0)), Err(Error::Full(Item::Emitter)));
    assert_eq!((system.burst(effect, (0, 0), 7), system.counts().dropped), (0, 7));
}
