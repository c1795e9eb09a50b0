//! The model of the GPU, against the emulator.

use image::RgbImage;
use pfx::preview::{Options, play};

/// The pixels that either draws, and those of them that are within one step of 32.
fn compare(a: &RgbImage, b: &RgbImage) -> [usize; 2] {
    let steps = |picture: &RgbImage| {
        Vec::from_iter(picture.pixels().map(|it| it.0.map(|channel| channel >> 3)))
    };
    let (a, b, background) = (steps(a), steps(b), steps(a)[0]);
    let drawn =
        Vec::from_iter(a.iter().zip(&b).filter(|&(a, b)| *a != background || *b != background));
    [drawn.len(), drawn.iter().filter(|(a, b)| (0..3).all(|at| a[at].abs_diff(b[at]) <= 1)).count()]
}

fn gpu_cycles(report: &str) -> f64 {
    report.split("peak GPU").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn every_preset_looks_as_it_does_in_the_emulator_and_takes_the_gpu_about_as_long() {
    assert!(pfx::preview::can_measure(), "there is no emulator to compare with");
    let mut faults = Vec::new();
    for (preset, dimensions) in psx_particles::presets::ALL.iter().flat_map(|it| [(it, 2), (it, 3)])
    {
        let compiled =
            pfx_build::compile_text(&pfx::compile::preset(preset.name).unwrap(), "a.toml").unwrap();
        let [(measured, real), (estimated, model)] = [false, true].map(|no_emulator| {
            let (options, mut pictures) = (
                Options {
                    frames: 40,
                    dimensions: Some(dimensions),
                    no_emulator,
                    ..Options::default()
                },
                Vec::new(),
            );
            (play(&compiled, &options, &mut |picture, _| pictures.push(picture)).unwrap(), pictures)
        });
        let [drawn, alike] = real
            .iter()
            .zip(&model)
            .map(|(a, b)| compare(a, b))
            .fold([0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
        let (share, cycles) =
            (alike as f64 / drawn as f64, [&measured, &estimated].map(|it| gpu_cycles(it)));
        println!(
            "{} in {dimensions}D: {:.2}% of {drawn} pixels, {cycles:?} cycles",
            preset.name,
            100.0 * share
        );
        if drawn < 40 || share < 0.97 || (cycles[1] - cycles[0]).abs() > 0.25 * cycles[0] + 3000.0 {
            faults.push((preset.name, dimensions));
        }
    }
    assert_eq!(faults, []);
}
