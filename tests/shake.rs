//! `ShakeState`.

use psx_particles::ShakeState;

fn amplitudes(mut shake: ShakeState) -> Vec<i16> {
    let size = |(x, y): (i16, i16)| x.abs().max(y.abs());
    let first = size(shake.offset());
    std::iter::once(first).chain((0..256).map(|_| size(shake.tick()))).collect()
}

#[test]
fn a_shake_starts_at_its_amplitude_and_decays_to_rest_on_time() {
    for (amplitude, ticks) in [(1, 1), (1, 255), (8, 20), (255, 1), (255, 255)] {
        let mut shake = ShakeState::new();
        shake.trigger(amplitude, ticks);
        let sizes = amplitudes(shake);
        assert_eq!(sizes[0], i16::from(amplitude));
        assert!(sizes.is_sorted_by(|a, b| a >= b));
        assert_eq!(sizes.iter().position(|&size| size == 0), Some(ticks.into()));
    }
}

#[test]
fn no_trigger_weakens_any_later_tick() {
    let values = [0, 1, 2, 5, 9, 40, 255];
    let triggers = || values.into_iter().flat_map(|a| values.map(|ticks| (a, ticks)));
    for (first, second) in
        triggers().flat_map(|first| triggers().map(move |second| (first, second)))
    {
        for wait in [0, 1, 7] {
            let mut shake = ShakeState::new();
            shake.trigger(first.0, first.1);
            (0..wait).for_each(|_| _ = shake.tick());
            let alone = amplitudes(shake);
            shake.trigger(second.0, second.1);
            let both = amplitudes(shake);
            assert!(
                both.iter().zip(&alone).all(|(both, alone)| both >= alone),
                "{first:?} {second:?}"
            );
            assert!(second.1 == 0 || both[0] >= i16::from(second.0));
        }
    }
}
