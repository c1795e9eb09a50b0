//! Safe code that the compiler gets wrong unless the target's workaround is on.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use core::hint::black_box;

pfx_runtime::entry!(check);

/// The load is moved into the branch's delay slot, and each arm reads it at once.
#[inline(never)]
fn load_then_branch(value: &u32, divide: bool, other: u32) -> u32 {
    let value = *value;
    if divide { other / (value | 1) } else { other % (value | 2) }
}

fn check(_: pfx_runtime::Console) {
    // Called through a pointer, so that the optimiser cannot move the load out to here.
    let load_then_branch = black_box(load_then_branch as fn(&u32, bool, u32) -> u32);
    let results = [true, false]
        .map(|divide| load_then_branch(black_box(&100), black_box(divide), black_box(1000)));
    pfx_runtime::exit((results != [9, 82]).into());
}
