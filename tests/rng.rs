//! `LcgRng`.

use psx_particles::LcgRng;

#[test]
fn each_call_is_one_step_of_the_stated_recurrence() {
    let mut rng = LcgRng::new(0);
    assert_eq!([rng.next(), rng.next(), rng.state()], [12_345, 3_554_416_254, 3_554_416_254]);
    for range in [0, 1, -1, i16::MAX, i16::MIN] {
        let mut stepped = rng;
        stepped.next();
        rng.signed(range);
        assert_eq!(rng, stepped);
    }
}

#[test]
fn signed_is_even_over_the_whole_range() {
    for range in [0, 1, 2, 7, 300, 20_000, i16::MAX] {
        let mut counts = vec![0u32; 2 * range as usize + 1];
        let mut rng = LcgRng::new(11);
        for _ in 0..200 * counts.len() {
            counts[(i32::from(rng.signed(range)) + i32::from(range)) as usize] += 1;
        }
        // Five standard deviations.
        assert!(counts.iter().all(|count| (129..=271).contains(count)), "range {range}");
    }
}

#[test]
fn a_negative_range_means_its_magnitude() {
    for (negative, positive) in [(-1, 1), (-500, 500), (i16::MIN, i16::MAX)] {
        let (mut a, mut b) = (LcgRng::new(5), LcgRng::new(5));
        assert!((0..1000).all(|_| a.signed(negative) == b.signed(positive)));
    }
}
