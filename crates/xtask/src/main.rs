//! This repository's chores. Each sets up what it needs.

mod arena;
mod bench;
mod console;
mod cortex_m;
mod dist;
mod editor;
mod features;
mod footprint;
mod from_c;
mod gallery;
mod outside;
mod pictures;
mod setup;
mod shell;
mod suite;

use anyhow::Result;
use clap::Parser;
use pfx::{Program, run, toolchain::cargo, window};
use setup::Package;
use shell::{Run, root};
use std::process::ExitCode;

const DEMO: &str = "arena";

/// This repository's chores. Each sets up what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the demo, record it as a GIF, and open it if there is a display
    Demo,
    /// Build and check every example, as target/psx/NAME.exe and NAME.elf
    Build,
    /// Build the C kit, as target/dist and an archive of that
    Dist,
    /// Write the effect editor as a static site, in target/editor
    Editor {
        /// Then measure in Chromium how fast it is
        #[arg(long)]
        bench: bool,
    },
    /// Build an example and give it to `pfx run`
    Run {
        /// The example's name
        name: String,
        /// Options for `pfx run`, such as --window
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Run every check and test, on the host and in the emulator
    Test {
        /// Run only these [default: all]
        #[arg(value_name = "PART")]
        parts: Vec<suite::Part>,
        /// Replace the golden pictures with what the emulator shows
        #[arg(long)]
        bless: bool,
    },
    /// Compile src/kernel into the assembly in kernels/
    Kernels {
        /// Only those with one of these in their names [default: all]
        names: Vec<String>,
    },
    /// Make the manual's pictures again
    Pictures,
    /// Write the files in presets/ from the library's presets
    Presets,
    /// Install pfx from its packages and from git, and run a new game with each
    Outside,
    /// Print what each case costs in emulated cycles
    Bench(bench::Options),
}

fn main() -> ExitCode {
    perform(Task::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn perform(task: Task) -> Result<ExitCode> {
    match task {
        Task::Demo => demo()?,
        Task::Build => {
            dist::programs::build_all()?;
            for elf in console::build_examples(None)? {
                println!("{}", elf.with_extension("exe").display());
            }
        }
        Task::Dist => println!("{}", dist::kit("release")?.display()),
        Task::Run { name, options } => {
            let windowed = options.iter().any(|option| option.starts_with("--window"));
            setup::install(&[if windowed { Package::Mednafen } else { Package::Core }])?;
            let mut pfx = cargo();
            pfx.args(["pfx", "run"]).args(console::build_examples(Some(&name))?).args(options);
            return Ok(pfx.status()?.code().map_or(ExitCode::FAILURE, |code| (code as u8).into()));
        }
        Task::Editor { bench: false } => println!("{}", editor::site()?.display()),
        Task::Editor { bench: true } => editor::in_browser("bench")?,
        Task::Kernels { names } => console::kernels().args(names).run()?,
        Task::Pictures => pictures::make()?,
        Task::Presets => {
            for name in psx_particles::presets::ALL.iter().map(|it| pfx::compile::file_stem(it)) {
                let path = root().join(format!("presets/{name}.toml"));
                pfx::output::write(&path, pfx::compile::preset(&name)?.as_bytes())?;
            }
        }
        Task::Test { parts, bless } => suite::run(&parts, bless)?,
        Task::Outside => suite::run(&[suite::Part::Outside], false)?,
        Task::Bench(options) => bench::print(&options)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn demo() -> Result<()> {
    let windowed = window::has_display();
    setup::install(if windowed { &[Package::Core, Package::Mednafen] } else { &[Package::Core] })?;
    for elf in console::build_examples(Some(DEMO))? {
        let (exe, gif) = (elf.with_extension("exe"), root().join(format!("target/psx/{DEMO}.gif")));
        let options = run::Options {
            output: vec![gif.clone()],
            every: 4,
            ..run::Options::frames(arena::FRAMES)
        };
        run::run(&Program::open(&elf)?, &options, |_| {})?.success()?;
        println!("Recording: {}\nPS-X EXE:  {}", gif.display(), exe.display());
        if windowed {
            window::command(&window::Options::default(), &exe, None)?.run()?;
        }
    }
    Ok(())
}
