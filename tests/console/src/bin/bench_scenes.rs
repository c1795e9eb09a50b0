//! Whole scenes other than the courtyard: many emitters, and a cavern.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use console_tests::{
    Meter,
    stage::{Stage, report},
};
use core::hint::black_box;
use pfx_runtime::{Console, static_mut};
use psx_particles::{
    Angle, Blend, Camera, Color, Effect, Force, Fx, LayerId, Look, Region, Response, Shape,
    System3d, TickRate, TrailLook, Vector, View, WhenFull, fx, presets::sprites, vector,
};

pfx_runtime::entry!(bench);

type System = System3d<'static, 1100, 8, 64, 0, 2000>;

fn camera() -> Camera {
    Camera::look_at(vector!(0, -120, -380), vector!(0, -50, 0)).far(fx!(1000))
}

#[inline(never)]
fn renew(system: &mut System, stage: &Stage, rate: TickRate) {
    *system = System::new(black_box(rate), 7);
    system.set_material(LayerId::MAIN, stage.material).unwrap();
}

/// 256 rects, from more and more emitters.
fn emitters(system: &mut System, stage: &mut Stage) {
    const MOTE: Effect = Effect::new("mote").gravity(vector!(0, 60));
    for (name, count) in [("1", 1), ("8", 8), ("32", 32), ("64", 64)] {
        renew(system, stage, TickRate::NTSC);
        let effect = system.add_effect(black_box(&MOTE)).unwrap();
        for number in 0..count {
            let emitter =
                system.play(effect, (number % 8 * 30 - 105, -80, number / 8 * 20)).unwrap();
            system.set_rate(emitter, fx!(260.5) / i32::from(count));
            system.step();
        }
        let figures = stage.run(system, 70, |system, _| {
            system.step();
            View::through(camera())
        });
        assert!(figures.live.abs_diff(256) < 8 && figures.drawn > 240, "{figures:?}");
        report("scene_emitters_", name, figures.mean);
    }
}

/// What 63 more emitters add to a step, when none has anything alive or due.
fn idle(system: &mut System, stage: &Stage) {
    const WAITING: Effect = Effect::new("waiting").forces(&[Force::Turbulence {
        strength: fx!(9),
        size: fx!(50),
        speed: fx!(1),
    }]);
    renew(system, stage, TickRate::NTSC);
    let effect = system.add_effect(black_box(&WAITING)).unwrap();
    let [one, all] = [1, 63].map(|more| {
        (0..more).for_each(|number| _ = system.play(effect, (number, 0)).unwrap());
        system.step();
        let mut meter = Meter::default();
        meter.time(|| system.step());
        meter.cycles
    });
    report("idle", "_emitter", (all - one) / black_box(63));
}

const EMBERS: Effect = Effect::new("embers")
    .rate(fx!(60))
    .cone(Vector::UP, fx!(40))
    .speed(fx!(120), fx!(190))
    .gravity(vector!(0, 300))
    .lifetime(fx!(1.2), fx!(1.8))
    .look(Look::Sprite(sprites::SMALL_GLOW))
    .blend(Blend::Add)
    .color_over_life(&[Color::hex(0xFFC060), Color::BLACK]);
const DUST: Effect = Effect::new("dust")
    .rate(fx!(30))
    .region(Region::Box(vector!(140, 50, 100)))
    .speed(fx!(2), fx!(8))
    .lifetime(fx!(2), fx!(3))
    .response(Response::Ignore)
    .size(fx!(1), fx!(3));
const AURA: Effect = Effect::new("aura")
    .local()
    .rate(fx!(24))
    .region(Region::Ring(fx!(22)))
    .cone(Vector::UP, fx!(5))
    .response(Response::Ignore)
    .look(Look::Quad(sprites::SPARKLE))
    .size(fx!(8), fx!(14))
    .blend(Blend::Add)
    .forces(&[Force::Vortex {
        center: Vector::ZERO,
        axis: Vector::UP,
        strength: fx!(90),
        pull: fx!(120),
        radius: fx!(22),
    }]);
const COMETS: Effect = Effect::new("comets")
    .rate(fx!(6))
    .limit(8)
    .speed(fx!(90), fx!(130))
    .look(Look::Hidden)
    .trail(6)
    .trail_look(TrailLook::Ribbon)
    .size(fx!(5), fx!(7))
    .blend(Blend::Add);

/// A simulation at 30 Hz that is drawn at 60, in a room with a boulder, by the light of a hero who walks about.
fn cavern(system: &mut System, stage: &mut Stage) {
    renew(system, stage, TickRate::HZ_30);
    let lit = system.add_layer(100, WhenFull::DropNew).unwrap();
    system.set_material(lit, stage.material.lit()).unwrap();
    system.add_collider(Shape::room(vector!(0, -100, 0), vector!(170, 100, 130))).unwrap();
    system.add_collider(Shape::sphere(vector!(-40, -20, 0), fx!(30))).unwrap();
    let [embers, aura, comets] =
        [&EMBERS, &AURA, &COMETS].map(|effect| system.add_effect(black_box(effect)).unwrap());
    let dust = system.add_effect_to(lit, black_box(&DUST)).unwrap();
    let [.., hero] = [
        (embers, (-90, -10, 0)),
        (dust, (0, -80, 0)),
        (comets, (60, -120, 0)),
        (aura, (0, -10, 0)),
    ]
    .map(|(effect, place)| system.play(effect, place).unwrap());
    let light =
        |place: Vector| if place.x.abs() < 70 { Color::WHITE } else { Color::hex(0x404060) };
    let figures = stage.run(system, 200, |system, frame| {
        let (sin, cos) = Angle(frame as u16 * 160).sin_cos();
        system.move_to(
            hero,
            Vector::new(Fx::from_bits(sin << 10), fx!(-10), Fx::from_bits(cos << 10)),
        );
        system.advance(fx!(1.0 / 60.0));
        View::through(camera()).between_ticks(system.fraction()).light(&light)
    });
    assert!(figures.drawn > 170, "{figures:?}");
    report("scene_cavern", "", figures.mean);
    report("scene_cavern", "_worst", figures.worst);
}

fn bench(Console { display, .. }: Console) {
    let (system, stage) =
        (static_mut!(System = System::new(TickRate::NTSC, 7)), &mut Stage::new(display));

    emitters(system, stage);
    idle(system, stage);
    cavern(system, stage);
}
