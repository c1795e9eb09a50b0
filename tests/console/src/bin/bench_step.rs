//! What the system's step costs, and what each birth, force and collider adds.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use console_tests::{Meter, fountains};
use core::hint::black_box;
use psx_particles::{
    Arrays, Block, Effect, Force, Fx, ParticleSystem, Placement, Probe, Region, Shape, TickRate,
    Vector, fx, presets, vector,
};

pfx_runtime::entry!(bench);

type System<'a, const D: usize> = ParticleSystem<'a, D, Arrays<'a, D, 1100, 8, 16, 16, 0, ()>>;

/// Steps the four fountains in their steady state, with whatever `prepare` adds.
#[inline(never)]
fn step<const D: usize>(name: &str, prepare: &dyn Fn(&mut System<'_, D>)) {
    let effects = fountains::effects();
    let mut system = System::<D>::new(black_box(TickRate::NTSC), black_box(1));
    prepare(&mut system);
    fountains::start(&mut system, black_box(&effects));
    let mut meter = Meter::default();
    for _ in 0..30 {
        meter.time(|| system.step());
        meter.count(system.counts().live);
    }
    assert_eq!(system.counts().dropped, 0);
    meter.report(if D == 2 { "system2d" } else { "system3d" }, name);
}

fn birth<const D: usize>(name: &str, effect: Effect<'_>) {
    let mut system = System::<D>::new(black_box(TickRate::NTSC), black_box(1));
    let (effect, mut meter) = (system.add_effect(black_box(&effect)).unwrap(), Meter::default());
    for _ in 0..16 {
        let (place, count) = black_box((vector!(10, 20, 30), 64));
        let born = meter.time(|| system.burst(effect, place, count));
        meter.count(born);
    }
    meter.report(if D == 2 { "system2d" } else { "system3d" }, name);
}

fn debris<const D: usize>() {
    let mut system = System::<D>::new(black_box(TickRate::NTSC), black_box(1));
    let effect = system.add_effect(black_box(&presets::BLOCK_BREAK)).unwrap();
    let (block, mut meter) =
        (Block::new(vector!(8, 8, 8), presets::sprites::BRICKS), Meter::default());
    for _ in 0..16 {
        let (place, cells) = black_box((vector!(10, 20, 30), if D == 2 { 8 } else { 4 }));
        let born = meter.time(|| system.break_block(effect, place, &block, cells));
        meter.count(born);
    }
    meter.report(if D == 2 { "system2d" } else { "system3d" }, "debris");
}

fn spring(particle: &Probe) -> Vector {
    -particle.position
}

fn ball(point: Vector) -> Fx {
    point.length() - fx!(30)
}

fn cases<const D: usize>() {
    step::<D>("step", &|_| {});
    step::<D>("step_floor", &|system| {
        system.add_force(Force::Drag(fx!(0.5))).unwrap();
        system.add_collider(Shape::floor(fountains::FLOOR)).unwrap();
    });
    birth::<D>(
        "birth",
        Effect::new("burst").cone(vector!(1, -2, 1), fx!(40)).lifetime(fx!(0.8), fx!(1.2)),
    );
    birth::<D>(
        "birth_in_ball",
        Effect::new("cloud").region(Region::Ball(fx!(20))).jitter(vector!(5, 5, 5)),
    );

    debris::<D>();

    let (center, axis, strength, radius) = (vector!(0, 0), Vector::UP, fx!(60), fx!(40));
    let forces = [
        ("with_drag", Force::Drag(fx!(0.5))),
        ("with_wind", Force::Wind(vector!(20, 0, 5))),
        ("with_attractor", Force::Attractor { center, strength, radius }),
        ("with_vortex", Force::Vortex { center, axis, strength, pull: strength, radius }),
        ("with_explosion", Force::Explosion { center, strength, radius: fx!(200) }),
        (
            "with_buoyancy",
            Force::Buoyancy { surface: fx!(0), depth: fx!(8), lift: strength, drag: fx!(1) },
        ),
        ("with_dipole", Force::Dipole { center, axis, strength, radius }),
        ("with_turbulence", Force::Turbulence { strength, size: radius, speed: fx!(1) }),
        ("with_speed_limit", Force::SpeedLimit(fx!(100))),
        ("with_surface", Force::Surface { shape: Shape::sphere(center, radius), strength }),
        ("with_custom_force", Force::custom(&spring)),
    ];
    for (name, force) in forces {
        step::<D>(name, &|system| _ = system.add_force(force).unwrap());
    }
    let colliders = [
        ("with_floor", Shape::floor(fountains::FLOOR)),
        ("with_plane", Shape::plane(vector!(0, 50), vector!(1, -8, 1))),
        ("with_sphere", Shape::sphere(center, fx!(30))),
        ("with_box", Shape::cuboid(center, vector!(30, 10, 30))),
        ("with_room", Shape::room(center, vector!(130, 60, 130))),
        ("with_custom_shape", Shape::custom(&ball, Placement::at(center))),
    ];
    for (name, shape) in colliders {
        step::<D>(name, &|system| _ = system.add_collider(shape).unwrap());
    }
}

fn bench(_: pfx_runtime::Console) {
    cases::<2>();
    cases::<3>();
}
