//! A boss fight at 30 Hz. The pad circles and closes in, cross swings, and start pauses. It plays itself until a button is pressed:
//! `cargo xtask run arena --window`.
//!
//! The rules report what happens, and `effects` answers with the particles of three effect files.

#![cfg_attr(target_os = "psx", no_std, no_main)]

mod effects;
mod meter;
mod models;
mod picture;
mod rules;

use effects::Effects;
use meter::Meter;
use pfx_runtime::{Buttons, Console, FrameMemory, SwapChain, static_mut};
use picture::SLOTS;
use psx_particles::{View, gpu::Tim, presets};
use rules::{Fight, Input, Level};

pfx_runtime::entry!(arena, panic = literal);

type Memory = FrameMemory<SLOTS, u32, 12_000>;

fn arena(Console { mut display, mut pad, .. }: Console) {
    let Ok(sheet) = Tim::parse(presets::SHEET) else { panic!("the sheet is damaged") };
    let Ok(mut effects) = Effects::load(display.upload_tim(&sheet)) else {
        panic!("the fight's effects do not fit")
    };
    display.set_frames_per_picture(2);
    let mut screen =
        SwapChain::new(display, static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]));
    let (mut meter, mut demo) = (Meter::default(), true);

    for level in [Level::Night, Level::Day].into_iter().cycle() {
        // The screen is black while a level loads.
        screen.present(|_, _| {});
        let Ok(file) = effects.enter(level) else { panic!("a level's effects do not fit") };
        screen.present(|_, _| {});
        assert!(effects.light(file).is_ok(), "a level lacks its torch or its weather");
        screen.present(|_, _| {});
        let mut fight = Fight::new(level);
        while !fight.is_over() {
            pad.poll();
            demo &= !pad.pressed(Buttons::ANY);
            let input = if demo {
                fight.autopilot()
            } else {
                Input {
                    walk: pad.direction(),
                    swing: pad.pressed(Buttons::CROSS),
                    pause: pad.pressed(Buttons::START),
                }
            };
            fight.step(input, &mut |event| meter.time(|| effects.show(event)));

            let view = View::through(fight.camera());
            let view = view.shake(meter.time(|| effects.step(&fight, view)));
            screen.present(|frame, words| {
                picture::draw(&fight, meter.share(), &view, frame, words);
                let drawn = meter.time(|| effects.system.draw(&view, frame, words));
                meter.end_frame(effects.system.counts().live, drawn.dropped);
            });
        }
        if level == Level::Day {
            core::mem::take(&mut meter).report(effects.system.counts().dropped);
        }
    }
}
