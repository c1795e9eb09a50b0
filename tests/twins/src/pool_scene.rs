//! Calls made on a pool and its plain twin side by side.

use crate::{Hash, PlainParticle, PlainPool};
use psx_particles::{LcgRng, OrderingTable, ParticlePool, PrimitiveArena, RectFlat};

/// One call on a pool, with the arguments of that method.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "as in ParticlePool")]
pub enum Call {
    Burst { center: (i16, i16), color: (u8, u8, u8), count: usize, range: i16, ttl: u8 },
    Single { position: (i16, i16), velocity: (i16, i16), color: (u8, u8, u8), ttl: u8 },
    Update { gravity: i16 },
    Render { z: u8, shake: (i16, i16), room: usize },
    Clear,
}

/// A pool, its twin, and a hash of all that the pool has shown.
#[derive(Debug, Default)]
pub struct Pair<const N: usize> {
    tuned: (ParticlePool<N>, LcgRng),
    plain: (PlainPool<N>, LcgRng),
    /// Covers every particle after every call, and every packet.
    pub hash: Hash,
}

impl<const N: usize> Pair<N> {
    /// Makes the call on both, and panics if they then differ.
    pub fn call(&mut self, call: Call) {
        let ((tuned, tuned_rng), (plain, plain_rng)) = (&mut self.tuned, &mut self.plain);
        match call {
            Call::Burst { center, color, count, range, ttl } => {
                tuned.spawn_burst(tuned_rng, center, color, count, range, ttl);
                plain.spawn_burst(plain_rng, center, color, count, range, ttl);
            }
            Call::Single { position, velocity, color, ttl } => {
                let fits = ttl > 0 && plain.live_count() < N;
                assert_eq!(tuned.spawn(position, velocity, color, ttl), fits);
                plain.spawn(position, velocity, color, ttl);
            }
            Call::Update { gravity } => {
                tuned.update(gravity);
                plain.update(gravity);
            }
            Call::Clear => {
                tuned.clear();
                plain.clear();
            }
            Call::Render { z, shake, room } => return self.render(z, shake, room),
        }
        assert_eq!(
            (*tuned_rng, tuned.take_dropped()),
            (*plain_rng, core::mem::take(&mut plain.dropped))
        );
        assert_eq!(tuned.live_count(), plain.live_count());

        // Closing the twin's gaps puts both oldest first.
        let mut live = 0;
        for index in 0..N {
            if plain.slots[index].ttl != 0 {
                plain.slots.swap(live, index);
                live += 1;
            }
        }
        for (ours, theirs) in tuned.particles().iter().zip(&plain.slots) {
            if ours.ttl != 0 || theirs.ttl != 0 {
                assert_eq!(PlainParticle::from(ours), *theirs);
                let fractions = i16::from_le_bytes([ours.x_frac, ours.y_frac]);
                self.hash.add([ours.x, ours.y, ours.vx, ours.vy, fractions].map(|n| n as u32));
            }
        }
    }

    fn render(&mut self, z: u8, shake: (i16, i16), room: usize) {
        const GUARD: RectFlat = RectFlat::new(1, 2, 3, 4, 5, 6, 7);
        let (mut table, mut storage) = (OrderingTable::<8>::new(), [[GUARD; N]; 2]);
        let room = room.min(N + 1).min(2 * N);
        let mut frame = table.frame();
        let mut arena = PrimitiveArena::new(&mut storage.as_flattened_mut()[..room]);
        let written = self.tuned.0.render_into_frame(&mut frame, &mut arena, z, shake);

        let expected = self.plain.0.slots.iter().filter_map(|slot| slot.rect(shake)).take(room);
        assert_eq!((written, arena.remaining()), (expected.clone().count(), room - written));
        let mut nodes = frame.nodes();
        for rect in expected {
            let drawn = nodes.next().map(|node| (node.slot(), node.rect()));
            assert_eq!(drawn, Some((usize::from(z.min(7)), Some(rect))));
        }
        assert_eq!(nodes.next(), None);
        self.hash.add_frame(&frame);
        assert!(storage.as_flattened()[written..].iter().all(|rect| *rect == GUARD));
    }
}

/// Random calls. `wildness` 0 is a game's values, 1 goes to the very edge of what the console's
/// fast loops accept, and 2 is anything.
fn random_call(rng: &mut LcgRng, wildness: u32) -> Call {
    let mut value = |usual: i16, edge: i16| match (wildness, rng.below(8)) {
        (1, 0) => edge,
        (1, 1) => -edge,
        (1, 2) => rng.signed(edge),
        (2, 0) => [i16::MIN, i16::MAX, edge + 1, -edge - 1][rng.below(4) as usize],
        (2, 1) => rng.next().to_be() as i16,
        _ => rng.signed(usual),
    };
    let position = (value(1100, 8191), value(1100, 32766));
    let velocity = (value(80, 1023), value(80, 1023));
    let (gravity, shake) = (value(6, 124), (value(16, 16383), value(16, 16383)));
    // Few colors and lifetimes, so that neighbours often match.
    let [r, g, b, ttl] = match rng.below(2) {
        0 => [255, 128, 1, [0, 1, 2, 255][rng.below(4) as usize]],
        _ => rng.next().rotate_right(8).to_le_bytes(),
    };
    match rng.below(200) {
        0..20 => {
            let most = if rng.below(8) == 0 { 400 } else { 20 };
            let count = rng.below(most) as usize;
            Call::Burst { center: position, color: (r, g, b), count, range: velocity.0, ttl }
        }
        20..50 => Call::Single { position, velocity, color: (r, g, b), ttl },
        50..160 => Call::Update { gravity },
        160..199 => Call::Render { z: r % 10, shake, room: rng.below(700) as usize },
        _ => Call::Clear,
    }
}

/// Runs each scenario against the twin, and returns its hash.
pub fn hashes() -> [u32; 6] {
    fn random<const N: usize>(seed: u32, wildness: u32) -> u32 {
        let (mut pair, mut rng) = (Pair::<N>::default(), LcgRng::new(seed));
        (0..700).for_each(|_| pair.call(random_call(&mut rng, wildness)));
        pair.hash.0
    }
    [
        random::<300>(1, 0),
        random::<300>(2, 1),
        random::<64>(3, 2),
        random::<1>(4, 1),
        whole_lives(),
        fades(),
    ]
}

/// The longest lives at the greatest speeds, on each side of the fast loops' limits.
fn whole_lives() -> u32 {
    let mut pair = Pair::<4>::default();
    for (x, speed, gravity) in
        [(8191, 1023, 124), (8191, 1023, 126), (8191, 1600, 124), (17000, 1023, 124)]
    {
        for sign in [1, -1] {
            let (position, velocity) = ((sign * x, sign * 32767), (sign * speed, sign * speed));
            pair.call(Call::Single { position, velocity, color: (1, 2, 3), ttl: 255 });
            (0..255).for_each(|_| pair.call(Call::Update { gravity: sign * gravity }));
        }
    }
    pair.hash.0
}

/// Every `ttl` of every `spawn_ttl`, at the four corners of what is drawn and just outside them.
fn fades() -> u32 {
    let mut pair = Pair::<255>::default();
    for ttl in 1..=u8::MAX {
        let color = (255, ttl - 1, ttl.wrapping_mul(77));
        let edge = |index: u8| [-1025, -1024, 1023, 1024][usize::from(index % 4)];
        pair.call(Call::Single {
            position: (edge(ttl), edge(ttl / 4)),
            velocity: (0, 0),
            color,
            ttl,
        });
    }
    for _ in 0..255 {
        for shake in [(1, 1), (-1, -1), (1, -1), (-1, 1)] {
            pair.call(Call::Render { z: 0, shake, room: 255 });
        }
        pair.call(Call::Update { gravity: 0 });
    }
    pair.hash.0
}
