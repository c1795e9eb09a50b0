//! The scene of `examples/c/main.c`, from Rust.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use pfx_runtime::Console;
use psx_particles::{
    Camera, Color, Effect, EffectFile, EffectMemory, EventKind, Force, LayerId, LcgRng, Look,
    Material, Moment, OrderingTable, ParticlePool, PrimitiveArena, RectFlat, Region, Rotation,
    Shape, Stateless3d, System3d, TickRate, Vector, View, fx,
    gpu::{Tim, command},
    presets, vector,
};

pfx_runtime::entry!(scene);

const JET: Effect = Effect::new("jet")
    .rate(fx!(150))
    .cone(Vector::UP, fx!(25))
    .speed(fx!(150), fx!(220))
    .gravity(vector!(0, 300))
    .lifetime(fx!(1), fx!(1.8))
    .color_over_life(&[Color::WHITE, Color::rgb(40, 120, 255)])
    .reports_events();

const SKY: Effect = Effect::new("sky")
    .burst(600)
    .region(Region::Box(vector!(400, 150)))
    .speed(fx!(4), fx!(4))
    .lifetime(fx!(30), fx!(30))
    .look(Look::Dot);

fn scene(Console { mut display, .. }: Console) {
    const CAMPFIRE: &[u8] = include_bytes!("../../../../docs/campfire.pfx");
    let mut memory = EffectMemory::<{ EffectFile::memory_for(CAMPFIRE) }>::new();
    let fire = EffectFile::parse(CAMPFIRE).unwrap().load(&mut memory).unwrap().first();
    let (mut system, mut pool, mut rng) =
        (System3d::<500>::new(TickRate::NTSC, 1), ParticlePool::<64>::new(), LcgRng::new(1));
    let texture = display.upload_tim(&Tim::parse(presets::SHEET).unwrap());
    system.set_material(LayerId::MAIN, Material::new().texture(texture)).unwrap();
    system.add_collider(Shape::floor(fx!(60))).unwrap();
    system.add_force(Force::Wind(vector!(40, 0))).unwrap();
    for (effect, x) in [(&JET, 0), (&presets::FLAME, -90), (fire, 110)] {
        let effect = system.add_effect(effect).unwrap();
        system.play(effect, (x, 50, 0)).unwrap();
    }
    for _ in 0..120 {
        system.step();
        for _ in system.events().filter(|event| matches!(event.kind, EventKind::Hit { .. })) {
            pool.spawn_burst(&mut rng, (40, 40), (255, 200, 0), 1, 16, 30);
        }
        pool.update(1);
    }

    let (mut table, mut words, mut rects) =
        (OrderingTable::<256>::new(), [0; 8000], [RectFlat::EMPTY; 64]);
    let (mut frame, mut words) = (table.frame(), PrimitiveArena::new(&mut words));
    frame.add_words(
        64,
        &mut words,
        command::quad([(170, 110), (230, 100), (170, 190), (230, 200)], Color::hex(0x304060)),
    );
    let view = View::through(Camera::from_matrix(Rotation::IDENTITY, [0, 0, 256]).depth_shift(2));
    system.draw(&view, &mut frame, &mut words);
    let now = Moment::at(fx!(1.0 / 60.0) * 119).position(vector!(0, -150, 400));
    <Stateless3d>::new(&SKY, Material::new()).unwrap().draw(now, &view, &mut frame, &mut words);
    pool.render_into_frame(&mut frame, &mut PrimitiveArena::new(&mut rects), 0, (0, 0));
    display.draw(&frame);
    display.flip();
}
