//! The pool's benchmark, and the same cases on its plain twin.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use console_tests::Meter;
use core::hint::black_box;
use pfx_runtime::Console;
use psx_particles::{LcgRng, OrderingTable, ParticlePool, PrimitiveArena, RectFlat};
use twins::PlainPool;

pfx_runtime::entry!(bench);

fn color(index: usize) -> (u8, u8, u8) {
    (255 - index as u8, (index * 37) as u8, (index * 101 + index / 256) as u8)
}

/// The two pools have the same methods but share no trait.
macro_rules! cases {
    ($module:ident, $pool:ident) => {
        mod $module {
            use super::*;

            fn burst<const N: usize>(
                pool: &mut $pool<N>,
                rng: &mut LcgRng,
                index: usize,
                count: usize,
                ttl: u8,
            ) {
                let center = (20 + (index * 53 % 280) as i16, 20 + (index * 29 % 120) as i16);
                let (color, range) = black_box((color(index), 32));
                pool.spawn_burst(rng, center, color, count, range, ttl);
            }

            /// Times an update and a render, and returns how many rects were written.
            fn step<const N: usize>(meter: &mut Meter, pool: &mut $pool<N>) -> usize {
                let (mut table, mut rects) = (OrderingTable::<8>::new(), [RectFlat::EMPTY; N]);
                let (mut frame, mut arena) = (table.frame(), PrimitiveArena::new(&mut rects));
                let (gravity, z, shake) = black_box((2, 3, (2, -1)));
                let written = meter.time(|| {
                    pool.update(gravity);
                    pool.render_into_frame(&mut frame, &mut arena, z, shake)
                });
                black_box(&frame);
                written
            }

            pub fn frame<const N: usize>(name: &str, per_burst: usize) {
                let (mut pool, mut rng) = ($pool::<N>::default(), LcgRng::new(1));
                for index in 0..N / per_burst {
                    burst(&mut pool, &mut rng, index, per_burst, 40 + (index * 7 % 200) as u8);
                }
                let mut meter = Meter::default();
                for _ in 0..16 {
                    assert_eq!(step(&mut meter, black_box(&mut pool)), N);
                    meter.count(N);
                }
                meter.report(stringify!($module), name);
            }

            pub fn churn() {
                let (mut pool, mut rng) = ($pool::<1024>::default(), LcgRng::new(1));
                let mut meter = Meter::default();
                for index in 0..128 {
                    if index == 64 {
                        meter = Meter::default();
                    }
                    let (count, ttl) = black_box((16, 64));
                    meter.time(|| burst(&mut pool, &mut rng, index, count, ttl));
                    let written = step(&mut meter, black_box(&mut pool));
                    assert_eq!(written, 16 * (index + 1).min(63));
                    meter.count(written);
                }
                meter.report(stringify!($module), "churn");
            }

            pub fn spawn() {
                let (mut pool, mut rng) = ($pool::<1024>::default(), LcgRng::new(1));
                let mut meter = Meter::default();
                for index in 0..16 {
                    pool.clear();
                    burst(&mut pool, &mut rng, index, 1000, 200);
                    let (center, color, count, range, ttl) =
                        black_box(((160, 120), (9, 8, 7), 16, 48, 60));
                    meter.time(|| pool.spawn_burst(&mut rng, center, color, count, range, ttl));
                    assert_eq!(black_box(&pool).live_count(), 1016);
                    meter.count(16);
                }
                meter.report(stringify!($module), "spawn");
            }

            pub fn empty() {
                let (mut pool, mut meter) = ($pool::<1024>::default(), Meter::default());
                for _ in 0..64 {
                    assert_eq!(step(&mut meter, black_box(&mut pool)), 0);
                    meter.count(1);
                }
                meter.report(stringify!($module), "empty");
            }

            pub fn all() {
                frame::<1024>("frame", 16);
                frame::<1024>("frame_mixed", 1);
                churn();
                spawn();
                empty();
                frame::<128>("frame_128", 16);
                frame::<8192>("frame_8192", 16);
            }
        }
    };
}

cases!(plain, PlainPool);
cases!(pool, ParticlePool);

fn bench(_: Console) {
    plain::all();
    pool::all();
}
