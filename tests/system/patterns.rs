//! Even places, meshes, orbits and keyed curves.

use crate::support::*;
use psx_particles::*;

fn born<const D: usize>(
    region: Region<'static>,
    place: Place<'static>,
    count: usize,
) -> Vec<Point> {
    let (mut system, effect) = system::<D>(60, STILL.region(region));
    system.burst(effect, place, count);
    positions(&system)
}

#[test]
fn particles_are_spaced_evenly_round_a_ring_and_along_a_line() {
    let here = Place::at((0, 0));
    for (count, places) in [(0, 12), (4, 4)] {
        let ring = Region::EvenRing { radius: fx!(50), count };
        for (index, (flat, solid)) in
            born::<2>(ring, here, 12).into_iter().zip(born::<3>(ring, here, 12)).enumerate()
        {
            let (sin, cos) = (std::f64::consts::TAU * index as f64 / f64::from(places)).sin_cos();
            assert_near(flat, [50.0 * cos, 50.0 * sin, 0.0], 0.2);
            assert_near(solid, [50.0 * cos, 0.0, 50.0 * sin], 0.2);
        }
    }
    for (place, share) in
        born::<3>(Region::EvenLine { half: vector!(20, 0, 40), count: 0 }, here, 5)
            .into_iter()
            .zip([-1.0, -0.5, 0.0, 0.5, 1.0])
    {
        assert_near(place, scaled([20.0, 0.0, 40.0], share), 0.01);
    }
}

#[test]
fn a_mesh_is_covered_evenly() {
    const MESH: Mesh = Mesh::new(
        &[[0, 0, 0, 0], [100, 0, 0, 0], [0, 0, 100, 0], [100, 0, 100, 0], [0, 100, 0, 0]],
        &[Polygon::quad([0, 1, 2, 3]), Polygon::triangle([0, 1, 4])],
    );
    let all = born::<3>(Region::Mesh, Place::at((0, 0)).mesh(&MESH), 4000);
    for axis in [0, 2] {
        assert_even(all.iter().step_by(2).map(|it| it[axis] / 100.0));
    }
    assert_even(all.iter().skip(1).step_by(2).map(|it| ((it[0] + it[1]) / 100.0).powi(2)));
    assert_eq!(born::<3>(Region::Mesh, Place::at((5, 0)), 1), [[5.0, 0.0, 0.0]]);
}

#[test]
fn an_orbit_has_its_turning_and_its_radius_over_life_at_every_tick_rate() {
    const SPIRAL: Effect = STILL
        .lifetime(fx!(2), fx!(2))
        .region(Region::Points(&[vector!(100, 0)]))
        .forces(&[Force::Orbit {
            axis: vector!(0, 0, 1),
            turning: (fx!(90), fx!(90)),
            end_turning: fx!(2),
            end_radius: Some((fx!(20), fx!(20))),
        }]);
    fn check<const D: usize>(hz: u8) {
        let (mut system, effect) = system::<D>(hz, SPIRAL);
        system.burst(effect, (300, 40), 1);
        steps(&mut system, hz);
        let (sin, cos) = 112.5f64.to_radians().sin_cos();
        assert_near(positions(&system)[0], [300.0 + 60.0 * cos, 40.0 + 60.0 * sin, 0.0], 2.5);
    }
    RATES.into_iter().for_each(check::<2>);
    RATES.into_iter().for_each(check::<3>);
}

#[test]
fn each_particle_has_its_own_swirl() {
    const SWIRL: Effect =
        STILL.region(Region::Points(&[vector!(900, 0)])).forces(&[Force::Swirl {
            axis: vector!(0, 0, 1),
            radial: (fx!(-100), fx!(0)),
            tangential: (fx!(20), fx!(60)),
        }]);
    let (mut system, effect) = system::<3>(60, SWIRL);
    system.burst(effect, (0, 0), 2000);
    steps(&mut system, 12u8);
    assert_even(velocities(&system).iter().map(|it| -it[0] / 20.0));
    assert_even(velocities(&system).iter().map(|it| (it[1] - 4.0) / 8.0));
}

#[test]
fn curves_pass_through_their_keys_and_hold_beyond_them() {
    const CURVES: Curves = Curves::new()
        .size(keys![0.1 => 1, 0.2 => 3, 0.6 => 2])
        .color(gradient![0.5 => 0xFF0000, 0.7 => 0x0000FF]);
    let (mut system, effect) =
        system::<2>(50, STILL.lifetime(fx!(2), fx!(2)).size(fx!(10), fx!(10)).curves(&CURVES));
    system.burst(effect, (0, 0), 1);
    for (ticks, size, blue) in
        [(5u8, 10, 0), (10, 20, 0), (5, 30, 0), (20, 25, 0), (20, 20, 128), (30, 20, 255)]
    {
        steps(&mut system, ticks);
        let it = system.particles().next().unwrap();
        assert!(it.size().round() == size && it.color().b.abs_diff(blue) <= 1, "{it:?}");
    }
}
