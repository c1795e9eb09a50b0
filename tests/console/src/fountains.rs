//! The system's benchmark scene: four effects that keep about 1,024 particles alive for a second each.

use psx_particles::{
    Camera, Color, Effect, Flat, Fx, ParticleSystem, Storage, Vector, View, fx, vector,
};

/// Ten units under the nozzles. Most particles bounce on it, and some come to rest.
pub const FLOOR: Fx = fx!(50);

/// Two shoot straight up and two at a slant, each with its own colors.
pub fn effects() -> [Effect<'static>; 4] {
    const fn fountain(
        name: &'static str,
        direction: Vector,
        colors: &'static [Color],
    ) -> Effect<'static> {
        Effect::new(name)
            .rate(fx!(260.5))
            .lifetime(fx!(0.8), fx!(1.2))
            .cone(direction, fx!(35))
            .speed(fx!(50), fx!(150))
            .gravity(vector!(0, 300))
            .size(fx!(3), fx!(3))
            .color_over_life(colors)
    }
    const {
        [
            fountain(
                "a",
                Vector::UP,
                &const { [Color::WHITE, Color::hex(0xFF8000), Color::BLACK] },
            ),
            fountain(
                "b",
                vector!(1, -3, 1),
                &const { [Color::hex(0x80C0FF), Color::hex(0x002080)] },
            ),
            fountain("c", vector!(-1, -3, -1), &const { [Color::hex(0x80FF80), Color::BLACK] }),
            fountain("d", Vector::UP, &const { [Color::hex(0xFF40FF), Color::WHITE] }),
        ]
    }
}

/// Plays `effects` side by side, and steps until births and deaths balance.
pub fn play<'a, const D: usize>(
    system: &mut ParticleSystem<'a, D, impl Storage<'a, D, ()>>,
    effects: &'a [Effect<'a>; 4],
) {
    for (effect, x) in effects.iter().zip([-75, -25, 25, 75]) {
        let effect = system.add_effect(effect).unwrap();
        system.play(effect, (x, 40, x / 2)).unwrap();
    }
    (0..80).for_each(|_| system.step());
}

/// [`play`], for effects at their usual rate.
pub fn start<'a, const D: usize>(
    system: &mut ParticleSystem<'a, D, impl Storage<'a, D, ()>>,
    effects: &'a [Effect<'a>; 4],
) {
    play(system, effects);
    assert!(system.counts().live.abs_diff(1024) < 48, "{}", system.counts());
}

/// A view of the scene in 2D.
pub fn flat_view() -> View<'static, Flat> {
    View::flat((-160, -30), 4).shake((1, -1))
}

/// A view of the scene in 3D.
pub fn solid_view() -> View<'static, Camera> {
    let camera = Camera::look_at(vector!(60, -40, -300), vector!(0, 70, 0));
    View::through(camera.far(fx!(1000))).shake((1, -1))
}
