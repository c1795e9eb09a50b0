//! Runs the shared scenes, each against its plain twin, and logs their hashes.

#![cfg_attr(target_os = "psx", no_std, no_main)]

pfx_runtime::entry!(scenes);

fn scenes(_: pfx_runtime::Console) {
    defmt::println!("pool {}", twins::pool_scene::hashes());
}
