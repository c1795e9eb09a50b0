//! PNG to TIM.

use image::{Rgba, RgbaImage};
use pfx_build::{Compiled, Diagnostic};
use psx_particles::{TextureDepth, gpu::Tim, presets};

/// The color word of each texel, row by row.
pub fn texels(tim: &Tim<'_>) -> Vec<u16> {
    let split = |&byte: &u8| {
        if tim.depth == TextureDepth::Four { vec![byte & 15, byte >> 4] } else { vec![byte] }
    };
    let indices = tim.pixels.words.as_flattened().iter().flat_map(split);
    indices
        .map(|index| u16::from_le_bytes(tim.palette.unwrap().words[usize::from(index)]))
        .collect()
}

fn compile(picture: &RgbaImage, more: &str) -> Result<Compiled, Diagnostic> {
    let directory = tempfile::tempdir().unwrap();
    picture.save(directory.path().join("a.png")).unwrap();
    let text = format!("version = 1\n[effect.a]\nrate = 1\nsprite = \"a.png\"\n{more}");
    pfx_build::compile_text(&text, directory.path().join("a.toml"))
}

fn row(pixels: &[[u8; 4]]) -> RgbaImage {
    RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap()
}

#[test]
fn holes_and_the_blend_bit_follow_alpha_and_the_blend() {
    let picture = row(&[[255, 0, 0, 255], [255, 0, 0, 130], [255, 0, 0, 0], [0, 0, 0, 255]]);
    for (blend, expected) in [
        ("opaque", [0x001F, 0x001F, 0, 0x8000]),
        ("average", [0x001F, 0x801F, 0, 0x0421]),
        ("add", [0x801F, 0x8010, 0, 0]),
        ("subtract", [0x801F, 0x8010, 0, 0]),
    ] {
        let compiled = compile(&picture, &format!("blend = \"{blend}\"")).unwrap();
        let tim = compiled.file().tim().unwrap();
        assert_eq!((tim.depth, &texels(&tim)[..4]), (TextureDepth::Four, &expected[..]), "{blend}");
    }
    let solid = compile(&row(&[[255, 0, 0, 255], [0, 0, 0, 255]]), "blend = \"average\"").unwrap();
    assert_eq!(texels(&solid.file().tim().unwrap())[..3], [0x801F, 0x8000, 0]);
}

#[test]
fn reducing_colors_keeps_holes_bits_and_the_picture() {
    let picture = RgbaImage::from_fn(32, 32, |x, y| {
        Rgba([8 * x as u8, 8 * y as u8, 99, [0, 128, 255][x as usize / 11]])
    });
    for (settings, depth, most_error) in
        [("", TextureDepth::Eight, 1.0), ("[texture]\nbits = 4", TextureDepth::Four, 3.0)]
    {
        let compiled = compile(&picture, &format!("blend = \"average\"\n{settings}")).unwrap();
        let (tim, mut error) = (compiled.file().tim().unwrap(), 0);
        for (pixel, texel) in picture.pixels().zip(texels(&tim)) {
            assert_eq!((texel == 0, texel >= 0x8000), (pixel[3] == 0, pixel[3] == 128));
            error +=
                if texel == 0 { 0 } else { (texel >> 5 & 31).abs_diff((pixel[1] >> 3).into()) };
        }
        assert!(tim.depth == depth && f64::from(error) / (21.0 * 32.0) < most_error, "{error}");
    }
}

#[test]
fn images_and_the_presets_sheet_share_a_page() {
    let compiled = compile(&row(&[[0, 255, 0, 255]; 5]), "[effect.b]\nsprite = \"heart\"").unwrap();
    let (tim, sheet) = (compiled.file().tim().unwrap(), Tim::parse(presets::SHEET).unwrap());
    let (page, width) =
        (texels(&tim), usize::from(tim.pixels.size.0 * tim.depth.texels_per_word()));
    let heart = compiled.with_effects(|all| all.named("b").unwrap().look.sprite().unwrap());
    assert_eq!(
        (&page[..6], heart.corner),
        (&[0x3E0, 0x3E0, 0x3E0, 0x3E0, 0x3E0, 0][..], (6 + 96, 0))
    );
    assert_eq!(page[8 * width + 102..][..16], texels(&sheet)[8 * 128 + 96..][..16]);
}

#[test]
fn what_does_not_fit_is_refused() {
    let square = |side| RgbaImage::from_pixel(side, side, Rgba([9, 9, 9, 255]));
    for (side, more, says) in [
        (257, "", "257x257 pixels, and the limit is 256x256"),
        (200, "[effect.b]\nsprite = \"a.png\"\nblend = \"add\"", "do not fit in one texture page"),
        (8, "frames = { random = 3 }", "does not divide into 3 frames"),
        (8, "[effect.b]\nsprite = { image = \"a.png\", size = 9 }", "within its image of 8x8"),
        (8, "[effect.b]\nsprite = { size = 9 }", "share one texture"),
        (8, "[texture]\nposition = [640, 250]", "runs out of its page"),
        (8, "[texture]\nposition = [1024, 0]", "within VRAM"),
        (8, "[texture]\npalette_position = [8, 500]", "multiple of 16"),
        (8, "[texture]\npalette_position = [768, 2]", "overlap"),
        (8, "[texture]\nbits = 16", "4 or 8"),
    ] {
        let error = compile(&square(side), more).unwrap_err();
        assert!(error.message().contains(says) && error.line().is_some(), "{error}");
    }
    assert!(compile(&square(256), "").is_ok());
}

#[test]
fn a_rect_is_packed_at_an_even_column_and_width() {
    const GREEN: u16 = 0x3E0;
    for (width, count, packed) in [(13, 1, 14), (15, 3, 6), (12, 4, 4), (8, 2, 4), (256, 1, 254)] {
        let more = format!("look = \"sprite\"\nframes = {{ over_life = {count} }}");
        let more = more + "\n[effect.b]\nsprite = \"bead\"\nlook = \"sprite\"";
        let compiled = compile(&row(&vec![[0, 255, 0, 255]; width]), &more).unwrap();
        assert_eq!(compiled.warnings, []);
        let [a, b] = ["a", "b"].map(|name| {
            compiled.with_effects(|all| all.named(name).unwrap().look.sprite().unwrap())
        });
        assert_eq!((a.corner, usize::from(a.size.0), b.corner.0 % 2), ((0, 0), packed, 0));
        let frame: Vec<_> =
            (0..packed).map(|x| if x < width / count { GREEN } else { 0 }).collect();
        assert_eq!(texels(&compiled.file().tim().unwrap())[..packed * count], frame.repeat(count));
    }
}

#[test]
fn an_odd_rect_that_the_file_asks_for_gets_a_warning() {
    for (sprite, says) in [
        ("{ corner = [1, 0], size = 8 }", "`corner` is odd"),
        ("{ size = [7, 8] }", "width is odd"),
        ("{ image = \"v1.png\", corner = [1, 0], size = 2 }", "`corner` is odd"),
        ("{ image = \"v1.png\", size = [3, 2] }", "width is odd"),
        ("\"bricks\"\nframes = { patch = 3 }", "`patch` is odd"),
    ] {
        let warnings = |look: &str| {
            let text = format!("version = 1\n[effect.a]\nrate = 1\n{look}\nsprite = {sprite}");
            let path = crate::in_repository(crate::formats::V1_TOML);
            pfx_build::compile_text(&text, path).unwrap().warnings
        };
        let [warning] = &warnings("look = \"sprite\"")[..] else { panic!("{sprite}") };
        assert!(warning.message().contains(says) && warnings("size = 9").is_empty(), "{warning}");
    }
}
