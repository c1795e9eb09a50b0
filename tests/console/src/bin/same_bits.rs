//! Runs the shared scenes, each against its plain twin, and logs their hashes.

#![cfg_attr(target_os = "psx", no_std, no_main)]

pfx_runtime::entry!(scenes);

fn scenes(_: pfx_runtime::Console) {
    defmt::println!("pool {}", twins::pool_scene::hashes());
    defmt::println!("2d {}", twins::system_scene::hashes::<2>());
    defmt::println!("3d {}", twins::system_scene::hashes::<3>());
    defmt::println!("looks {}", twins::looks_scene::hashes());
    defmt::println!("soak {}", twins::soak::hashes());
    defmt::println!("stateless {}", twins::soak::stateless::hashes());
}
