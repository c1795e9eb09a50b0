//! Drawing, as packets.

use crate::{
    packets::{LIKE_FLAT, primitives},
    support::*,
};
use psx_particles::{
    Angle, Blend, Block, Camera, Color, DrawMode, Effect, Face, Frames, Fx, LayerId, Look,
    Material, OrderingTable, Place, PrimitiveArena, Projection, Rotation, Scene, Scope, Shape,
    Sprite, System2d, TickRate, Vector, View, WhenFull, fx, presets, vector,
};
use std::collections::{BTreeMap, BTreeSet};

const SQUARE: Effect = STILL.size(fx!(8), fx!(8));
const AHEAD: Camera = Camera::new(Vector::ZERO, Angle(0), Angle(0), Angle(0)).depth_shift(3);

fn corners<const D: usize>(
    system: &System<'_, D>,
    view: &View<'_, impl Projection<D>>,
) -> Vec<(i16, i16)> {
    draw(system, view).iter().map(|(_, words)| pair(words[1])).collect()
}

fn modes(nodes: &[(usize, Vec<u32>)]) -> Vec<(usize, u32)> {
    let ends = nodes.iter().flat_map(|(slot, words)| {
        [words.first(), words[1..].last()].into_iter().flatten().map(|&word| (*slot, word))
    });
    ends.filter(|(_, word)| word >> 24 == 0xE1).map(|(slot, word)| (slot, word & 0xFFFF)).collect()
}

#[test]
fn a_flat_view_scrolls_shakes_offsets_and_culls() {
    let (mut system, effect) = system::<2>(60, SQUARE.depth_bias(-2));
    for x in [1000, 1100, 890, 1230, 1000 + 2048] {
        system.spawn(effect, (x, 50), Vector::ZERO);
    }
    let view = View::flat((900, 0), 7).shake((1, -1));
    assert_eq!(corners(&system, &view), [(97, 45), (197, 45)]);
    assert_eq!(
        corners(&system, &view.offset(vector!(0, 100)).viewport((160, 0), (160, 240))),
        [(257, 145)]
    );
    let (nodes, drawn) = draw_in(&system, &view, 99);
    assert_eq!((nodes[0].0, drawn.drawn, drawn.culled), (5, 2, 3));
}

#[test]
fn a_camera_agrees_with_floating_point_however_it_is_given() {
    let (eye, yaw, pitch) = ([3000.0, -200.0, -5000.0], 0.7f64, 0.3f64);
    let ahead = [yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos()];
    let (right, down) = (
        [yaw.cos(), 0.0, -yaw.sin()],
        [-yaw.sin() * pitch.sin(), pitch.cos(), -yaw.cos() * pitch.sin()],
    );
    let angle = |radians: f64| Angle((radians / std::f64::consts::TAU * 65536.0) as u16);
    let matrix =
        Rotation([right, down, ahead].map(|row| row.map(|part| (part * 4096.0).round() as i16)));
    let translation =
        matrix.0.map(|row| -dot(row.map(f64::from), eye) / 4096.0).map(|part| part.round() as i32);
    let cameras = [
        Camera::new(fixed(eye), angle(yaw), angle(pitch), Angle(0)),
        Camera::look_at(fixed(eye), fixed(plus(eye, ahead, 500.0))),
        Camera::from_matrix(matrix, translation),
    ];
    for (x, y, z) in [(0.0, 0.0, 130.0), (-90.0, 60.0, 256.0), (700.0, -500.0, 1900.0)] {
        let (mut system, effect) = system::<3>(60, SQUARE.depth_bias(3));
        system.spawn(
            effect,
            fixed(plus(plus(plus(eye, ahead, z), right, x), down, y)),
            Vector::ZERO,
        );
        for camera in cameras {
            let [(slot, words)] = &draw(&system, &View::through(camera.depth_shift(3)))[..] else {
                panic!("{x} {y} {z}")
            };
            let ((left, top), (side, _)) = (pair(words[1]), pair(words[2]));
            let expected = [
                160.0 + (x - 4.0) * 256.0 / z,
                120.0 + (y - 4.0) * 256.0 / z,
                8.0 * 256.0 / z + 0.5,
            ];
            assert_near([left, top, side].map(f64::from), expected, 1.7);
            assert!((*slot as f64 - (z / 8.0 + 2.5)).abs() <= 1.0);
        }
    }
}

#[test]
fn depth_culls_clamps_size_and_fades() {
    let (mut system, effect) = system::<3>(60, SQUARE.screen_size(4, 20));
    for z in [59, 61, 256, 750, 1001] {
        system.spawn(effect, (0, 0, z), Vector::ZERO);
    }
    let nodes =
        draw(&system, &View::through(AHEAD.near(fx!(60)).far(fx!(1000)).fade_from(fx!(500))));
    let seen: Vec<_> =
        nodes.iter().map(|(_, words)| (pair(words[1]), pair(words[2]).0, words[0] as u8)).collect();
    assert_eq!(seen, [((158, 118), 4, 127), ((156, 116), 8, 255), ((150, 110), 20, 255)]);
}

#[test]
fn between_ticks_is_smooth_and_never_behind_the_nozzle_or_under_the_floor() {
    let (mut system, effect) = system::<2>(20, STILL.look(Look::Dot));
    system.spawn(effect, (0, 0), (600, 0));
    assert_eq!(corners(&system, &View::flat((0, 0), 0).between_ticks(Fx::ZERO)), [(0, 0)]);
    let seen = (0..6).map(|_| {
        (
            system.advance(fx!(0.0167)),
            corners(&system, &View::flat((0, 0), 0).between_ticks(system.fraction()))[0].0,
        )
            .1
    });
    assert_eq!(seen.collect::<Vec<_>>(), [0, 0, 0, 10, 20, 30]);

    let jet = STILL
        .look(Look::Dot)
        .rate(fx!(200))
        .cone(Vector::DOWN, Fx::ZERO)
        .speed(fx!(900), fx!(900))
        .lifetime(fx!(0.2), fx!(0.2));
    let (mut system, effect) = crate::support::system::<2>(20, jet);
    system.add_collider(Shape::floor(fx!(200))).unwrap();
    system.play(effect, (0, 100)).unwrap();
    for _ in 0..60 {
        system.advance(fx!(0.013));
        let heights = corners(&system, &View::flat((0, 0), 0).between_ticks(system.fraction()));
        assert!(heights.iter().all(|&(_, y)| (99..=200).contains(&y)), "{heights:?}");
    }
}

#[test]
fn each_look_takes_the_cheapest_packet() {
    use presets::sprites::{BEAD, GLOW};
    let odd = psx_particles::Sprite::new(0, 0, 6, 4);
    for (look, command) in [
        (Look::Dot, (0x68, 2)),
        (Look::Rect, (0x60, 3)),
        (Look::Streak(fx!(0.1)), (0x40, 3)),
        (Look::Sprite(BEAD), (0x74, 3)),
        (Look::Sprite(GLOW), (0x7C, 3)),
        (Look::Sprite(odd), (0x64, 4)),
        (Look::Quad(GLOW), (0x2C, 9)),
    ] {
        let (mut system, effect) = system::<2>(60, SQUARE.look(look));
        system.spawn(effect, (50, 50), (99, 0));
        steps(&mut system, 9u8);
        let (_, words) = draw(&system, &View::flat((0, 0), 0)).pop().unwrap();
        assert_eq!((words[0] >> 24, words.len()), command);
    }
}

#[test]
fn flipbooks_play_over_life_or_loop() {
    let frames_seen = |frames| {
        let (mut system, effect) = system::<2>(
            60,
            STILL
                .lifetime(fx!(1), fx!(1))
                .look(Look::Sprite(presets::sprites::GLOW.frames(frames))),
        );
        system.burst(effect, (50, 50), 1);
        let mut seen: Vec<_> = (0..60)
            .map(|_| {
                (draw(&system, &View::flat((0, 0), 0))[1].1[2] as u8 / 16 - 4, system.step()).0
            })
            .collect();
        seen.dedup();
        seen
    };
    assert_eq!(
        (frames_seen(Frames::OverLife(4)), frames_seen(Frames::Random(4)).len()),
        (vec![0, 1, 2, 3], 1)
    );
    let looped = frames_seen(Frames::Loop { count: 3, per_second: 10 });
    assert!(looped.len() == 10 && looped.windows(2).all(|pair| pair[1] == (pair[0] + 1) % 3));
}

#[test]
fn random_frames_are_even_and_do_not_go_with_the_color() {
    let sprite = Sprite::new(0, 0, 8, 8).frames(Frames::Random(2));
    let (mut system, effect) =
        system::<2>(60, STILL.look(Look::Sprite(sprite)).color(Color::BLACK, Color::WHITE));
    let mut seen = BTreeMap::<_, u32>::new();
    for _ in 0..16 {
        system.clear(Scope::ALL);
        system.burst(effect, (50, 50), 100);
        system.step();
        for (_, words) in
            draw(&system, &View::flat((0, 0), 0)).iter().filter(|node| node.1.len() >= 3)
        {
            *seen.entry((words[0] as u8, words[2] as u8)).or_default() += 1;
        }
    }
    // Eight colors, each with both frames.
    assert!(seen.len() == 16 && seen.values().all(|count| (65..135).contains(count)), "{seen:?}");
}

#[test]
fn any_number_of_random_frames_are_all_shown_and_no_more() {
    for count in [3, 5, 7, 12] {
        let sprite = Sprite::new(0, 0, 8, 8).frames(Frames::Random(count));
        let (mut system, effect) = system::<2>(60, STILL.look(Look::Quad(sprite)));
        system.burst(effect, (50, 50), 500);
        let shown =
            primitives(&system, &View::flat((0, 0), 0)).into_iter().map(|it| it.texels[0][0]);
        assert_eq!(shown.collect::<BTreeSet<_>>(), (0..count).map(|frame| 8 * frame).collect());
    }
}

#[test]
fn there_is_one_mode_change_for_each_run_and_the_games_mode_comes_back() {
    fn fill<const D: usize>() -> Box<System<'static, D>> {
        let (mut system, one) = system::<D>(60, SQUARE.blend(Blend::Add));
        let other = system.add_effect(leak(SQUARE.look(Look::Dot).blend(Blend::Add))).unwrap();
        [(one, 300), (one, 400), (one, 301), (other, 302)]
            .into_iter()
            .for_each(|(effect, z)| _ = system.spawn(effect, (9, 9, z), Vector::ZERO));
        system
    }
    let (flat, solid, kept) = (fill::<2>(), fill::<3>(), DrawMode(0x00A));
    assert_eq!(modes(&draw(&flat, &View::flat((0, 0), 1))), [(1, 0x220)]);
    assert_eq!(modes(&draw(&flat, &View::flat((0, 0), 1).keep_mode(kept))), [(1, 0x20), (1, 0xA)]);
    assert_eq!(modes(&draw(&solid, &View::through(AHEAD))), [(50, 0x220), (37, 0x220)]);
    assert_eq!(
        modes(&draw(&solid, &View::through(AHEAD).keep_mode(kept))),
        [(50, 0x20), (50, 0xA), (37, 0x20), (37, 0xA)]
    );
}

#[test]
fn layers_have_their_own_light_and_blend_and_only_one_scene_is_drawn() {
    let (mut system, unlit) = system::<2>(60, SQUARE);
    let layer = system.add_layer(9, WhenFull::DropNew).unwrap();
    let lit = system.add_effect_to(layer, leak(SQUARE.burst(1))).unwrap();
    system.set_material(layer, Material::new().lit().blend(Blend::Subtract)).unwrap();
    let emitter = system.play(lit, (64, 9)).unwrap();
    system.spawn(unlit, (64, 9), Vector::ZERO);
    system.spawn(unlit, Place::at((9, 9)).scene(Scene(1)), Vector::ZERO);
    system.step();
    let light = |place: Vector| Color::rgb(place.x.to_num(), 255, 0);
    let view = View::flat((0, 0), 0).light(&light);
    let commands =
        |view| draw(&system, &view).iter().map(|(_, words)| words[0]).collect::<Vec<_>>();
    assert_eq!(commands(view), [0x60FF_FFFF, 0xE100_0240, 0x6200_FF40]);
    assert_eq!(commands(view.only(emitter)), [0xE100_0240, 0x6200_FF40]);
    system.set_scene(Scene(1));
    assert_eq!(corners(&system, &view), [(5, 5)]);
}

#[test]
fn out_of_space_it_stops_with_a_whole_chain_and_says_so() {
    let (mut system, effect) = system::<2>(60, SQUARE.blend(Blend::Add));
    [-99, 10, 20, 30, -99].into_iter().for_each(|x| _ = system.spawn(effect, (x, 9), Vector::ZERO));
    for (room, expected) in [(0, (0, 0, 5)), (7, (0, 1, 4)), (12, (2, 1, 2)), (16, (3, 2, 0))] {
        let (nodes, drawn) = draw_in(&system, &View::flat((0, 0), 0).keep_mode(DrawMode(1)), room);
        assert_eq!((drawn.drawn, drawn.culled, drawn.dropped), expected);
        assert!(nodes.last().is_none_or(|(_, words)| words == &[0xE100_0001]));
    }
}

#[test]
fn draw_order_holds_when_a_neighbour_dies() {
    let (mut system, effect) = system::<3>(60, STILL.look(Look::Dot).lifetime(fx!(0.05), fx!(0.5)));
    (0..99).for_each(|x| _ = system.spawn(effect, (x, 0, 256), Vector::ZERO));
    for _ in 0..25 {
        system.step();
        assert!(corners(&system, &View::through(AHEAD)).is_sorted_by(|a, b| a > b));
    }
    assert!((1..50).contains(&system.counts().live));
}

#[test]
fn a_block_breaks_into_a_grid_of_its_own_texture_and_chips_on_one_face() {
    let (mut system, effect) = system::<3>(60, presets::BLOCK_BREAK.jitter(Vector::ZERO));
    system.set_material(LayerId::MAIN, Material::new()).unwrap();
    let block = Block::new(vector!(30, 30, 30), psx_particles::Sprite::new(100, 200, 16, 16));
    assert_eq!(system.break_block(effect, (0, 0, 300), &block, 3), 27);
    let offsets: Vec<_> =
        positions(&system).into_iter().map(|p| plus(p, [0.0, 0.0, 300.0], -1.0)).collect();
    assert_eq!(
        offsets
            .iter()
            .map(|p| p.map(|part| part as i32))
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        27
    );
    assert!(offsets.iter().flatten().all(|part| [-20.0, 0.0, 20.0].contains(part)));
    assert!(
        offsets
            .iter()
            .zip(velocities(&system))
            .all(|(&p, v)| length(p) == 0.0 || dot(unit(p), unit(v)) > 0.999)
    );
    let patches: std::collections::BTreeSet<_> = draw(&system, &View::through(AHEAD))
        .iter()
        .map(|(_, words)| [2, 8].map(|at| (words[at] as u8, (words[at] >> 8) as u8)))
        .collect();
    assert!(
        patches.len() > 15
            && patches.iter().all(|&[(u, v), far]| u >= 100
                && v >= 200
                && far == (u + 5, v + 5)
                && far.0 < 116
                && far.1 < 216)
    );

    for (index, face) in [Face::Left, Face::Right, Face::Top, Face::Bottom, Face::Front, Face::Back]
        .into_iter()
        .enumerate()
    {
        system.clear(psx_particles::Scope::ALL);
        assert_eq!(system.chip_block(effect, Vector::ZERO, &block, face, 9), 9);
        assert!(positions(&system).iter().all(|p| p[index / 2] * [-1.0, 1.0][index % 2] > 30.0));
    }
}

#[test]
fn every_preset_plays_and_draws_in_2d_too() {
    for &preset in presets::ALL {
        let (mut system, effect) = system::<2>(30, *preset);
        let emitter = system.play(effect, Place::at((160, 120)).target(vector!(200, 90))).unwrap();
        system.step();
        system.set_target(emitter, (200, 150));
        system.step();
        assert!(draw_in(&system, &View::flat((0, 0), 5), 9999).1.drawn > 0, "{}", preset.name);
    }
}

#[cfg(feature = "embedded-graphics")]
#[test]
fn the_pool_and_the_system_draw_on_any_draw_target() {
    use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb888};
    let mut display = MockDisplay::<Rgb888>::new();
    let mut pool = psx_particles::ParticlePool::<1>::new();
    pool.spawn((0, 1), (0, 0), (255, 0, 0), 9);
    assert_eq!(pool.draw_on(&mut display, (1, -1)), Ok(1));

    let blue = Color::hex(0x0000FF);
    let (mut system, square) = system::<2>(60, STILL.color(blue, blue).blend(Blend::Add));
    let line = system.add_effect(leak(STILL.look(Look::Hidden).trail(4).limit(1))).unwrap();
    system.spawn(square, (6, 1), Vector::ZERO);
    system.spawn(line, (0, 3), (120, 0));
    steps(&mut system, 3u8);
    display.set_allow_overdraw(true);
    assert_eq!(system.draw_on(&View::flat((0, 0), 0), &mut display).unwrap().drawn, 2);
    display.assert_pattern(&[" RRR BB", " RRR BB", " RRR   ", "WWWWWWW"]);
}

#[test]
fn a_tint_colors_one_burst_and_not_another() {
    let (mut system, id) = system::<2>(60, STILL.color(Color::hex(0x80FF40), Color::hex(0x80FF40)));
    system.burst(id, Place::at((9, 9)).tint(Color::hex(0xFF8000)), 1);
    system.burst(id, (9, 9), 1);
    let expected = [Color::hex(0x808000), Color::hex(0x80FF40)];
    assert!(system.particles().map(|particle| particle.color()).eq(expected));
    let (mut table, mut words) = (OrderingTable::<1>::new(), [0; 16]);
    let mut frame = table.frame();
    system.draw(&View::flat((0, 0), 0), &mut frame, &mut PrimitiveArena::new(&mut words));
    assert!(frame.nodes().map(|node| Color::from(node.rect().unwrap().color())).eq(expected));
}

#[test]
fn the_tick_rate_can_change_only_while_nothing_depends_on_it() {
    let mut system = System2d::<1>::new(TickRate::NTSC, 1);
    system.set_tick_rate(TickRate::PAL).unwrap();
    system.add_effect(&STILL).unwrap();
    assert!(system.set_tick_rate(TickRate::HZ_20).is_err() && system.tick_rate() == TickRate::PAL);
}

#[test]
fn a_draw_that_panics_leaves_no_words_to_be_written_over() {
    let (mut system, plain) = system::<3>(60, STILL);
    let layer = system.add_layer(1, WhenFull::DropNew).unwrap();
    system.set_material(layer, Material::new().lit()).unwrap();
    let lit = system.add_effect_to(layer, &STILL).unwrap();
    [plain, lit].into_iter().for_each(|effect| _ = system.burst(effect, Vector::ZERO, 1));
    let light = |_| -> Color { panic!("the game's own fault") };
    let view = View::through(Camera::look_at(vector!(0, 0, -300), Vector::ZERO)).light(&light);
    let (mut table, mut words) = (psx_particles::OrderingTable::<8>::new(), [0; 16]);
    let (mut frame, mut arena) = (table.frame(), psx_particles::PrimitiveArena::new(&mut words));
    assert!(
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(
            || system.draw(&view, &mut frame, &mut arena)
        ))
        .is_err()
    );
    assert!(arena.push(u32::MAX).is_none());
    assert!(frame.nodes().map(|node| node.words().len()).eq([3]));
}

#[test]
fn streaks_keep_their_tint_when_opaque_and_after_one_that_is_cut() {
    for blend in [Blend::Opaque, Blend::Add] {
        let streak = STILL
            .look(Look::Streak(fx!(1)))
            .blend(blend)
            .cone(Vector::UP, fx!(5))
            .speed(fx!(20), fx!(900));
        let (mut system, effect) = system::<3>(30, streak);
        system.burst(effect, Place::at((160, 230)).tint(Color::rgb(0, 255, 0)), 40);
        steps(&mut system, 20u8);
        let lines = primitives(&system, &View::through(LIKE_FLAT));
        assert!(
            lines.len() == 40
                && lines.iter().all(|it| it.colors[0] & 0xFF_00FF == 0 && it.colors[0] != 0),
            "{lines:x?}"
        );
    }
}
