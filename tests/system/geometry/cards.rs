//! Cards, decals and shards.

use super::*;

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
fn a_new_aim_turns_the_decals_that_follow() {
    let (mut system, effect) = system::<3>(30, SQUARE.rate(fx!(1)).geometry(&Geometry::Decal));
    let emitter = system.play(effect, middle()).unwrap();
    system.aim(emitter, (0, 0, -1));
    system.step();
    assert_bounds(&primitives(&system, &View::through(LIKE_FLAT)), [140.0, 100.0, 180.0, 140.0]);
}
