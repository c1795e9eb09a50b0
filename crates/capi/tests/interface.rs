//! The C interface, called as C would. The console test runs it from real C.

#![allow(
    unsafe_code,
    clippy::undocumented_unsafe_blocks,
    reason = "every pointer is null or to a local"
)]

use pfx_capi::{
    adding::*, budget::*, callback::*, diagnosis::*, draw::*, effect::*, file::*, physics::*,
    play::*, pool::*, report::*, stateless::*, steering::*, system::*, types::*,
};
use std::{
    ffi::{CStr, c_void},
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
        file[4] = 3;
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
        assert_eq!([preset(40_000, c"explosion"), draw(ONE / 10, 0)], [65, 55]);
    }
}

fn system(config: pfx_config) -> *mut u32 {
    let memory = vec![0u64; 20_000].leak().as_mut_ptr().cast();
    assert_eq!(unsafe { pfx_init(memory, 160_000, &config) }, 0);
    memory
}

fn at(x: i32, y: i32) -> pfx_place {
    pfx_place { position: pfx_vector { x: x * ONE, y: y * ONE, z: 0 }, ..Default::default() }
}

fn particles(system: *mut u32) -> Vec<pfx_particle> {
    let mut all = vec![pfx_particle::default(); 50];
    let count = unsafe { pfx_get_particles(system, all.as_mut_ptr(), 50) };
    all.truncate(count as usize);
    all
}

#[test]
fn a_games_own_force_shape_initializer_and_kill_rule_are_called_with_their_context() {
    unsafe extern "C" fn push(context: *mut c_void, _: *const pfx_probe) -> pfx_vector {
        pfx_vector { x: context.addr() as i32 * ONE, y: 0, z: 0 }
    }
    unsafe extern "C" fn wall(context: *mut c_void, point: *const pfx_vector) -> pfx_fixed {
        context.addr() as i32 * ONE - unsafe { (*point).x }
    }
    unsafe extern "C" fn row(context: *mut c_void, born: *mut pfx_newborn) {
        unsafe { (*born).position.y = (*born).serial as i32 * context.addr() as i32 * ONE }
    }
    unsafe extern "C" fn low(context: *mut c_void, it: *const pfx_probe) -> i32 {
        (unsafe { (*it).position.y } > context.addr() as i32 * ONE).into()
    }
    let context = std::ptr::without_provenance_mut;
    let (push, wall) = (
        pfx_custom_force { function: Some(push), context: context(400) },
        pfx_custom_shape { function: Some(wall), context: context(20) },
    );
    let (row, low) = (
        pfx_initializer { function: Some(row), context: context(10) },
        pfx_kill_rule { function: Some(low), context: context(25) },
    );
    let force = pfx_force { kind: PFX_FORCE_CUSTOM, custom: &push, ..Default::default() };
    let effect = pfx_effect {
        speed: [0; 2],
        forces: &force,
        force_count: 1,
        initializer: &row,
        kill_rule: &low,
        ..made(pfx_effect_init)
    };
    let (system, stick) = (
        system(pfx_config { spare: 150, ..CONFIG }),
        pfx_response { kind: PFX_RESPONSE_STICK, ..Default::default() },
    );
    unsafe {
        assert!(
            pfx_add_collider(
                system,
                &pfx_shape { kind: PFX_SHAPE_CUSTOM, custom: &wall, ..Default::default() },
                &stick,
                PFX_ANY,
                PFX_ANY
            ) > 0
        );
        assert_eq!(pfx_burst(system, pfx_add_effect(system, 0, &effect), &at(0, 0), 5), 5);
        (0..40).for_each(|_| _ = pfx_step(system));
        let none = pfx_kill_rule { function: None, ..low };
        assert_eq!(
            pfx_add_effect(system, 0, &pfx_effect { kill_rule: &none, ..effect }),
            PFX_ERROR_NULL
        );
    }
    let places = particles(system)
        .into_iter()
        .map(|it| [it.position.x, it.position.y].map(|part| (part + ONE / 2) / ONE));
    assert_eq!(Vec::from_iter(places), [[20, 0], [20, 10], [20, 20]]);
}

#[test]
fn effects_come_and_go_a_thousand_times_and_a_child_outlives_its_number() {
    let system = system(CONFIG);
    unsafe {
        let child = pfx_add_effect(system, 0, &pfx_effect { burst: 7, ..made(pfx_effect_init) });
        let part = pfx_part { effect: child, ..Default::default() };
        let parent = pfx_add_effect(
            system,
            0,
            &pfx_effect { parts: &part, part_count: 1, ..made(pfx_effect_init) },
        );
        pfx_remove_effect(system, child);
        let mut last = child;
        for burst in 100..1100 {
            let new = pfx_add_effect(system, 0, &pfx_effect { burst, ..made(pfx_effect_init) });
            assert!(new >= 0 && pfx_play(system, last, &at(0, 0)) == PFX_ERROR_UNKNOWN, "{new}");
            pfx_remove_effect(system, new);
            last = new;
        }
        pfx_play(system, parent, &at(0, 0));
        pfx_step(system);
        assert_eq!(particles(system).len(), 7);
        pfx_reset(system, 1);
        assert_eq!(pfx_play(system, parent, &at(0, 0)), PFX_ERROR_UNKNOWN);
        assert!(pfx_add_preset(system, 0, c"critical_hit".as_ptr()) >= 0);
    }
}

#[test]
fn a_copy_of_a_preset_can_be_changed_and_keeps_the_rest() {
    let (system, mut effect) = (system(CONFIG), pfx_effect::default());
    let bursts = [pfx_timed_burst { time: 0, count: 1 }; 33];
    unsafe {
        assert_eq!(pfx_copy_preset(&mut effect, c"critical hit".as_ptr()), 0);
        assert_eq!(
            pfx_add_effect(
                system,
                0,
                &pfx_effect { bursts: bursts.as_ptr(), burst_count: 33, ..effect }
            ),
            PFX_ERROR_RANGE
        );
        let changed = pfx_effect {
            bursts: bursts.as_ptr(),
            burst_count: 32,
            burst: 0,
            limit: 2,
            sub_emitter_count: 1,
            ..effect
        };
        pfx_play(system, pfx_add_effect(system, 0, &changed), &at(0, 0));
        pfx_step(system);
    }
    assert_eq!(particles(system).len(), 2 + 2 * 10);
}

#[test]
fn a_place_outside_the_world_is_refused_until_the_origin_is_shifted() {
    let system = system(CONFIG);
    unsafe {
        let effect = pfx_add_effect(
            system,
            0,
            &pfx_effect { speed: [0; 2], burst: 1, ..made(pfx_effect_init) },
        );
        let emitter = pfx_play(system, effect, &at(16_000, 0));
        assert_eq!(
            [
                pfx_play(system, effect, &at(17_000, 0)),
                pfx_move_to(system, emitter, at(0, -17_000).position)
            ],
            [PFX_ERROR_RANGE; 2]
        );
        assert_eq!([pfx_step(system), pfx_shift_origin(system, at(15_000, 0).position)], [0; 2]);
    }
    assert_eq!(particles(system)[0].position, at(1000, 0).position);
}

#[test]
fn what_is_wrong_is_said_in_one_line() {
    let system = system(CONFIG);
    let says = |words: &str| {
        let text = unsafe { CStr::from_ptr(pfx_diagnose(system)) }.to_str().unwrap();
        assert!(text.contains(words) && text.is_empty() == words.is_empty(), "{text}");
    };
    let draw = |room: usize, x: i32| unsafe {
        let (mut table, mut words) = ([0xFF_FFFF], vec![0; room]);
        let mut target = pfx_target {
            table: table.as_mut_ptr(),
            slots: 1,
            forward: 0,
            next: words.as_mut_ptr(),
            end: words.as_mut_ptr_range().end,
        };
        pfx_draw(
            system,
            &pfx_view { position: at(x, 0).position, ..made(pfx_view_init) },
            &mut target,
            null_mut(),
        );
    };
    unsafe {
        let flame = pfx_add_preset(system, 0, c"flame".as_ptr());
        says("\"flame\" has no texture");
        pfx_set_texture(system, 0, pfx_sheet(), PFX_SHEET_BYTES as u32);
        pfx_burst(system, flame, &at(99, 99), 10);
        draw(45, 0);
        says("6 of 10 not drawn: give 104 packet words");
        draw(pfx_words_needed(system) as usize, 0);
        says("");
        draw(999, 5000);
        says("all 10 particles are out of view");
        pfx_burst(system, flame, &at(99, 99), 45);
        says("5 not born: raise particles from 50");
        pfx_init_bare(system, 160_000, &CONFIG);
        assert_eq!(pfx_add_preset(system, 0, c"flame".as_ptr()), PFX_ERROR_UNLINKED);
        says("Disc is not linked");
    }
}

#[test]
fn rain_lands_and_is_reported() {
    unsafe extern "C" fn count(context: *mut c_void, landed: *const pfx_landed) {
        unsafe { *context.cast::<u32>() += u32::from((*landed).normal.y == -ONE) }
    }
    let (system, mut landed) = (system(CONFIG), 0u32);
    unsafe {
        let rain = pfx_effect {
            burst: 9,
            direction: at(0, 1).position,
            spread: 0,
            speed: [600 * ONE; 2],
            ..made(pfx_effect_init)
        };
        let (emitter, floor) =
            (pfx_play(system, pfx_add_effect(system, 0, &rain), &at(0, -25)), pfx_shape::default());
        (0..6).for_each(|_| {
            assert_eq!(
                pfx_step_landing(
                    system,
                    &floor,
                    1,
                    4 * ONE,
                    emitter,
                    Some(count),
                    (&raw mut landed).cast()
                ),
                0
            )
        });
    }
    assert_eq!((landed, particles(system).len()), (18, 9));
}
