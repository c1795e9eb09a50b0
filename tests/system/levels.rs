//! Changing level, and running out of things.

use crate::support::*;
use psx_particles::{
    Effect, EffectFile, EffectMemory, Error, Force, Item, Landing, Look, Scope, Shape, SubEmitter,
    System2d, System3d, TickRate, Trigger, Vector, View, WhenFull, fx, presets, vector,
};
use std::mem::MaybeUninit;

const CAMPFIRE: &[u8] = include_bytes!("../../docs/campfire.pfx");
const TAILED: Effect = STILL.name("tailed").speed(fx!(60), fx!(60)).trail(4).limit(10);

fn trails(system: &System2d<'_, 256, 8, 16, 16, 200>) -> Vec<Vec<Vector>> {
    system.particles().map(|it| it.trail().map(|(place, _)| place).collect()).collect()
}

#[test]
fn a_static_system_changes_level_a_thousand_times_while_the_player_plays_on() {
    type Game = System2d<'static, 256, 4>;
    let system: &'static mut Game =
        Game::new_in(Box::leak(Box::new(MaybeUninit::uninit())), TickRate::NTSC, 1);
    system
        .set_file_memory(Box::leak(Box::new(
            EffectMemory::<{ EffectFile::memory_for(CAMPFIRE) }>::new(),
        )))
        .unwrap();
    let player = system.add_effect(&STILL).unwrap();
    system.burst(player, (0, 0), 3);
    let (file, mut stale) = (EffectFile::parse(CAMPFIRE).unwrap(), None);
    for _ in 0..1000 {
        let level = system.load(&file).unwrap();
        assert!(matches!(system.load(&file), Err(Error::NoMemory { .. })));
        let fire = system.effect_in(level, "fire").unwrap();
        assert_eq!(system.effect_name(fire), Some("fire"));
        let emitter = system.play(fire, (0, 0)).unwrap();
        if let Some((old_level, old_fire, old_emitter)) = stale.replace((level, fire, emitter)) {
            assert_eq!(system.play(old_fire, (0, 0)), Err(Error::Unknown(Item::Effect)));
            system.remove(old_emitter);
            system.remove_effect(old_fire);
            system.unload(old_level);
        }
        system.step();
        assert_eq!(system.counts().live, 5);
        assert_eq!(system.clone().counts().live, 3, "a clone has nothing of the file");
        system.unload(level);
        let counts = system.counts();
        assert_eq!(
            (counts.live, counts.effects.used, counts.effects.peak, counts.file_memory.used),
            (3, 1, 3, 0)
        );
    }
}

#[test]
fn removing_an_effect_frees_its_spare_words_and_keeps_the_others_trails() {
    const OTHER: Effect = TAILED.name("other");
    let mut system = System2d::<256, 8, 16, 16, 200>::new(TickRate::NTSC, 1);
    let [first, second] = [&TAILED, &OTHER].map(|effect| system.add_effect(effect).unwrap());
    system.burst(second, (0, 0), 10);
    (0..6).for_each(|_| system.step());
    let mut twin = system.clone();
    system.burst(first, (0, 0), 10);
    system.remove_effect(first);
    assert_eq!((system.counts().spare.used, system.counts().spare.peak), (90, 180));
    assert_ne!(system.add_effect(&TAILED).unwrap(), first);
    assert_eq!(system.burst(first, (0, 0), 1), 0);
    [&mut system, &mut twin].into_iter().for_each(|it| it.step());
    assert_eq!(trails(&system), trails(&twin));
}

#[test]
fn a_child_stays_while_a_parent_needs_it() {
    const PARENT: Effect =
        STILL.name("parent").sub_emitters(&[SubEmitter::new(Trigger::Birth, &STILL, 2)]);
    let (mut system, child) = system::<2>(60, STILL);
    let parent = system.add_effect(&PARENT).unwrap();
    system.remove_effect(child);
    assert_eq!(
        (system.burst(child, (0, 0), 1), system.burst(parent, (0, 0), 1), system.counts().live),
        (0, 1, 3)
    );
    system.remove_effect(parent);
    assert_eq!((system.counts().effects.used, system.counts().live), (0, 0));
}

#[test]
fn a_reset_system_is_as_new_and_old_handles_are_harmless() {
    let (mut system, effect) = system::<3>(60, presets::SPARKS);
    let (layer, floor) = (
        system.add_layer(9, WhenFull::DropNew).unwrap(),
        system.add_collider(Shape::floor(fx!(1))).unwrap(),
    );
    let emitter = system.play(effect, Vector::ZERO).unwrap();
    steps(&mut system, 20u8);
    system.reset(1);
    let mut fresh = Box::new(System::<3>::new(TickRate::NTSC, 1));
    assert_eq!(system.counts(), fresh.counts());
    for system in [&mut system, &mut fresh] {
        let layer = system.add_layer(99, WhenFull::DropNew).unwrap();
        system.add_collider(Shape::floor(fx!(5))).unwrap();
        let effect = system.add_effect_to(layer, &presets::SPARKS).unwrap();
        system.play(effect, Vector::ZERO).unwrap();
    }
    system.stop(emitter);
    system.remove_collider(floor);
    system.clear(Scope::ALL.layer(layer));
    assert!(
        system.play(effect, Vector::ZERO).is_err()
            && system.set_when_full(layer, WhenFull::DropNew).is_err()
    );
    [&mut system, &mut fresh].into_iter().for_each(|it| steps(it, 40u8));
    assert!(system.counts().live > 50 && positions(&system) == positions(&fresh));
}

#[test]
fn a_full_system_says_which_size_to_raise() {
    let mut system = System2d::<8, 1, 2>::new(TickRate::NTSC, 1);
    let effect = system.add_effect(&STILL).unwrap();
    let error = (0..3).find_map(|_| system.play(effect, (0, 0)).err()).unwrap();
    assert_eq!(
        system.counts().explain(error).to_string(),
        "there is no room for more emitters: raise STREAMS (it is 2)"
    );
    assert!(system.add_effect(&presets::FLAME).unwrap_err().to_string().contains("EFFECTS"));
    assert_eq!((system.counts().streams.used, system.counts().streams.peak), (2, 2));
}

#[test]
fn bursts_at_many_places_are_all_born_and_each_keeps_its_own_center() {
    const PULL: &[Force] =
        &[Force::Attractor { center: vector!(0, -40), strength: fx!(200), radius: fx!(400) }];
    let moving = STILL.speed(fx!(90), fx!(90));
    for effect in [
        presets::SMOKE,
        STILL.local(),
        STILL.forces(PULL),
        moving.wrap(vector!(9, 9, 9)),
        moving.forces(PULL).trail(3),
    ] {
        let effect = leak(effect);
        let mut few = Box::new(System3d::<2000, 8, 16, 16, 20_000>::new(TickRate::NTSC, 1));
        let mut many = Box::new(System3d::<2000, 8, 64, 16, 20_000>::new(TickRate::NTSC, 1));
        let systems: [&mut psx_particles::AnySystem3d; 2] = [&mut *few, &mut *many];
        let [few, many] = systems.map(|system| {
            let effect = system.add_effect(effect).unwrap();
            for place in 0..20 {
                assert_eq!(system.burst(effect, (place * 100, 0, 0), 2), 2);
                system.step();
            }
            assert!(system.play(effect, Vector::ZERO).is_ok_and(|emitter| {
                system.stop(emitter);
                true
            }));
            (0..10).for_each(|_| system.step());
            let mut paths = Vec::from_iter(system.particles().map(|it| {
                (it.position().x, Vec::from_iter(it.trail().map(|it| it.0)), it.position())
            }));
            paths.sort_by_key(|it| it.0);
            paths
        });
        assert_eq!((few.len(), few), (40, many), "{}", effect.name);
    }
}

#[test]
fn six_explosions_fit_the_default_sizes() {
    let mut system = Box::new(System3d::<1000>::new(TickRate::NTSC, 1));
    let effect = system.add_effect(&presets::EXPLOSION).unwrap();
    (0..6).for_each(|x| _ = system.play(effect, (x * 50, 0, 0)).unwrap());
    (0..60).for_each(|_| system.step());
    assert_eq!((system.counts().peak, system.counts().dropped), (6 * 64, 0));
}

#[test]
fn clearing_frees_the_slots_of_those_that_have_just_died() {
    let mut system = System2d::<4>::new(TickRate::NTSC, 1);
    let effect = system.add_effect(leak(STILL.lifetime(fx!(0.03), fx!(0.03)))).unwrap();
    system.burst(effect, (0, 0), 4);
    (0..2).for_each(|_| system.step());
    system.clear(Scope::ALL);
    assert_eq!(system.burst(effect, (0, 0), 4), 4);
}

#[test]
fn nothing_gives_way_in_the_tick_of_its_birth() {
    const PARENT: Effect =
        STILL.name("parent").burst(4).sub_emitters(&[SubEmitter::new(Trigger::Birth, &STILL, 1)]);
    let mut system = System2d::<4>::new(TickRate::NTSC, 1);
    system.set_when_full(psx_particles::LayerId::MAIN, WhenFull::ReplaceOldest).unwrap();
    let effect = system.add_effect(&PARENT).unwrap();
    system.play(effect, (0, 0)).unwrap();
    system.step();
    assert_eq!(system.particles().filter(|it| it.stream().name == "parent").count(), 4);
}

#[test]
fn with_two_thirds_of_the_words_two_thirds_of_trailed_particles_are_whole() {
    let (mut system, effect) =
        system::<2>(60, STILL.speed(fx!(200), fx!(200)).trail(5).limit(50).look(Look::Dot));
    system.burst(effect, (160, 120), 50);
    steps(&mut system, 8u8);
    let view = View::flat((0, 0), 0);
    let all = draw_in(&system, &view, 50_000).1;
    assert_eq!(draw_in(&system, &view, all.words).1, all);
    let (nodes, drawn) = draw_in(&system, &view, all.words * 2 / 3);
    assert_eq!((drawn.drawn, drawn.dropped, nodes.len()), (33, 17, 66));
}

#[test]
fn weather_keeps_its_count_and_ends_when_it_is_stopped() {
    let (mut system, rain) = system::<3>(60, presets::RAIN);
    let floor = [Shape::floor(fx!(0))];
    let landing = Landing::new(&floor, fx!(4), system.play(rain, (0, -130, 0)).unwrap());
    let run = |system: &mut System<3>, ticks| {
        (0..ticks).for_each(|_| system.step_landing(&landing, |_| {}).unwrap());
        system.particles().filter(|it| it.stream().name == "rain").count()
    };
    let counts = [60, 300, 600].map(|ticks| run(&mut system, ticks));
    assert!(counts.iter().all(|count| (55..80).contains(count)), "{counts:?}");
    system.stop(landing.refill);
    assert_eq!((run(&mut system, 90), system.counts().live), (0, 0));
}
