//! What a player sees does not depend on the tick rate, or on how frames fall against ticks.

use crate::support::*;
use psx_particles::{
    Effect, Frames, Fx, Look, Place, Response, Shape, Sprite, SubEmitter, TickRate, TrailLook,
    Trigger, Vector, View, fx, vector,
};

#[test]
fn a_new_tick_rate_has_its_own_tick_length() {
    let mut system = Box::new(System::<2>::new(TickRate::NTSC, 1));
    system.set_tick_rate(TickRate::PAL).unwrap();
    let effect = system.add_effect(&STILL).unwrap();
    system.burst(effect, (0, 0), 1);
    steps(&mut system, 50u8);
    assert_eq!(system.particles().next().unwrap().age(), 1);
}

#[test]
fn durations_and_loops_keep_their_length() {
    for hz in RATES {
        let cases = [
            (STILL.rate(fx!(2000)).duration(fx!(0.01)), 1, 20),
            (STILL.rate(fx!(100)).duration(fx!(0.11)), 1, 11),
            (STILL.burst(1).duration(fx!(0.25)).looping(), 25, 100),
        ];
        for (effect, seconds, births) in cases {
            let (mut system, effect) = system::<2>(hz, effect);
            system.play(effect, (0, 0)).unwrap();
            steps(&mut system, u32::from(hz) * seconds);
            assert_eq!(system.counts().live, births, "{hz}");
        }
    }
}

#[test]
fn an_emitter_moves_evenly_however_frames_fall() {
    for (hz, frames) in RATES.into_iter().flat_map(|hz| [(hz, 50), (hz, 60)]) {
        let (mut system, effect) = system::<2>(hz, STILL.rate(fx!(100)).inherit(fx!(1)));
        let (emitter, frame) = (system.play(effect, (0, 0)).unwrap(), Fx::ONE / frames);
        for number in 1..=frames {
            system.move_to(emitter, Vector::new(frame * 120 * number, fx!(0), fx!(0)));
            system.advance(frame);
        }
        velocities(&system).into_iter().for_each(|it| assert_near(it, [120.0, 0.0, 0.0], 0.1));
    }
}

#[test]
fn a_spin_is_smooth_between_ticks() {
    let quad = STILL.look(Look::Quad(Sprite::new(0, 0, 8, 8))).size(fx!(200), fx!(200));
    let (mut system, effect) = system::<2>(20, quad.spin(fx!(180), fx!(180)));
    system.burst(effect, (160, 120), 1);
    let mut angles = Vec::new();
    for _ in 0..3 {
        system.step();
        for third in 1..=3 {
            let (x, y) = pair(
                draw(&system, &View::flat((0, 0), 0).between_ticks(Fx::from_num(third) / 3))[0].1
                    [7],
            );
            angles.push(f64::from(y - 120).atan2(f64::from(x - 160)).to_degrees());
        }
    }
    assert!(angles.windows(2).all(|pair| (pair[1] - pair[0] - 3.0).abs() < 0.8), "{angles:?}");
}

#[test]
fn a_life_is_whole_however_frames_fall() {
    let effect = STILL.rate(fx!(300)).lifetime(fx!(0.2), fx!(0.2));
    let effects =
        [effect, effect.trail(3).trail_look(TrailLook::Hidden).limit(90), effect.reports_events()];
    for (effect, hz, frames) in effects
        .into_iter()
        .flat_map(|it| RATES.into_iter().flat_map(move |hz| [(it, hz, 50), (it, hz, 60)]))
    {
        let (mut system, effect) = system::<2>(hz, effect);
        system.play(effect, (50, 50)).unwrap();
        for frame in 0..2 * frames {
            system.advance(Fx::ONE / frames);
            let drawn =
                draw_in(&system, &View::flat((0, 0), 0).between_ticks(system.fraction()), 999)
                    .1
                    .drawn;
            assert!(frame < frames || (59..=60).contains(&drawn), "{drawn} at {hz} Hz");
        }
    }
}

#[test]
fn a_burst_is_drawn_until_its_life_is_up_unless_it_is_killed() {
    let shown = |effect: Effect<'static>| {
        let (mut system, effect) = system::<2>(20, effect.lifetime(fx!(0.2), fx!(0.2)));
        system.add_collider(Shape::floor(fx!(100))).unwrap();
        system.spawn(effect, (50, 50), (0, 400));
        let frames = (0..6).flat_map(|_| {
            system.step();
            [0, 1, 2].map(|third| {
                draw(&system, &View::flat((0, 0), 0).between_ticks(Fx::from_num(third) / 3)).len()
            })
        });
        frames.sum::<usize>()
    };
    assert_eq!(shown(STILL.response(Response::Ignore)), 12);
    for effect in [STILL, STILL.reports_events()] {
        assert_eq!(shown(effect.response(Response::Kill)), 6);
    }
}

#[test]
fn each_frame_of_a_life_lasts_as_long() {
    let sprite = Sprite::new(0, 0, 8, 8).frames(Frames::OverLife(12));
    for look in [Look::Sprite(sprite), Look::Quad(sprite)] {
        let (mut system, effect) = system::<2>(60, STILL.look(look).lifetime(fx!(0.2), fx!(0.2)));
        system.burst(effect, (50, 50), 1);
        for frame in 0..12 {
            assert_eq!(draw(&system, &View::flat((0, 0), 0)).last().unwrap().1[2] as u8, 8 * frame);
            system.step();
        }
    }
}

#[test]
fn rounding_is_no_friction() {
    for (hz, sign) in RATES.into_iter().flat_map(|hz| [(hz, 1), (hz, -1)]) {
        let (mut system, effect) = system::<2>(hz, STILL.drag(fx!(0.1)));
        system.spawn(effect, (0, 0), (sign, 0));
        steps(&mut system, 20 * u32::from(hz));
        assert_near(positions(&system)[0], [8.65 * f64::from(sign), 0.0, 0.0], 0.1);
    }
}

#[test]
fn sub_emitters_take_their_parents_aim_and_the_speed_that_carries_it() {
    const JET: Effect =
        STILL.name("jet").cone(Vector::UP, fx!(0)).speed(fx!(50), fx!(50)).inherit(fx!(1));
    const FLASH: Effect = STILL.lifetime(fx!(0.1), fx!(0.1)).sub_emitters(&[SubEmitter::new(
        Trigger::Death,
        &JET,
        1,
    )]);
    let (mut aimed, effect) = system::<3>(60, FLASH);
    [vector!(1, 0), vector!(0, 0, 1)]
        .into_iter()
        .for_each(|aim| _ = aimed.burst(effect, Place::at((0, 0)).aim(aim), 1));
    steps(&mut aimed, 8u8);
    assert_near(velocities(&aimed)[0], [50.0, 0.0, 0.0], 0.1);
    assert_near(velocities(&aimed)[1], [0.0, 0.0, 50.0], 0.1);

    let (mut carried, effect) = system::<3>(60, FLASH.burst(1).local());
    let emitter = carried.play(effect, (0, 0)).unwrap();
    for x in 1..9 {
        carried.move_to(emitter, (2 * x, 0));
        carried.step();
    }
    assert_near(velocities(&carried)[0], [120.0, -50.0, 0.0], 0.1);
}

#[test]
fn the_last_stretch_before_a_stop_has_its_particles() {
    let (mut system, effect) = system::<2>(60, STILL.rate_per_unit(fx!(1)).rate(fx!(600)));
    let emitter = system.play(effect, (0, 0)).unwrap();
    system.move_to(emitter, (40, 0));
    system.stop(emitter);
    system.step();
    system.move_to(emitter, (80, 0));
    system.step();
    assert_eq!(system.counts().live, 40);
}

#[test]
fn a_local_trail_follows_its_emitters_path() {
    let (mut system, effect) = system::<2>(60, STILL.burst(1).local().trail(3).look(Look::Hidden));
    let emitter = system.play(effect, (0, 9)).unwrap();
    for x in 1..6 {
        system.move_to(emitter, (10 * x, 9));
        system.step();
    }
    let particle = system.particles().next().unwrap();
    assert!(particle.trail().map(|it| it.0.x).eq([50, 40, 30].map(Fx::from_num)));
    let line = &draw(&system, &View::flat((0, 0), 0))[0].1;
    assert_eq!([1, 2, 3].map(|word| pair(line[word])), [(50, 9), (40, 9), (30, 9)]);
}
