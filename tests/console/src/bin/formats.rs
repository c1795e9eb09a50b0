//! Logs some of the library's types through `defmt`.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use psx_particles::{Error, Force, ParticlePool, System2d, TickRate, fx, presets, vector};

pfx_runtime::entry!(log);

fn log(_: pfx_runtime::Console) {
    defmt::println!("{}", vector!(1.5, -2));
    defmt::println!("{}", Force::Drag(fx!(0.25)));
    defmt::println!("{}", Error::NoSpare { needed: 7 });
    defmt::println!("{}", presets::RAIN);
    defmt::println!("{}", ParticlePool::<4>::new());
    defmt::println!("{}", System2d::<8>::new(TickRate::NTSC, 1));
}
