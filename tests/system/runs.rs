//! Many streams in one draw. Those that are alike go through one run of a kernel.

use crate::{packets::LIKE_FLAT, support::*};
use psx_particles::{
    Arrays, Blend, Color, Drawn, Effect, EmitterId, LayerId, Look, OrderingTable, ParticleSystem,
    Place, PrimitiveArena, Projection, Sprite, TickRate, View, WhenFull, fx,
};

type Crowd<const D: usize> = ParticleSystem<'static, D, Arrays<'static, D, 2000, 32, 48, 0, 0, ()>>;

const SPRAY: Effect = Effect::new("spray").rate(fx!(20)).speed(fx!(20), fx!(400));

/// Over 32 emitters of several looks, blends, sizes, tints and biases, with some of their particles past the screen's edges.
fn crowd<const D: usize>() -> (Box<Crowd<D>>, Vec<EmitterId>) {
    let (mut system, sprite) = (Box::new(Crowd::new(TickRate::NTSC, 1)), Sprite::new(8, 0, 8, 8));
    let looks =
        [Look::Dot, Look::Rect, Look::Streak(fx!(1)), Look::Sprite(sprite), Look::Quad(sprite)];
    let effects = looks.into_iter().flat_map(|look| {
        let added = SPRAY.look(look).blend(Blend::Add);
        [SPRAY.look(look), added, added.size(fx!(3), fx!(9)), added.depth_bias(2)]
    });
    let effects: Vec<_> = effects.map(|effect| system.add_effect(leak(effect)).unwrap()).collect();
    let emitters = (0..44).map(|number: i16| {
        let tint =
            if number % 3 == 0 { Color::rgb(255, 5 * number as u8, 0) } else { Color::WHITE };
        let effect = effects[number as usize / 2 % effects.len()];
        system.play(effect, Place::at((7 * number, 120, number)).tint(tint)).unwrap()
    });
    let emitters = emitters.collect();
    (0..40).for_each(|_| system.step());
    (system, emitters)
}

/// Each primitive in draw order, with its slot, and the draw mode in force if it depends on that.
fn packets<const D: usize>(
    system: &Crowd<D>,
    view: &View<'_, impl Projection<D>>,
    room: usize,
) -> (Vec<(usize, u32, Vec<u32>)>, Drawn) {
    let (mut table, mut words) = (OrderingTable::<256>::new(), vec![0; room]);
    let mut frame = table.frame();
    let drawn = system.draw(view, &mut frame, &mut PrimitiveArena::new(&mut words));
    let (mut all, mut mode) = (Vec::new(), 0);
    for node in frame.nodes() {
        match *node.words() {
            [] => {}
            [word] => mode = word,
            [command, ..] => {
                let (is_polygon, is_blended, is_textured) =
                    (command >> 29 == 1, command & 2 << 24 != 0, command & 4 << 24 != 0);
                let needs_mode = !is_polygon && (is_blended || is_textured);
                all.push((node.slot(), if needs_mode { mode } else { 0 }, node.words().to_vec()));
                mode = if is_polygon { 0 } else { mode };
            }
        }
    }
    (all, drawn)
}

#[test]
fn streams_that_are_drawn_together_have_the_packets_that_each_has_alone() {
    fn check<const D: usize>(view: View<'_, impl Projection<D> + Copy>) {
        let (system, emitters) = crowd::<D>();
        let (mut together, drawn) = packets(&system, &view, 20_000);
        let alone = emitters.iter().flat_map(|&it| packets(&system, &view.only(it), 20_000).0);
        let mut alone: Vec<_> = alone.collect();
        assert!(drawn.drawn > 300 && drawn.culled > 10, "{drawn:?}");
        if D == 2 {
            alone.sort_by_key(|it| std::cmp::Reverse(it.0));
        } else {
            alone.sort();
            together.sort();
        }
        assert_eq!(together, alone);
    }
    for fraction in [fx!(1), fx!(0.5)] {
        check::<2>(View::flat((0, 0), 5).between_ticks(fraction));
        check::<3>(View::through(LIKE_FLAT).between_ticks(fraction));
    }
}

#[test]
fn a_buffer_that_fills_in_a_run_has_only_whole_packets_and_counts_the_rest() {
    fn check<const D: usize>(view: View<'_, impl Projection<D>>) {
        let (system, _) = crowd::<D>();
        let (all, whole) = packets(&system, &view, 20_000);
        for room in (0..whole.words).step_by(41) {
            let (some, drawn) = packets(&system, &view, room);
            assert!(some.iter().all(|packet| all.contains(packet)), "{room}");
            assert!(drawn.drawn == some.len() && drawn.words + 20 > room, "{room}: {drawn:?}");
            assert_eq!(drawn.drawn + drawn.culled + drawn.dropped, system.counts().live);
        }
    }
    check::<2>(View::flat((0, 0), 5));
    check::<3>(View::through(LIKE_FLAT));
}

#[test]
fn in_2d_later_layers_stay_on_top_whatever_is_drawn_in_other_slots_between_them() {
    const SLOTS: u8 = 12;
    let mut system = Box::new(Crowd::<2>::new(TickRate::NTSC, 1));
    let layers = [(); 2].map(|()| system.add_layer(99, WhenFull::DropNew).unwrap());
    let effects = (0..SLOTS).map(|bias| leak(STILL.depth_bias(bias.into())));
    let effects: Vec<_> = effects.collect();
    for (red, layer, count) in [(1, LayerId::MAIN, SLOTS), (2, layers[0], SLOTS), (3, layers[1], 1)]
    {
        for effect in &effects[..count.into()] {
            let effect = system.add_effect_to(layer, effect).unwrap();
            system.burst(effect, Place::at((9, 9)).tint(Color::rgb(red, 0, 0)), 2);
        }
    }
    let (all, _) = packets(&system, &View::flat((0, 0), 0), 999);
    let reds: Vec<_> = all.iter().map(|(_, _, words)| words[0] as u8).collect();
    assert_eq!(reds, [[1, 1, 2, 2].repeat(SLOTS.into()), vec![3, 3]].concat());
}
