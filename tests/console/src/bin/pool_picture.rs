//! One picture of a pool, with particles whose pixels can be worked out by hand.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use pfx_runtime::Console;
use psx_particles::{LcgRng, OrderingTable, ParticlePool, PrimitiveArena, RectFlat};

pfx_runtime::entry!(picture);

fn picture(Console { mut display, .. }: Console) {
    let (mut pool, mut rng) = (ParticlePool::<900>::new(), LcgRng::new(9));
    pool.spawn_burst(&mut rng, (80, 130), (255, 160, 40), 400, 60, 60);
    pool.spawn_round_burst(&mut rng, (230, 130), (60, 160, 255), 400, 60, 30);
    // After 16 updates with a gravity of 1, these have fallen 120 sixteenths: 7 whole pixels.
    pool.spawn((0, 0), (16, 0), (128, 0, 255), 64);
    pool.spawn((40, 0), (0, 0), (0, 255, 0), 32);
    pool.spawn((2048 + 60, 0), (0, 0), (255, 255, 255), 255);
    pool.spawn((80, 0), (0, 0), (255, 255, 255), 255);
    pool.spawn((100, 0), (0, 0), (255, 255, 255), 255);
    (0..16).for_each(|_| pool.update(1));

    let (mut table, mut rects) = (OrderingTable::<3>::new(), [RectFlat::EMPTY; 900]);
    let (mut before, mut behind) =
        (RectFlat::new(78, 4, 12, 12, 128, 0, 0), RectFlat::new(98, 4, 12, 12, 128, 0, 0));
    let mut frame = table.frame();
    frame.add(0, &mut before);
    frame.add(2, &mut behind);
    pool.render_into_frame(&mut frame, &mut PrimitiveArena::new(&mut rects), 1, (2, 1));
    display.draw(&frame);
    display.flip();
}
