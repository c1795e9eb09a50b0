//! Conversions from `micromath`.

#![cfg(feature = "micromath")]

use micromath::{
    F32, Quaternion,
    vector::{F32x2, F32x3, I16x3, I32x3, U16x2, Vector3d},
};
use proptest::prelude::*;
use psx_particles::{
    Angle, Camera, Effect, Force, Fx, Rotation, System2d, TickRate, Vector, fx, vector,
};

/// A quarter turn about one axis, at length √2.
fn quarter_turn(axis: usize) -> Quaternion {
    let mut parts = [1.0, 0.0, 0.0, 0.0];
    parts[1 + axis] = 1.0;
    parts.into()
}

fn floats(x: f32, y: f32, z: f32) -> F32x3 {
    F32x3 { x, y, z }
}

#[test]
fn vectors_saturate_and_nan_is_zero() {
    let limits = Vector::new(Fx::MAX, Fx::MIN, Fx::ZERO);
    assert_eq!(Vector::from(floats(f32::INFINITY, f32::NEG_INFINITY, f32::NAN)), limits);
    assert_eq!(Vector::from(floats(32_768.0, -1e30, 1e-30)), limits);
    assert_eq!(Vector::from(I32x3 { x: 40_000, y: i32::MIN, z: 0 }), limits);
    assert_eq!(Vector::from(U16x2 { x: u16::MAX, y: 0 }), Vector::new(Fx::MAX, Fx::ZERO, Fx::ZERO));
    assert_eq!(Vector::from(F32x2 { x: 1.5, y: -0.25 }), vector!(1.5, -0.25));
    assert_eq!(Vector::from(Vector3d { x: F32(1.0), y: F32(2.0), z: F32(3.0) }), vector!(1, 2, 3));
    assert_eq!(F32x3::from(vector!(1.5, -2, 300)), floats(1.5, -2.0, 300.0));
}

#[test]
fn a_direction_is_the_same_at_any_length() {
    for length in [1e-38, 1e-9, 1.0, 1e9, 8e37] {
        let direction = Vector::direction_of(floats(3.0 * length, -4.0 * length, 0.0));
        assert_eq!(direction, vector!(0.6, -0.8), "at {length}");
    }
    assert_eq!(Vector::direction_of(floats(f32::NAN, f32::INFINITY, 5.0)), Vector::DOWN);
    assert_eq!(Vector::direction_of(I16x3::default()), Vector::ZERO);
}

#[test]
fn quaternions_turn_as_our_own_rotations_do() {
    let ours = [Rotation::about_x, Rotation::about_y, Rotation::about_z];
    for (axis, about) in ours.into_iter().enumerate() {
        for length in [1e-30f32, 1.0, -1.0, 1e30] {
            assert_eq!(Rotation::from(quarter_turn(axis).scale(length)), about(Angle::degrees(90)));
        }
    }
    for nothing in [0.0, f32::NAN] {
        assert_eq!(Rotation::from(Quaternion::from([nothing; 4])), Rotation::IDENTITY);
    }
    let (eye, none) = (vector!(1, 2, 3), Angle(0));
    let turned_right = Camera::new(eye, Angle::degrees(90), none, none);
    assert_eq!(Camera::from_attitude(eye, quarter_turn(1)), turned_right);
}

#[test]
fn a_board_on_its_right_side_pours_to_the_right() {
    const STILL: Effect = Effect::new("still").lifetime(fx!(2), fx!(2));
    let felt = Force::from_accelerometer(I16x3 { x: -1024, y: 0, z: 0 }, 100.0 / 1024.0);
    assert_eq!(felt, Force::Gravity(vector!(100, 0)));
    assert_eq!(Force::from_attitude(quarter_turn(2), fx!(100)), felt);

    let mut system = System2d::<1>::new(TickRate::NTSC, 1);
    let still = system.add_effect(&STILL).unwrap();
    system.add_force(felt).unwrap();
    _ = system.spawn(still, (0, 0), (0, 0));
    (0..60).for_each(|_| system.step());
    let position = system.particles().next().unwrap().position();
    assert!(position.x.dist(fx!(50)) < 2 && position.y == 0, "{position:?}");
}

proptest! {
    #[test]
    fn a_float_becomes_the_nearest_number(bits: u32, usual in -40_000f32..40_000.0, small in -1f32..1.0) {
        let parts = [f32::from_bits(bits), usual, small];
        let [x, y, z] = parts.map(|part| Fx::from_bits((f64::from(part) * 65536.0).round() as i32));
        prop_assert_eq!(Vector::from(F32x3::from(parts)), Vector::new(x, y, z));
    }

    #[test]
    fn a_rotation_agrees_with_micromaths(parts in prop::array::uniform4(-1f32..1.0)) {
        let (quaternion, point) = (Quaternion::from(parts), floats(30.0, -50.0, 80.0));
        prop_assume!(quaternion.norm() > 0.01);
        let expected = Vector::from(quaternion.rotate(point) * (1.0 / quaternion.norm()));
        let error = Rotation::from(quaternion).apply(point.into()) - expected;
        prop_assert!(error.length() < fx!(0.04), "{error:?}");
    }

    #[test]
    fn any_bits_give_a_true_rotation_and_a_gravity_that_runs(
        parts in prop::array::uniform4(prop::num::f32::ANY),
    ) {
        const SPRAY: Effect = Effect::new("spray").burst(4).lifetime(fx!(2), fx!(2));
        let down = Rotation::from(Quaternion::from(parts)).apply(Vector::DOWN);
        prop_assert!(down.length().dist(Fx::ONE) < fx!(0.002), "{down:?}");

        let [x, y, z, scale] = parts;
        let mut system = System2d::<4>::new(TickRate::NTSC, 1);
        let spray = system.add_effect(&SPRAY).unwrap();
        system.add_force(Force::from_accelerometer(floats(x, y, z), scale)).unwrap();
        system.play(spray, (0, 0)).unwrap();
        (0..3).for_each(|_| system.step());
        prop_assert_eq!(system.counts().live, 4);
    }
}
