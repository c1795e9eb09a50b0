//! The `pfx` command.

// Unlike the standard one, it does not panic at a closed pipe.
#[macro_use(eprintln)]
extern crate anstream;

use anyhow::{Context, Result, ensure};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, parser::ValueSource};
use pfx::{
    Program,
    bios::Bios,
    boot_rom, c_source, check, compile, disc, emulator, game, import,
    new::{self, Source},
    output, preview,
    run::{self, Event, Verdict},
    toolchain::Toolchain,
    window,
};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

/// The code for a program that panicked, hung or took an exception, as for a Rust panic.
const PROGRAM_FAILED: u8 = 101;

/// Makes, runs and checks PlayStation 1 programs.
#[derive(Parser)]
#[command(name = "pfx", version)]
enum Cli {
    /// Check a program, write its PS-X EXE beside it, and run it in an emulator
    Run {
        /// An ELF, a PS-X EXE or a cue sheet
        program: PathBuf,
        #[command(flatten)]
        launch: Launch,
    },
    /// Make a small game, ready for `cargo run` and `cargo test`
    New {
        /// The directory to make; its last part is the game's name
        name: PathBuf,
        /// Depend on this git repository, instead of the source that pfx came from
        #[arg(long, value_name = "URL", conflicts_with = "path")]
        git: Option<String>,
        /// The commit of that repository
        #[arg(long, value_name = "COMMIT", requires = "git", conflicts_with = "path")]
        rev: Option<String>,
        /// Depend on this checkout, or on the unpacked packages in this directory
        #[arg(long, value_name = "DIR")]
        path: Option<PathBuf>,
    },
    /// Build a game for the console and run it: in a window, if there is a display and no option
    /// asks for a headless run
    Play {
        /// The directory of the game's Cargo.toml
        #[arg(long, default_value = ".", value_name = "DIR")]
        manifest_dir: PathBuf,
        /// The binary or example [default: the only binary]
        #[arg(long, value_name = "NAME")]
        program: Option<String>,
        #[command(flatten)]
        launch: Launch,
    },
    /// Edit an effect file in the browser
    Edit {
        /// An effect file, which need not exist yet
        #[arg(default_value = "effects.toml")]
        file: PathBuf,
        /// Only print the address
        #[arg(long)]
        no_open: bool,
        /// The port to listen on, on this machine alone [default: any that is free]
        #[arg(long, value_name = "N")]
        port: Option<u16>,
    },
    /// Print the JSON Schema of effect files, for a text editor
    Schema,
    /// Compile an effect file to the binary that Rust and C load
    Build {
        /// An effect file, in TOML
        file: PathBuf,
        /// Where to write it [default: FILE, ending in .pfx]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        #[command(flatten)]
        source: c_source::Options,
        /// Replace an output even if pfx did not write it
        #[arg(long)]
        force: bool,
    },
    /// Make a disc image that boots a program, for an emulator
    Disc {
        /// An ELF or a PS-X EXE
        program: PathBuf,
        /// Files to put beside it, with their names in capitals
        files: Vec<PathBuf>,
        /// The cue sheet to write, with its .bin beside it
        #[arg(short, long, value_name = "FILE.cue")]
        output: PathBuf,
        /// Replace them even if they are another disc
        #[arg(long)]
        force: bool,
    },
    /// Play an effect file in the emulator, and print what it costs
    Preview {
        /// An effect file, in TOML
        file: PathBuf,
        #[command(flatten)]
        options: preview::Options,
        /// Show it in a window, and again whenever it is saved
        #[arg(long, conflicts_with = "output")]
        watch: bool,
    },
    /// Write a preset as an effect file, to start from
    Preset {
        /// Such as explosion, flame or snow
        name: String,
        /// Where to write it [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
        /// Replace FILE even if it holds something else
        #[arg(long)]
        force: bool,
    },
    /// Convert a Particle Designer emitter to an effect file and a texture
    Import {
        /// A .pex or a .plist
        file: PathBuf,
        /// Where to write it, with its texture beside it [default: FILE, ending in .toml]
        #[arg(short, long, value_name = "OUT")]
        output: Option<PathBuf>,
        #[command(flatten)]
        options: import::Options,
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
        /// Replace FILE even if it holds something else, such as a real BIOS
        #[arg(long)]
        force: bool,
    },
}

/// How to start a program.
#[derive(clap::Args)]
struct Launch {
    #[command(flatten)]
    options: run::Options,
    #[command(flatten)]
    window: window::Options,
    /// Run it even if `pfx check` finds errors
    #[arg(long)]
    no_check: bool,
}

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    execute(cli, &matches).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn execute(cli: Cli, matches: &ArgMatches) -> Result<ExitCode> {
    match cli {
        Cli::Run { program, launch } => return start(&program, &launch),
        Cli::New { name, git, rev, path } => {
            let source = match (git, path) {
                (Some(url), _) => Source::Git { url, revision: rev },
                (None, Some(directory)) => Source::Path(directory),
                (None, None) => Source::own()?,
            };
            new::create(&name, &source)?;
            let made = name.display();
            output::print(format!("Made {made}. In it, try `cargo run` and `cargo test`."))?;
            note_missing_tools();
        }
        Cli::Play { manifest_dir, program, mut launch } => {
            if window::has_display() && !asks_for_headless(matches) {
                launch.window.window.get_or_insert(window::Choice::Auto);
            }
            let elf = game::build(&manifest_dir, program.as_deref())?;
            return start(&elf, &launch);
        }
        Cli::Build { file, output, source, force } => {
            let output = output.or_else(|| source.c.is_none().then(|| file.with_extension("pfx")));
            output::print(compile::build(&file, output.as_deref(), &source, force)?)?;
        }
        Cli::Disc { program, files, output, force } => {
            let program = Program::open(&program)?;
            ensure!(program.disc().is_none(), "that is a disc already");
            disc::write(&program, &files, &output, force)?;
        }
        Cli::Edit { file, no_open, port } => {
            pfx::editor::server::serve(&file, port.unwrap_or(0), !no_open)?
        }
        Cli::Schema => output::print(pfx_build::schema::json_schema().trim_end())?,
        Cli::Preview { file, options, watch: true } => preview::watch(&file, &options)?,
        Cli::Preview { file, options, watch: false } => {
            output::print(preview::record(&file, &options)?)?;
        }
        Cli::Preset { name, output: None, .. } => {
            output::print(compile::preset(&name)?.trim_end())?
        }
        Cli::Preset { name, output: Some(path), force } => {
            compile::save_preset(&name, &path, force)?
        }
        Cli::Import { file, output, options } => {
            let output = output.unwrap_or_else(|| file.with_extension("toml"));
            let imported = import::import(&file, &output, &options)?;
            imported.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
            imported.save()?;
            output::print(imported)?;
        }
        Cli::Check { programs } => {
            for path in programs {
                let warnings = check::report(&Program::open(&path)?, true);
                let warnings = warnings.with_context(|| path.display().to_string())?;
                output::print(format!("{}: no errors, {warnings} warnings", path.display()))?;
            }
        }
        Cli::Rom { output, pal, force } => {
            let image = boot_rom::image(pal);
            // Every release's is nearly all zeros, and no BIOS is.
            output::keep_work(&output, force, "is not our boot ROM", |old| {
                old.len() == image.len() && old.iter().filter(|&&byte| byte != 0).count() < 4096
            })?;
            output::write(&output, &image)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn asks_for_headless(matches: &ArgMatches) -> bool {
    matches.subcommand().is_some_and(|(_, given)| {
        window::HEADLESS_OPTIONS
            .iter()
            .any(|id| given.value_source(id) == Some(ValueSource::CommandLine))
    })
}

/// Says now what a new game's `cargo run` would stop at.
fn note_missing_tools() {
    let emulator = if window::has_display() {
        window::find_duckstation(None).or_else(|_| window::find_mednafen())
    } else {
        emulator::find_core(None)
    };
    for missing in [Toolchain::find().err(), emulator.err()].into_iter().flatten() {
        eprintln!("note: {missing:#}");
    }
}

fn start(path: &Path, launch: &Launch) -> Result<ExitCode> {
    let program = Program::open(path)?;
    let exe = prepare(&program, path, launch.no_check)?;
    if launch.window.window.is_none() {
        return headless(&program, &launch.options);
    }
    ensure!(window::has_display(), "there is no display. Leave out --window to run headless");
    let bios = launch.options.bios.as_deref().map(Bios::open).transpose()?;
    let status = window::command(&launch.window, &exe, bios.as_ref())?.status()?;
    ensure!(status.success(), "the emulator ended with {status}");
    Ok(ExitCode::SUCCESS)
}

/// Checks an ELF and writes its EXE. Returns the path of the EXE.
fn prepare(program: &Program, path: &Path, no_check: bool) -> Result<PathBuf> {
    if program.elf().is_none() {
        eprintln!("note: only an ELF can be checked, and its log decoded");
        return Ok(path.into());
    }
    if !no_check && let warnings @ 1.. = check::report(program, false)? {
        eprintln!("note: `pfx check` has {warnings} warnings for this program; it can run");
    }
    let named_exe = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("exe"));
    let exe = path.with_extension(if named_exe { "psx.exe" } else { "exe" });
    ensure!(
        output::is_free(&exe, |old| old.starts_with(b"PS-X EXE")),
        "{} exists already, and is no PS-X EXE. Move it, or rename the program",
        exe.display()
    );
    output::write(&exe, &program.exe())?;
    Ok(exe)
}

fn headless(program: &Program, options: &run::Options) -> Result<ExitCode> {
    let mut printed = Ok(());
    let outcome = run::run(program, options, |event| {
        if let (Event::Log(line), Ok(())) = (event, &printed) {
            printed = output::print(line);
        }
    })?;
    printed?;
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
