//! Breakout. Left and right move the paddle, and cross serves. It plays itself until a button is
//! pressed: `cargo xtask run breakout --window`.
//!
//! The rules report what happens, and `effects` answers with the particles of `effects.toml`.

#![cfg_attr(target_os = "psx", no_std, no_main)]

mod effects;
mod picture;
mod rules;

use effects::Effects;
use pfx_runtime::{Buttons, Console, FrameMemory, SwapChain, static_mut};
use picture::{Picture, SLOTS};
use rules::{Game, Input, PADDLE_SPEED};

pfx_runtime::entry!(breakout);

type Memory = FrameMemory<SLOTS, u32, 10_000>;

fn breakout(Console { mut display, mut pad, .. }: Console) {
    let mut effects = Effects::load(&mut display).unwrap();
    let mut screen =
        SwapChain::new(display, static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]));
    let (mut game, mut demo) = (Game::new(), true);
    loop {
        pad.poll();
        let input = if demo {
            game.autopilot()
        } else {
            Input { steer: PADDLE_SPEED * pad.direction().0, serve: pad.pressed(Buttons::CROSS) }
        };
        let before = (game.score, game.level, game.lives);
        game.step(input, &mut |event| effects.show(event));
        if before != (game.score, game.level, game.lives) {
            defmt::info!("score {} level {} lives {}", game.score, game.level, game.lives);
        }

        // Only a new press counts, or a button held at the end would skip the demo.
        let joined = demo && pad.pressed(Buttons::ANY);
        if joined || game.has_ended() {
            (game, demo) = (Game::new(), !joined);
            defmt::info!("{=str}", if demo { "demo" } else { "new game" });
        }

        effects.step(&game);
        let shake = effects.shake.offset();
        screen.present(|frame, words| Picture { frame, words, shake }.draw(&game, &effects, demo));
    }
}
