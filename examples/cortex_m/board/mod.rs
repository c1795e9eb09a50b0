//! The scenes, which are the same on every machine. Sensor readings are scripted, as QEMU has no sensors.

mod display;

use display::HashingDisplay;
use embedded_graphics::prelude::Dimensions;
use micromath::{
    Quaternion,
    vector::{F32x3, I16x3},
};
use psx_particles::{
    Camera, Effect, Error, Feature, Force, Kit, Material, Place, Shape, Stateless3d, System2d,
    System3d, TickRate, Vector, View, fx, presets, vector,
};

const TICKS: i16 = 90;
/// Only every so many ticks are drawn.
const TICKS_A_FRAME: i16 = 6;

/// The hash of the pixels of each scene: water poured in 2D, a fire seen in 3D, and a stateless fountain.
pub fn hashes() -> [u32; 3] {
    [pour, look_around, spray].map(|scene| {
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
    /// Naming what it uses keeps the rest out of the chip's flash.
    const KIT: Kit<2, 1> = Kit::new([&WATER]).with(Feature::Room);

    let mut system = System2d::<128, 1, 2, 0>::bare(TickRate::NTSC, 1);
    let [water] = system.add_kit(&KIT)?;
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
    const KIT: Kit<3, 2> = Kit::new([&presets::FLAME, &presets::SPARKS]).with(Feature::Floor);

    let mut system = System3d::<128, 2, 4, 0, 512>::bare(TickRate::NTSC, 2);
    let [flame, sparks] = system.add_kit(&KIT)?;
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

/// A fountain that takes no step, and no memory for each drop.
#[inline(never)]
fn spray(display: &mut HashingDisplay) -> Result<(), Error> {
    let mut fountain: Stateless3d = Stateless3d::EMPTY;
    fountain.set(&presets::FOUNTAIN, Material::new())?;
    let camera = Camera::look_at(vector!(40, -80, -220), vector!(0, -30, 0)).focal(128);
    let view = View::through(camera).viewport((0, 0), size(display));
    for frame in 1..=10 {
        let Ok(_) = fountain.draw_on(fx!(0.3) * frame, &view, display);
    }
    Ok(())
}

fn size(display: &impl Dimensions) -> (u16, u16) {
    let size = display.bounding_box().size;
    (size.width as u16, size.height as u16)
}
