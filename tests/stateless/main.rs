//! Stateless effects, against their closed form and against the system that steps them.

mod views;

use psx_particles::*;
use std::collections::{BTreeMap, BTreeSet};

type Pixel = (i32, i32);

const DOTS: Effect = Effect::new("dots").look(Look::Dot).rate(fx!(5000)).lifetime(fx!(2), fx!(2));
const STILL: Effect = DOTS.speed(fx!(0), fx!(0));

/// A primitive as the GPU gets it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Primitive {
    slot: usize,
    mode: u32,
    words: Vec<u32>,
}

impl Primitive {
    fn pixel(&self, word: usize) -> Pixel {
        ((self.words[word] as i16).into(), self.words[word] as i32 >> 16)
    }
}

fn primitives(
    draw: impl for<'f> FnOnce(&mut OtFrame<'f, 64>, &mut PrimitiveArena<'f, u32>) -> Drawn,
) -> Vec<Primitive> {
    let (mut table, mut words) = (OrderingTable::new(), vec![0; 200_000]);
    let mut frame = table.frame();
    let drawn = draw(&mut frame, &mut PrimitiveArena::new(&mut words));
    let (mut all, mut mode) = (Vec::new(), 0);
    for node in frame.nodes() {
        let mut rest = node.words();
        assert!(rest.len() <= gpu::MAX_NODE_WORDS);
        while let Some(&first) = rest.first() {
            let length = match first >> 24 & !2 {
                0xE1 => 1,
                0x68 => 2,
                0x60 | 0x74 | 0x7C | 0x40 => 3,
                0x64 | 0x50 => 4,
                0x2C => 9,
                other => panic!("opcode {other:x}"),
            };
            match rest.split_off(..length).unwrap() {
                &[word] => mode = word,
                words => all.push(Primitive { slot: node.slot(), mode, words: words.to_vec() }),
            }
        }
    }
    assert_eq!((all.len(), drawn.dropped), (drawn.drawn, 0));
    all
}

fn flat() -> View<'static, Flat> {
    View::flat((-160, -120), 3)
}

fn solid() -> View<'static, Camera> {
    View::through(Camera::look_at(vector!(90, -120, -300), Vector::ZERO).far(fx!(900)))
}

fn baked<const D: usize>(effect: &Effect<'_>) -> Box<Stateless<D, 4>> {
    Box::new(Stateless::new(effect, Material::new().texture(presets::TEXTURE)).unwrap())
}

fn drawn<const D: usize>(
    it: &Stateless<D, 4>,
    moment: impl Into<Moment>,
    view: &View<'_, impl Projection<D>>,
) -> Vec<Primitive> {
    primitives(|frame, words| it.draw(moment, view, frame, words))
}

/// In units from the origin.
fn places(it: &Stateless2d<4>, moment: impl Into<Moment>) -> Vec<Pixel> {
    drawn(it, moment, &flat())
        .iter()
        .map(|dot| dot.pixel(1))
        .map(|(x, y)| (x - 160, y - 120))
        .collect()
}

fn stepped<const D: usize>(
    effect: &Effect<'_>,
    ticks: u32,
    view: &View<'_, impl Projection<D>>,
) -> Vec<Primitive> {
    let mut system =
        Box::new(ParticleSystem::<D, Arrays<D, 12_000, 4, 8, 0, 0, ()>>::new(TickRate::NTSC, 1));
    system.set_material(LayerId::MAIN, Material::new().texture(presets::TEXTURE)).unwrap();
    let id = system.add_effect(effect).unwrap();
    system.play(id, Vector::ZERO).unwrap();
    (0..ticks).for_each(|_| system.step());
    primitives(|frame, words| system.draw(view, frame, words))
}

#[test]
fn each_particle_is_on_the_curve_for_its_own_age() {
    for (rate, drag) in
        [(7, 0.0), (100, 0.01), (100, 1.5), (4000, 0.0), (4000, 3.0), (900, 12.0), (100, 12.0)]
    {
        let jet =
            DOTS.cone(vector!(3, -4), fx!(0)).speed(fx!(100), fx!(100)).gravity(vector!(-10, 90));
        let it = baked(&jet.rate(Fx::from_num(rate)).drag(Fx::from_num(drag)));
        for time in [0.031, 1.27, 4.5] {
            let born = (0..).map(|serial| time - f64::from(serial) / f64::from(rate));
            let ages: Vec<f64> =
                born.take_while(|&age| age >= 0.0).filter(|&age| age < 2.0).collect();
            let seen = places(&it, Fx::from_num(time));
            assert!(seen.len().abs_diff(ages.len()) <= 1, "{} for {}", seen.len(), ages.len());
            for ((x, y), age) in seen.into_iter().zip(ages).filter(|_| rate > 7 || time < 2.0) {
                let f = if drag == 0.0 { age } else { -(-drag * age).exp_m1() / drag };
                let h = if drag == 0.0 { age * age / 2.0 } else { (age - f) / drag };
                let error = (f64::from(x) + 0.5 - 60.0 * f + 10.0 * h)
                    .hypot(f64::from(y) + 0.5 + 80.0 * f - 90.0 * h);
                assert!(
                    error < 1.1 + 110.0 / f64::from(rate.max(100)),
                    "{rate}, {drag}, {age}: {error}"
                );
            }
        }
    }
}

/// The share of the particles that would have to move to another 40-pixel square to make two pictures agree.
fn difference(a: &[Primitive], b: &[Primitive]) -> f64 {
    let mut cells = BTreeMap::<Pixel, f64>::new();
    for (all, sign) in [(a, 1.0), (b, -1.0)] {
        for (x, y) in all.iter().map(|primitive| primitive.pixel(1)) {
            *cells.entry(((x + 20) / 40, (y + 20) / 40)).or_default() += sign / b.len() as f64;
        }
    }
    cells.values().map(|share| share.abs()).sum::<f64>() / 2.0
}

#[test]
fn every_region_and_heading_fills_the_picture_as_the_system_does() {
    const LINE: &[Vector] = &[vector!(-90, 0), vector!(0, 50, 30), vector!(90, 0)];
    let from_line = Heading::FromLine { point: Vector::ZERO, direction: vector!(1, 1) };
    for (index, effect) in [
        DOTS,
        DOTS.cone(vector!(1, -3, 1), fx!(30)).speed(fx!(50), fx!(150)).gravity(vector!(0, 120)),
        DOTS.region(Region::Box(vector!(90, 10, 50)))
            .jitter(vector!(5, 30, 9))
            .speed(fx!(0), fx!(0)),
        DOTS.region(Region::Polyline(LINE))
            .forces(&[Force::Wind(vector!(30, 0)), Force::Drag(fx!(2))])
            .mass(fx!(0.5)),
        DOTS.region(Region::Points(LINE)).lifetime(fx!(0.5), fx!(2)),
        DOTS.region(Region::Ring(fx!(90)))
            .heading(Heading::FromPoint(Vector::ZERO))
            .speed(fx!(-40), fx!(-10)),
        DOTS.region(Region::Disc(fx!(70))).heading(from_line),
        DOTS.region(Region::Ball(fx!(90))).speed(fx!(0), fx!(9)),
        DOTS.region(Region::Shell(fx!(70))).wrap(vector!(90, 75, 0)).gravity(vector!(0, 60)),
        DOTS.rate(fx!(0)).burst(5000).duration(fx!(1.1)).looping().drag(fx!(0.5)),
    ]
    .iter()
    .enumerate()
    {
        let flat =
            difference(&drawn(&baked(effect), fx!(3), &flat()), &stepped(effect, 180, &flat()));
        let solid =
            difference(&drawn(&baked(effect), fx!(3), &solid()), &stepped(effect, 180, &solid()));
        assert!(flat.max(solid) < 0.06, "effect {index}: {flat} and {solid}");
    }
}

#[test]
fn every_look_gives_the_systems_packet() {
    let odd = Sprite::new(2, 3, 6, 9).frames(Frames::OverLife(4));
    let quad = Look::Quad(presets::sprites::PUFF);
    let one = DOTS
        .rate(fx!(0))
        .burst(1)
        .cone(vector!(2, 1), fx!(0))
        .speed(fx!(50), fx!(50))
        .size(fx!(20), fx!(20));
    let one = one
        .size_over_life(&const { [fx!(1), fx!(2)] })
        .color_over_life(&const { [Color::WHITE, Color::hex(0x204000)] });
    for look in [
        Look::Dot,
        Look::Rect,
        Look::Streak(fx!(0.25)),
        Look::Sprite(odd),
        Look::Sprite(presets::sprites::GLOW),
        quad,
    ] {
        for (blend, moment) in [
            (Blend::Opaque, Moment::at(fx!(0.9))),
            (Blend::Subtract, Moment::at(fx!(0.9)).sorted()),
        ] {
            let effect = &one.look(look).blend(blend).angle(fx!(30), fx!(30)).depth_bias(2);
            for (ours, theirs) in [
                (drawn(&baked(effect), moment, &flat()), stepped(effect, 54, &flat())),
                (drawn(&baked(effect), moment, &solid()), stepped(effect, 54, &solid())),
            ] {
                let ([ours], [theirs]) = (&ours[..], &theirs[..]) else { panic!("{look:?}") };
                assert_eq!(
                    (ours.slot, ours.mode, ours.words[0]),
                    (theirs.slot, theirs.mode, theirs.words[0])
                );
                for word in 1..theirs.words.len() {
                    let ((x, y), (to_x, to_y)) = (ours.pixel(word), theirs.pixel(word));
                    assert!(
                        (x - to_x).abs().max((y - to_y).abs()) <= 1,
                        "{ours:x?} for {theirs:x?}"
                    );
                }
            }
        }
    }
}

#[test]
fn bursts_loops_and_durations_give_exact_counts() {
    let effect = STILL
        .rate(fx!(100))
        .burst(30)
        .bursts(&const { [Burst::new(fx!(0.5), 700)] })
        .duration(fx!(1));
    let (once, looping) = (baked::<2>(&effect), baked::<2>(&effect.looping()));
    let counts = |it| {
        [-0.1, 0.0, 0.495, 0.505, 1.505, 2.205, 2.995, 3.0]
            .map(|time| places(it, Fx::from_num(time)).len())
    };
    assert_eq!(counts(&once), [0, 31, 80, 781, 830, 779, 0, 0]);
    assert_eq!(counts(&looping), [0, 31, 80, 781, 1611, 1660, 1660, 1660]);
    assert_eq!([once.end(), looping.end(), baked::<2>(&DOTS).end()], [Some(fx!(3)), None, None]);
    assert!((1660..1665).contains(&looping.most_particles()));
    assert!(places(&baked(&STILL), Fx::MAX).len().abs_diff(10_000) < 5);
}

#[test]
fn a_time_always_gives_the_same_picture_and_a_seed_another() {
    let it = baked(&DOTS.rate(fx!(300)));
    let first = places(&it, fx!(1.5));
    assert!(places(&it, fx!(900)) != first && places(&it, Moment::at(fx!(1.5)).seed(1)) != first);
    assert_eq!(places(&it, fx!(1.5)), first);
    let moved = places(&it, Moment::at(fx!(1.5)).position(vector!(7, -9, 99)));
    assert!(moved.into_iter().eq(first.into_iter().map(|(x, y)| (x + 7, y - 9))));
}

#[test]
fn a_share_is_that_many_and_some_of_every_larger_share() {
    for effect in [DOTS, DOTS.rate(fx!(0)).burst(9000)] {
        let (it, mut fewer) = (baked(&effect), BTreeSet::new());
        let all = places(&it, fx!(1.8)).len() as f64;
        for share in (0..=20).map(|step| f64::from(step) / 20.0) {
            let seen = places(&it, Moment::at(fx!(1.8)).share(Fx::from_num(share)));
            assert!((seen.len() as f64 / all - share).abs() < 0.02, "{share}: {}", seen.len());
            let seen = BTreeSet::from_iter(seen);
            assert!(seen.is_superset(&fewer), "{share}");
            fewer = seen;
        }
    }
}

#[test]
fn weather_fills_its_box_and_stays_in_the_world_as_the_box_moves() {
    let half = vector!(70, 45.5, 70);
    let it =
        baked(&DOTS.rate(fx!(300)).region(Region::Box(half)).wrap(half).gravity(vector!(20, 90)));
    let here = places(&it, fx!(50));
    let there = places(&it, Moment::at(fx!(50)).wrap_about(vector!(60, 0)));
    assert!(here.len() == there.len() && here.iter().all(|&(x, y)| x.abs() <= 71 && y.abs() <= 46));
    for (&(x, y), &(moved_x, moved_y)) in
        here.iter().zip(&there).filter(|(here, _)| (here.0 + 10).abs() > 1)
    {
        let expected = if x < -10 { x + 140 } else { x };
        assert!((moved_x - expected).abs() <= 1 && moved_y == y, "{x} went to {moved_x}");
    }
    let rain = DOTS
        .region(Region::Box(half))
        .wrap(half)
        .speed(fx!(90), fx!(100))
        .look(Look::Streak(fx!(0.1)));
    let from_front = View::through(Camera::look_at(vector!(0, 0, -400), Vector::ZERO));
    let sorted = drawn(&baked(&rain), Moment::at(fx!(50)).sorted(), &from_front);
    let streaks = [drawn(&baked(&rain), fx!(50), &flat()), sorted].concat();
    assert!(streaks.len() > 19_000);
    for streak in streaks.iter().filter(|it| it.words.len() == 3) {
        let ((x, y), (to_x, to_y)) = (streak.pixel(1), streak.pixel(2));
        assert!((x - to_x).abs().max((y - to_y).abs()) <= 12, "a streak crosses the box");
    }
}

/// A table's tracks would show in a long exposure, as they would to the eye, as rays and spots.
#[test]
fn no_pattern_shows_in_a_long_exposure() {
    let half = vector!(100, 100, 100);
    for (index, effect) in
        [DOTS, STILL.region(Region::Box(half)), STILL.region(Region::Box(half)).wrap(half)]
            .iter()
            .enumerate()
    {
        let (it, mut cells) = (baked(effect), BTreeMap::<Pixel, f64>::new());
        for (x, y) in (1..150).flat_map(|moment| places(&it, Fx::from_num(2 * moment))) {
            *cells.entry((x.div_euclid(4), y.div_euclid(4))).or_default() += 1.0;
        }
        // Each 4-pixel square against the mean of its neighbours, away from the middle and the edges.
        let count = |x, y| cells.get(&(x, y)).copied().unwrap_or(0.0);
        let squares = (-14..14).flat_map(|x| (-14..14).map(move |y| (x, y)));
        let ripples: Vec<_> = squares
            .filter(|&(x, y): &Pixel| (25..200).contains(&(x * x + y * y)))
            .map(|(x, y)| {
                4.0 * count(x, y)
                    / (count(x - 2, y) + count(x + 2, y) + count(x, y - 2) + count(x, y + 2))
                    - 1.0
            })
            .collect();
        let ripple = (ripples.iter().map(|it| it * it).sum::<f64>() / ripples.len() as f64).sqrt();
        assert!(ripple < 0.11, "effect {index}: {ripple}");
    }
}

#[test]
fn sub_emitters_go_off_where_their_parents_are_born_and_die() {
    const PUFF: Effect = STILL.name("puff").color(Color::BLACK, Color::BLACK);
    const CARRIED: Effect = PUFF.inherit(fx!(0.5));
    const SUBS: &[SubEmitter] =
        &[SubEmitter::new(Trigger::Birth, &PUFF, 3), SubEmitter::new(Trigger::Death, &CARRIED, 20)];
    let rocket = DOTS.rate(fx!(0)).burst(1).cone(vector!(3, -4), fx!(0)).speed(fx!(100), fx!(100));
    let it = baked(&rocket.lifetime(fx!(1), fx!(1)).gravity(vector!(0, 40)).sub_emitters(SUBS));
    let seen = places(&it, fx!(1.5));
    let near = |(to_x, to_y): Pixel| {
        seen.iter().filter(|(x, y)| (x - to_x).abs().max((y - to_y).abs()) <= 1).count()
    };
    // It dies at (60, -60), moving at (60, -40).
    assert_eq!((seen.len(), near((0, 0)), near((75, -70)), it.end()), (23, 3, 20, Some(fx!(3))));

    let ours = drawn(&baked(&presets::CRITICAL_HIT), fx!(0.15), &solid());
    assert_eq!(ours.len(), stepped(&presets::CRITICAL_HIT, 9, &solid()).len());
}

#[test]
fn sorting_fading_and_light_follow_the_view() {
    let cloud = STILL.region(Region::Ball(fx!(100)));
    let slots = |all: Vec<Primitive>| BTreeSet::from_iter(all.iter().map(|it| it.slot));
    let (it, view) = (baked(&cloud), solid());
    assert_eq!(
        slots(drawn(&it, Moment::at(fx!(3)).sorted(), &view)),
        slots(stepped(&cloud, 180, &view))
    );
    assert!(slots(drawn(&it, fx!(3), &view)).is_subset(&[20, 21].into()));

    let inside = Camera::look_at(Vector::ZERO, vector!(0, 0, 1)).near(fx!(50)).far(fx!(90));
    let view = View::through(inside.fade_from(fx!(70)));
    let (ours, theirs) = (drawn(&it, fx!(3), &view), stepped(&cloud, 180, &view));
    let light = |all: &[Primitive]| {
        all.iter().map(|it| f64::from(it.words[0] & 0xFF)).sum::<f64>() / all.len() as f64
    };
    let ratio = light(&ours) / light(&theirs);
    assert!(
        (0.9..1.1).contains(&ratio) && ours.iter().any(|it| it.words[0] & 0xFF < 20),
        "{ratio}"
    );

    let lit: Stateless2d<4> = Stateless::new(&STILL, Material::new().lit()).unwrap();
    let dusk = |place: Vector| if place.x > 5 { Color::hex(0xFF0000) } else { Color::WHITE };
    let moment = Moment::at(fx!(1)).position(vector!(9, 0));
    assert!(drawn(&lit, moment, &flat().light(&dusk)).iter().all(|it| it.words[0] == 0x6800_00FF));
}

#[test]
fn an_effect_that_needs_history_is_refused_with_the_reason() {
    const ON_DEATH: &[SubEmitter] = &[SubEmitter::new(Trigger::Death, &STILL, 1)];
    for (effect, reason) in [
        (presets::SNOW, "forces other than"),
        (presets::RAIN, "on a hit"),
        (presets::FIREWORKS, "a trail"),
        (DOTS.rate_per_unit(fx!(1)), "rate_per_unit"),
        (DOTS.kill_rule(&|_| false), "kill_rule"),
        (DOTS.initializer(&|_| ()), "initializer"),
        (DOTS.reports_events(), "reports_events"),
        (DOTS.limit(9000), "its limit"),
        (DOTS.sub_emitters(ON_DEATH), "its cap"),
        (DOTS.rate(fx!(0)), "a rate or a burst"),
        (DOTS.lifetime(fx!(1), fx!(30)), "at most 100,000"),
        (DOTS.speed(fx!(9000), fx!(9000)), "within 8,192 units"),
        (presets::EXPLOSION, "more effects"),
    ] {
        let error = Stateless3d::<2>::new(&effect, Material::new()).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
    assert!(size_of::<Stateless3d>() <= 8 << 10);
}

#[test]
fn setting_in_place_replaces_the_effect_and_an_effect_that_does_not_fit_leaves_it() {
    let mut it = Box::new(Stateless2d::<4>::EMPTY);
    assert_eq!((it.most_particles(), places(&it, fx!(1))), (0, vec![]));
    for effect in [DOTS, STILL] {
        it.set(&effect, Material::new()).unwrap();
        assert_eq!(places(&it, fx!(1)), places(&baked(&effect), fx!(1)));
    }
    // The first of its sub-emitters fit, and the last does not.
    const CHILD: Effect = STILL.sub_emitters(&[]).rate(fx!(0));
    const BURST: SubEmitter = SubEmitter::new(Trigger::Death, &CHILD, 1);
    let crowded = DOTS.rate(fx!(5)).sub_emitters(&[BURST; 4]);
    assert_eq!(it.set(&crowded, Material::new()), Err(Error::Full(Item::Effect)));
    assert_eq!(it.most_particles(), baked::<2>(&STILL).most_particles());
    assert_eq!(places(&it, fx!(1)), places(&baked(&STILL), fx!(1)));
}

#[test]
fn random_effects_and_views_keep_to_their_buffer() {
    let (mut rng, mut made) = (LcgRng::new(2), 0);
    for _ in 0..1500 {
        made += [
            twins::soak::stateless::run::<2>(&mut rng),
            twins::soak::stateless::run::<3>(&mut rng),
        ]
        .iter()
        .flatten()
        .count();
    }
    assert!(made > 1000, "{made}");
}

#[test]
fn a_range_of_colors_is_even_and_shows_no_bands() {
    const BOX: Vector = vector!(150, 110);
    let falling = DOTS
        .rate(fx!(400))
        .lifetime(fx!(6), fx!(6))
        .cone(Vector::DOWN, fx!(2))
        .speed(fx!(30), fx!(30));
    let varied = falling.region(Region::Box(BOX)).color(Color::BLACK, Color::WHITE);
    for effect in [varied.wrap(BOX), varied.speed(fx!(0), fx!(3))] {
        for time in [fx!(7), fx!(20.3), fx!(99.9)] {
            let mut strips = BTreeMap::<_, Vec<u32>>::new();
            for dot in drawn(&baked::<2>(&effect), time, &flat()) {
                strips.entry(dot.pixel(1).1 / 40).or_default().push(dot.words[0] & 0xFF);
            }
            assert_eq!(strips.len(), 6);
            for greys in strips.values() {
                let mean = greys.iter().sum::<u32>() / greys.len() as u32;
                assert!(
                    BTreeSet::from_iter(greys).len() == 8 && (108..148).contains(&mean),
                    "{mean}"
                );
            }
        }
    }
}
