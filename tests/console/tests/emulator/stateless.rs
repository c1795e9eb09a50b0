//! The record, counted from outside the program, and the five effects of the `stateless` example.

use crate::support::{assert_golden, program, run};
use image::{RgbImage, imageops};
use pfx::{
    emulator::Emulator,
    run::{Event, Options},
};

/// What DMA would send from the table that ends at a word of RAM.
#[derive(Debug, Default)]
struct Chain {
    /// The dots that are on the screen, by 40-pixel square.
    squares: [[u32; 8]; 6],
    nodes: u32,
    words: u32,
}

impl Chain {
    fn walk(ram: &[u32], mut at: usize) -> Self {
        let mut chain = Self::default();
        while let Some(&header) = ram.get(at) {
            let payload = &ram[at + 1..][..(header >> 24) as usize];
            (chain.nodes, chain.words) = (chain.nodes + 1, chain.words + 1 + payload.len() as u32);
            assert!(payload.len() <= 14 && chain.nodes < 9999, "the chain is broken");
            for [_, xy] in
                payload.as_chunks().0.iter().take_while(|[command, _]| command >> 24 == 0x6A)
            {
                let row = chain.squares.get_mut((xy >> 16) as usize / 40);
                row.and_then(|row| row.get_mut((xy & 0xFFFF) as usize / 40))
                    .into_iter()
                    .for_each(|count| *count += 1);
            }
            at = (header & 0xFF_FFFF) as usize / 4;
        }
        chain
    }

    fn dots(&self) -> u32 {
        self.squares.as_flattened().iter().sum()
    }

    /// The fuller of the two frames in RAM, since the other may be half built. A table's far end is a run of
    /// words that each point to the one before.
    fn find(ram: &[u8]) -> Self {
        let ram: Vec<_> = ram.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let is_empty_slot = |at: usize| ram[at] as usize == 4 * (at - 1);
        let ends = (8..ram.len() - 1)
            .filter(|&at| (at - 4..=at).all(is_empty_slot) && !is_empty_slot(at + 1));
        ends.map(|end| Self::walk(&ram, end)).max_by_key(Self::dots).unwrap_or_default()
    }
}

#[test]
fn ten_thousand_particles_are_on_the_screen_in_each_of_600_frames() {
    let outcome = run("record", &Options::frames(600)).success().unwrap();
    assert_eq!((outcome.frames_missed, outcome.frames_shown), (0, 601));
    // The line of text below this gives the CPU's load.
    assert_golden("record", &imageops::crop_imm(&outcome.picture, 0, 0, 320, 220).to_image());

    let mut emulator = Emulator::boot(&program("record"), None, None).unwrap();
    let has_started = |_: &u32| {
        emulator.run_frame(0).unwrap();
        emulator.picture().pixels().filter(|pixel| pixel.0 != [0; 3]).count() > 5000
    };
    assert!((0..300).find(has_started).is_some());
    for frame in 0..600 {
        let before = emulator.picture();
        emulator.run_frame(0).unwrap();
        let moved =
            emulator.picture().pixels().zip(before.pixels()).filter(|(a, b)| a != b).count();
        assert!(moved > 8000, "only {moved} pixels changed in frame {frame}");

        let chain = Chain::find(emulator.ram().unwrap());
        let squares = chain.squares.as_flattened();
        assert!(chain.dots() >= 10_000, "{} dots in frame {frame}", chain.dots());
        assert!(squares.iter().filter(|&&dots| dots >= 10).count() >= 42, "{squares:?}");
        assert!(squares.iter().all(|&dots| dots < 1200), "{squares:?}");
        // Holding 60 Hz in SwanStation, which charges for DMA, rests on these.
        assert!(chain.words < 23_000 && chain.nodes < 1680, "{chain:?}");
    }
}

#[test]
fn each_stateless_effect_keeps_up_and_looks_as_it_did() {
    let (mut sheet, mut frame) = (RgbImage::new(5 * 160, 120), 0);
    let watch = |event: Event<'_>| {
        let Event::Frame(emulator) = event else { return };
        if frame % 241 == 120 {
            let middle = imageops::crop_imm(&emulator.picture(), 80, 50, 160, 120).to_image();
            imageops::replace(&mut sheet, &middle, 160 * (frame / 241), 0);
        }
        frame += 1;
    };
    let outcome = pfx::run::run(&program("stateless"), &Options::frames(1200), watch).unwrap();
    assert_eq!(outcome.success().unwrap().frames_missed, 0);
    assert_golden("stateless", &sheet);
}
