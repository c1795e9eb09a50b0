//! The C interface, called as C would. The console test runs it from real C.

#![allow(
    unsafe_code,
    clippy::undocumented_unsafe_blocks,
    reason = "every pointer is null or to a local"
)]

use pfx_capi::{
    draw::*, effect::*, file::*, physics::*, play::*, pool::*, report::*, stateless::*, system::*,
    types::*,
};
use std::{
    ffi::CStr,
    mem::MaybeUninit,
    ptr::{null, null_mut},
};

const ONE: i32 = 1 << 16;
const CONFIG: pfx_config = pfx_config {
    dimensions: 2,
    particles: 50,
    effects: 3,
    streams: 4,
    events: 8,
    spare: 0,
    hz: 60,
    seed: 1,
};

fn made<T>(init: unsafe extern "C" fn(*mut T) -> i32) -> T {
    let mut value = MaybeUninit::uninit();
    unsafe {
        assert_eq!(init(value.as_mut_ptr()), 0);
        value.assume_init()
    }
}

#[test]
fn bad_memory_gets_an_error_code() {
    let mut words = vec![0u64; 8000];
    let memory = words.as_mut_ptr().cast::<u32>();
    unsafe {
        for (place, bytes, code) in [
            (null_mut(), 64_000, PFX_ERROR_NULL),
            (memory.byte_add(2), 60_000, PFX_ERROR_MISALIGNED),
            (memory, 4, PFX_ERROR_SHORT),
            (memory, 400, PFX_ERROR_SHORT),
        ] {
            assert_eq!(
                [pfx_pool_init(place, bytes, 50), pfx_init(place, bytes, &CONFIG)],
                [code; 2]
            );
        }
        assert_eq!(
            [pfx_step(memory), pfx_pool_update(memory, 0), pfx_step(null_mut())],
            [PFX_ERROR_UNINITIALIZED, PFX_ERROR_UNINITIALIZED, PFX_ERROR_NULL]
        );
        assert_eq!(pfx_pool_init(memory, 64_000, u32::MAX), PFX_ERROR_SHORT);
        assert_eq!(
            pfx_init(memory, 64_000, &pfx_config { dimensions: 4, ..CONFIG }),
            PFX_ERROR_RANGE
        );
        assert_eq!(
            [pfx_pool_init(memory, 64_000, 50), pfx_step(memory)],
            [0, PFX_ERROR_UNINITIALIZED]
        );
        assert_eq!(
            [pfx_init(memory, 64_000, &CONFIG), pfx_add_effect(memory, 0, null())],
            [0, PFX_ERROR_NULL]
        );
        assert_eq!(pfx_step(words.clone().as_mut_ptr().cast()), PFX_ERROR_UNINITIALIZED);
    }
}

#[test]
fn an_effect_falls_hits_reports_and_draws() {
    let mut words = vec![0u64; 8000];
    let system = words.as_mut_ptr().cast::<u32>();
    unsafe {
        assert_eq!(pfx_init(system, 64_000, &CONFIG), 0);
        let effect = pfx_effect { reports_events: 1, ..made(pfx_effect_init) };
        assert_eq!(
            pfx_add_effect(system, PFX_MAIN_LAYER, &pfx_effect { mass: 0, ..effect }),
            PFX_ERROR_RANGE
        );
        assert_eq!(CStr::from_ptr(pfx_last_error(system)), c"mass must be 1/16 to 1,024");
        assert_eq!(
            pfx_add_effect(system, PFX_MAIN_LAYER, &pfx_effect { look: 99, ..effect }),
            PFX_ERROR_RANGE
        );
        let (effect, place) = (
            pfx_add_effect(system, PFX_MAIN_LAYER, &effect),
            pfx_place { tag: 77, ..Default::default() },
        );
        assert_eq!(
            [pfx_spawn(system, effect, &place), pfx_spawn(system, effect + 1, &place)],
            [1, PFX_ERROR_UNKNOWN]
        );

        let down = |y| pfx_vector { x: 0, y: y * ONE, z: 0 };
        assert!(
            pfx_add_force(
                system,
                &pfx_force { vector: down(400), ..Default::default() },
                PFX_ANY,
                PFX_ANY
            ) > 0
        );
        let stick = pfx_response { kind: PFX_RESPONSE_STICK, ..Default::default() };
        let floor = pfx_add_collider(
            system,
            &pfx_shape { center: down(2), ..Default::default() },
            &stick,
            PFX_ANY,
            PFX_ANY,
        );
        assert_eq!(pfx_advance(system, ONE, None, null_mut()), 8);
        let mut events = [pfx_event::default(); 4];
        assert_eq!(pfx_get_events(system, events.as_mut_ptr(), 4), 2);
        assert_eq!(
            (events[1].kind, events[1].tag, events[1].collider, events[1].position),
            (PFX_HIT, 77, floor, down(2))
        );

        let (mut table, mut buffer) = ([0xFF_FFFF; 3], [0; 9]);
        let free = buffer.as_mut_ptr_range();
        let mut target = pfx_target {
            table: table.as_mut_ptr(),
            slots: 3,
            forward: 1,
            next: free.start,
            end: free.end,
        };
        assert_eq!(pfx_draw(system, &made(pfx_view_init), &mut target, null_mut()), 1);
        assert_eq!(target.next, free.start.add(4));
        assert_eq!(
            (table, &buffer[1..4]),
            (
                [0xFF_FFFF, 0xFF_FFFF, psx_particles::Target::HOST_ADDRESS],
                &[0x60FF_FFFF, 0x1_FFFF, 0x2_0002][..]
            )
        );
    }
}

#[test]
fn a_compiled_file_loads_and_a_damaged_one_gets_a_code() {
    let mut file = include_bytes!("../../../docs/campfire.pfx").to_vec();
    let (mut words, mut more_words) = (vec![0u64; 8000], vec![0u64; 200]);
    let (system, loaded) = (words.as_mut_ptr().cast(), more_words.as_mut_ptr().cast());
    let load = |file: &[u8], room| unsafe {
        pfx_file_load(loaded, room, file.as_ptr().cast(), file.len())
    };
    unsafe {
        let mut info = MaybeUninit::uninit();
        assert_eq!(pfx_file_inspect(file.as_ptr().cast(), file.len(), info.as_mut_ptr()), 0);
        let pfx_file_info { memory_bytes, tim, tim_bytes, material } = info.assume_init();
        assert_eq!(
            (tim.addr() % 4, tim_bytes, material.page),
            (0, PFX_SHEET_BYTES, PFX_SHEET_PAGE)
        );

        assert_eq!(pfx_init(system, 64_000, &CONFIG), 0);
        assert_eq!(
            [load(&file, 100), load(&file[..99], 1600)],
            [PFX_ERROR_SHORT, PFX_ERROR_DAMAGED]
        );
        assert_eq!(pfx_add_loaded(system, 0, loaded, null()), PFX_ERROR_UNINITIALIZED);
        assert_eq!(load(&file, memory_bytes), 2);
        file[4] = 2;
        assert_eq!(load(&file, memory_bytes), PFX_ERROR_NEWER);
        file.fill(0);

        let added = [null(), c"ember".as_ptr(), c"ash".as_ptr()]
            .map(|name| pfx_add_loaded(system, 0, loaded, name));
        assert_eq!(added, [0, 1, PFX_ERROR_UNKNOWN]);
        assert_eq!(pfx_burst(system, 1, &pfx_place::default(), 7), 7);
        assert_eq!(pfx_pool_update(loaded, 0), PFX_ERROR_UNINITIALIZED);
        assert_eq!(pfx_file_load(loaded, 1600, null(), 0), PFX_ERROR_NULL);
    }
}

#[test]
fn a_stateless_effect_draws_thins_or_gives_its_reason() {
    let (mut words, mut table, mut packets) = (vec![0u64; 5000], [0xFF_FFFF; 4], vec![0; 4000]);
    let (memory, one) =
        (words.as_mut_ptr().cast(), PFX_STATELESS_BASE_BYTES + PFX_STATELESS_EFFECT_BYTES);
    let view = pfx_view {
        position: pfx_vector { x: -160 * ONE, y: -120 * ONE, z: 0 },
        ..made(pfx_view_init)
    };
    let mut draw = |time, thinning| unsafe {
        let (moment, std::ops::Range { start: next, end }) =
            (pfx_moment { time, thinning, ..Default::default() }, packets.as_mut_ptr_range());
        let mut target = pfx_target { table: table.as_mut_ptr(), slots: 4, forward: 0, next, end };
        pfx_stateless_draw(memory, &moment, &view, &mut target, null_mut())
    };
    unsafe {
        assert_eq!(draw(0, 0), PFX_ERROR_UNINITIALIZED);
        let effect = pfx_effect { burst: 320, ..made(pfx_effect_init) };
        assert_eq!(pfx_stateless_init(memory, one, 2, null(), &effect, null_mut()), 320);
        assert_eq!([draw(ONE / 2, 0), draw(ONE / 2, ONE / 4), draw(ONE, 0)], [320, 240, 0]);
        assert_eq!(
            pfx_stateless_init(memory, one, 4, null(), &effect, null_mut()),
            PFX_ERROR_RANGE
        );

        let preset =
            |bytes, name: &CStr| pfx_stateless_init_preset(memory, bytes, 2, null(), name.as_ptr());
        assert_eq!(preset(one, c"rain"), PFX_ERROR_HISTORY);
        assert!(CStr::from_ptr(pfx_stateless_error(memory)).to_str().unwrap().contains("on a hit"));
        assert_eq!([preset(one, c"explosion"), draw(ONE / 10, 0)], [PFX_ERROR_FULL, 0]);
        assert_eq!([preset(40_000, c"explosion"), draw(ONE / 10, 0)], [69, 59]);
    }
}
