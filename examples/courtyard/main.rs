//! An ordinary moment of a 3D game: six braziers with haze, rain that splashes, tinted sparks, a blast each second
//! and a few wisps with trails. `by_hand.c` is the same scene with no library.
//!
//! The console has 2 MiB for everything, so the game names its effects in a [`Kit`], and links only their code.

#![cfg_attr(target_os = "psx", no_std, no_main)]

mod scene;

use pfx_runtime::{Console, FrameMemory, SwapChain, static_mut};
use psx_particles::{
    Feature, Kit, LayerId, Material, Shape, TickRate, View, fx, gpu::Tim, presets,
};
use scene::{Courtyard, System};

pfx_runtime::entry!(game, panic = literal);

const KIT: Kit<3, 6> = Kit::new(scene::EFFECTS).with(Feature::Floor);

type Memory = FrameMemory<512, u32, 4000>;

fn game(Console { mut display, .. }: Console) {
    let system = static_mut!(System = System::bare(TickRate::NTSC, 7));
    let Ok(sheet) = Tim::parse(presets::SHEET) else { panic!("the sheet is no TIM") };
    let material = Material::new().texture(display.upload_tim(&sheet));
    let effects = system.set_material(LayerId::MAIN, material).and_then(|()| system.add_kit(&KIT));
    let (Ok(effects), Ok(_)) = (effects, system.add_collider(Shape::floor(fx!(0)))) else {
        panic!("the system is too small")
    };
    let (courtyard, view) = (Courtyard(effects), View::through(scene::camera()));
    courtyard.start(system);

    let mut screen =
        SwapChain::new(display, static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]));
    for frame in 0.. {
        courtyard.fight(system, frame);
        system.step();
        screen.present(|frame, words| _ = system.draw(&view, frame, words));
    }
}
