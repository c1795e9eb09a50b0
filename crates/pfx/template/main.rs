//! A fountain. The direction pad moves it, and cross throws sparks.

#![cfg_attr(target_os = "psx", no_std, no_main)]

mod effects;

use effects::{FLOOR, KIT, System};
use pfx_runtime::{Buttons, Console, FrameMemory, SwapChain, static_mut, text};
use psx_particles::{TickRate, View};

pfx_runtime::entry!(game);

/// Eight depth slots, and the words of one frame's packets.
type Memory = FrameMemory<8, u32, 4096>;

fn game(
    Console {
        display, mut pad, ..
    }: Console,
) {
    let system = static_mut!(System = System::bare(TickRate::NTSC, 1));
    system.set_tick_rate(display.mode().tick_rate()).unwrap();
    let [fountain, sparks] = system.add_kit(&KIT).unwrap();
    system.add_collider(FLOOR).unwrap();
    let (mut x, mut y) = (160, 200);
    let emitter = system.play(fountain, (x, y)).unwrap();

    let memory = static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]);
    let mut screen = SwapChain::new(display, memory);
    defmt::info!("the fountain is playing");
    loop {
        pad.poll();
        let (right, down) = pad.direction();
        (x, y) = ((x + 2 * right).clamp(0, 319), (y + 2 * down).clamp(0, 200));
        system.move_to(emitter, (x, y));
        if pad.pressed(Buttons::CROSS) {
            system.burst(sparks, (x, y - 60), 64);
        }
        system.step();
        screen.present(|frame, words| {
            text::draw(frame, words, 0, (16, 16), "Pad: move   Cross: sparks");
            let dropped = system.draw(&View::flat((0, 0), 1), frame, words).dropped;
            if dropped != 0 {
                defmt::warn!("{} particles did not fit in `Memory`", dropped);
            }
        });
    }
}
