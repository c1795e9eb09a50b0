//! Draws into a game's own table, checks the chain and hashes it, whatever its addresses.

use crate::Hash;
use psx_particles::{Drawn, Order, Target, gpu::MAX_NODE_WORDS};

const SLOTS: usize = 24;
/// The most words that a draw can be given.
pub const ROOM: usize = 699;
pub const GUARD: u32 = 0xDEAD_BEEF;

/// Has `draw` draw into `room` words.
pub fn check(
    room: usize,
    order: Order,
    hash: &mut Hash,
    draw: impl FnOnce(&mut Target<'_>) -> Drawn,
) -> Drawn {
    let (mut table, mut buffer) = ([0xFF_FFFF; SLOTS], [GUARD; ROOM + 1]);
    let drawn = draw(&mut Target::new(&mut table, order, &mut buffer[..room]));
    assert!(
        drawn.words <= room && buffer[room..].iter().all(|&word| word == GUARD),
        "it wrote past its buffer"
    );
    hash.add([drawn.drawn, drawn.culled, drawn.dropped, drawn.words].map(|count| count as u32));

    let start = if cfg!(target_os = "psx") {
        buffer.as_ptr().addr() as u32 & 0xFF_FFFF
    } else {
        Target::HOST_ADDRESS
    };
    let mut visited = 0;
    for (slot, mut link) in (0..).zip(table) {
        while link != 0xFF_FFFF {
            let (header, rest) =
                buffer[..drawn.words][(link - start) as usize / 4..].split_first().unwrap();
            let payload = &rest[..(header >> 24) as usize];
            visited += 1 + payload.len();
            assert!(
                (1..=MAX_NODE_WORDS).contains(&payload.len()) && visited <= drawn.words,
                "the chain is broken"
            );
            hash.add([slot].into_iter().chain(payload.iter().copied()));
            link = header & 0xFF_FFFF;
        }
    }
    drawn
}
