//! `pfx preview --watch`: a window that shows the file as it was last saved without a mistake.

use super::{
    Options,
    framing::{self, Plan},
    player::Player,
    stage::{HZ, Report, Setup},
};
use crate::{output, window};
use anyhow::{Context, Result, ensure};
use minifb::{Key, KeyRepeat, Scale, ScaleMode, Window, WindowOptions};
use pfx_build::{Compiled, Diagnostic, input::printable};
use std::{
    path::Path,
    time::{Duration, Instant},
};

/// The file is compiled this often, and not watched: that also sees its images, and works however an
/// editor saves.
const POLL: Duration = Duration::from_millis(200);

struct Watcher<'w> {
    file: &'w Path,
    options: &'w Options,
    player: Player,
    /// What is playing, if anything ever compiled.
    good: Option<(Compiled, Plan)>,
    /// Whether its figures are still to be printed.
    measuring: bool,
}

/// Shows `file` until the window is closed.
pub fn watch(file: &Path, options: &Options) -> Result<()> {
    ensure!(window::has_display(), "there is no display. Give -o OUT.gif in place of --watch");
    ensure!(file.is_file(), "there is no file {}", file.display());
    let player = Player::boot(options.core.as_deref())?;
    let style = WindowOptions {
        scale: Scale::X2,
        resize: true,
        scale_mode: ScaleMode::AspectRatioStretch,
        ..WindowOptions::default()
    };
    let title = format!("pfx preview: {}", printable(&file.to_string_lossy()));
    let mut window = Window::new(&title, 320, 240, style)
        .context("cannot open a window. On Linux it needs libX11 and libXcursor")?;
    window.set_target_fps(60);
    eprintln!("Save the file to see it. Space plays it again, and Escape ends.");

    let mut watcher = Watcher { file, options, player, good: None, measuring: false };
    let (mut shown, mut pending, mut polled) =
        (None, Some(pfx_build::compile(file)), None::<Instant>);
    while window.is_open() && !window.is_key_down(Key::Escape) {
        if window.is_key_pressed(Key::Space, KeyRepeat::No) {
            shown = None;
        }
        if polled.is_none_or(|when| when.elapsed() >= POLL) {
            // A file may be caught half written, so it must read the same twice.
            let now = Some(pfx_build::compile(file));
            if let Some(result) = now.as_ref().filter(|_| now == pending && now != shown) {
                watcher.show(result)?;
                shown = now.clone();
            }
            (pending, polled) = (now, Some(Instant::now()));
        }
        let report = watcher.player.run_frame()?;
        if let Some((_, plan)) = &watcher.good
            && watcher.measuring
            && report.frames >= options.frames
        {
            watcher.measuring = false;
            output::print(plan.explain(&report))?;
        }
        let picture = watcher.player.picture();
        let pixels =
            picture.pixels().map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]));
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        window.update_with_buffer(&pixels.collect::<Vec<_>>(), width, height)?;
    }
    Ok(())
}

impl Watcher<'_> {
    fn show(&mut self, result: &Result<Compiled, Diagnostic>) -> Result<()> {
        let mistake = match result {
            Ok(compiled) => match self.play(compiled) {
                Ok(()) => return Ok(()),
                Err(error) => {
                    eprintln!("error: {error:#}");
                    format!("{error:#}")
                }
            },
            Err(mistake) => {
                eprintln!("error: {mistake}");
                let line = mistake.line().map(|line| format!("line {line}: "));
                line.unwrap_or_default() + mistake.message()
            }
        };
        self.measuring = false;
        let (compiled, setup) = match &self.good {
            Some((compiled, plan)) => (compiled, plan.setup),
            None => {
                let nothing = "version = 1\n[effect.none]\nlook = \"hidden\"";
                let setup = Setup { dimensions: 2, tick_rate: HZ, ..Setup::default() };
                (&pfx_build::compile_text(nothing, self.file)?, setup)
            }
        };
        self.player.start(compiled, &setup, Report::default(), &mistake)
    }

    fn play(&mut self, compiled: &Compiled) -> Result<()> {
        compiled.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        let plan = framing::plan(compiled, self.options)?;
        let rest =
            self.player.measure_rest(compiled, &plan, self.options.frames, Report::default())?;
        self.player.start(compiled, &plan.setup, rest, "")?;
        output::print(&plan.description)?;
        (self.good, self.measuring) = (Some((compiled.clone(), plan)), true);
        Ok(())
    }
}
