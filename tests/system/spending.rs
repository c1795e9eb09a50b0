//! Bounds, sleep, thinning and budgets.

use crate::support::*;
use psx_particles::*;

fn looking_at(x: i16, z: i16) -> [View<'static, Camera>; 1] {
    [View::through(Camera::look_at(Vector::from((x, -40, z)), Vector::from((x, -40, z + 300))))]
}

#[test]
fn bounds_hold_every_particle_of_every_preset() {
    let mut bounded = 0;
    for &preset in presets::ALL.iter().filter(|it| it.sub_emitters.is_empty()) {
        let (mut system, effect) = system::<3>(30, *preset);
        let emitter = system.play(effect, Place::at((70, 0)).scale(fx!(1.5))).unwrap();
        for _ in 0..90 {
            system.step();
            let Some(Bounds { center, radius, .. }) = system.bounds(emitter) else { continue };
            assert!(
                system
                    .particles()
                    .all(|it| (it.position() - center).length() + it.size() / 2 <= radius),
                "{}",
                preset.name
            );
            bounded += 1;
        }
    }
    assert!(bounded > 800, "{bounded}");
}

#[test]
fn a_torch_sleeps_out_of_view_and_wakes_burning() {
    let (mut system, effect) = system::<3>(60, presets::TORCH);
    system.play(effect, (0, 0)).unwrap();
    let mut run = |view: [View<'_, Camera>; 1], ticks| {
        for _ in 0..ticks {
            system.step();
            system.watch(&view);
        }
        (
            system.particles().count(),
            system.counts().live,
            system.cost().cycles,
            draw(&system, &looking_at(0, -300)[0]),
        )
    };
    let (awake, _, dear, _) = run(looking_at(0, -300), 100);
    for hidden in [looking_at(2000, -300), looking_at(0, 600), looking_at(0, -1500)] {
        let (shown, live, cheap, _) = run(hidden, 200);
        assert!(
            shown == 0 && live.abs_diff(awake) <= 3 && cheap + 5000 < dear,
            "{shown} {live} {cheap}"
        );
        let (shown, _, _, picture) = run(looking_at(0, -300), 1);
        assert!(shown == live && !picture.is_empty());
        assert!(run(looking_at(0, -300), 60).0.abs_diff(awake) <= 3);
    }
}

#[test]
fn a_sleeper_can_be_stopped_and_moved() {
    let (mut system, effect) = system::<3>(60, presets::TORCH);
    let [stopped, moved] = [0, 50].map(|x| system.play(effect, (x, 0)).unwrap());
    for tick in 0..300 {
        if tick == 150 {
            system.stop(stopped);
            system.teleport(moved, (3000, 0));
        }
        system.step();
        system.watch(&looking_at(3000, -300));
    }
    assert!(system.is_finished(stopped));
    assert!(draw_in(&system, &looking_at(3000, -300)[0], 999).1.drawn > 6);
}

#[test]
fn births_thin_with_distance() {
    for (distance, expected) in [(400, 1000), (750, 625), (990, 280)] {
        let (mut system, effect) = system::<3>(50, STILL.rate(fx!(500)).range(1000));
        system.play(effect, (0, -40)).unwrap();
        for _ in 0..100 {
            system.watch(&looking_at(0, -distance));
            system.step();
        }
        let counts = system.counts();
        assert!(
            counts.live.abs_diff(expected) < 90 && counts.live + counts.thinned == 1000,
            "{counts:?}"
        );
    }
}

#[test]
fn ten_blasts_keep_to_a_budget_and_no_cue_is_lost() {
    let run = |budget| {
        let mut system = Box::new(System3d::<2000, 16, 96>::new(TickRate::NTSC, 1));
        let blast = system.add_effect(&presets::BIG_BLAST).unwrap();
        system.set_budget(budget);
        (0..10).for_each(|x| _ = system.play(blast, (30 * x, 0)).unwrap());
        let (mut worst, mut flashes) = (Cost::default(), 0);
        for _ in 0..120 {
            system.step();
            let cost = system.cost();
            worst = Cost::new(worst.cycles.max(cost.cycles), worst.fill.max(cost.fill));
            flashes = system
                .particles()
                .filter(|it| it.stream().name == "big blast")
                .count()
                .max(flashes);
        }
        // Only eight scorches fit.
        assert!(flashes == 10 && system.counts().dropped <= 2, "{flashes} {:?}", system.counts());
        worst
    };
    let free = run(None);
    assert!(free.cycles > 250_000);
    let held = run(Some(Cost::new(120_000, u32::MAX))).cycles;
    // The budget also pays for opening streams, which `cost` leaves out.
    assert!((60_000..=132_000).contains(&held), "{held}");
    let held = run(Some(Cost::new(u32::MAX, free.fill / 2))).fill;
    assert!(held <= free.fill / 20 * 11, "{held} of {}", free.fill);
}

#[test]
fn the_least_important_births_go_first() {
    const FLOW: Effect = STILL.rate(fx!(300)).lifetime(fx!(1), fx!(1));
    let (mut system, low) = system::<2>(60, FLOW.name("low").priority(Priority::Low));
    let high = system.add_effect(leak(FLOW.name("high").priority(Priority::High))).unwrap();
    for effect in [low, high] {
        system.play(effect, (0, 0)).unwrap();
    }
    system.set_budget(Some(Cost::new(115_000, u32::MAX)));
    steps(&mut system, 180u8);
    let count = |name| system.particles().filter(|it| it.stream().name == name).count();
    assert!(
        count("high") >= 290 && (1..200).contains(&count("low")),
        "{} {}",
        count("high"),
        count("low")
    );
}

#[test]
fn what_sleep_would_change_stays_awake() {
    const SPARK: Effect =
        Effect::new("spark").cone(vector!(1, 0), fx!(10)).speed(fx!(200), fx!(200));
    const THROWER: Effect = STILL
        .rate(fx!(30))
        .lifetime(fx!(0.2), fx!(0.2))
        .sub_emitters(&[SubEmitter::new(Trigger::Death, &SPARK, 1)]);
    const PULSE: Effect = STILL.burst(3).lifetime(fx!(0.2), fx!(0.2)).duration(fx!(2)).looping();
    const WHOLE: Effect = PULSE.parts(&[Part::new(&PULSE.lifetime(fx!(1), fx!(1)))]);
    for effect in [THROWER, WHOLE] {
        let [watched, unwatched] = [true, false].map(|watches| {
            let (mut system, effect) = system::<2>(60, effect);
            system.play(effect, (-60, 120)).unwrap();
            for _ in 0..245 {
                system.step();
                system.watch(&[View::flat((0, 0), 5)][..watches.into()]);
            }
            positions(&system)
        });
        assert!(watched == unwatched && !watched.is_empty());
    }
    let (mut system, effect) = system::<2>(60, THROWER);
    let emitter = system.play(effect, (0, 0)).unwrap();
    assert_eq!(system.bounds(emitter), None);
}

#[test]
fn a_range_counts_from_where_a_view_draws_the_emitter() {
    let (mut system, effect) = system::<3>(60, Effect::new("fire").rate(fx!(60)).range(1000));
    system.play(effect, (3000, -40)).unwrap();
    let view = looking_at(0, -300)[0].offset(vector!(-3000, 0, 0));
    for _ in 0..200 {
        system.step();
        system.watch(&[view]);
    }
    assert!(draw_in(&system, &view, 999).1.drawn > 50);
}
