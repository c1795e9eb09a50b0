//! Fitting into a game's own world and its own table.

use crate::{packets::*, support::*};
use psx_particles::*;

#[test]
fn a_camera_that_moves_with_the_origin_sees_no_change() {
    let run = |origin: Vector| {
        let mut system = Box::new(System3d::<900, 32, 32, 0, 2000>::new(TickRate::NTSC, 1));
        let middle = vector!(15_000, 900, -12_000);
        system.add_collider(Shape::floor(fx!(900))).unwrap();
        system.add_collider(Shape::sphere(middle + vector!(60, 0), fx!(40))).unwrap();
        system
            .add_force(Force::Attractor { center: middle, strength: fx!(50), radius: fx!(90) })
            .unwrap();
        for preset in [
            &presets::SPARKS,
            &presets::FIREWORKS,
            &presets::FLAME,
            &presets::AURA,
            &presets::LIGHTNING,
        ] {
            let effect = system.add_effect(preset).unwrap();
            system
                .play(
                    effect,
                    Place::at(middle + vector!(0, -9)).target(middle + vector!(0, -99)).seed(1),
                )
                .unwrap();
        }
        (0..12).for_each(|_| system.step());
        system.shift_origin(origin).unwrap();
        (0..12).for_each(|_| system.step());
        let view = View::through(Camera::look_at(
            middle - origin + vector!(0, -70, -300),
            middle - origin,
        ));
        let (mut table, mut words) = (OrderingTable::<256>::new(), vec![0; 9000]);
        let mut frame = table.frame();
        assert!(system.draw(&view, &mut frame, &mut PrimitiveArena::new(&mut words)).drawn > 70);
        Vec::from_iter(frame.nodes().map(|node| node.words().to_vec()))
    };
    assert_eq!(run(vector!(16_000, 500, -13_000)), run(Vector::ZERO));
}

#[test]
fn a_shift_that_would_lose_a_collider_is_refused() {
    let (mut system, effect) = system::<3>(60, STILL);
    system.burst(effect, (-9000, 0), 1);
    let ball = system.add_collider(Shape::sphere(vector!(-9000, 50), fx!(9))).unwrap();
    assert!(system.shift_origin((9000, 0)).is_err() && positions(&system) == [[-9000.0, 0.0, 0.0]]);
    system.remove_collider(ball);
    system.shift_origin((9000, 0)).unwrap();
    system.step();
    assert_eq!(system.counts().live, 0);
}

#[test]
fn slots_follow_a_game_that_scales_depth() {
    let camera =
        Camera::from_matrix(Rotation::about_y(Angle(3000)), [9, 0, 100]).focal(120).far(fx!(4000));
    for depth in [200, 700, 1900, 3500] {
        let (mut system, effect) = system::<3>(
            60,
            STILL.look(Look::Quad(Sprite::new(0, 0, 8, 8))).size(fx!(200), fx!(200)),
        );
        let place =
            camera.rotation.inverse().apply(Vector::from((depth - 9, -depth / 2, depth - 100)));
        system.burst(effect, place, 1);
        for share in [240.0 / 4096.0, 0.0625, 0.033] {
            let quads = primitives(&system, &View::through_scaled(camera, Fx::from_num(share)));
            // Sizes round up to whole pixels.
            let half = 12_000.0 / f64::from(depth) + 0.5;
            assert_bounds(&quads, [280.0 - half, 60.0 - half, 280.0 + half, 60.0 + half]);
            assert!(
                (quads[0].slot as f64 + 0.5 - f64::from(depth) * share).abs() < 0.7,
                "{depth} {share}: {}",
                quads[0].slot
            );
        }
    }
}

#[test]
fn the_words_needed_are_enough_and_a_missing_texture_is_named() {
    for &preset in presets::ALL {
        let (mut system, effect) = system::<3>(30, *preset);
        assert_eq!(
            system.untextured().is_some(),
            format!("{preset:?}").contains("Sprite {"),
            "{}",
            preset.name
        );
        system.set_material(LayerId::MAIN, Material::new().texture(presets::TEXTURE)).unwrap();
        assert_eq!(system.untextured(), None);
        system.play(effect, Place::at((160, 120, 600)).target(vector!(90, 9, 600))).unwrap();
        for _ in 0..40 {
            system.step();
            let needed = system.words_needed();
            assert_eq!(
                draw_in(&system, &View::through(LIKE_FLAT).keep_mode(DrawMode::DEFAULT), needed)
                    .1
                    .dropped,
                0,
                "{}",
                preset.name
            );
            assert!(needed <= 300 + 400 * system.counts().live);
        }
    }
}
