//! The first 10,000 frames of the long soak, with its hash at whole thousands.

#![cfg_attr(target_os = "psx", no_std, no_main)]

pfx_runtime::entry!(soak);

fn soak(_: pfx_runtime::Console) {
    twins::soak::long(10_000, &mut |frame, hash| defmt::println!("{=u32} {=u32}", frame, hash));
}
