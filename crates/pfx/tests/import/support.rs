//! Emitters in either format, and what importing them gives.

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{Compression, write::GzEncoder};
use glam::Vec2;
use image::{ImageFormat, Rgba, RgbaImage};
use pfx::import::{Imported, Options, import};
use psx_particles::{Effect, Fx, System2d, TickRate, Vector};
use std::{
    collections::BTreeMap,
    fs,
    io::{Cursor, Write},
    path::PathBuf,
    process::Command,
};
use tempfile::TempDir;

/// Settings by their names in a `.pex`, with a dot before an attribute other than `value`.
#[derive(Clone, Debug)]
pub struct Emitter(pub BTreeMap<String, String>);

impl Emitter {
    /// A thin orange jet, well within the budget, changed by `settings` such as `speed=9 gravity.y=-4`.
    pub fn new(settings: &str) -> Self {
        let usual = "maxParticles=40 particleLifespan=1 duration=-1 emitterType=0 angle=90 speed=100 \
            startParticleSize=20 blendFuncSource=770 blendFuncDestination=1 \
            startColor.red=1 startColor.green=0.5 startColor.blue=0 startColor.alpha=1";
        Self(BTreeMap::new()).with(usual).with(settings).embedding(&spot())
    }

    pub fn with(self, settings: &str) -> Self {
        let pairs = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
        pairs.fold(self, |emitter, (key, value)| emitter.set(key, value))
    }

    pub fn set(mut self, key: &str, value: &str) -> Self {
        self.0.insert(key.into(), value.into());
        self
    }

    pub fn without(mut self, key: &str) -> Self {
        self.0.remove(key);
        self
    }

    pub fn embedding(self, image: &RgbaImage) -> Self {
        self.with_data(&gzip(&encode(image, ImageFormat::Png)))
    }

    pub fn with_data(self, bytes: &[u8]) -> Self {
        self.set("texture.data", &STANDARD.encode(bytes))
    }

    pub fn naming(self, texture: &str) -> Self {
        self.without("texture.data").set("texture.name", texture)
    }

    pub fn pex(&self) -> String {
        let mut elements = BTreeMap::<_, String>::new();
        for (key, value) in &self.0 {
            let (element, attribute) = key.split_once('.').unwrap_or((key, "value"));
            *elements.entry(element).or_default() += &format!(" {attribute}=\"{value}\"");
        }
        let lines: String =
            elements.iter().map(|(name, rest)| format!("<{name}{rest}/>\n")).collect();
        format!(
            "<?xml version=\"1.0\"?>\n<particleEmitterConfig>\n{lines}</particleEmitterConfig>\n"
        )
    }

    fn plist_entries(&self) -> impl Iterator<Item = (String, &str)> {
        let name = |key: &str| match key.split_once('.') {
            Some(("texture", "name")) => "textureFileName".into(),
            Some(("texture", "data")) => "textureImageData".into(),
            Some((element, part)) if part.len() > 1 => {
                format!("{element}{}{}", part[..1].to_uppercase(), &part[1..])
            }
            _ => key.replace('.', ""),
        };
        self.0.iter().map(move |(key, value)| (name(key), value.as_str()))
    }

    pub fn plist(&self) -> String {
        let entry = |(key, value): (String, &str)| {
            let kind = if key.starts_with("texture") { "string" } else { "real" };
            format!("<key>{key}</key>\n<{kind}>{value}</{kind}>\n")
        };
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"PropertyList-1.0.dtd\">\n\
             <plist version=\"1.0\">\n<dict>\n{}</dict>\n</plist>\n",
            self.plist_entries().map(entry).collect::<String>()
        )
    }

    pub fn binary_plist(&self) -> Vec<u8> {
        let value = |text: &str| text.parse().map_or(text.into(), plist::Value::Real);
        binary(plist::Value::Dictionary(
            self.plist_entries().map(|(key, text)| (key, value(text))).collect(),
        ))
    }
}

pub fn binary(value: plist::Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    value.to_writer_binary(&mut bytes).unwrap();
    bytes
}

/// A white picture whose alpha depends on the place, from -1 to 1 on each axis.
pub fn picture(alpha: impl Fn(Vec2) -> f32) -> RgbaImage {
    RgbaImage::from_fn(32, 32, |x, y| {
        let place = (Vec2::new(x as f32, y as f32) - 15.5) / 16.0;
        Rgba([255, 255, 255, (255.0 * alpha(place)) as u8])
    })
}

pub fn spot() -> RgbaImage {
    picture(|place| 1.0 - place.length())
}

/// A cut-out that is not round.
pub fn bar() -> RgbaImage {
    picture(|place| f32::from(place.y.abs() < 0.4))
}

pub fn encode(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// A folder in which `in.pex`, whatever it holds, is imported to `out.toml`.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn import(&self, source: impl AsRef<[u8]>, options: &Options) -> anyhow::Result<Imported> {
        import(&self.write("in.pex", source), &self.path("out.toml"), options)
    }
}

/// What it printed: to standard output if it succeeded, and to standard error if not.
pub fn pfx(folder: &Folder, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pfx"));
    let output = command.current_dir(folder.path("")).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// At the editor's own scale, so that numbers can be compared with the file's.
pub fn unscaled() -> Options {
    Options { scale: Some(1.0), ..Options::default() }
}

pub fn imported(source: impl AsRef<[u8]>) -> Imported {
    Folder::new().import(source, &unscaled()).unwrap()
}

pub fn refusal(source: impl AsRef<[u8]>) -> String {
    format!("{:#}", Folder::new().import(source, &unscaled()).unwrap_err())
}

/// Both of the files.
pub fn result(imported: Imported) -> (String, Vec<u8>) {
    (imported.toml, imported.png)
}

pub fn texture(imported: &Imported) -> RgbaImage {
    image::load_from_memory(&imported.png).unwrap().into_rgba8()
}

/// Runs `work` on the effect as a game would load it.
pub fn with_effect<R>(imported: &Imported, work: impl FnOnce(&Effect<'_>) -> R) -> R {
    let folder = Folder::new();
    folder.write("out-texture.png", &imported.png);
    let compiled = pfx_build::compile_text(&imported.toml, folder.path("out.toml")).unwrap();
    assert_eq!(compiled.warnings, []);
    compiled.with_effects(|effects| work(effects.first()))
}

/// The age and place of each particle in each tick of the first `seconds`.
pub fn play(imported: &Imported, seconds: u32) -> Vec<Vec<(f32, Vec2)>> {
    with_effect(imported, |effect| {
        let mut system = Box::new(System2d::<3000>::new(TickRate::NTSC, 7));
        let id = system.add_effect(effect).unwrap();
        system.play(id, Vector::ZERO).unwrap();
        let tick = |_| {
            system.step();
            let seen = system.particles().map(|it| (it.age().to_num(), plane(it.position())));
            seen.collect()
        };
        (0..60 * seconds).map(tick).collect()
    })
}

pub fn plane(vector: Vector) -> Vec2 {
    Vec2::new(vector.x.to_num(), vector.y.to_num())
}

pub fn floats((least, most): (Fx, Fx)) -> (f32, f32) {
    (least.to_num(), most.to_num())
}

/// The number of the first line of `text` that has `part`.
pub fn line_of(text: &str, part: &str) -> usize {
    text.lines().position(|line| line.contains(part)).unwrap() + 1
}

#[track_caller]
pub fn assert_has(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
