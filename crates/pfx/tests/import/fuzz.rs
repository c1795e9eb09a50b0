//! Seeded changes to values and to bytes. `PFX_FUZZ_ROUNDS` makes the run longer.

use crate::support::*;
use image::{Rgba, RgbaImage};
use pfx::import::{Blending, Options};
use psx_particles::LcgRng;

const VALUES: &str =
    "0 -0 1 -1 2 0.5 0.001 1e-30 0.0167 3 29.9 45 -90 180 360 -700 1500 4000 65536 1e9 -1e38 __x__";
const BLEND_FACTORS: &str = "0 1 768 769 770 771 772 773 774 775 776";
const KEYS: &str = "maxParticles emissionRate duration particleLifespan particleLifespanVariance angle \
    angleVariance speed speedVariance gravity.x gravity.y sourcePositionVariance.x sourcePositionVariance.y \
    radialAcceleration radialAccelVariance tangentialAcceleration tangentialAccelVariance maxRadius \
    maxRadiusVariance minRadius minRadiusVariance rotatePerSecond rotatePerSecondVariance \
    startParticleSize startParticleSizeVariance finishParticleSize finishParticleSizeVariance \
    rotationStart rotationStartVariance rotationEnd rotationEndVariance rotationIsDir yCoordFlipped \
    startColor.red startColor.green startColor.alpha finishColor.red finishColor.alpha \
    startColorVariance.red startColorVariance.green startColorVariance.alpha finishColorVariance.blue";

fn pick<T: Clone>(rng: &mut LcgRng, choices: &[T]) -> T {
    choices[rng.below(choices.len() as u32) as usize].clone()
}

fn word<'a>(rng: &mut LcgRng, words: &'a str) -> &'a str {
    pick(rng, &words.split_whitespace().collect::<Vec<_>>())
}

/// Imports what `make` gives for each seed, and returns the share that were accepted. Those must
/// compile and be within the budget, and the rest must be refused for a cause in the file.
fn run(usual_rounds: u32, make: impl Fn(&mut LcgRng) -> (Vec<u8>, Options)) -> f32 {
    let rounds = std::env::var("PFX_FUZZ_ROUNDS").map_or(usual_rounds, |it| it.parse().unwrap());
    let folder = Folder::new();
    let is_accepted = |&seed: &u32| {
        let (source, options) = make(&mut LcgRng::new(seed.wrapping_mul(0x9E37_79B9)));
        let attempt = || match folder.import(&source, &options) {
            Ok(imported) => {
                assert!(imported.cost.cpu.max(imported.cost.gpu) <= options.budget);
                assert!(!imported.toml.contains("NaN") && !imported.toml.contains(" inf"));
                with_effect(&imported, |effect| effect.rate > 0)
            }
            Err(error) => {
                assert!(
                    error.is::<pfx_build::Diagnostic>()
                        || format!("{error:#}").contains("--budget"),
                    "{error:#}"
                );
                false
            }
        };
        let outcome = std::panic::catch_unwind(attempt);
        outcome.unwrap_or_else(|_| {
            panic!("seed {seed}, {options:?}:\n{}", String::from_utf8_lossy(&source))
        })
    };
    (0..rounds).filter(is_accepted).count() as f32 / rounds as f32
}

#[test]
fn any_values_are_refused_or_compile() {
    let flat = |width, height, pixel| RgbaImage::from_pixel(width, height, Rgba(pixel));
    let pictures =
        [spot(), bar(), flat(1, 1, [255; 4]), flat(3, 200, [0, 0, 0, 255]), flat(9, 2, [0; 4])];
    let accepted = run(80, |rng| {
        let mut emitter =
            Emitter::new("").embedding(&pick(rng, &pictures)).set("emitterType", word(rng, "0 1"));
        for key in ["blendFuncSource", "blendFuncDestination"] {
            emitter = emitter.set(key, word(rng, BLEND_FACTORS));
        }
        for _ in 0..rng.below(30) {
            emitter = emitter.set(word(rng, KEYS), word(rng, VALUES));
        }
        let options = Options {
            force: false,
            budget: pick(rng, &[0.03, 0.25, 0.25, 1.0]),
            scale: pick(rng, &[None, None, Some(0.05), Some(2.0)]),
            blend: pick(
                rng,
                &[None, None, None, Some(Blending::Subtract), Some(Blending::Average)],
            ),
            ..Options::default()
        };
        (pick(rng, &[emitter.pex(), emitter.plist()]).into(), options)
    });
    assert!(accepted > 0.5, "{accepted}");
}

#[test]
fn any_bytes_are_refused_or_compile() {
    let tiff = encode(&image::imageops::thumbnail(&spot(), 4, 4), image::ImageFormat::Tiff);
    let damaged = |rng: &mut LcgRng, mut bytes: Vec<u8>| {
        for _ in 0..=rng.below(3) {
            let at = rng.below(bytes.len() as u32) as usize;
            let end = bytes.len().min(at + 1 + rng.below(40) as usize);
            match rng.below(4) {
                0 => bytes[at] = rng.below(256) as u8,
                1 => bytes[at] = pick(rng, b"<>/&;\"'=-.9 \n"),
                2 => drop(bytes.drain(at..end)),
                _ => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            }
        }
        bytes
    };
    let accepted = run(600, |rng| {
        let emitter = Emitter::new("maxParticles=5 particleLifespan=0.3").naming("é.png");
        let source = match rng.below(4) {
            0 => damaged(rng, emitter.pex().into()),
            1 => damaged(rng, emitter.plist().into()),
            2 => damaged(rng, emitter.binary_plist()),
            _ => emitter.with_data(&damaged(rng, tiff.clone())).pex().into(),
        };
        (source, Options::default())
    });
    assert!((0.02..0.8).contains(&accepted), "{accepted}");
}
