//! Scenes for the particle system, hashed as they run.
//!
//! On a PC the system runs its Rust loops, and on the console its assembly, so equal hashes show
//! that each tuned loop matches its twin.

use crate::Hash;
use psx_particles::{
    Angle, Arrays, Attributes, Burst, Collider, Color, Effect, EventKind, Force, Fx, Heading,
    Landing, LayerId, LcgRng, Newborn, ParticleSystem, Place, Placement, Probe, Region, Response,
    Rotation, Scene, Scope, Shape, Storage, SubEmitter, Surface, Sweep, TickRate, Trigger, Vector,
    WhenFull, fx, vector,
};

/// The hash of each scene.
pub fn hashes<const D: usize>() -> [u32; 4] {
    [
        every_feature::<D>(),
        fast_paths::<D>(TickRate::NTSC, 1),
        fast_paths::<D>(TickRate::HZ_20, 2),
        fast_paths::<D>(TickRate::PAL, 3),
    ]
}

fn words(vector: Vector) -> [u32; 3] {
    [vector.x, vector.y, vector.z].map(|part| part.to_bits() as u32)
}

/// Adds all that can be read back from a system.
pub fn add_system<'a, const D: usize, A: Copy + 'a>(
    hash: &mut Hash,
    system: &ParticleSystem<'a, D, impl Storage<'a, D, A>, A>,
) {
    for p in system.particles() {
        hash.add(words(p.position()).into_iter().chain(words(p.velocity())));
        hash.add([p.life(), p.size()].map(|value| value.to_bits() as u32));
        hash.add([
            p.seed().into(),
            p.id().to_bits() as u32,
            (p.id().to_bits() >> 32) as u32,
            p.color().g.into(),
        ]);
        p.trail().for_each(|(position, _)| hash.add(words(position)));
    }
    let counts = system.counts();
    hash.add([counts.live, counts.peak, counts.dropped.min(1 << 30)].map(|count| count as u32));
}

fn spring(particle: &Probe) -> Vector {
    (vector!(0, -40) - particle.position) * (particle.age + fx!(1))
}

fn stagger(newborn: &mut Newborn) {
    newborn.position.x += Fx::from_num(newborn.serial % 7);
    newborn.color = Color::rgb(9, newborn.seed as u8, 200);
    (newborn.size, newborn.lifetime) = (fx!(5), newborn.lifetime / 2);
}

fn too_high(particle: &Probe) -> bool {
    particle.position.y < -90
}

fn diamond(point: Vector) -> Fx {
    (point.x.abs() + point.y.abs() + point.z.abs() - fx!(12)) / 2
}

fn wall(path: &Sweep) -> Option<Surface> {
    (path.to.x > 70).then_some(Surface::new(vector!(70, 0), vector!(-2, 0)))
}

const BASE: Effect = Effect::new("base")
    .rate(fx!(7.5))
    .lifetime(fx!(0.4), fx!(1.5))
    .gravity(vector!(0, 160))
    .reports_events();
const EMBER: Effect =
    BASE.name("ember").inherit(fx!(0.5)).lifetime(fx!(0.1), fx!(0.3)).cone(Vector::UP, fx!(50));
const CENTER: Vector = vector!(5, -10, 3);

const EFFECTS: [Effect; 8] = [
    BASE.name("rain")
        .region(Region::Box(vector!(60, 0, 20)))
        .cone(Vector::DOWN, fx!(4))
        .rate(fx!(20)),
    BASE.name("shell")
        .region(Region::Shell(fx!(9)))
        .heading(Heading::FromPoint(Vector::ZERO))
        .trail(5)
        .limit(12)
        .sub_emitters(&[
            SubEmitter::new(Trigger::Death, &EMBER, 3),
            SubEmitter::new(Trigger::Hit, &EMBER, 2).min_speed(fx!(30)).cap(1),
            SubEmitter::new(Trigger::Birth, &EMBER, 1),
        ]),
    BASE.name("points")
        .region(Region::Points(&[vector!(-9, 0), vector!(9, 0, 4)]))
        .response(Response::Stick)
        .jitter(vector!(9, 9, 9)),
    BASE.name("line")
        .region(Region::Polyline(&[vector!(-20, 0), vector!(0, 9, 3), vector!(30, 0)]))
        .heading(Heading::FromLine { point: vector!(0, 20), direction: vector!(1, 0, 1) })
        .initializer(&stagger)
        .limit(16)
        .kill_rule(&too_high),
    BASE.name("swirl").region(Region::Disc(fx!(15))).local().mass(fx!(0.5)).forces(&[
        Force::Vortex {
            center: CENTER,
            axis: vector!(1, -4, 1),
            strength: fx!(90),
            pull: fx!(30),
            radius: fx!(12),
        },
        Force::Dipole { center: CENTER, axis: vector!(1, 1), strength: fx!(80), radius: fx!(9) },
        Force::SpeedLimit(fx!(70)),
    ]),
    BASE.name("snow")
        .region(Region::Ball(fx!(25)))
        .wrap(vector!(20, 25, 0))
        .drag(fx!(2))
        .response(Response::Ignore)
        .forces(&[
            Force::Turbulence { strength: fx!(70), size: fx!(33), speed: fx!(0.4) },
            Force::Wind(vector!(50, 0, -9)),
        ]),
    BASE.name("loop")
        .burst(4)
        .bursts(&[Burst::new(fx!(0.3), 3)])
        .duration(fx!(0.7))
        .looping()
        .forces(&[
            Force::custom(&spring),
            Force::Buoyancy { surface: fx!(5), depth: fx!(6), lift: fx!(400), drag: fx!(3) },
            Force::Surface { shape: Shape::sphere(CENTER, fx!(20)), strength: fx!(50) },
        ]),
    BASE.name("wake")
        .region(Region::Ring(fx!(3)))
        .rate_per_unit(fx!(0.2))
        .inherit(fx!(0.4))
        .size_over_life(&[fx!(1), fx!(3), fx!(0)]),
];

/// 600 ticks of every feature at once.
fn every_feature<const D: usize>() -> u32 {
    let mut system = ParticleSystem::<D, Arrays<D, 90, 12, 16, 12, 300, u8>, u8>::with_attributes(
        TickRate::NTSC,
        5,
        0,
    );
    let weather = system.add_layer(14, WhenFull::ReplaceOldest).unwrap();
    let emitters: [_; 8] = core::array::from_fn(|index| {
        let effect = system
            .add_effect_to(
                if index == 0 { weather } else { LayerId::MAIN },
                &const { EFFECTS }[index],
            )
            .unwrap();
        let place =
            Place::at((index as i16 * 12 - 40, -20, 4)).attributes(Attributes::PerPoint(&[7, 8]));
        system.play(effect, place.scene(Scene(u8::from(index == 6)))).unwrap()
    });
    let turned = Placement::at(vector!(-30, 10))
        .rotation(Rotation::about_z(Angle::degrees(20)))
        .scale(fx!(1.5));
    for collider in [
        Shape::floor(fx!(40)).into(),
        Shape::plane(vector!(-60, 0), vector!(4, -1, 1)).into(),
        Shape::sphere(vector!(0, 25), fx!(14)).into(),
        Collider::new(Shape::cuboid(vector!(35, 20), vector!(10, 0.5, 10)))
            .response(Response::Kill),
        Collider::new(Shape::room(Vector::ZERO, vector!(90, 120, 30)))
            .scope(Scope::ALL.scene(Scene(0))),
        Shape::custom(&diamond, turned).into(),
    ] {
        system.add_collider(collider).unwrap();
    }
    let attractor =
        |x| Force::Attractor { center: (x, 0).into(), strength: fx!(120), radius: fx!(15) };
    let magnet = system.add_force(attractor(0)).unwrap();
    let ember = system.effect_named("ember").unwrap();
    system.prewarm(emitters[1], fx!(0.5)).unwrap();

    let (mut hash, mut kinds_seen, mut ticks) = (Hash::default(), [false; 4], 0);
    for frame in 0i16.. {
        let (sin, cos) = Angle::degrees(i32::from(frame) * 5).sin_cos();
        let orbit = ((sin / 128) as i16, (cos / 256 - 20) as i16, 0);
        [4, 5, 7].into_iter().for_each(|index| system.move_to(emitters[index], orbit));
        system.set_force(magnet, attractor(orbit.0)).unwrap();
        match frame % 97 {
            10 => system
                .impulse(
                    Scope::ALL,
                    &Force::Explosion { center: CENTER, strength: fx!(90), radius: fx!(60) },
                )
                .unwrap(),
            30 => system.teleport(emitters[7], (-50, -50)),
            50 => system.set_rate(emitters[2], Fx::from_num(frame % 13)),
            60 => system.aim(emitters[0], orbit),
            70 => {
                _ = system.burst(
                    ember,
                    Place::at(orbit).aim(vector!(1, -1)).attributes(Attributes::Same(3)),
                    30,
                )
            }
            80 => _ = system.spawn(ember, (0, -30), (400, 900, 0)),
            _ => {}
        }
        ticks += match frame % 4 {
            0 => system.advance(fx!(0.04)),
            1 => system.advance_through(fx!(0.02), &wall),
            _ => {
                let targets = &[Shape::cuboid(vector!(-40, 10), vector!(40, 1, 40))];
                let landing = Landing::new(targets, fx!(1.5), emitters[0]);
                let report = |landed: &psx_particles::Landed| {
                    kinds_seen[3] = true;
                    hash.add(
                        words(landed.position).into_iter().chain([landed.time.to_bits() as u32]),
                    );
                };
                system.step_landing(&landing, report).map_or(0, |()| 1)
            }
        };
        for event in system.events() {
            let kind = match event.kind {
                EventKind::Birth => 0,
                EventKind::Death(_) => 1,
                _ => 2,
            };
            kinds_seen[kind] = true;
            hash.add(words(event.position).into_iter().chain([
                kind as u32,
                event.slot as u32,
                event.attributes.into(),
            ]));
        }
        if frame % 8 == 0 {
            add_system(&mut hash, &system);
        }
        if ticks >= 600 {
            break;
        }
    }
    assert!(kinds_seen == [true; 4] && system.counts().dropped > 0);
    hash.0
}

/// Random effects of the kinds that the console runs in assembly, up to the edge of the world.
fn fast_paths<const D: usize>(rate: TickRate, seed: u32) -> u32 {
    let (mut hash, mut rng) = (Hash::default(), LcgRng::new(seed));
    for round in 0..24 {
        let scale = if round % 6 == 5 { 15_000 } else { 200 };
        let mut number = |most: i16, chance: u32| match rng.below(4) < chance {
            true => Fx::from_num(rng.signed(most)) + Fx::from_bits(rng.below(1 << 16) as i32),
            false => Fx::ZERO,
        };
        let direction = Vector::new(number(4, 2), number(4, 4), number(4, 2));
        let share = |value: Fx| value.abs().min(Fx::ONE);
        let mut effect = Effect::new("fast")
            .burst(3)
            .rate(number(60, 4).abs())
            .cone(direction, number(179, 3).abs().max(if round == 1 { fx!(180) } else { Fx::ZERO }))
            .speed(-number(scale, 1).abs(), number(scale, 4).abs())
            .lifetime(fx!(0.05), fx!(1.3))
            .gravity(Vector::new(
                number(scale, 1),
                number(scale, 4) + Fx::from_num(scale / 2),
                number(scale, 1),
            ))
            .drag(number(11, 2).abs())
            .response(match round % 8 {
                3 => Response::Kill,
                7 => Response::Stick,
                _ => {
                    Response::Bounce { bounce: share(number(1, 3)), friction: share(number(1, 3)) }
                }
            });
        effect.reports_events = round % 5 == 4;
        let mut system = ParticleSystem::<D, Arrays<D, 40, 1, 2, 8, 0, ()>>::new(rate, round);
        let (id, place) = (
            system.add_effect(&effect).unwrap(),
            Vector::new(number(scale, 4), number(scale, 4), number(scale, 4)),
        );
        let floor = (round % 3 != 0)
            .then(|| system.add_collider(Shape::floor(place.y + number(9, 3))).unwrap());
        system.play(id, place).unwrap();
        for tick in 0..50 {
            system.step();
            system.events().for_each(|event| {
                hash.add(words(event.position).into_iter().chain(words(event.velocity)))
            });
            match (tick, floor) {
                (25, _) => system.impulse(Scope::ALL, &Force::Wind(vector!(0, 150))).unwrap(),
                (40, Some(floor)) => system.remove_collider(floor),
                _ if tick % 7 == 0 => add_system(&mut hash, &system),
                _ => {}
            }
        }
    }
    hash.0
}
