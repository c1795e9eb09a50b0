//! The packets of trails.

use crate::{packets::primitives, support::*};
use psx_particles::{
    Blend, Camera, Effect, Look, Response, Shape, Sprite, TrailLook, Vector, View, fx, vector,
};

const TRAIL: Effect = STILL.look(Look::Hidden).trail(6).limit(20).blend(Blend::Add);

#[test]
fn a_trail_that_bounces_is_drawn_while_both_its_ends_are_behind_the_camera() {
    let (mut system, effect) =
        system::<3>(20, TRAIL.response(Response::Bounce { bounce: fx!(1), friction: fx!(0) }));
    system.add_collider(Shape::plane(vector!(0, 0, -250), vector!(0, 0, -1))).unwrap();
    system.spawn(effect, (-10, 3, -330), (60, 0, 700));
    let view = View::through(Camera::look_at(vector!(0, 0, -300), Vector::ZERO));
    let drawn = [(); 8].map(|()| {
        system.step();
        draw_in(&system, &view, 999).1.drawn
    });
    assert_eq!(drawn, [0, 1, 1, 1, 1, 1, 1, 1]);
}

#[test]
fn a_trail_with_several_places_on_one_pixel_still_ends_in_black() {
    let (mut system, effect) = system::<2>(60, TRAIL);
    system.spawn(effect, (160, 120), (4, 0));
    let ends = (0..20).flat_map(|_| {
        system.step();
        primitives(&system, &View::flat((0, 0), 5))
            .into_iter()
            .map(|it| (it.colors[0], it.colors[1]))
    });
    assert_eq!(ends.collect::<Vec<_>>(), [(0xFF_FFFF, 0); 5]);
}

#[test]
fn words_needed_is_enough_when_heads_and_trails_have_different_modes() {
    let sprite = Sprite::new(0, 0, 12, 12);
    let line = TRAIL.speed(fx!(200), fx!(300)).trail(2);
    let ribbon = line.trail_look(TrailLook::Ribbon).trail_sprite(sprite);
    for effect in [ribbon.look(Look::Dot), ribbon.look(Look::Rect), line.look(Look::Quad(sprite))] {
        let (mut system, effect) = system::<2>(60, effect);
        system.burst(effect, (160, 120), 20);
        steps(&mut system, 12u8);
        assert_eq!(draw_in(&system, &View::flat((0, 0), 5), system.words_needed()).1.drawn, 20);
    }
}
