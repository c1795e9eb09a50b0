//! Playing an effect to its end, in the emulator or in the model.

use super::{
    Options,
    framing::{self, Plan},
    model::{Canvas, Model},
    player::Player,
    stage::{Report, SETUP_AT},
};
use crate::{compile, emulator, output, run::Capture};
use anyhow::Result;
use image::RgbImage;
use pfx_build::Compiled;
use psx_particles::Color;
use std::path::Path;

/// An effect that is too slow for 60 Hz is cut short once it has had this many times its length.
const PATIENCE: u32 = 2;

/// Plays `file`, writes the pictures that `options` names, and returns what was shown and what it cost.
pub fn record(file: &Path, options: &Options) -> Result<String> {
    let compiled = compile::read(file)?;
    options.output.iter().try_for_each(|path| output::refuse_inputs(path, &compiled.inputs))?;
    let captures = options.output.iter().map(|path| Capture::new(path, 2, options.force));
    let (mut captures, mut fullest) =
        (captures.collect::<Result<Vec<_>>>()?, (0, RgbImage::default()));
    let text = play(&compiled, options, &mut |picture, background| {
        captures.iter_mut().for_each(|capture| capture.add(|| picture.clone()));
        let ink = ink(&picture, background);
        if ink >= fullest.0 {
            fullest = (ink, picture);
        }
    })?;
    captures.into_iter().try_for_each(|capture| capture.finish(&fullest.1))?;
    Ok(text)
}

/// Whether there is a core, and a cargo to build its player with.
pub fn can_measure() -> bool {
    emulator::find_core(None).is_ok()
        && which::which(crate::toolchain::cargo().get_program()).is_ok()
}

/// Gives `show` each picture with its background, and returns what was shown and what it cost.
pub fn play(
    compiled: &Compiled,
    options: &Options,
    show: &mut dyn FnMut(RgbImage, Color),
) -> Result<String> {
    let mut plan = framing::plan(compiled, options)?;
    let is_named = options.core.is_some() || std::env::var_os("PFX_CORE").is_some();
    let run = if options.no_emulator || !(is_named || can_measure()) { modelled } else { emulated };
    let report = run(compiled, &mut plan, options, show)?;
    Ok(format!("{}\n{}", plan.description, plan.explain(&report)))
}

fn emulated(
    compiled: &Compiled,
    plan: &mut Plan,
    options: &Options,
    show: &mut dyn FnMut(RgbImage, Color),
) -> Result<Report> {
    let mut player = Player::boot(options.core.as_deref())?;
    player.start(compiled, &plan.setup, Report::default(), "")?;
    let (mut report, mut captured, mut waited) = (Report::default(), 0, 0);
    while captured < options.frames && (waited < PATIENCE * options.frames.max(60) || captured == 0)
    {
        // The player reports a frame as it flips to it, which is at the start of a television frame.
        report = player.run_frame()?;
        let flipped = report.frames;
        waited += u32::from(flipped != 0);
        if flipped != captured {
            captured = flipped;
            show(player.picture(), plan.setup.background);
        }
    }
    if captured < options.frames {
        plan.description +=
            &format!("\nnote: it is too slow for 60 Hz, so only {captured} frames were played");
    }
    player.measure_rest(compiled, plan, captured, report)
}

fn modelled(
    compiled: &Compiled,
    plan: &mut Plan,
    options: &Options,
    show: &mut dyn FnMut(RgbImage, Color),
) -> Result<Report> {
    plan.description += "\nnote: no emulator was run, so the cycles are estimates";
    let (setup, mut most) = (&plan.setup, [0; SETUP_AT]);
    let (shown, mut model) =
        (setup.skip..setup.skip + options.frames, Model::new(compiled, setup)?);
    let peaks = plan.seen.peaks_outside(shown.clone());
    for frame in 0..peaks.last().map_or(0, |last| last + 1).max(shown.end) {
        model.step();
        if shown.contains(&frame) {
            model.draw(setup, setup.eye(), Canvas::Plain).raise(&mut most);
            show(model.gpu.picture(), setup.background);
        } else if peaks.contains(&frame) {
            model.draw(setup, setup.eye(), Canvas::None).raise(&mut most);
        }
    }
    Ok(Report::read(&most))
}

/// How much there is to see. Dim pixels count nearly as bright ones do, so that a flash does not win.
fn ink(picture: &RgbImage, background: Color) -> u32 {
    let background = [background.r, background.g, background.b];
    let difference = |pixel: &[u8; 3]| (0..3).map(|at| pixel[at].abs_diff(background[at])).max();
    let pixels = picture.as_raw().as_chunks().0.iter().step_by(3);
    pixels.filter_map(difference).map(|most| u32::from(most.saturating_sub(7).isqrt())).sum()
}
