//! Each preset, the cost model against each, and what sleep and a budget save.

#![cfg_attr(target_os = "psx", no_std, no_main)]

#[path = "../../../../examples/showcase/staging.rs"]
mod staging;

use console_tests::{
    Meter,
    stage::{Stage, report},
};
use core::{fmt::Write, hint::black_box};
use pfx_runtime::{Console, static_mut, text::Line};
use psx_particles::{Camera, Cost, LayerId, Shape, System3d, TickRate, View, fx, presets, vector};

pfx_runtime::entry!(bench);

type System = System3d<'static, 1100, 8, 80, 0, 2000>;

fn view() -> View<'static, Camera> {
    View::through(Camera::look_at(vector!(0, -120, -380), vector!(0, -50, 0)).far(fx!(1000)))
}

#[inline(never)]
fn renew(system: &mut System, stage: &Stage) {
    system.reset(7);
    system.set_material(LayerId::MAIN, stage.material).unwrap();
    system.add_collider(Shape::floor(fx!(0))).unwrap();
}

/// Each alone over a floor, played again whenever it has finished.
fn each_preset(system: &mut System, stage: &mut Stage) {
    let mut worst_error = 0;
    for &preset in presets::ALL {
        renew(system, stage);
        let (effect, place) = (system.add_effect(preset).unwrap(), staging::place(preset.name));
        let (mut emitter, mut age, mut sums, mut worst) = (None, 0, [0; 2], 0);
        let is_steered = ["slash", "fireball"].contains(&preset.name);
        let mut step = |system: &mut System, _| {
            if emitter.is_none_or(|it| system.is_finished(it)) {
                (emitter, age) = (Some(system.play(effect, place).unwrap()), 0);
            }
            if let Some(emitter) = emitter.filter(|_| is_steered) {
                staging::steer(system, emitter, preset.name, age);
            }
            age += 1;
            system.step();
            view()
        };
        for _ in 0..3 {
            let figures = stage.run_watched(system, 0, &mut step, |system, cycles| {
                if system.counts().live != 0 {
                    sums = [sums[0] + cycles, sums[1] + system.cost().cycles];
                }
            });
            worst = figures.worst.max(worst);
        }
        let mut name = Line::<16>::new();
        preset
            .name
            .chars()
            .for_each(|letter| name.write_char(if letter == ' ' { '_' } else { letter }).unwrap());
        assert!(worst > 2000, "{}", preset.name);
        report("preset_", &name, worst);
        worst_error = sums[0].abs_diff(sums[1]).div_ceil(sums[0] / black_box(100)).max(worst_error);
    }
    report("model_error", "", worst_error);
}

/// What each of eight more torches adds to a frame in view, and to a tick out of it.
fn torches(system: &mut System, stage: &mut Stage) {
    renew(system, stage);
    let torch = system.add_effect(black_box(&presets::TORCH)).unwrap();
    let away = [View::through(Camera::look_at(vector!(0, 0, -900), vector!(0, 0, -999)))];
    let [one, nine] = [0..1, 1..9].map(|numbers| {
        system.watch::<Camera>(&[]);
        for number in numbers {
            system.play(torch, (number * 30 - 120, -60)).unwrap();
            (0..7).for_each(|_| system.step());
        }
        let awake = stage
            .run(system, 90, |system, _| {
                system.step();
                view()
            })
            .mean;
        let (mut tick, mut watch) = (Meter::default(), Meter::default());
        system.watch(&away);
        assert_eq!(system.particles().count(), 0);
        (0..16).for_each(|_| {
            tick.time(|| system.step());
            watch.time(|| system.watch(&away));
        });
        [awake, tick.cycles / 16, watch.cycles / 16]
    });
    report("scene_further_torch", "", (nine[0] - one[0]) / 8);
    report("idle_sleeper", "", (nine[1] - one[1]) / black_box(24));
    report("idle_watched", "", (nine[2] - one[2]) / black_box(24));
}

/// Ten blasts that start in one frame.
fn blasts(system: &mut System, stage: &mut Stage) {
    for (name, budget) in [("", None), ("_budgeted", Some(Cost::new(150_000, u32::MAX)))] {
        renew(system, stage);
        let blast = system.add_effect(black_box(&presets::BIG_BLAST)).unwrap();
        system.set_budget(budget);
        (0..10).for_each(|number| _ = system.play(blast, (number * 40 - 180, 0, 300)).unwrap());
        report(
            "scene_ten_blasts",
            name,
            stage
                .run(system, 0, |system, _| {
                    system.step();
                    view()
                })
                .worst,
        );
    }
}

fn bench(Console { display, .. }: Console) {
    let (system, stage) =
        (static_mut!(System = System::new(TickRate::NTSC, 7)), &mut Stage::new(display));
    each_preset(system, stage);
    torches(system, stage);
    blasts(system, stage);
}
