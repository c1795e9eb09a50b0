//! The software GTE against the emulator's, and the game's GTE state across a draw.

#![cfg_attr(target_os = "psx", no_std, no_main, feature(asm_experimental_arch))]

use psx_particles::{
    Camera, LcgRng, Material, Order, Rotation, Stateless3d, System3d, Target, TickRate, Vector,
    View,
    gte::{Framing, Gte, Transform, rtps},
    presets, vector,
};

pfx_runtime::entry!(check);

/// Writes all 64 registers from `values`, if given, and reads them all back.
#[allow(unsafe_code)]
fn registers(values: Option<&[u32; 64]>) -> [u32; 64] {
    #[cfg_attr(not(target_os = "psx"), expect(unused_mut))]
    let mut state = values.copied().unwrap_or([0; 64]);
    #[cfg(target_os = "psx")]
    // SAFETY: it reads and writes 64 words of `state`, and the GTE is this program's own.
    unsafe {
        core::arch::asm!(
            ".set push", ".set noreorder",
            "beqz $4, 2f", "nop",
            ".set .Lr, 0", ".rept 64",
            "lw $2, 4 * .Lr($3)", "nop", ".word 0x48820000 | (.Lr / 32) << 22 | (.Lr % 32) << 11",
            ".set .Lr, .Lr + 1", ".endr",
            "2:",
            ".set .Lr, 0", ".rept 64",
            ".word 0x48020000 | (.Lr / 32) << 22 | (.Lr % 32) << 11", "nop", "sw $2, 4 * .Lr($3)",
            ".set .Lr, .Lr + 1", ".endr",
            ".set pop",
            out("$2") _, in("$3") state.as_mut_ptr(), in("$4") u32::from(values.is_some()),
        );
    }
    state
}

fn check(_: pfx_runtime::Console) {
    let (mut rng, mut saturated) = (LcgRng::new(1), 0);
    for _ in 0..20_000 {
        // Numbers of every size, so that each limit is met from both sides.
        let mut any = |bits: u32| {
            (rng.next().rotate_left(16) ^ rng.next()) as i32 >> (32 - bits + rng.below(bits))
        };
        let rotation = Rotation([(); 3].map(|()| [(); 3].map(|()| any(16) as i16)));
        let (translation, center) = ([any(32), any(20), any(18).abs()], [any(32), any(26)]);
        let framing =
            Framing { translation, center, size_factor: any(16) as i16, size_offset: any(32) };
        let (transform, point) = (
            Transform { rotation, focal: any(16) as u16, framing },
            [(); 3].map(|()| any(16) as i16),
        );
        let real = Gte::lend(&transform, |gte| gte.project(point));
        assert_eq!(real, rtps(&transform, point), "{transform:?}");
        saturated += u32::from(real.x == 1023 || real.z == 0);
    }
    assert!((2000..18_000).contains(&saturated));
    // Every divisor.
    for z in 0..=0xFFFF {
        let framing = Framing { translation: [0, 0, z], size_factor: 1, ..Framing::default() };
        let transform =
            Transform { focal: rng.below(2 * z as u32) as u16, framing, ..Transform::default() };
        assert_eq!(Gte::lend(&transform, |gte| gte.project([0; 3])), rtps(&transform, [0; 3]));
    }

    let mut system = System3d::<100>::new(TickRate::NTSC, 1);
    let explosion = system.add_effect(&presets::EXPLOSION).unwrap();
    system.play(explosion, Vector::ZERO).unwrap();
    system.advance(psx_particles::Fx::ONE);
    let before = registers(Some(&core::array::from_fn(|_| rng.next())));
    let view = View::through(Camera::look_at(vector!(9, 9, -300), Vector::ZERO));
    let drawn =
        system.draw_into(&view, &mut Target::new(&mut [0; 64], Order::Reverse, &mut [0; 2000]));
    assert!(drawn.drawn > 50 && before.iter().filter(|&&value| value != 0).count() > 55);
    assert_eq!(registers(None), before);

    // These two borrow only a part of it.
    let mut hidden = System3d::<100>::new(TickRate::NTSC, 1);
    let flame = hidden.add_effect(&presets::FLAME).unwrap();
    hidden.play(flame, vector!(0, 0, -900)).unwrap();
    hidden.advance(psx_particles::Fx::ONE);
    let drawn = hidden.draw_into(&view, &mut Target::new(&mut [0; 64], Order::Reverse, &mut []));
    assert!(drawn.culled != 0 && drawn.culled == hidden.counts().live);
    assert_eq!(registers(None), before);
    hidden.watch(&[view]);
    assert_eq!(registers(None), before);

    let explosion = Stateless3d::<4>::new(&presets::EXPLOSION, Material::new()).unwrap();
    let (mut table, mut words) = ([0; 64], [0; 2000]);
    let target = &mut Target::new(&mut table, Order::Reverse, &mut words);
    assert!(explosion.draw_into(psx_particles::fx!(0.3), &view, target).drawn > 50);
    assert_eq!(registers(None), before);

    let light = |_| {
        assert_eq!(registers(None), before);
        psx_particles::Color::WHITE
    };
    let fountain = Stateless3d::<1>::new(&presets::FOUNTAIN, Material::new().lit()).unwrap();
    assert!(fountain.draw_into(psx_particles::fx!(0.3), &view.light(&light), target).drawn > 50);
    assert_eq!(registers(None), before);

    system.set_material(psx_particles::LayerId::MAIN, Material::new().lit()).unwrap();
    let (mut table, mut words) = ([0; 64], [0; 2000]);
    let target = &mut Target::new(&mut table, Order::Reverse, &mut words);
    assert!(system.draw_into(&view.light(&light), target).drawn > 50);
    assert_eq!(registers(None), before);
}
