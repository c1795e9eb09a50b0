//! Emitters that keep their own time.

use crate::{
    just_dead::{FLOW, drawn_early},
    support::*,
};
use psx_particles::*;

#[test]
fn slow_motion_is_drawn_between_its_ticks() {
    fn check<const D: usize>(view: View<'_, impl Projection<D>>) {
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
