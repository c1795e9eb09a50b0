//! Runs a program headless to its verdict or a frame limit.

mod capture;
pub(crate) mod mailbox;
mod pad_script;

pub use capture::Capture;
pub use pad_script::PadScript;

use crate::{Program, bios::Bios, emulator::Emulator};
use anyhow::{Context, Result, bail};
use defmt_decoder::{DecodeError, StreamDecoder, Table};
use image::RgbImage;
use mailbox::{Ending, Mailbox};
use std::path::PathBuf;

/// A program that shows nothing new for this many frames before the limit has hung.
const SILENCE_IS_A_HANG: u32 = 120;

/// The frames that a BIOS may take to show its logos and load a program.
const BOOTING: u32 = 1800;

/// How to run. Frames count from the program's first picture, so they do not shift with its size.
#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// Stop after this many television frames
    #[arg(long, default_value_t = 600, value_name = "N")]
    pub frames: u32,
    /// Fail unless the program exits by itself within the limit, as a test should
    #[arg(long)]
    pub must_exit: bool,
    /// Buttons to press, such as "30:cross,60-90:left+up"
    #[arg(long, default_value = "", hide_default_value = true, value_name = "SCRIPT")]
    pub pad: PadScript,
    /// Save the last picture (.png) or the whole run (.gif); may be given more than once
    #[arg(short, long, value_name = "FILE")]
    pub output: Vec<PathBuf>,
    /// Replace FILE even if it is no earlier capture
    #[arg(long, requires = "output")]
    pub force: bool,
    /// Keep one frame in this many in a GIF
    #[arg(long, default_value_t = 2, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=600))]
    pub every: u32,
    /// The libretro core to use [default: $PFX_CORE, or the system's Beetle PSX]
    #[arg(long, value_name = "FILE")]
    pub core: Option<PathBuf>,
    /// A BIOS in place of our boot ROM, for a disc or a program that calls its services
    #[arg(long, value_name = "FILE")]
    pub bios: Option<PathBuf>,
}

impl Options {
    /// Runs for `frames` with no input or capture.
    pub fn frames(frames: u32) -> Self {
        let pad = PadScript::default();
        Self {
            frames,
            must_exit: false,
            pad,
            output: Vec::new(),
            force: false,
            every: 2,
            core: None,
            bios: None,
        }
    }

    /// Runs until the program exits, which it must within `frames`.
    pub fn until_exit(frames: u32) -> Self {
        Self { must_exit: true, ..Self::frames(frames) }
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The program exited with this code.
    Exited(u8),
    /// It was still running at the frame limit.
    Running,
    /// It panicked, took a CPU exception or hung, as described.
    Failed(String),
}

/// What a run showed.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// How it ended.
    pub verdict: Verdict,
    /// The decoded log.
    pub log: Vec<String>,
    /// The last picture.
    pub picture: RgbImage,
    /// How many pictures the program says it showed.
    pub frames_shown: u32,
    /// How many television frames it says it was late for.
    pub frames_missed: u32,
}

impl Outcome {
    /// The outcome, unless the program failed or exited with a code other than zero.
    pub fn success(self) -> Result<Self> {
        let log = self.log.join("\n");
        match &self.verdict {
            Verdict::Exited(0) | Verdict::Running => Ok(self),
            Verdict::Exited(code) => bail!("the program exited with code {code}\n{log}"),
            Verdict::Failed(why) => bail!("{why}\n{log}"),
        }
    }
}

/// Something that happened during a run.
pub enum Event<'a> {
    /// A line was logged.
    Log(&'a str),
    /// A television frame ended.
    Frame(&'a Emulator),
}

/// Runs `program`, calling `watch` as things happen. An error means that the run itself could not
/// be made; what the program did is in the outcome.
pub fn run(
    program: &Program,
    options: &Options,
    mut watch: impl FnMut(Event<'_>),
) -> Result<Outcome> {
    let captures =
        options.output.iter().map(|path| Capture::new(path, options.every, options.force));
    let mut captures = captures.collect::<Result<Vec<_>>>()?;
    let strings =
        program.elf().map(Table::parse).transpose().context("cannot read the log strings")?;
    let strings = strings.flatten();
    let mut decoder = strings.as_ref().map(Table::new_stream_decoder);
    let mut mailbox = Mailbox::of(program);
    let bios = options.bios.as_deref().map(Bios::open).transpose()?;
    let mut emulator = Emulator::boot(program, options.core.as_deref(), bios.as_ref())?;
    let loading = if bios.is_some() { BOOTING } else { SILENCE_IS_A_HANG };

    let (mut log, mut frames_shown, mut frames_missed) = (Vec::new(), 0, 0);
    let (mut frame, mut last_heartbeat) = (0, None);
    let verdict = loop {
        let started = last_heartbeat.is_some() || !mailbox.exists();
        // Loading takes a few frames, so a short limit must not run out before the first picture.
        if frame >= options.frames.max(if started { 0 } else { loading }) {
            let silent = mailbox.exists()
                && last_heartbeat.is_none_or(|last| frame - last >= SILENCE_IS_A_HANG);
            let what = match (silent, options.must_exit) {
                (false, false) => break Verdict::Running,
                (_, true) => format!("no exit within {frame} frames"),
                (true, false) => {
                    format!("no new picture for {} frames", frame - last_heartbeat.unwrap_or(0))
                }
            };
            let place = emulator.program_counter().map(|pc| format!(", at {}", program.locate(pc)));
            break Verdict::Failed(format!("hang: {what}{}", place.unwrap_or_default()));
        }

        emulator.run_frame(if started { options.pad.buttons(frame) } else { 0 })?;
        frame += 1;
        let letter = mailbox.read(emulator.ram()?)?;
        if letter.frames != frames_shown {
            frame = if started { frame } else { 0 };
            (last_heartbeat, frames_shown) = (Some(frame), letter.frames);
        }
        frames_missed = letter.missed_frames;
        for line in decoder.iter_mut().flat_map(|decoder| decode(decoder.as_mut(), &letter.log)) {
            watch(Event::Log(&line));
            log.push(line);
        }
        if started {
            watch(Event::Frame(&emulator));
            captures.iter_mut().for_each(|capture| capture.add(|| emulator.picture()));
        }
        match letter.ending {
            Some(Ending::Exited(code)) => break Verdict::Exited(code),
            Some(Ending::Failed(why)) => break Verdict::Failed(why),
            None => {}
        }
    };

    let picture = emulator.picture();
    captures.into_iter().try_for_each(|capture| capture.finish(&picture))?;
    Ok(Outcome { verdict, log, picture, frames_shown, frames_missed })
}

fn decode(decoder: &mut dyn StreamDecoder, bytes: &[u8]) -> Vec<String> {
    decoder.received(bytes);
    let mut lines = Vec::new();
    // Each line takes at least a byte, which bounds the loop whatever the decoder does.
    for _ in 0..=bytes.len() {
        match decoder.decode() {
            Ok(frame) => lines.push(frame.display(false).to_string()),
            Err(DecodeError::UnexpectedEof) => break,
            Err(DecodeError::Malformed) => lines.push("(a damaged log line)".into()),
        }
    }
    lines
}
