//! Shows the owner of a console whether it gives the bits that a PC does, and what the courtyard costs on it.

#![cfg_attr(target_os = "psx", no_std, no_main)]

#[path = "../../../../examples/courtyard/scene.rs"]
mod scene;

use console_tests::stage::Stage;
use core::{fmt::Write, hint::black_box};
use pfx_runtime::{
    Console, static_mut,
    text::{self, Line},
};
use psx_particles::{Feature, Kit, LayerId, Shape, TickRate, View, fx};
use scene::{Courtyard, System};
use twins::selftest::{MARKER, SCENES};

pfx_runtime::entry!(selftest);

const KIT: Kit<3, 6> = Kit::new(scene::EFFECTS).with(Feature::Floor);

#[repr(C)]
struct Expected {
    marker: [u8; 16],
    hashes: [u32; SCENES.len()],
}

/// `cargo xtask dist` fills it in.
static EXPECTED: Expected = Expected { marker: MARKER, hashes: [0; _] };

type Lines = [Line<44>; SCENES.len() + 4];

fn show(stage: &mut Stage, lines: &Lines) {
    for _ in 0..3 {
        stage.screen.present(|frame, words| {
            (24..)
                .step_by(20)
                .zip(lines)
                .for_each(|(y, line)| _ = text::draw(frame, words, 0, (20, y), line));
        });
    }
}

fn selftest(Console { display, .. }: Console) {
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

    let (mut lines, mut wrong) = (Lines::default(), 0);
    _ = write!(lines[0], "psx-particles self test");
    _ = write!(lines[1], "courtyard  {} cycles", figures.mean);
    _ = write!(lines[2], "at worst   {}", figures.worst);
    for (index, ((name, hash), expected)) in
        SCENES.into_iter().zip(black_box(&EXPECTED).hashes).enumerate()
    {
        _ = write!(lines[3 + index], "{name:10} ");
        show(&mut stage, &lines);
        let hash = hash();
        wrong += u8::from(hash != expected);
        _ = write!(
            lines[3 + index],
            "{hash:08x} {}",
            if hash == expected { "ok" } else { "WRONG" }
        );
    }
    _ = write!(lines[3 + SCENES.len()], "{}", if wrong == 0 { "PASSED" } else { "FAILED" });
    show(&mut stage, &lines);
    pfx_runtime::exit(wrong);
}
