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

#[test]
fn slow_motion_is_drawn_between_its_ticks() {
    fn check<const D: usize>(view: View<'_, impl psx_particles::Projection<D>>) {
        let dot =
            STILL.burst(1).look(Look::Dot).cone(vector!(1, 0), fx!(0)).speed(fx!(480), fx!(480));
        let (mut system, effect) = system::<D>(30, dot);
        let emitter = system.play(effect, (20, 100)).unwrap();
        steps(&mut system, 2u8);
        system.set_time_scale(emitter, fx!(0.25));
        let places = Vec::from_iter((0..12).map(|_| {
            system.step();
            pair(draw(&system, &view)[0].1[1]).0
        }));
        assert!(places.windows(2).all(|pair| (pair[1] - pair[0] - 4).abs() <= 1), "{places:?}");
    }
    check::<2>(View::flat((0, 0), 5));
    check::<3>(View::through(crate::packets::LIKE_FLAT));
}

const FLOW: Effect = STILL.rate(fx!(200)).lifetime(fx!(0.2), fx!(0.2));

fn drawn_early(system: &System<'_, 2>, room: usize) -> psx_particles::Drawn {
    draw_in(system, &View::flat((0, 0), 5).between_ticks(fx!(0.1)), room).1
}

#[test]
fn the_just_dead_are_drawn_whatever_else_is_removed_or_moved() {
    let (mut system, effect) = system::<2>(20, FLOW);
    let (other, spare) =
        (system.play(effect, (-500, 0)).unwrap(), system.add_effect(&STILL).unwrap());
    system.play(effect, (160, 120)).unwrap();
    steps(&mut system, 20u8);
    system.remove(other);
    system.remove_effect(spare);
    system.shift_origin((150, 0)).unwrap();
    let drawn = drawn_early(&system, system.words_needed());
    assert_eq!((drawn.drawn, drawn.dropped), (40, 0));
    assert!(
        draw(&system, &View::flat((0, 0), 5).between_ticks(fx!(0.1)))
            .iter()
            .all(|it| pair(it.1[1]).0 < 12)
    );
}

#[test]
fn words_needed_counts_the_just_dead() {
    let (mut system, effect) = system::<2>(20, FLOW.rate(fx!(0)).burst(10));
    system.play(effect, (160, 120)).unwrap();
    steps(&mut system, 4u8);
    assert_eq!((system.counts().live, drawn_early(&system, system.words_needed()).drawn), (0, 10));
}

#[test]
fn the_just_dead_turn_with_a_local_emitter() {
    let (mut system, effect) =
        system::<2>(20, FLOW.local().cone(vector!(1, 0), fx!(0)).speed(fx!(500), fx!(500)));
    let emitter = system.play(effect, (160, 120)).unwrap();
    steps(&mut system, 20u8);
    system.set_rotation(
        emitter,
        psx_particles::Rotation::about_z(psx_particles::Angle::degrees(180)),
    );
    let nodes = draw(&system, &View::flat((0, 0), 5).between_ticks(fx!(0.1)));
    assert!(nodes.len() == 40 && nodes.iter().all(|it| pair(it.1[1]).0 <= 160));
}

#[test]
fn slow_motion_leaves_no_mark() {
    let (mut system, effect) = system::<2>(20, FLOW);
    let emitter = system.play(effect, (160, 120)).unwrap();
    system.set_time_scale(emitter, fx!(0.5));
    system.step();
    system.set_time_scale(emitter, fx!(1));
    steps(&mut system, 20u8);
    assert_eq!(drawn_early(&system, 999).drawn, 40);
}

#[test]
fn a_time_scale_holds_for_the_children_of_the_last_particle() {
    const SHELL: Effect = FLOW.rate(fx!(0)).burst(1).sub_emitters(&[SubEmitter::new(
        Trigger::Death,
        &Effect::new("child"),
        4,
    )]);
    for (scale, expected) in [(0.25, 288), (1.0, 72), (2.0, 36)] {
        let (mut system, effect) = system::<2>(60, SHELL);
        let emitter = system.play(effect, (160, 120)).unwrap();
        system.set_time_scale(emitter, Fx::from_num(scale));
        let ticks = (1u32..)
            .find(|_| {
                system.step();
                system.is_finished(emitter)
            })
            .unwrap();
        assert!(ticks.abs_diff(expected) <= expected / 30 + 1, "{scale}: {ticks}");
    }
}

#[test]
fn beams_and_flipbooks_stand_still_with_their_emitter() {
    use psx_particles::{Beam, Frames, Geometry, Place, Sprite};
    const PICTURE: Sprite = Sprite::new(0, 0, 16, 16);
    const BEAM: Geometry = Geometry::Beam(Beam::new(4).scroll(fx!(2)));
    let looping = Look::Quad(PICTURE.frames(Frames::Loop { count: 4, per_second: 15 }));
    for effect in [STILL.look(Look::Quad(PICTURE)).geometry(&BEAM), STILL.look(looping)] {
        let (mut system, effect) = system::<2>(30, effect.burst(1));
        let emitter = system.play(effect, Place::at((20, 120)).target(vector!(300, 120))).unwrap();
        let changes = [1, 0].map(|scale| {
            system.set_time_scale(emitter, Fx::from_num(scale));
            system.step();
            let before = draw(&system, &View::flat((0, 0), 5));
            steps(&mut system, 4u8);
            before != draw(&system, &View::flat((0, 0), 5))
        });
        assert_eq!(changes, [true, false]);
    }
}

#[test]
fn an_emitter_moves_evenly_at_any_time_scale() {
    let (mut system, effect) = system::<2>(30, STILL.rate(fx!(120)));
    let emitter = system.play(effect, (0, 0)).unwrap();
    system.set_time_scale(emitter, fx!(2));
    for x in [40, 80, 120] {
        system.move_to(emitter, (x, 0));
        system.step();
    }
    let places = positions(&system);
    assert!(
        places.len() == 24 && places.windows(2).all(|it| (it[1][0] - it[0][0] - 5.0).abs() < 0.6),
        "{places:?}"
    );

    let carried = system.add_effect(leak(STILL.burst(1).local())).unwrap();
    system.remove(emitter);
    let emitter = system.play(carried, (0, 0)).unwrap();
    system.set_time_scale(emitter, fx!(0.25));
    for x in 1..12 {
        system.move_to(emitter, (4 * x, 0));
        system.step();
        assert_eq!(positions(&system), [[4.0 * f64::from(x), 0.0, 0.0]]);
    }
}
