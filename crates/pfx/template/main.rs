//! Plays `effects.toml`. The direction pad moves its first effect, and cross plays the next.

#![cfg_attr(target_os = "psx", no_std, no_main)]

mod effects;

use effects::{System, Unpacked};
use pfx_runtime::{Buttons, Console, FrameMemory, SwapChain, static_mut, text};
use psx_particles::{EffectFile, LayerId, Material, Place, TickRate, View};

pfx_runtime::entry!(game);

/// Eight depth slots, and the words of one frame's packets.
type Memory = FrameMemory<8, u32, 4096>;

fn game(
    Console {
        mut display,
        mut pad,
        ..
    }: Console,
) {
    let system = static_mut!(System<'static> = System::bare(TickRate::NTSC, 1));
    system.set_tick_rate(display.mode().tick_rate()).unwrap();
    if let Some(tim) = EffectFile::parse(effects::FILE).unwrap().tim() {
        let material = Material::new().texture(display.upload_tim(&tim));
        system.set_material(LayerId::MAIN, material).unwrap();
    }
    let [first, next] = effects::add(system, static_mut!(Unpacked = Unpacked::new())).unwrap();
    let (mut x, mut y) = (160, 200);
    let emitter = system.play(first, (x, y)).unwrap();

    let memory = static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]);
    let mut screen = SwapChain::new(display, memory);
    defmt::info!("the effects are playing");
    loop {
        pad.poll();
        let (right, down) = pad.direction();
        (x, y) = ((x + 2 * right).clamp(0, 319), (y + 2 * down).clamp(0, 200));
        system.move_to(emitter, (x, y));
        if pad.pressed(Buttons::CROSS) {
            // Beams end at the target. If no emitter is free, the game goes on without.
            let target = (x + 50, 210).into();
            _ = system.play(next, Place::at((x, y - 130)).target(target));
        }
        system.step();
        screen.present(|frame, words| {
            text::draw(frame, words, 0, (16, 16), "Pad: move   Cross: play");
            let dropped = system.draw(&View::flat((0, 0), 1), frame, words).dropped;
            if dropped != 0 {
                defmt::warn!("{} particles did not fit in `Memory`", dropped);
            }
        });
    }
}
