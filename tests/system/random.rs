//! Random effects and calls, extremes included. Overflow checks are on, so any wrap is a panic.

use proptest::{prelude::*, test_runner::RngSeed};
use psx_particles::LcgRng;
use twins::soak;

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_books_always_balance(seed: u32) {
        soak::run::<2>(&mut LcgRng::new(seed), 120);
        soak::run::<3>(&mut LcgRng::new(seed), 120);
    }
}
