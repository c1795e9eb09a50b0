//! A game's own force, initializer, kill rule and shape, each written once and used by a 2D system on the
//! left and a 3D one on the right. All four take `Vector`s, whose z is simply zero in 2D.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use pfx_runtime::{Console, FrameMemory, SwapChain, static_mut};
use psx_particles::{
    Camera, Color, Effect, Force, Fx, Newborn, ParticleSystem, Placement, Probe, Shape, Storage,
    System2d, System3d, TickRate, Vector, View, fx, vector,
};

pfx_runtime::entry!(own_code);

/// A spring towards the y axis.
fn funnel(particle: &Probe) -> Vector {
    Vector::new(particle.position.x, Fx::ZERO, particle.position.z) * fx!(-3)
}

/// Three colors by turns, each from a height of its own.
fn in_threes(newborn: &mut Newborn) {
    let third = newborn.serial as usize % 3;
    newborn.color = Color::hex([0xFF6040, 0x60FF60, 0x6090FF][third]);
    newborn.position.y -= fx!(8) * third as i32;
}

fn has_fallen(particle: &Probe) -> bool {
    particle.position.y > 90
}

/// An octahedron, which in 2D is a diamond. The factor keeps it from overstating the distance.
fn diamond(point: Vector) -> Fx {
    (point.x.abs() + point.y.abs() + point.z.abs() - fx!(30)) * fx!(0.57)
}

const POUR: Effect = Effect::new("pour")
    .rate(fx!(18))
    .limit(36)
    .cone(Vector::DOWN, fx!(25))
    .lifetime(fx!(3), fx!(3))
    .size(fx!(3), fx!(3))
    .gravity(vector!(0, 160))
    .forces(&[Force::custom(&funnel)])
    .initializer(&in_threes)
    .kill_rule(&has_fallen);

fn start<const D: usize>(system: &mut ParticleSystem<'static, D, impl Storage<'static, D, ()>>) {
    system.add_collider(Shape::custom(&diamond, Placement::at(vector!(0, 20)))).unwrap();
    let pour = system.add_effect(&POUR).unwrap();
    system.play(pour, (0, -80)).unwrap();
}

fn own_code(Console { display, .. }: Console) {
    type Frame = FrameMemory<64, u32, 600>;
    const SPARE: usize = System2d::<36>::spare_needed(&POUR, 36);
    let mut screen =
        SwapChain::new(display, static_mut!([Frame; 2] = [const { Frame::new(0) }; 2]));
    let mut flat = System2d::<36, 1, 1, 0, SPARE>::new(TickRate::NTSC, 1);
    let mut solid = System3d::<36, 1, 1, 0, SPARE>::new(TickRate::NTSC, 1);
    start(&mut flat);
    start(&mut solid);

    let left = View::flat((-80, -120), 0).viewport((0, 0), (160, 240));
    let right = View::through(Camera::look_at(vector!(0, -90, -240), Vector::ZERO))
        .viewport((160, 0), (160, 240));
    loop {
        flat.step();
        solid.step();
        screen.present(|frame, words| {
            flat.draw(&left, frame, words);
            solid.draw(&right, frame, words);
        });
    }
}
