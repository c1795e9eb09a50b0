//! Flashes, soft alpha and palettes.

use super::*;

#[test]
fn a_flash_fills_the_viewport_from_anywhere_and_shakes_it() {
    let flash = STILL
        .geometry(&Geometry::Flash)
        .blend(Blend::Add)
        .lifetime(fx!(1), fx!(1))
        .shake(8)
        .color(Color::hex(0x402010), Color::hex(0x402010));
    let (mut system, effect) = system::<3>(60, flash);
    assert_eq!(system.shake(), (0, 0));
    system.burst(effect, (0, 0, -9000), 1);
    let nodes =
        draw(&system, &View::through(LIKE_FLAT).viewport((160, 0), (160, 240)).shake((3, 3)));
    assert_eq!(nodes.last(), Some(&(0, vec![0x6210_2040, 160, 240 << 16 | 160])));
    let heights = Vec::from_iter((0..60).map(|_| {
        system.step();
        system.shake().1
    }));
    assert!(
        heights.contains(&8)
            && heights.contains(&-8)
            && heights[50..].iter().all(|it| it.abs() <= 2)
            && heights[59] == 0,
        "{heights:?}"
    );
}

#[test]
fn soft_alpha_subtracts_its_mask_and_then_adds_its_palette() {
    const FADING: Curves = Curves::new().opacity(keys![0 => 1, 1 => 0]);
    let page = Texture::new((640, 0), TextureDepth::Four, (640, 256));
    let smoke = SQUARE
        .look(PICTURE)
        .lifetime(fx!(1), fx!(1))
        .texture(page)
        .palettes(4)
        .soft_alpha(SoftAlpha::Mask)
        .curves(&FADING)
        .color(Color::hex(0xFF0000), Color::hex(0xFF0000));
    for effect in [smoke, smoke.geometry(&const { Geometry::Card(Card::new(Facing::Camera)) })] {
        for (ticks, palette, opacity) in [(6, 0, 115), (36, 2, 51)] {
            for quads in both(effect, middle(), ticks) {
                let [mask, paint] = &quads[..] else { panic!("{quads:?}") };
                assert_eq!(mask.corners, paint.corners);
                assert_eq!(
                    [mask, paint]
                        .map(|it| (it.page >> 5 & 3, (it.palette - u32::from(page.palette)) >> 6)),
                    [(2, 4), (1, palette)]
                );
                assert!(
                    mask.colors[0] % 0x010101 == 0
                        && (mask.colors[0] & 0xFF).abs_diff(opacity) < 5
                        && paint.colors[0].abs_diff(opacity) < 5,
                    "{quads:?}"
                );
            }
        }
    }
}

#[test]
fn a_cut_card_with_soft_alpha_has_both_passes_or_neither() {
    let huge = card(Card::new(Facing::Plane(Vector::UP))).size(fx!(900), fx!(900)).look(PICTURE);
    let (mut system, effect) = system::<3>(30, huge.soft_alpha(SoftAlpha::Brightness));
    system.burst(effect, (0, 0), 1);
    let view = View::through(Camera::look_at(vector!(30, -40, -20), vector!(90, 0, 150)));
    let counts = Vec::from_iter((0..90).map(|room| draw_in(&system, &view, room).0.len()));
    assert!(counts[89] >= 4 && counts.iter().all(|count| count % 2 == 0), "{counts:?}");
}
