//! The courtyard as `examples/courtyard` has it, with its effects named in a kit.

#![cfg_attr(target_os = "psx", no_std, no_main)]

#[path = "../../../../examples/courtyard/scene.rs"]
mod scene;

use console_tests::stage::{Stage, report};
use pfx_runtime::{Console, static_mut};
use psx_particles::{Feature, Kit, LayerId, Shape, TickRate, View, fx};
use scene::{Courtyard, System};

pfx_runtime::entry!(bench);

const KIT: Kit<3, 6> = Kit::new(scene::EFFECTS).with(Feature::Floor);

fn bench(Console { display, .. }: Console) {
    let (mut stage, view) = (Stage::new(display), View::through(scene::camera()));
    let system = static_mut!(System = System::bare(TickRate::NTSC, 7));
    system.set_material(LayerId::MAIN, stage.material).unwrap();
    let courtyard = Courtyard(system.add_kit(&KIT).unwrap());
    system.add_collider(Shape::floor(fx!(0))).unwrap();
    courtyard.start(system);
    let figures = stage.run(system, 150, |system, frame| {
        courtyard.fight(system, frame);
        system.step();
        view
    });
    report("courtyard", "_kit", figures.mean);
}
