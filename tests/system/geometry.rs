//! Cards, rings, beams, swings, decals, shards and flashes, by their pixels.

use crate::{packets::*, support::*};
use psx_particles::*;

const SQUARE: Effect = STILL.size(fx!(40), fx!(40));
const PICTURE: Look = Look::Quad(Sprite::new(16, 32, 16, 16));

fn middle() -> Place<'static> {
    Place::at((160, 120))
}

/// One particle after so many ticks, in 2D and as a camera sees it from the front.
fn both(effect: Effect<'static>, place: Place<'static>, ticks: u8) -> [Vec<Primitive>; 2] {
    [
        one::<2>(effect, place, ticks, View::flat((0, 0), 5)),
        one::<3>(effect, place, ticks, View::through(LIKE_FLAT)),
    ]
}

fn one<const D: usize>(
    effect: Effect<'static>,
    place: Place<'static>,
    ticks: u8,
    view: View<'_, impl Projection<D>>,
) -> Vec<Primitive> {
    let (mut system, effect) = system::<D>(60, effect);
    assert_eq!(system.burst(effect, place, 1), 1);
    steps(&mut system, ticks);
    primitives(&system, &view)
}

fn card(card: Card) -> Effect<'static> {
    SQUARE.geometry(leak(Geometry::Card(card)))
}

#[test]
fn a_card_has_its_proportions_its_pivot_and_its_emitters_pose() {
    for facing in [
        Facing::Camera,
        Facing::Plane(vector!(0, 0, -1)),
        Facing::Axis(Vector::UP),
        Facing::Upright(Vector::UP),
    ] {
        for look in [Look::Rect, PICTURE] {
            let plank = card(Card::new(facing).proportions(fx!(0.5), fx!(2)).pivot(fx!(0), fx!(1)))
                .look(look);
            for quads in both(plank, middle(), 1) {
                assert_bounds(&quads, [150.0, 40.0, 170.0, 120.0]);
            }
            if facing != Facing::Camera {
                let place =
                    middle().scale(fx!(1.5)).rotation(Rotation::about_z(Angle::degrees(90)));
                for quads in both(plank, place, 1) {
                    assert_bounds(&quads, [160.0, 105.0, 280.0, 135.0]);
                }
            }
        }
    }
}

#[test]
fn a_card_turns_about_its_axis_and_one_on_the_floor_is_foreshortened() {
    let [flat, _] =
        both(card(Card::new(Facing::Axis(Vector::UP))).spin(fx!(60), fx!(60)), middle(), 60);
    assert_bounds(&flat, [150.0, 100.0, 170.0, 140.0]);
    let lying = one::<3>(
        card(Card::new(Facing::Plane(Vector::UP))),
        Place::at((160, 200)),
        1,
        View::through(LIKE_FLAT),
    );
    let [near, far] = [256.0 / 236.0, 256.0 / 276.0];
    assert_bounds(
        &lying,
        [160.0 - 20.0 * near, 120.0 + 80.0 * far, 160.0 + 20.0 * near, 120.0 + 80.0 * near],
    );
}

#[test]
fn a_tumbling_card_shows_its_face_and_its_edge() {
    let effect = card(Card::new(Facing::Tumbling)).spin(fx!(360), fx!(360));
    let area = |tick| {
        let [a, b, c, _] = both(effect, middle(), tick)[0][0].corners[..] else { panic!() };
        ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs()
    };
    let areas = Vec::from_iter((1..60).step_by(2).map(area));
    assert!(areas.iter().any(|&it| it > 1400.0) && areas.iter().any(|&it| it < 300.0), "{areas:?}");
    assert!(areas.iter().all(|&it| it < 1750.0), "{areas:?}");
}

#[test]
fn a_stretched_card_lies_along_its_velocity() {
    let dart = card(Card::new(Facing::Velocity(fx!(0.25))))
        .size(fx!(10), fx!(10))
        .cone(vector!(1, 0), fx!(0))
        .speed(fx!(120), fx!(120));
    for quads in both(dart, middle(), 30) {
        assert_bounds(&quads, [185.0, 115.0, 225.0, 125.0]);
    }
}

#[test]
fn width_and_height_have_their_own_curves() {
    const CURVES: Curves =
        Curves::new().width(keys![0 => 1, 0.25 => 2]).height(keys![0.1 => 1, 0.2 => 0.5]);
    for quads in both(SQUARE.look(PICTURE).lifetime(fx!(1), fx!(1)).curves(&CURVES), middle(), 30) {
        assert_bounds(&quads, [120.0, 110.0, 200.0, 130.0]);
    }
}

#[test]
fn a_ring_follows_its_keys_and_has_no_gap_or_overlap() {
    const BAND: Geometry = Geometry::Ring(
        Ring::new(24)
            .inner(keys![0 => 0, 1 => 2])
            .outer(keys![0 => 1, 1 => 3])
            .edges(Color::BLACK, Color::hex(0xFF0000)),
    );
    for quads in
        both(SQUARE.lifetime(fx!(1), fx!(1)).geometry(&BAND), middle().aim(vector!(0, 0, -1)), 30)
    {
        assert_eq!(quads.len(), 24);
        for (corner, color) in quads.iter().flat_map(|it| it.corners.iter().zip(&it.colors)) {
            let radius = (corner[0] - 160.0).hypot(corner[1] - 120.0);
            assert!(
                (radius - if *color == 0 { 40.0 } else { 80.0 }).abs() < 2.5
                    && [0, 0xFF].contains(color),
                "{radius} {color:x}"
            );
        }
        for (sin, cos) in (0..360).map(|degrees| f64::from(degrees).to_radians().sin_cos()) {
            assert_eq!(
                [30.0, 60.0, 90.0]
                    .map(|radius| layers_at(&quads, [160.0 + radius * cos, 120.0 + radius * sin])),
                [0, 1, 0]
            );
        }
    }
}

#[test]
fn a_ring_with_height_is_a_cylinder() {
    const WALL: Geometry = Geometry::Ring(Ring::new(16).inner(keys![0 => 1]).height(keys![0 => 2]));
    let quads =
        one::<3>(SQUARE.geometry(&WALL).look(PICTURE), middle(), 1, View::through(LIKE_FLAT));
    assert_bounds(&quads, [119.5, 120.0 - 80.0 * 256.0 / 216.0, 200.5, 120.0]);
    assert!(
        quads
            .iter()
            .flat_map(|it| &it.texels)
            .all(|&[u, v]| [16, 31].contains(&u) && [32, 47].contains(&v))
    );
}

#[test]
fn what_lies_under_the_camera_covers_the_floor_once_and_is_sorted_by_its_parts() {
    const DISC: Geometry = Geometry::Ring(Ring::new(8));
    let view =
        View::through(Camera::look_at(vector!(30, -40, -20), vector!(90, 0, 150)).far(fx!(1000)));
    let huge = |effect: Effect<'static>| effect.size(fx!(900), fx!(900)).look(PICTURE);
    for effect in [
        card(Card::new(Facing::Plane(Vector::UP))),
        SQUARE.geometry(&Geometry::Decal),
        SQUARE.geometry(&DISC),
    ] {
        let quads = one::<3>(huge(effect), Place::at((0, 0)), 1, view);
        let pixels = (0..320)
            .step_by(7)
            .flat_map(|x| (120..240).step_by(7).map(move |y| [f64::from(x), f64::from(y)]));
        let wrong = Vec::from_iter(pixels.filter(|&pixel| layers_at(&quads, pixel) != 1));
        // Two pieces of one edge may round differently.
        assert!(wrong.len() <= 4, "{:?}: {wrong:?}", effect.geometry);
        assert!(
            quads.iter().map(|it| it.slot).collect::<std::collections::BTreeSet<_>>().len() > 3
        );
    }
}

#[test]
fn a_beam_joins_its_emitter_to_its_target_as_that_moves() {
    const RAY: Geometry = Geometry::Beam(Beam::new(5));
    let effect = SQUARE.size(fx!(10), fx!(10)).geometry(&RAY).burst(1);
    for quads in both(effect, Place::at((40, 100)).target(vector!(240, 100)), 1) {
        assert_eq!(quads.len(), 5);
        assert_bounds(&quads, [40.0, 95.0, 240.0, 105.0]);
    }
    let (mut system, effect) = system::<3>(60, effect.local());
    let beam = system.play(effect, Place::at((40, 100)).target(vector!(240, 100))).unwrap();
    system.step();
    system.move_to(beam, (160, 20));
    system.set_target(beam, (160, 220));
    system.step();
    assert_bounds(&primitives(&system, &View::through(LIKE_FLAT)), [155.0, 20.0, 165.0, 220.0]);
}

#[test]
fn a_beams_texture_scrolls() {
    const RAY: Geometry = Geometry::Beam(Beam::new(4).scroll(fx!(1)));
    for quads in both(
        SQUARE.geometry(&RAY).look(PICTURE),
        Place::at((40, 100)).target(vector!(240, 100)),
        30,
    ) {
        let joints = Vec::from_iter(quads.iter().map(|it| bounds(it.corners.clone())[0]));
        assert!(
            [40.0, 65.0, 115.0, 165.0, 215.0]
                .iter()
                .all(|x| joints.iter().any(|it| (it - x).abs() <= 1.5)),
            "{joints:?}"
        );
    }
}

#[test]
fn lightning_strays_forks_and_flickers_but_keeps_its_ends() {
    const BOLT: Geometry = Geometry::Beam(Beam::new(12).jitter(fx!(20)).flicker(10).forks(2));
    let at = |ticks| {
        one::<2>(
            SQUARE.size(fx!(2), fx!(2)).geometry(&BOLT),
            Place::at((40, 120)).target(vector!(280, 120)),
            ticks,
            View::flat((0, 0), 5),
        )
    };
    let [first, same, other] = [1, 4, 8].map(|ticks| Vec::from_iter(corners(&at(ticks))));
    assert!(first == same && first != other && first.len() == 4 * (12 + 2 * 4));
    for bolt in [first, other] {
        assert!(
            [[40.0, 121.0], [280.0, 121.0]]
                .iter()
                .all(|end| bolt.iter().any(|it| (it[0] - end[0]).hypot(it[1] - end[1]) < 2.5))
        );
        assert!(bolt.iter().any(|it| (it[1] - 120.0).abs() > 6.0));
    }
}

#[test]
fn a_swing_is_round_even_at_30_hz() {
    fn check<const D: usize>(view: View<'_, impl Projection<D>>) {
        let (mut system, effect) = system::<D>(
            30,
            STILL.lifetime(fx!(0.3), fx!(0.3)).geometry(&Geometry::Swing { hilt: Color::BLACK }),
        );
        let blade = |tick: u8, length: f64| {
            let (sin, cos) = (f64::from(tick) * 0.7).sin_cos();
            fixed([160.0 + length * cos, 120.0 + length * sin, 0.0])
        };
        let sword = system.play(effect, Place::at(blade(0, 20.0)).target(blade(0, 100.0))).unwrap();
        for tick in 0..6 {
            system.move_to(sword, blade(tick, 20.0));
            system.set_target(sword, blade(tick, 100.0));
            system.step();
        }
        let quads = primitives(&system, &view);
        assert_eq!(quads.len(), 20);
        // Straight lines from tick to tick would come within 94 units of the middle.
        for (sin, cos) in (70..345).map(|step| (f64::from(step) / 100.0).sin_cos()) {
            assert_eq!(
                [12.0, 96.5, 104.0]
                    .map(|radius| layers_at(&quads, [160.0 + radius * cos, 120.0 + radius * sin])),
                [0, 1, 0]
            );
        }
        system.stop(sword);
        steps(&mut system, 9u8);
        assert!(system.is_finished(sword));
    }
    check::<2>(View::flat((0, 0), 5));
    check::<3>(View::through(LIKE_FLAT));
}

#[test]
fn a_swing_of_many_blades_has_no_seam() {
    let (mut system, effect) =
        system::<3>(60, STILL.geometry(&Geometry::Swing { hilt: Color::BLACK }));
    let sword = system.play(effect, Place::at((10, 150)).target(vector!(10, 50))).unwrap();
    for x in (10..=310).step_by(10) {
        system.move_to(sword, (x, 150));
        system.set_target(sword, (x, 50));
        system.step();
    }
    let quads = primitives(&system, &View::through(LIKE_FLAT));
    assert_eq!(quads.len(), 4 * 30);
    assert!((11..310).all(|x| layers_at(&quads, [x.into(), 100.0]) == 1));
}

#[test]
fn a_ring_grows_evenly_between_ticks() {
    const GROWING: Geometry = Geometry::Ring(Ring::new(4).outer(keys![0 => 0, 1 => 3]));
    let (mut system, effect) =
        system::<3>(20, SQUARE.lifetime(fx!(0.5), fx!(0.5)).geometry(&GROWING));
    system.burst(effect, middle(), 1);
    steps(&mut system, 2u8);
    let mut radii = Vec::new();
    for _ in 0..6 {
        system.step();
        for third in 0..3 {
            let view = View::through(LIKE_FLAT).between_ticks(Fx::from_num(third) / 3);
            let [left, _, right, _] = bounds(corners(&primitives(&system, &view)));
            radii.push((right - left) / 2.0);
        }
    }
    assert!(radii.windows(2).all(|pair| (3.0..=5.5).contains(&(pair[1] - pair[0]))), "{radii:?}");
}

#[test]
fn a_light_colors_each_of_many_cards_and_moves_none() {
    let lying =
        card(Card::new(Facing::Plane(vector!(0, -1, -1)))).region(Region::Box(vector!(120, 80)));
    let (mut system, effect) = system::<3>(30, lying);
    system.burst(effect, middle(), 150);
    let unlit = primitives(&system, &View::through(LIKE_FLAT));
    system.set_material(LayerId::MAIN, Material::new().lit()).unwrap();
    let light =
        |place: Vector| if place.x < 160 { Color::rgb(255, 0, 0) } else { Color::rgb(0, 0, 255) };
    let lit = primitives(&system, &View::through(LIKE_FLAT).light(&light));
    assert!(lit.len() == 150 && corners(&lit).eq(corners(&unlit)));
    for quad in lit {
        let x = quad.corners.iter().map(|it| it[0]).sum::<f64>() / 4.0;
        assert!(
            (x - 160.0).abs() < 2.0 || quad.colors[0] == if x < 160.0 { 0xFF } else { 0xFF_0000 },
            "{quad:?}"
        );
    }
}

#[test]
fn a_ribbon_stretches_its_sprite() {
    let comet = STILL
        .look(Look::Hidden)
        .size(fx!(10), fx!(10))
        .cone(vector!(1, 0), fx!(0))
        .speed(fx!(300), fx!(300))
        .trail(5)
        .limit(1)
        .trail_look(TrailLook::Ribbon)
        .trail_sprite(Sprite::new(16, 32, 16, 8));
    for quads in both(comet, middle(), 10) {
        assert_eq!(quads.len(), 4);
        for (corner, texel) in quads.iter().flat_map(|it| it.corners.iter().zip(&it.texels)) {
            assert!(
                (f64::from(texel[0]) - (16.0 + 0.75 * (210.0 - corner[0]))).abs() < 2.0
                    && [32, 39].contains(&texel[1]),
                "{corner:?} {texel:?}"
            );
        }
    }
}

#[test]
fn a_hit_leaves_a_decal_on_the_surface_and_the_oldest_gives_way() {
    const MARK: Effect = SQUARE.geometry(&Geometry::Decal).limit(2);
    const SHOT: Effect = STILL
        .look(Look::Hidden)
        .response(Response::Kill)
        .sub_emitters(&[SubEmitter::new(Trigger::Hit, &MARK, 1)]);
    let (mut system, shot) = system::<3>(60, SHOT);
    system.add_collider(Shape::plane(Vector::ZERO, vector!(0, 0, -1))).unwrap();
    for x in [60, 160, 260] {
        system.spawn(shot, (x, 120, -30), (0, 0, 600));
        steps(&mut system, 9u8);
    }
    let quads = primitives(&system, &View::through(LIKE_FLAT));
    assert_eq!((quads.len(), system.counts().dropped), (2, 0));
    assert_bounds(&quads, [140.0, 100.0, 280.0, 140.0]);
}

#[test]
fn shards_start_as_the_mesh_and_keep_its_texels() {
    const PAGE: Texture = Texture::new((640, 0), TextureDepth::Four, (640, 256));
    const MESH: Mesh = Mesh::new(
        &[[-40, -20, 0, 0], [0, -20, 0, 0], [-40, 20, 0, 0], [0, 20, 0, 0], [40, 20, 0, 0]],
        &[
            Polygon::quad([0, 1, 2, 3]).textured(PAGE, [[1, 2], [9, 2], [1, 8], [9, 8]]),
            Polygon::triangle([1, 4, 3]).color(Color::hex(0x0000FF)),
        ],
    );
    fn check<const D: usize>(view: View<'_, impl Projection<D>>) {
        let pieces = STILL
            .geometry(&Geometry::Shards)
            .region(Region::Mesh)
            .limit(2)
            .spin(fx!(200), fx!(400))
            .heading(Heading::FromPoint(Vector::ZERO))
            .speed(fx!(40), fx!(40));
        let (mut system, effect) = system::<D>(60, pieces);
        system.burst(effect, middle().mesh(&MESH), 2);
        let whole = primitives(&system, &view);
        assert_bounds(&whole, [120.0, 100.0, 200.0, 140.0]);
        steps(&mut system, 40u8);
        let apart = primitives(&system, &view);
        for quads in [&whole, &apart] {
            let textured = quads.iter().find(|it| !it.texels.is_empty()).unwrap();
            assert_eq!(
                (&textured.texels[..], textured.palette),
                (&[[1, 2], [9, 2], [1, 8], [9, 8]][..], PAGE.palette.into())
            );
            assert!(
                quads.len() == 2
                    && quads.iter().any(|it| it.texels.is_empty() && it.colors[0] >> 16 > 250)
            );
        }
        assert_eq!(layers_at(&apart, [160.0, 110.0]), 0);
    }
    check::<2>(View::flat((0, 0), 5));
    check::<3>(View::through(LIKE_FLAT));
}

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
fn a_card_points_along_its_velocity_however_short_its_stretch() {
    for (seconds, speed, size) in
        [(0.0, 120.0, 40), (0.1, 20.0, 40), (0.1, 60.0, 40), (0.0, 20.0, 200)]
    {
        let arrow =
            card(Card::new(Facing::Velocity(Fx::from_num(seconds))).proportions(fx!(0.2), fx!(1)))
                .size(Fx::from_num(size), Fx::from_num(size))
                .cone(vector!(3, 4), fx!(0))
                .speed(Fx::from_num(speed), Fx::from_num(speed));
        for quads in (1..6).flat_map(|ticks| both(arrow, middle(), ticks)) {
            // Turned so that the velocity is along x.
            let [left, top, right, bottom] =
                bounds(corners(&quads).map(|[x, y]| [0.6 * x + 0.8 * y, 0.6 * y - 0.8 * x]));
            let size = f64::from(size);
            assert!(
                right - left > 0.9 * size && bottom - top < 0.26 * size + 2.0,
                "{seconds} {speed}: {quads:?}"
            );
        }
    }
}

#[test]
fn a_light_colors_a_swing() {
    let (mut system, effect) =
        system::<3>(30, STILL.geometry(&Geometry::Swing { hilt: Color::WHITE }));
    let sword = system.play(effect, (160, 120)).unwrap();
    for x in [100, 120, 140, 160] {
        system.set_target(sword, (x, 60));
        system.step();
    }
    let unlit = primitives(&system, &View::through(LIKE_FLAT));
    system.set_material(LayerId::MAIN, Material::new().lit()).unwrap();
    let lit = primitives(&system, &View::through(LIKE_FLAT).light(&|_| Color::rgb(255, 0, 0)));
    assert!(lit.len() == 12 && corners(&lit).eq(corners(&unlit)));
    assert!(lit.iter().flat_map(|it| &it.colors).all(|&color| color == 0xFF));
}

#[test]
fn a_new_aim_turns_the_decals_that_follow() {
    let (mut system, effect) = system::<3>(30, SQUARE.rate(fx!(1)).geometry(&Geometry::Decal));
    let emitter = system.play(effect, middle()).unwrap();
    system.aim(emitter, (0, 0, -1));
    system.step();
    assert_bounds(&primitives(&system, &View::through(LIKE_FLAT)), [140.0, 100.0, 180.0, 140.0]);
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
