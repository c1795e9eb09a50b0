//! Streaks that are partly in view.

use crate::support::*;
use psx_particles::{Angle, Camera, Look, Projection, Vector, View, fx};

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
