//! Runs the scenes of the Cortex-M3 example, and logs their hashes.

#![cfg_attr(target_os = "psx", no_std, no_main)]

pfx_runtime::entry!(scenes);

fn scenes(_: pfx_runtime::Console) {
    defmt::println!("{}", twins::board::hashes());
}
