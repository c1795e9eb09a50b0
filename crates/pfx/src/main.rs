//! The `pfx` command.

use anyhow::{Context, Result, ensure};
use clap::Parser;
use pfx::{
    Program, boot_rom, check, output,
    run::{self, Event, Verdict},
    window,
};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

/// The code for a program that panicked, hung or took an exception, as for a Rust panic.
const PROGRAM_FAILED: u8 = 101;

/// Runs and checks PlayStation 1 programs.
#[derive(Parser)]
#[command(name = "pfx", version)]
enum Cli {
    /// Check a program, write its PS-X EXE beside it, and run it in an emulator
    Run {
        /// An ELF or a PS-X EXE
        program: PathBuf,
        #[command(flatten)]
        options: run::Options,
        /// Open a window and play, instead of running headless
        #[arg(
            long, value_name = "EMULATOR", num_args = 0..=1, require_equals = true,
            default_missing_value = "auto",
            conflicts_with_all = ["frames", "must_exit", "pad", "output", "every", "core"],
        )]
        window: Option<window::Choice>,
        /// Make Mednafen's window a PAL console
        #[arg(long, requires = "window")]
        pal: bool,
        /// Run it even if `pfx check` finds errors
        #[arg(long)]
        no_check: bool,
    },
    /// Scan a linked program for code that a PlayStation would run wrongly
    Check {
        /// One or more ELF files
        #[arg(required = true)]
        programs: Vec<PathBuf>,
    },
    /// Write the boot ROM, for an emulator that has no BIOS
    Rom {
        /// Where to write it
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
        /// Boot in PAL mode
        #[arg(long)]
        pal: bool,
    },
}

fn main() -> ExitCode {
    execute(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn execute(cli: Cli) -> Result<ExitCode> {
    match cli {
        Cli::Run { program: path, options, window, pal, no_check } => {
            let program = Program::open(&path)?;
            let exe = prepare(&program, &path, no_check)?;
            let Some(choice) = window else { return headless(&program, &options) };
            ensure!(
                window::has_display(),
                "there is no display. Leave out --window to run headless"
            );
            let status = window::command(choice, &exe, pal)?.status()?;
            ensure!(status.success(), "the emulator ended with {status}");
        }
        Cli::Check { programs } => {
            for path in programs {
                let warnings = check::report(&Program::open(&path)?, true);
                let warnings = warnings.with_context(|| path.display().to_string())?;
                println!("{}: no errors, {warnings} warnings", path.display());
            }
        }
        Cli::Rom { output, pal } => output::write(&output, &boot_rom::image(pal))?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Checks an ELF and writes its EXE. Returns the path of the EXE.
fn prepare(program: &Program, path: &Path, no_check: bool) -> Result<PathBuf> {
    if program.elf().is_none() {
        eprintln!("note: a PS-X EXE cannot be checked, nor its log decoded; its ELF can");
        return Ok(path.into());
    }
    if !no_check && let warnings @ 1.. = check::report(program, false)? {
        eprintln!("note: `pfx check` has {warnings} warnings for this program");
    }
    let named_exe = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
    let exe = path.with_extension(if named_exe { "psx.exe" } else { "exe" });
    output::write(&exe, &program.exe())?;
    Ok(exe)
}

fn headless(program: &Program, options: &run::Options) -> Result<ExitCode> {
    let outcome = run::run(program, options, |event| {
        if let Event::Log(line) = event {
            println!("{line}");
        }
    })?;
    Ok(match outcome.verdict {
        Verdict::Exited(0) => ExitCode::SUCCESS,
        Verdict::Exited(code) => {
            eprintln!("the program exited with code {code}");
            code.into()
        }
        Verdict::Running => {
            eprintln!("stopped after {} frames, {} missed", options.frames, outcome.frames_missed);
            ExitCode::SUCCESS
        }
        Verdict::Failed(why) => {
            eprintln!("error: {why}");
            PROGRAM_FAILED.into()
        }
    })
}
