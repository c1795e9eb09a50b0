//! An effect file as C: a name for each effect, the sizes that a system needs for them, and the code that they use.

use anyhow::{Result, ensure};
use pfx_build::Compiled;
use psx_particles::{Arrays, Effect, Feature, ParticleSystem, Place, TickRate, foreign};
use std::{
    fmt::Write,
    path::{Path, PathBuf},
};

/// How both files start.
pub const BANNER: &str = "/* Written by pfx build. */";

/// Words that C, C++ or a compiler for MIPS already has a meaning for.
const TAKEN: &str = "and asm auto bool break case catch char class const continue default delete do double else enum explicit \
    export extern false float for friend goto if inline int linux long mips mutable namespace new not operator or private \
    protected public register restrict return short signed sizeof static struct switch template this throw true try typedef \
    typeof union unix unsigned using virtual void volatile while xor";

/// What C to write.
#[derive(Clone, Debug, clap::Args)]
#[group(id = "c_source")]
pub struct Options {
    /// Write C source here, and its header beside it. The compiled file is then written only with -o
    #[arg(long, value_name = "FILE.c")]
    pub c: Option<PathBuf>,
    /// The dimensions of the system that it is for
    #[arg(long, default_value_t = 3, value_name = "N", requires = "c", value_parser = clap::value_parser!(u8).range(2..=3))]
    pub dimensions: u8,
    /// Leave the file's bytes out of the C, since the game reads them from its disc
    #[arg(long, requires = "c", requires = "output")]
    pub on_disc: bool,
    /// Write a rule for Make that lists the file and its images
    #[arg(long, value_name = "FILE.d", requires = "c")]
    pub depfile: Option<PathBuf>,
}

/// `name` as a C identifier.
pub fn identifier(name: &str) -> String {
    let word = name.to_ascii_lowercase().replace(|it: char| !it.is_ascii_alphanumeric(), "_");
    let is_usable =
        word.starts_with(char::is_alphabetic) && !TAKEN.split_whitespace().any(|it| it == word);
    if is_usable { word } else { format!("effect_{word}") }
}

/// Octal escapes have at most three digits, so no later character can join one.
fn literal(text: &str) -> String {
    let escaped = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b" _-".contains(&byte) {
            char::from(byte).into()
        } else {
            format!("\\{byte:03o}")
        }
    };
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}

/// The source and the header, for the effect file called `stem`.
pub fn write(
    compiled: &Compiled,
    stem: &str,
    header_name: &str,
    options: &Options,
) -> Result<[String; 2]> {
    ensure!(
        !header_name.contains(['"', '\\', '\n', '?', '\'']),
        "C cannot include a file called {header_name:?}"
    );
    let (name, dimensions) = (identifier(stem), options.dimensions);
    let (upper, bytes) = (name.to_uppercase(), compiled.bytes.len());
    let (names, sizes) = compiled.with_effects(|effects| {
        let names = Vec::from_iter(effects.as_slice().iter().map(|it| it.name.to_owned()));
        (
            names,
            if dimensions == 2 {
                Sizes::of::<2>(effects.as_slice())
            } else {
                Sizes::of::<3>(effects.as_slice())
            },
        )
    });
    let (Sizes { particles, streams, spare }, fields) =
        (sizes?, Vec::from_iter(names.iter().map(|it| identifier(it))));
    for (index, field) in fields.iter().enumerate() {
        let first = fields.iter().position(|it| it == field).unwrap_or(index);
        ensure!(
            first == index,
            "the effects {:?} and {:?} would both be `{field}` in C. Rename one",
            names[first],
            names[index]
        );
    }

    let header = format!(
        "{BANNER}

#ifndef {upper}_EFFECTS_H
#define {upper}_EFFECTS_H

#include <pfx.h>

/* For PFX_SYSTEM. The streams and particles are enough to play each effect once, all at the same time. */
#define {upper}_EFFECTS {}
#define {upper}_STREAMS {streams}
#define {upper}_PARTICLES {particles}
#define {upper}_SPARE(particles) (0{spare})

/* The length of the compiled file. */
#define {upper}_FILE_BYTES {bytes}

#ifdef __cplusplus
extern \"C\" {{
#endif

/* For pfx_add_kit, with a {dimensions}D system. */
extern const pfx_kit {name}_kit;

/* Each effect's number, once the kit has been added. */
extern struct {name}_numbers {{
  int32_t {};
}} {name}_effects;

#ifdef __cplusplus
}}
#endif

#endif
",
        names.len(),
        fields.join(", "),
    );

    let mut source = format!("{BANNER}\n\n#include \"{header_name}\"\n\n");
    if !options.on_disc {
        writeln!(source, "static const uint8_t file[] __attribute__((aligned(4))) = {{")?;
        for row in compiled.bytes.chunks(24) {
            writeln!(source, "  {}", String::from_iter(row.iter().map(|byte| format!("{byte},"))))?;
        }
        writeln!(source, "}};")?;
    }
    writeln!(
        source,
        "static uint32_t memory[PFX_FILE_BYTES({}) / 4];",
        compiled.file().memory_needed()
    )?;
    writeln!(source, "static const pfx_feature *const features[] = {{")?;
    // Nearly every game has a floor, and its code is small.
    for feature in compiled.features().into_iter().chain([Feature::Floor]) {
        writeln!(source, "  PFX_FEATURE({dimensions}, {}),", feature.name())?;
    }
    writeln!(
        source,
        "  NULL}};\nstatic const char *const names[] = {{{}NULL}};\n",
        String::from_iter(names.iter().map(|it| literal(it) + ", "))
    )?;
    writeln!(
        source,
        "struct {name}_numbers {name}_effects = {{{}}};",
        vec!["PFX_ERROR_UNKNOWN"; names.len()].join(", ")
    )?;
    let file = if options.on_disc { "NULL, 0" } else { "file, sizeof file" };
    writeln!(
        source,
        "const pfx_kit {name}_kit = {{{file}, memory, sizeof memory, features, names, (int32_t *)&{name}_effects}};"
    )?;
    Ok([source, header])
}

/// A rule with no recipe, and an empty one for each image so that Make does not stop if that is removed.
pub fn depfile(target: &Path, inputs: &[PathBuf]) -> String {
    let escaped = |path: &Path| {
        path.to_string_lossy()
            .replace('\\', "/")
            .replace('$', "$$")
            .replace(' ', "\\ ")
            .replace('#', "\\#")
    };
    let inputs = Vec::from_iter(inputs.iter().map(|it| escaped(it)));
    format!(
        "{}: {}\n{}",
        escaped(target),
        inputs.join(" "),
        String::from_iter(inputs.iter().skip(1).map(|it| format!("{it}:\n")))
    )
}

struct Sizes {
    particles: usize,
    streams: usize,
    /// Terms to add, in C.
    spare: String,
}

type System<'a, const D: usize> =
    ParticleSystem<'a, D, Arrays<'a, D, 16_000, 64, 255, 0, 400_000, ()>>;

impl Sizes {
    /// Plays each effect that no other starts, for as long as it takes to fill.
    fn of<const D: usize>(effects: &[&Effect<'_>]) -> Result<Self> {
        let mut sizes = Self { particles: 0, streams: 0, spare: String::new() };
        for effect in effects {
            match (System::<D>::spare_needed(effect, 1), effect.limit) {
                (0, _) => {}
                (words, Some(limit)) => write!(
                    sizes.spare,
                    " + {words} * ((particles) < {limit} ? (particles) : {limit})"
                )?,
                (words, None) => write!(sizes.spare, " + {words} * (particles)")?,
            }
            if !effects
                .iter()
                .any(|other| foreign::children(other).any(|child| std::ptr::eq(child, *effect)))
            {
                let (particles, streams) = peaks::<D>(effect);
                // Other seeds, and a floor, give a few more.
                (sizes.particles, sizes.streams) =
                    (sizes.particles + particles + particles / 4 + 8, sizes.streams + streams);
            }
        }
        Ok(Self { particles: sizes.particles.min(16_000), ..sizes })
    }
}

/// The most particles and streams that one emitter has.
fn peaks<const D: usize>(effect: &Effect<'_>) -> (usize, usize) {
    fn family(effect: &Effect<'_>) -> usize {
        1 + foreign::children(effect).map(family).sum::<usize>()
    }
    let mut memory = Box::new_uninit();
    let system = System::<D>::new_in(&mut memory, TickRate::HZ_20, 1);
    _ = system.add_collider(psx_particles::Shape::floor(psx_particles::fx!(200)));
    // One whose trails do not fit here has no limit, and is reckoned as a console could hold it.
    let Ok(emitter) = system.add_effect(effect).and_then(|id| system.play(id, Place::at((0, 0))))
    else {
        return (256, family(effect));
    };
    for tick in 0..1200 {
        system.move_to(emitter, (5 * (tick % 400 - 200i16).abs() - 1000, 0));
        system.step();
    }
    (system.counts().peak, family(effect).max(system.counts().streams.peak))
}
