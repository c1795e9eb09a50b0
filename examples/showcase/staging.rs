//! What a game would do for each preset: where it starts it, and how it moves it.

use psx_particles::{Angle, AnySystem3d, EmitterId, Fx, Place, Rotation, Vector, fx, vector};

/// A sword swings for so many frames.
const SWING: u32 = 20;

/// The hilt and the tip of a sword, so many frames into its swing.
fn blade(frame: u32) -> [Vector; 2] {
    let turn = Rotation::about_y(Angle((frame * 2100) as u16))
        .then(Rotation::about_z(Angle(6000)))
        .then(Rotation::about_x(Angle(7000)));
    [vector!(18, 0), vector!(80, 0)].map(|reach| vector!(0, -60) + turn.apply(reach))
}

fn flight(frame: u32) -> Vector {
    let (sin, cos) = Angle((frame * 600) as u16).sin_cos();
    Vector::new(fx!(70.0 / 4096.0) * sin, fx!(-60) + fx!(28.0 / 4096.0) * cos, Fx::ZERO)
}

/// Over a floor at y = 0.
pub fn place(name: &str) -> Place<'static> {
    let up = |height: i16| Place::at((0, -height));
    match name {
        "flame" | "smoke" | "sparks" | "fountain" | "fireworks" | "dark smoke" | "landing dust" => {
            up(4)
        }
        "big blast" | "shockwave" | "scorch" | "aura" | "heal" | "water splash" => up(0),
        "block break" | "shatter" => up(16),
        "drip" => up(130),
        "snow" => up(110),
        "rain" => up(190),
        "lightning" => Place::at((-50, -150)).target(vector!(30, 0)),
        "slash" => Place::at(blade(0)[0]).target(blade(0)[1]),
        "fireball" => Place::at(flight(0)),
        "portal" => up(62).rotation(Rotation::towards(vector!(0.3, 0, -1))),
        "muzzle flash" => Place::at((-30, -50)),
        _ => up(45),
    }
}

/// Before the step of this `frame` since it started.
pub fn steer(system: &mut AnySystem3d<'_>, emitter: EmitterId, name: &str, frame: u32) {
    match name {
        "slash" if frame > SWING => system.stop(emitter),
        "slash" => {
            let [hilt, tip] = blade(frame);
            system.move_to(emitter, hilt);
            system.set_target(emitter, tip);
        }
        "fireball" => system.move_to(emitter, flight(frame)),
        _ => {}
    }
}
