//! `libpfx.a`.
//!
//! Rust's own archive exports `memcpy` and libgcc's names, and has everything in one object. So each part is linked into an
//! object of its own, in which only `pfx_` names are global. The interface is built once for each dimension, and
//! `dispatch.s` chooses between them.

use super::{
    header::{Choice, Header},
    tool,
};
use crate::{
    console,
    shell::{Run, root},
};
use anyhow::Result;
use psx_particles::Feature;
use std::{
    fs,
    path::{Path, PathBuf},
};

/// No float crosses the interface, so without these an SDK's linker has no ABI to warn of. The note would have a
/// linker add a segment for the stack, from which PSn00bSDK's `elf2x` makes a file of 2 GB.
const DROPPED: [&str; 5] =
    ["-R.note.GNU-stack", "-R.llvm*", "-R.gnu.attributes", "-R.MIPS.abiflags", "-R.comment"];

pub fn build(header: &Header) -> Result<Vec<u8>> {
    let work = root().join("target/console/dist");
    fs::create_dir_all(&work)?;
    let same = |wanted| {
        header
            .functions()
            .filter(move |it| it.1 == wanted)
            .map(|(name, _)| [0; 2].map(|_| format!("pfx_{name}")))
    };
    let mut members = Vec::new();
    for (feature, own) in [("flat", "pfx_2d"), ("solid", "pfx_3d")] {
        let mut cargo = console::cargo("rustc")?;
        cargo
            .args([
                "--package",
                "pfx-capi",
                "--crate-type",
                "staticlib",
                "--no-default-features",
                "--features",
                feature,
            ])
            .run()?;
        let functions = header.functions().filter_map(|(name, choice)| match choice {
            Choice::Handle { .. } => Some((name.into(), String::new())),
            Choice::Argument { .. } => {
                Some((name.into(), format!("_for_header_{}", header.interface)))
            }
            _ => None,
        });
        let features =
            Feature::ALL.iter().map(|it| (format!("feature_{}", it.name()), String::new()));
        let names = functions
            .chain(features)
            .map(|(name, ending)| [format!("pfx_{name}"), format!("{own}_{name}{ending}")]);
        members.push(extract(work.join(format!("{own}.o")), names)?);
    }
    members.push(extract(work.join("pfx_pool.o"), same(Choice::Pool))?);
    members.push(extract(work.join("pfx_common.o"), same(Choice::Neither))?);

    let by_handle = header.functions().filter_map(|(name, choice)| {
        let Choice::Handle { is_text } = choice else { return None };
        Some(format!("by_handle {name}, {}\n", if is_text { "no_text" } else { "-4" }))
    });
    let by_argument = header.functions().filter_map(|(name, choice)| {
        let Choice::Argument { is_in_config } = choice else { return None };
        Some(format!("by_argument {name}, {}, {}\n", header.interface, u8::from(is_in_config)))
    });
    members.push(assemble(&work.join("pfx_by_handle.s"), by_handle)?);
    members.push(assemble(&work.join("pfx_by_argument.s"), by_argument)?);

    let library = work.join("libpfx.a");
    fs::write(&library, "!<arch>\n")?;
    tool("ar").arg("rcsD").arg(&library).args(members).run()?;
    Ok(fs::read(library)?)
}

/// Makes `object` of what the last build has for some symbols, each with its old name and its new.
fn extract(object: PathBuf, names: impl Iterator<Item = [String; 2]>) -> Result<PathBuf> {
    let (mut ld, mut objcopy) = (tool("ld"), tool("objcopy"));
    for [old, new] in names {
        ld.arg(format!("--require-defined={old}"));
        objcopy
            .args([format!("--redefine-sym={old}={new}"), format!("--keep-global-symbol={new}")]);
    }
    ld.args([
        "--relocatable",
        "--gc-sections",
        "--strip-debug",
        "target/console/mipsel-sony-psx/release/libpfx_capi.a",
        "-o",
    ])
    .arg(&object)
    .run()?;
    objcopy.args(DROPPED).arg(&object).run()?;
    Ok(object)
}

fn assemble(source: &Path, lines: impl Iterator<Item = String>) -> Result<PathBuf> {
    let object = source.with_extension("o");
    fs::write(
        source,
        format!(".include \"crates/capi/dispatch.s\"\n{}", String::from_iter(lines)),
    )?;
    tool("as")
        .args(["-march=r3000", "-mabi=32", "-msoft-float", "-G0", "--fatal-warnings"])
        .arg(source)
        .arg("-o")
        .arg(&object)
        .run()?;
    tool("objcopy").args(DROPPED).arg(&object).run()?;
    Ok(object)
}
