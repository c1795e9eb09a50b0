//! Rings, beams, swings and ribbons.

use super::*;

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
