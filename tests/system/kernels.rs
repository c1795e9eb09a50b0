//! Each look's kernels agree. A buffer with no room to spare is drawn by those for any stream, and not by those for plain ones.

use crate::{packets::LIKE_FLAT, support::*};
use psx_particles::{
    Blend, Color, Effect, LayerId, Look, Material, Place, Projection, Vector, View, fx, presets,
    vector,
};

#[test]
fn plain_kernels_give_the_same_packets_as_the_general_ones() {
    fn check<const D: usize>(view: View<'_, impl Projection<D>>) {
        let mut compared = 0;
        for (&preset, tint) in
            presets::ALL.iter().flat_map(|it| [(it, Color::WHITE), (it, Color::hex(0x80FF40))])
        {
            let alone = Effect::clone(preset).parts(&[]).sub_emitters(&[]);
            let (mut system, effect) = system::<D>(30, alone);
            system.play(effect, Place::at((160, 150)).target(vector!(300, 20)).tint(tint)).unwrap();
            for _ in 0..8 {
                steps(&mut system, 2u8);
                let (roomy, drawn) = draw_in(&system, &view, 50_000);
                // Some kernels ask for the room of a node's modes before they know that it needs none.
                let tight = draw_in(&system, &view, drawn.words + 4);
                assert_eq!((roomy, drawn), tight, "{}", preset.name);
                compared += drawn.drawn;
            }
        }
        assert!(compared > 5000, "{compared}");
    }
    check::<2>(View::flat((0, 0), 5));
    let mut foggy = LIKE_FLAT.far(fx!(600));
    foggy.fade_from = Some(fx!(200));
    check::<3>(View::through(foggy));
}

/// Streams that differ only in their tints may share a run, and a light's tints come in batches.
#[test]
fn tinted_kernels_give_the_same_packets_as_the_general_ones() {
    fn check<const D: usize>(view: View<'_, impl Projection<D> + Copy>) {
        let light = |place: Vector| Color::rgb(place.x.to_num::<i32>() as u8, 200, 90);
        let sprite = Look::Sprite(presets::sprites::SMALL_GLOW);
        let spray = STILL.speed(fx!(10), fx!(900)).color(Color::NEUTRAL, Color::NEUTRAL);
        let looks = [spray.look(Look::Dot), spray, spray.size(fx!(2), fx!(9)), spray.look(sprite)];
        for (look, blend) in looks.iter().flat_map(|it| [(it, Blend::Opaque), (it, Blend::Add)]) {
            let mut pictures = Vec::new();
            for material in [Material::new(), Material::new().lit()] {
                let (mut system, effect) = system::<D>(30, look.blend(blend));
                system.set_material(LayerId::MAIN, material).unwrap();
                for (tint, count) in
                    [(0xFFFFFF, 150), (0x80FF40, 63), (0xFFFFFF, 1), (0x4080FF, 64)]
                {
                    system.burst(effect, Place::at((160, 120)).tint(Color::hex(tint)), count);
                }
                steps(&mut system, 6u8);
                let (roomy, drawn) = draw_in(&system, &view.light(&light), 50_000);
                assert!(drawn.drawn > 100 && drawn.culled > 0, "{drawn:?}");
                let tight = draw_in(&system, &view.light(&light), drawn.words + 4);
                assert_eq!((roomy.clone(), drawn), tight, "{:?}", look.look);
                pictures.push(roomy);
            }
            assert_ne!(pictures[0], pictures[1]);
        }
    }
    check::<2>(View::flat((0, 0), 5));
    check::<3>(View::through(LIKE_FLAT));
    check::<3>(View::through(LIKE_FLAT.far(fx!(600)).fade_from(fx!(200))));
}
