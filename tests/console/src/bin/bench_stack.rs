//! The most stack that any one call takes.

#![cfg_attr(target_os = "psx", no_std, no_main)]

#[path = "../../../../examples/showcase/staging.rs"]
mod staging;

use console_tests::{stack_of, stage::report};
use core::mem::MaybeUninit;
use pfx_runtime::{Console, static_mut};
use psx_particles::{
    Angle, Camera, Color, EffectFile, EffectMemory, Fx, Landing, LayerId, Material, OrderingTable,
    PrimitiveArena, Rotation, Shape, Stateless3d, System3d, TickRate, Vector, View, fx, presets,
    vector,
};

pfx_runtime::entry!(bench);

type System = System3d<'static, 1100, 16, 40, 16, 2000>;

const FILE: &[u8] = include_bytes!("../../../../docs/campfire.pfx");

/// The most so far.
struct Deepest(u32);

impl Deepest {
    fn of<R>(&mut self, call: impl FnOnce() -> R) -> R {
        let (bytes, result) = stack_of(call);
        self.0 = self.0.max(bytes);
        result
    }
}

/// Each preset is lit, turned and scaled among colliders, so near the camera that much of it is cut.
fn bench(_: Console) {
    let (mut deepest, place) =
        (Deepest(0), static_mut!(MaybeUninit<System> = MaybeUninit::uninit()));
    let system = deepest.of(|| System::new_in(place, TickRate::HZ_30, 1));
    let (table, words) = (
        static_mut!(OrderingTable<256> = OrderingTable::new()),
        static_mut!([u32; 30_000] = [0; 30_000]),
    );
    let stateless = static_mut!(Stateless3d<3> = Stateless3d::EMPTY);
    let light = |_: Vector| Color::NEUTRAL;
    let view = View::through(Camera::look_at(vector!(10, -30, -40), vector!(0, -20, 50)))
        .light(&light)
        .between_ticks(fx!(0.5));

    system
        .set_file_memory(
            static_mut!(EffectMemory<{ EffectFile::memory_for(FILE) }> = EffectMemory::new()),
        )
        .unwrap();
    let file = deepest.of(|| EffectFile::parse(FILE).unwrap());
    deepest.of(|| system.load(&file).unwrap());
    let mut landed = 0;
    for &preset in presets::ALL {
        deepest.of(|| system.reset(1));
        system
            .set_material(LayerId::MAIN, Material::new().texture(presets::TEXTURE).lit())
            .unwrap();
        let shapes = [Shape::floor(fx!(0)), Shape::sphere(vector!(0, -60), fx!(20))];
        shapes.into_iter().for_each(|shape| _ = system.add_collider(shape).unwrap());
        let effect = deepest.of(|| system.add_effect(preset).unwrap());
        let emitter = deepest.of(|| system.play(effect, staging::place(preset.name)).unwrap());
        let is_stateless = deepest.of(|| stateless.set(preset, Material::new()).is_ok());
        for tick in 0..40 {
            let turn = Rotation::about_y(Angle(tick * 500));
            deepest.of(|| system.set_rotation_and_scale(emitter, turn, fx!(1.2)));
            staging::steer(system, emitter, preset.name, tick.into());
            deepest.of(|| system.watch(&[view]));
            deepest.of(|| system.step());
            if tick % 4 == 3 {
                // That is refused once its emitter has finished.
                let landing = Landing::new(&shapes, fx!(8), emitter);
                deepest.of(|| _ = system.step_landing(&landing, |_| landed += 1));
            }
            let (mut frame, mut words) = (table.frame(), PrimitiveArena::new(words));
            deepest.of(|| system.draw(&view, &mut frame, &mut words));
            if is_stateless {
                deepest
                    .of(|| stateless.draw(Fx::from_num(tick) / 16, &view, &mut frame, &mut words));
            }
        }
    }
    assert!(landed != 0, "every landing step was refused, or nothing landed");
    report("stack_call", "", deepest.0);
}
