//! Particles that died in the last tick, which a draw between ticks still has.

use crate::support::*;
use psx_particles::*;

pub const FLOW: Effect = STILL.rate(fx!(200)).lifetime(fx!(0.2), fx!(0.2));

pub fn drawn_early(system: &System<'_, 2>, room: usize) -> Drawn {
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
    system.set_rotation(emitter, Rotation::about_z(Angle::degrees(180)));
    let nodes = draw(&system, &View::flat((0, 0), 5).between_ticks(fx!(0.1)));
    assert!(nodes.len() == 40 && nodes.iter().all(|it| pair(it.1[1]).0 <= 160));
}
