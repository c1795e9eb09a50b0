//! What is partly in view.

use crate::{packets::*, support::*};
use psx_particles::{Angle, Blend, Camera, Look, Projection, Shape, TrailLook, Vector, View, fx};

/// The ends of the streak of a particle that has flown from `tail` to `head`.
fn streak<const D: usize>(
    [head, tail]: [[f64; 3]; 2],
    view: &View<'_, impl Projection<D>>,
) -> Option<[(i16, i16); 2]> {
    let effect = STILL.lifetime(fx!(4), fx!(4)).look(Look::Streak(fx!(0.5)));
    let (mut system, effect) = system::<D>(60, effect);
    let way = plus(head, tail, -1.0);
    system.spawn(effect, fixed(plus(tail, way, -1.0)), fixed(plus(way, way, 1.0)));
    (0..60).for_each(|_| system.step());
    let (nodes, drawn) = draw_in(&system, view, 99);
    assert_eq!((drawn.drawn, drawn.culled), (nodes.len(), 1 - nodes.len()));
    let ends = nodes.first().map(|(_, words)| [pair(words[1]), pair(words[2])])?;
    let [a, b] = ends;
    assert!((a.0 - b.0).abs() < 1024 && (a.1 - b.1).abs() < 512, "the GPU skips {ends:?}");
    Some(ends)
}

#[test]
fn a_streak_longer_than_the_gpu_draws_still_crosses_the_screen() {
    let view = View::flat((0, 0), 1);
    for (head, tail) in [(600.0, 60.0), (200.0, -400.0), (700.0, -300.0), (1100.0, 100.0)] {
        let [a, b] = streak::<2>([[100.0, head, 0.0], [100.0, tail, 0.0]], &view).unwrap();
        assert!(f64::from(a.1) >= head.min(241.0) - 1.0, "{head} {a:?}");
        assert!(f64::from(b.1) <= tail.max(-1.0) + 1.0, "{tail} {b:?}");
        assert!((a.0 - 100).abs() <= 1 && (b.0 - 100).abs() <= 1, "{a:?} {b:?}");
    }
    assert_eq!(streak::<2>([[100.0, 900.0, 0.0], [100.0, 300.0, 0.0]], &view), None);
}

#[test]
fn a_streak_through_the_near_plane_shows_the_part_in_front() {
    let view =
        View::through(Camera::new(Vector::ZERO, Angle(0), Angle(0), Angle(0)).depth_shift(3));
    let (front, behind) = ([20.0, 10.0, 400.0], [20.0, 10.0, -100.0]);
    let [near_tail, near_head] =
        [[front, behind], [behind, front]].map(|ends| streak::<3>(ends, &view).unwrap());
    for [far, near] in [near_tail, [near_head[1], near_head[0]]] {
        assert!((far.0 - 172).abs() <= 1 && (far.1 - 126).abs() <= 1, "{far:?}");
        // It runs away from the middle of the screen, twice as fast across as down.
        assert!(near.0 >= 195 && (near.0 - 160 - 2 * (near.1 - 120)).abs() <= 4, "{near:?}");
    }
    assert_eq!(streak::<3>([behind, [20.0, 10.0, -300.0]], &view), None);
}

const AT_ORIGIN: Camera = Camera::new(Vector::ZERO, Angle(0), Angle(0), Angle(0)).far(fx!(1000));

/// The trail of a particle that has flown from `tail` to `head` in four ticks.
fn trail<const D: usize>(
    look: TrailLook,
    [head, tail]: [Point; 2],
    view: &View<'_, impl Projection<D>>,
) -> Vec<Primitive> {
    let effect = STILL
        .look(Look::Hidden)
        .blend(Blend::Add)
        .size(fx!(6), fx!(6))
        .trail(5)
        .trail_look(look)
        .limit(1);
    let (mut system, effect) = system::<D>(20, effect);
    system.spawn(effect, fixed(tail), fixed(scaled(plus(head, tail, -1.0), 5.0)));
    steps(&mut system, 4u8);
    primitives(&system, view)
}

#[test]
fn trails_are_cut_to_the_view() {
    for look in [TrailLook::Line, TrailLook::Ribbon] {
        let [_, top, _, bottom] = bounds(corners(&trail::<2>(
            look,
            [[100.0, 1500.0, 0.0], [100.0, -1400.0, 0.0]],
            &View::flat((0, 0), 1),
        )));
        assert!(top <= 0.0 && bottom >= 240.0, "{look:?}: {top} to {bottom}");
        let (front, behind) = ([20.0, 10.0, 400.0], [20.0, 10.0, -150.0]);
        for ends in [[front, behind], [behind, front]] {
            let [left, _, right, _] =
                bounds(corners(&trail::<3>(look, ends, &View::through(AT_ORIGIN))));
            assert!((left - 172.0).abs() < 4.0 && right > 300.0, "{look:?}: {left} to {right}");
        }
    }
}

#[test]
fn a_faded_trail_stays_dark_as_its_head_passes_far() {
    for look in [TrailLook::Line, TrailLook::Ribbon] {
        for head in [990.0, 1010.0, 1040.0] {
            let drawn = trail::<3>(
                look,
                [[300.0, 0.0, head], [0.0, 0.0, 960.0]],
                &View::through(AT_ORIGIN.fade_from(fx!(500))),
            );
            assert!(
                !drawn.is_empty()
                    && drawn.iter().flat_map(|it| &it.colors).all(|color| color & 0xFF < 24),
                "{drawn:?}"
            );
        }
    }
}

#[test]
fn a_large_rect_near_the_camera_is_drawn() {
    let (mut system, effect) = system::<3>(60, STILL.size(fx!(300), fx!(300)));
    system.burst(effect, (0, 0, 33), 1);
    let nodes =
        draw(&system, &View::through(Camera::new(Vector::ZERO, Angle(0), Angle(0), Angle(0))));
    assert_eq!(
        nodes[0].1[1..].iter().map(|&word| pair(word)).collect::<Vec<_>>(),
        [(33, -7), (255, 255)]
    );
}

#[test]
fn a_particle_at_rest_on_a_sphere_keeps_to_one_row() {
    for hz in RATES {
        let (mut system, effect) =
            system::<2>(hz, STILL.look(Look::Dot).gravity(fixed([0.0, 300.0, 0.0])));
        system.add_collider(Shape::sphere((160, 150).into(), fx!(50))).unwrap();
        system.burst(effect, (160, 90), 1);
        steps(&mut system, 3 * hz);
        let rows = Vec::from_iter((0..60).map(|_| {
            system.step();
            pair(draw(&system, &View::flat((0, 0), 1))[0].1[1]).1
        }));
        assert!(rows.iter().all(|&row| row == rows[0]), "{hz}: {rows:?}");
    }
}
