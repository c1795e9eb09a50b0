//! The scenes, which are the same on every machine. Sensor readings are scripted, as QEMU has no sensors.

mod display;

use display::HashingDisplay;
use embedded_graphics::prelude::Dimensions;
use micromath::{
    Quaternion,
    vector::{F32x3, I16x3},
};
use psx_particles::{
    Camera, Effect, Error, Force, Place, Shape, System2d, System3d, TickRate, Vector, View, fx,
    presets, vector,
};

const TICKS: i16 = 90;
/// Only every so many ticks are drawn.
const TICKS_A_FRAME: i16 = 6;

/// The hash of the pixels of each scene: water poured in 2D, and a fire seen in 3D.
pub fn hashes() -> [u32; 2] {
    [pour, look_around].map(|scene| {
        let mut display = HashingDisplay::default();
        scene(&mut display).expect("the scene fits its system");
        assert!(display.pixels > 5_000, "the scene is all but out of sight");
        display.hash
    })
}

/// Water in a box, while the board rolls from its left side to its right.
#[inline(never)] // Each system is on the stack, and there is room for one at a time.
fn pour(display: &mut HashingDisplay) -> Result<(), Error> {
    const WATER: Effect =
        presets::FOUNTAIN.gravity(Vector::ZERO).rate(fx!(80)).speed(fx!(60), fx!(90));
    /// 300 units a second squared for 1 g, which this accelerometer reads as 1,000.
    const SCALE: f32 = 300.0 / 1000.0;

    let mut system = System2d::<128, 1, 2, 0>::new(TickRate::NTSC, 1);
    let water = system.add_effect(&WATER)?;
    system.add_collider(Shape::room(vector!(64, 48), vector!(62, 46, 1)))?;
    system.play(water, (64, 60))?;
    let gravity = system.add_force(Force::Gravity(Vector::ZERO))?;

    let view = View::flat(Vector::ZERO, 0).viewport((0, 0), size(display));
    for tick in 1..=TICKS {
        let reading = I16x3 { x: 700 - 16 * tick, y: -700, z: 0 };
        system.set_force(gravity, Force::from_accelerometer(reading, SCALE))?;
        system.step();
        if tick % TICKS_A_FRAME == 0 {
            let Ok(_) = system.draw_on(&view, display);
        }
    }
    Ok(())
}

/// A fire and its sparks, seen through a board that turns.
#[inline(never)]
fn look_around(display: &mut HashingDisplay) -> Result<(), Error> {
    let mut system = System3d::<128, 2, 4, 0, 512>::new(TickRate::NTSC, 2);
    let (flame, sparks) =
        (system.add_effect(&presets::FLAME)?, system.add_effect(&presets::SPARKS)?);
    system.add_collider(Shape::floor(fx!(40)))?;
    system.play(flame, (-20, 38, 0))?;
    let aim = Vector::direction_of(F32x3 { x: 0.3, y: -0.9, z: 0.2 });
    system.play(sparks, Place::at((20, 30, 0)).aim(aim))?;

    let turn = Quaternion::axis_angle(F32x3 { x: 0.0, y: 0.28, z: 0.96 }, 0.006);
    let mut attitude = Quaternion::IDENTITY;
    for tick in 1..=TICKS {
        attitude = turn * attitude;
        system.step();
        if tick % TICKS_A_FRAME == 0 {
            let camera = Camera::from_attitude(vector!(0, 0, -220), attitude).focal(128);
            let view = View::through(camera).viewport((0, 0), size(display));
            let Ok(_) = system.draw_on(&view, display);
        }
    }
    Ok(())
}

fn size(display: &impl Dimensions) -> (u16, u16) {
    let size = display.bounding_box().size;
    (size.width as u16, size.height as u16)
}
