//! Where a texture is found, and what becomes of it.

use crate::support::*;
use flate2::{Compression, write::ZlibEncoder};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use pfx::import::Options;
use std::io::{Cursor, Write};

fn png() -> Vec<u8> {
    encode(&bar(), ImageFormat::Png)
}

fn expected() -> (String, Vec<u8>) {
    result(imported(Emitter::new("").embedding(&bar()).pex()))
}

#[test]
fn every_packing_of_an_embedded_image_is_read() {
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::default());
    zlib.write_all(&png()).unwrap();
    let tiff = gzip(&encode(&bar(), ImageFormat::Tiff));
    for data in [png(), zlib.finish().unwrap(), tiff] {
        assert_eq!(result(imported(Emitter::new("").with_data(&data).pex())), expected());
    }
    assert_ne!(result(imported(Emitter::new("").pex())), expected());
}

#[test]
fn a_tiff_is_not_multiplied_by_its_alpha_twice() {
    let mut multiplied = spot();
    multiplied.pixels_mut().for_each(|pixel| *pixel = Rgba([pixel[3]; 4]));
    let emitter = Emitter::new("").with_data(&encode(&multiplied, ImageFormat::Tiff));
    assert_eq!(result(imported(emitter.pex())), result(imported(Emitter::new("").pex())));
}

#[test]
fn the_black_of_a_jpeg_adds_nothing() {
    let on_black = RgbaImage::from_fn(32, 32, |x, y| Rgba([bar()[(x, y)][3]; 4]));
    let mut jpeg = Cursor::new(Vec::new());
    DynamicImage::from(on_black).into_rgb8().write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let texture = texture(&imported(Emitter::new("").with_data(jpeg.get_ref()).pex()));
    assert!(texture[(16, 16)][3] > 240 && texture[(16, 0)][3] < 8);
}

#[test]
fn a_named_file_is_found_beside_the_emitter() {
    let folder = Folder::new();
    folder.write("Étoile 1.PNG", png());
    folder.write("art/bar.png", png());
    for name in ["Étoile 1.PNG", "étoile 1.png", "Art\\bar.png", "C:\\Users\\me\\Étoile 1.PNG"] {
        let imported = folder.import(Emitter::new("").naming(name).pex(), &unscaled()).unwrap();
        assert_eq!(result(imported), expected(), "{name}");
    }
}

#[test]
fn a_name_that_leads_to_no_file_in_the_folder_gives_a_soft_spot() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    let outside = elsewhere.write("bar.png", png());
    let sibling = outside.parent().unwrap().file_name().unwrap().to_str().unwrap();
    folder.write("art/other.png", png());
    for name in ["gone.png", "art", "", outside.to_str().unwrap(), &format!("../{sibling}/bar.png")]
    {
        let imported = folder.import(Emitter::new("").naming(name).pex(), &unscaled()).unwrap();
        assert_has(&imported.warnings[0], &["in.pex:", "a soft spot stands in"]);
        let texture = texture(&imported);
        assert!(texture[(15, 15)][3] > 200 && texture[(1, 1)][3] == 0, "{name}");
    }
}

#[test]
fn the_option_comes_before_the_embedded_image_and_that_before_a_file() {
    let folder = Folder::new();
    let path = folder.write("bar.png", png());
    let emitter = Emitter::new("texture.name=bar.png").pex();
    assert_ne!(result(folder.import(&emitter, &unscaled()).unwrap()), expected());
    let chosen = Options { texture: Some(path), ..unscaled() };
    assert_eq!(result(folder.import(&emitter, &chosen).unwrap()), expected());
}

#[test]
fn a_plist_tries_its_file_first_and_either_texture_stands_in_for_a_damaged_other() {
    let folder = Folder::new();
    folder.write("bar.png", png());
    folder.write("cut.png", &png()[..40]);
    let damaged = Emitter::new("texture.name=bar.png").with_data(&gzip(&png())[..40]);
    let named_badly = Emitter::new("texture.name=cut.png").embedding(&bar());
    for (text, warnings) in [
        (Emitter::new("texture.name=bar.png").plist(), 0),
        (damaged.plist(), 0),
        (damaged.pex(), 1),
        (named_badly.plist(), 1),
        (named_badly.pex(), 0),
    ] {
        let imported = folder.import(text, &unscaled()).unwrap();
        assert_eq!((imported.warnings.len(), imported.png), (warnings, expected().1));
    }
}

#[test]
fn a_bad_or_huge_texture_is_refused_at_its_line() {
    let emitter = || Emitter::new("");
    let cases = [
        (emitter().set("texture.data", "not*base64"), "not base64"),
        (emitter().with_data(&gzip(&png())[..40]), "cannot be unpacked"),
        (emitter().with_data(b"some words"), "no image"),
        (emitter().with_data(&gzip(&vec![0; 17 << 20])), "limit of 16 MiB"),
        (emitter().embedding(&RgbaImage::new(2049, 1)), "limit is 2048x2048"),
    ];
    for (emitter, cause) in cases {
        let text = emitter.pex();
        assert_has(refusal(&text), &[&format!("in.pex:{}:", line_of(&text, "<texture")), cause]);
    }
}

#[test]
fn an_empty_margin_is_not_drawn() {
    let small = picture(|place| f32::from(place.abs().max_element() < 0.5));
    let imported = imported(Emitter::new("").embedding(&small).pex());
    assert_eq!(with_effect(&imported, |effect| floats(effect.size)), (10.0, 10.0));
    assert_eq!(texture(&imported)[(0, 0)][3], 255);
}

#[test]
fn a_pex_keeps_a_textures_shape_and_a_plist_stretches_it() {
    let tall = Emitter::new("").embedding(&RgbaImage::from_pixel(8, 16, Rgba([255; 4])));
    for (text, size, edge) in [(tall.pex(), 40.0, 0), (tall.plist(), 20.0, 255)] {
        let imported = imported(text);
        assert_eq!(with_effect(&imported, |effect| floats(effect.size)), (size, size));
        assert_eq!(texture(&imported)[(0, 8)][3], edge);
    }
}
