//! Random effects and random calls on a system, checked as it goes.

pub mod draw;
pub mod stateless;
mod values;

use crate::{Hash, chain, system_scene::add_system};
use psx_particles::{
    Arrays, Collider, Color, Cost, Effect, EffectId, EmitterId, Fx, Landing, LayerId, LcgRng, Mesh,
    Part, ParticleSystem, Place, Polygon, Scene, Scope, SubEmitter, Surface, Sweep, TickRate,
    Trigger, Vector, WhenFull, presets, vector,
};
pub use values::Values;

const SLOTS: usize = 48;
const MESH: Mesh<'_> = Mesh::new(
    &[[-20, 0, 0, 0], [20, -9, 0, 0], [0, 30, 9, 0], [i16::MAX, i16::MIN, 0, 0]],
    &[
        Polygon::triangle([0, 1, 2]),
        Polygon::quad([1, 0, 2, 9]).textured(presets::TEXTURE, [[0, 0], [9, 0], [0, 9], [9, 9]]),
        Polygon::quad([0, 1, 2, 3]),
    ],
);
type System<'a, const D: usize> = ParticleSystem<'a, D, Arrays<'a, D, SLOTS, 8, 10, 8, 1500, ()>>;

/// The hashes of many short runs, in 2D and 3D by turns.
pub fn hashes() -> [u32; 120] {
    let mut rng = LcgRng::new(7);
    core::array::from_fn(|round| {
        if round % 2 == 0 { run::<2>(&mut rng, 25) } else { run::<3>(&mut rng, 25) }
    })
}

/// Runs `frames` frames of random calls, on one random system after another, and reports the hash so far at
/// whole thousands. A stateless effect is drawn between systems.
pub fn long(frames: u32, report: &mut dyn FnMut(u32, u32)) {
    // The long one outlasts a stream's clock.
    let lengths = [250, 250, 250, 250, 3000, 100, 100, 100, 200, 200, 300];
    let (mut rng, mut hash, mut done) = (LcgRng::new(5), Hash::default(), 0);
    for (round, length) in lengths.into_iter().cycle().enumerate() {
        let (system, stateless) = match round % 2 {
            0 => (run::<2>(&mut rng, length), stateless::run::<2>(&mut rng)),
            _ => (run::<3>(&mut rng, length), stateless::run::<3>(&mut rng)),
        };
        hash.add([system, stateless.unwrap_or(0)]);
        done += length;
        if done % 1000 == 0 {
            report(done, hash.0);
        }
        if done >= frames {
            return;
        }
    }
}

/// A value with words on each side that nothing may change.
#[repr(C)]
struct Guarded<T>([u32; 16], T, [u32; 16]);

/// Makes a system of random effects, runs `frames` frames of random calls on it, and returns its hash.
pub fn run<const D: usize>(rng: &mut LcgRng, frames: u32) -> u32
where
    draw::Views: draw::RandomView<D>,
{
    let mut values = Values::new(rng);
    let forces: [_; 6] = core::array::from_fn(|_| values.force());
    let shapes: [_; 5] = core::array::from_fn(|_| values.geometry());
    let child = values.effect(&[]);
    let child = values.adorn(child, &shapes[4]);
    let parts = [Part::new(&child)
        .delay(values.number(Fx::ZERO, Fx::ONE))
        .offset(values.pick([Vector::ZERO, vector!(40, -4096, 9)]))];
    let subs = [Trigger::Birth, Trigger::Death, Trigger::Hit]
        .map(|on| SubEmitter::new(on, &child, values.below(4) as u16));
    let effects: [Effect<'_>; 4] = core::array::from_fn(|index| {
        let effect = values.effect(&forces[index..][..index % 3]);
        let effect = values.adorn(effect, &shapes[index]).parts(&parts[..usize::from(index >= 2)]);
        effect.sub_emitters(&subs[index.min(2)..][..usize::from(index < 3)])
    });

    let rate = TickRate::new(20 + values.below(41) as u8).unwrap();
    let mut guarded =
        Guarded([chain::GUARD; 16], System::<D>::new(rate, values.below(99)), [chain::GUARD; 16]);
    let Guarded(before, system, after) = core::hint::black_box(&mut guarded);
    let layers = [
        LayerId::MAIN,
        system.add_layer(values.below(24) as usize, WhenFull::ReplaceOldest).unwrap(),
    ];
    let ids: [EffectId; 4] = core::array::from_fn(|index| {
        system.add_effect_to(layers[index % 2], &effects[index]).unwrap()
    });
    let mut emitters = ids.map(|id| system.play(id, values.place()).unwrap());
    let (mut force, mut collider, mut hash, mut may_sleep) = (None, None, Hash::default(), false);

    for _ in 0..frames {
        let index = values.below(4) as usize;
        let (id, emitter): (_, &mut EmitterId) = (values.pick(ids), &mut emitters[index]);
        let mut place = Place::at(values.place())
            .aim(values.any_vector())
            .velocity(values.any_vector())
            .scene(Scene(values.below(5) as u8 / 4))
            .tint(values.pick([Color::WHITE, Color::WHITE, Color::WHITE, Color::hex(0xFF8020)]));
        if values.below(3) == 0 {
            place = place
                .rotation(values.rotation())
                .scale(values.number(Fx::MIN, Fx::MAX) / 64)
                .target(values.any_vector())
                .mesh(&MESH);
        }
        match values.below(32) {
            0 | 1 => *emitter = system.play(id, place).unwrap_or(*emitter),
            2 | 3 => _ = system.burst(id, place, values.pick([0, 1, 9, 70])),
            4 => _ = system.spawn(id, place, values.any_vector()),
            5..=7 => system.move_to(*emitter, place.position),
            8 => system.teleport(*emitter, values.any_vector()),
            9 => system.set_rate(*emitter, values.number(Fx::MIN, Fx::MAX)),
            10 => system.stop(*emitter),
            11 => system.remove(*emitter),
            12 => system.prewarm(*emitter, Fx::ONE / 8).unwrap(),
            13 => system.impulse(Scope::ALL, &values.force()).unwrap(),
            14 => force = system.add_force(values.force()).ok(),
            15 => force.into_iter().for_each(|force| system.remove_force(force)),
            16 => {
                collider = system
                    .add_collider(Collider::new(values.shape()).response(values.response()))
                    .ok()
            }
            17 => collider = system.add_collider(values.shape()).ok(),
            18 | 19 => collider.into_iter().for_each(|collider| system.remove_collider(collider)),
            20 => system.clear(Scope::ALL.scene(Scene(1))),
            21 => system.aim(*emitter, values.any_vector()),
            22 => system.set_rotation(*emitter, values.rotation()),
            23 => system.set_scale(*emitter, values.number(Fx::MIN, Fx::MAX) / 64),
            24 | 25 => system.set_target(*emitter, values.any_vector()),
            26 => system.set_time_scale(*emitter, values.number(Fx::MIN, Fx::MAX) / 64),
            27 => system.set_rate_scale(*emitter, values.number(Fx::MIN, Fx::MAX)),
            28 => system.set_budget(values.pick([
                None,
                Some(Cost::new(0, 0)),
                Some(Cost::new(15_000, 9000)),
                Some(Cost::new(!0, !0)),
            ])),
            29 => {
                system.watch(&[<draw::Views as draw::RandomView<D>>::view(&mut values)]);
                may_sleep = true;
            }
            30 => {
                let (cost, (x, y)) = (system.cost(), system.shake());
                hash.add([
                    cost.cycles,
                    cost.fill,
                    x as u32,
                    y as u32,
                    system.bounds(*emitter).map_or(0, |it| it.radius),
                ]);
            }
            31 => hash.add([system.shift_origin(values.place()).is_ok().into()]),
            _ => {}
        }
        match values.below(12) {
            0 => _ = system.advance(values.number(Fx::MIN, Fx::MAX)),
            1 => {
                let (point, normal) = (values.any_vector(), values.any_vector());
                system.step_through(&|_: &Sweep| Some(Surface::new(point, normal)));
            }
            2 => {
                let (targets, max_travel) = (&[values.shape()], values.number(-Fx::ONE, Fx::MAX));
                let landed = system
                    .step_landing(&Landing::new(targets, max_travel, *emitter), |landed| {
                        hash.add([landed.slot as u32])
                    });
                hash.add([landed.is_ok().into()]);
            }
            _ => system.step(),
        }
        assert!(
            [&*before, &*after].iter().all(|words| **words == [chain::GUARD; 16]),
            "a guard word changed"
        );
        check_books(system, layers, may_sleep);
        // Between ticks, those that have just died count too.
        draw::check::<D>(system.counts().capacity, &mut values, &mut hash, |view, target| {
            system.draw_into(view, target)
        });
    }
    add_system(&mut hash, system);
    hash.0
}

fn check_books<const D: usize>(system: &System<'_, D>, layers: [LayerId; 2], may_sleep: bool) {
    let mut taken = [false; SLOTS];
    for particle in system.particles() {
        assert!(!core::mem::replace(&mut taken[particle.slot()], true), "a slot is in two lists");
        let position = particle.position();
        assert!([position.x, position.y, position.z].iter().all(|part| part.abs() <= 16_384));
        assert!(particle.life() < 1 && (D == 3 || position.z == 0));
    }
    let counts = layers.map(|layer| system.layer_counts(layer));
    assert!(
        counts.iter().all(|counts| counts.live <= counts.peak && counts.peak <= counts.capacity)
    );
    let awake = taken.iter().filter(|&&taken| taken).count();
    assert!(awake == system.counts().live || (may_sleep && awake < system.counts().live));
    assert_eq!(counts[0].live + counts[1].live, system.counts().live);
}
