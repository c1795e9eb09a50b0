//! Damaged and hostile bytes.

use crate::formats::V1;
use psx_particles::*;
use std::mem::MaybeUninit;

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    for length in 0..V1.len() {
        assert!(matches!(EffectFile::parse(&V1[..length]), Err(Error::DamagedFile(_))), "{length}");
    }
    for bit in 0..8 * V1.len() {
        let mut bytes = V1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(EffectFile::parse(&bytes).is_err(), "bit {bit}");
    }
}

#[test]
fn a_newer_file_says_so() {
    let mut bytes = V1.to_vec();
    bytes[4] = EffectFile::VERSION as u8 + 1;
    assert_eq!(
        EffectFile::parse(&bytes).unwrap_err(),
        Error::NewerFile { version: bytes[4].into() }
    );
}

#[test]
fn any_alignment_and_a_sectors_padding_will_do_and_the_bytes_can_then_go() {
    let mut usual = EffectMemory::<{ EffectFile::memory_for(V1) }>::new();
    let usual = EffectFile::parse(V1).unwrap().load(&mut usual).unwrap();
    for offset in 0..8 {
        let mut sector = [&vec![7; offset], V1, &[0xAA; 900]].concat();
        let file = EffectFile::parse(&sector[offset..]).unwrap();
        let needed = file.memory_needed();
        let mut memory = vec![MaybeUninit::uninit(); offset + needed];
        assert_eq!(file.load_into(&mut memory[offset + 1..]), Err(Error::NoMemory { needed }));
        let effects = file.load_into(&mut memory[offset..]).unwrap();
        sector.fill(0);
        assert_eq!(effects, usual);
        assert_eq!((effects.first().name, effects.named("C").unwrap().name), ("all", "c"));
        assert_eq!(effects.named("z"), Err(Error::Unknown(Item::Effect)));
    }
}

#[test]
fn the_checksum_is_the_usual_crc_32() {
    let mut bytes = *b"............123456789";
    foreign::seal(&mut bytes);
    assert_eq!(bytes[8..12], 0xCBF4_3926u32.to_le_bytes());
}

/// Changes that keep the checksum right reach the decoder. What it lets through must be safe to play.
#[test]
fn fuzzed_files_are_refused_or_play() {
    let preset = |effect| {
        let text = pfx_build::Document::new(effect).to_toml().unwrap();
        pfx_build::compile_text(&text, "a.toml").unwrap().bytes
    };
    let corpus: Vec<_> =
        presets::ALL.iter().copied().map(preset).chain(vec![V1.to_vec(); 8]).collect();
    let (mut rng, mut loaded, rounds) = (LcgRng::new(1), 0, crate::rounds(20_000));
    let mut below = |bound: usize| rng.below(bound as u32) as usize;
    for _ in 0..rounds {
        let mut bytes = corpus[below(corpus.len())].clone();
        for _ in 0..=below(3) {
            let (at, from) = (12 + below(bytes.len() - 16), below(bytes.len() - 4));
            match below(8) {
                0 => _ = bytes.remove(at),
                1 => bytes.insert(at, below(40) as u8),
                2 => bytes.copy_within(from..from + 4, at),
                3 => bytes[at..at + 4]
                    .copy_from_slice(&[i32::MIN, i32::MAX, -1, 0][below(4)].to_le_bytes()),
                4 => bytes[at] = below(12) as u8,
                _ => bytes[at] = below(256) as u8,
            }
        }
        if below(8) != 0 {
            let length = bytes.len() as u32;
            bytes[12..16].copy_from_slice(&length.to_le_bytes());
        }
        foreign::seal(&mut bytes);
        let mut memory = EffectMemory::<16_384>::new();
        if let Ok(effects) = EffectFile::parse(&bytes).and_then(|file| file.load(&mut memory)) {
            assert!(effects.as_slice().iter().all(|effect| effect.check().is_ok()));
            play::<2>(effects.first(), &View::flat((-160, -120), 1));
            play::<3>(
                effects.first(),
                &View::through(Camera::look_at(vector!(0, 0, -300), Vector::ZERO)),
            );
            loaded += 1;
        }
    }
    assert!((rounds / 20..rounds / 2).contains(&loaded), "{loaded} of {rounds} loaded");
}

fn play<const D: usize>(effect: &Effect<'_>, view: &View<'_, impl Projection<D>>) {
    let mut system = ParticleSystem::<D, Arrays<D, 32, 8, 8, 4, 2048, ()>>::new(TickRate::HZ_20, 1);
    system.add_collider(Shape::floor(fx!(10))).unwrap();
    let Ok(id) = system.add_effect(effect) else { return };
    system.play(id, (0, 0)).unwrap();
    for _ in 0..4 {
        system.advance(fx!(0.2));
        system
            .draw_into(view, &mut Target::new(&mut [0xFF_FFFF; 8], Order::Reverse, &mut [0; 500]));
    }
}
