//! `pfx.h`, and what it says of each function.

use crate::shell::root;
use anyhow::Result;
use psx_particles::{Feature, limits, presets};
use std::{
    fmt::Write,
    fs,
    hash::{DefaultHasher, Hasher},
};

pub struct Header {
    pub text: String,
    /// A hash of its declarations.
    pub interface: String,
}

/// What decides which build of a function is called.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    /// The system or stateless effect that it is given. It may return text.
    Handle { is_text: bool },
    /// Its third argument, which is the dimensions or a `pfx_config`.
    Argument { is_in_config: bool },
    /// It is the pool's.
    Pool,
    /// It is the same for both dimensions.
    Neither,
}

impl Header {
    pub fn generate() -> Result<Self> {
        let source = root().join("crates/capi");
        let config = cbindgen::Config::from_file(source.join("cbindgen.toml"))
            .map_err(anyhow::Error::msg)?;
        let mut body = Vec::new();
        cbindgen::Builder::new()
            .with_config(config)
            .with_src(source.join("src/lib.rs"))
            .generate()?
            .write(&mut body);
        let mut hasher = DefaultHasher::new();
        hasher.write(&body);
        let interface = format!("{:08x}", hasher.finish() as u32);

        let mut text = fs::read_to_string(source.join("head.h"))?;
        writeln!(
            text,
            "\n#define PFX_VERSION \"{}\"\n#define PFX_INTERFACE \"{interface}\"\n",
            env!("CARGO_PKG_VERSION")
        )?;
        writeln!(text, "// The most of each that one effect may have.")?;
        for (name, most) in [
            ("BURSTS", limits::BURSTS),
            ("FORCES", limits::FORCES),
            ("KEYS", limits::KEYS),
            ("PARTS", limits::PARTS),
            ("POLYLINE", limits::POLYLINE),
            ("SUB_EMITTERS", limits::SUB_EMITTERS),
        ] {
            writeln!(text, "#define PFX_MAX_{name} {most}")?;
        }
        let presets = presets::ALL.iter().map(|it| format!("\"{}\"", pfx::compile::file_stem(it)));
        text +=
            &list("The names that pfx_add_preset and pfx_copy_preset take.", "PRESETS", presets);
        text += &list(
            "What pfx_link can give a system the code of.",
            "FEATURES",
            Feature::ALL.iter().map(|it| it.name().into()),
        );
        text += &format!(
            "\n{}\n{}",
            String::from_utf8(body)?,
            fs::read_to_string(source.join("tail.h"))?
        );
        Ok(Self { text, interface })
    }

    /// Each function of the archive, without its `pfx_`.
    pub fn functions(&self) -> impl Iterator<Item = (&str, Choice)> {
        self.text.match_indices('\n').filter_map(|(start, _)| {
            let rest = &self.text[start + 1..];
            let (before, after) = rest.lines().next()?.split_once('(')?;
            let (result, name) = before.rsplit_once("pfx_")?;
            if result.is_empty()
                || result.starts_with([' ', '/', '#'])
                || result.starts_with(char::is_uppercase)
                || result.starts_with("static")
                || result.starts_with("typedef")
                || name == "fixed_needs_a_constant"
            {
                return None;
            }
            let choice = match after.split([',', ')']).next()? {
                _ if name.starts_with("pool_") => Choice::Pool,
                "uint32_t *system" | "uint32_t *stateless" => {
                    Choice::Handle { is_text: result.contains("char") }
                }
                _ if name.starts_with("init") => Choice::Argument { is_in_config: true },
                _ if name.starts_with("stateless_init") => Choice::Argument { is_in_config: false },
                _ => Choice::Neither,
            };
            Some((name, choice))
        })
    }
}

/// A macro that gives each item to another.
fn list(comment: &str, name: &str, items: impl Iterator<Item = String>) -> String {
    let rows: Vec<_> = Vec::from_iter(items.map(|it| format!("X({it})")))
        .chunks(6)
        .map(|row| row.join(" "))
        .collect();
    format!("\n// {comment}\n#define PFX_{name}(X) \\\n  {}\n", rows.join(" \\\n  "))
}
