//! The pool against its plain twin, and against figures worked out by hand.

use proptest::{prelude::*, test_runner::RngSeed};
use psx_particles::{LcgRng, OrderingTable, Particle, ParticlePool, PrimitiveArena, RectFlat};
use twins::pool_scene::{Call, Pair};

const WHITE: (u8, u8, u8) = (255, 255, 255);

fn number() -> impl Strategy<Value = i16> {
    let edges = [i16::MIN, -1025, -1024, -1, 0, 1023, 1024, i16::MAX];
    prop_oneof![3 => -200..200i16, 1 => any::<i16>(), 1 => prop::sample::select(edges.to_vec())]
}

fn call() -> impl Strategy<Value = Call> {
    let pair = || (number(), number());
    let ttl = || prop_oneof![0..4u8, any::<u8>()];
    let color = || prop_oneof![Just(WHITE), any::<(u8, u8, u8)>()];
    let count = prop_oneof![4 => 0..20usize, 1 => 250..600usize, 1 => Just(usize::MAX)];
    prop_oneof![
        4 => (pair(), color(), count, number(), ttl())
            .prop_map(|(center, color, count, range, ttl)| Call::Burst { center, color, count, range, ttl }),
        6 => (pair(), pair(), color(), ttl())
            .prop_map(|(position, velocity, color, ttl)| Call::Single { position, velocity, color, ttl }),
        12 => number().prop_map(|gravity| Call::Update { gravity }),
        6 => (any::<u8>(), pair(), 0..700usize).prop_map(|(z, shake, room)| Call::Render { z, shake, room }),
        1 => Just(Call::Clear),
    ]
}

fn replay<const N: usize>(calls: &[Call]) {
    let mut pair = Pair::<N>::default();
    calls.iter().for_each(|&call| pair.call(call));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_pool_equals_its_plain_twin(calls in prop::collection::vec(call(), 0..150)) {
        replay::<0>(&calls);
        replay::<1>(&calls);
        replay::<17>(&calls);
        replay::<600>(&calls);
    }

    #[test]
    fn a_round_burst_stays_in_its_disc(seed: u32, speed in number(), count in 0..400usize) {
        let mut pool = ParticlePool::<300>::new();
        pool.spawn_round_burst(&mut LcgRng::new(seed), (0, 0), WHITE, count, speed, 9);
        prop_assert_eq!((pool.live_count(), pool.dropped()), (count.min(300), count.saturating_sub(300)));
        let limit = f64::from(speed).abs() * 1.0003 + 1.0;
        prop_assert!(pool.live().iter().all(|p| f64::from(p.vx).hypot(p.vy.into()) <= limit));
    }
}

fn drawn<const N: usize>(pool: &ParticlePool<N>) -> Vec<RectFlat> {
    let (mut table, mut rects) = (OrderingTable::<1>::new(), vec![RectFlat::EMPTY; N]);
    let mut frame = table.frame();
    pool.render_into_frame(&mut frame, &mut PrimitiveArena::new(&mut rects), 0, (0, 0));
    frame.nodes().map(|node| node.rect().unwrap()).collect()
}

#[test]
fn a_particle_moves_then_falls_then_ages() {
    let mut pool = ParticlePool::<1>::new();
    pool.spawn((32767, 0), (17, -1), (200, 100, 7), 4);
    let state = |p: &Particle| (p.x, p.x_frac, p.y, p.y_frac, p.vy, p.ttl);
    pool.update(i16::MIN);
    assert_eq!(state(&pool.live()[0]), (-32768, 1, -1, 15, i16::MIN, 3));
    pool.update(0);
    assert_eq!(state(&pool.live()[0]), (-32767, 2, -2049, 15, i16::MIN, 2));
}

#[test]
fn a_particle_fades_and_shrinks() {
    let mut pool = ParticlePool::<1>::new();
    pool.spawn((5, 6), (0, 0), (200, 101, 7), 4);
    for (side, (r, g, b)) in
        [(3, (200, 101, 7)), (3, (150, 75, 5)), (2, (100, 50, 3)), (2, (50, 25, 1))]
    {
        assert_eq!(drawn(&pool), [RectFlat::new(5, 6, side, side, r, g, b)]);
        pool.update(0);
    }
    assert_eq!((drawn(&pool), pool.particles()[0].ttl), (vec![], 0));
}

#[test]
fn fading_is_exact_for_every_channel_ttl_and_spawn_ttl() {
    for spawn_ttl in 1..=u8::MAX {
        let mut pool = ParticlePool::<256>::new();
        (0..=u8::MAX).for_each(|c| assert!(pool.spawn((0, 0), (0, 0), (c, c, c), spawn_ttl)));
        for ttl in (1..=u32::from(spawn_ttl)).rev() {
            let exact = (0..256).map(|c| (c * ttl / u32::from(spawn_ttl)) as u8).map(|c| (c, c, c));
            assert!(drawn(&pool).iter().map(RectFlat::color).eq(exact));
            pool.update(0);
        }
    }
}

#[test]
fn draw_order_holds_when_a_neighbour_dies() {
    let mut pool = ParticlePool::<5>::new();
    for (x, ttl) in (0..).zip([9, 1, 9, 2, 9]) {
        pool.spawn((x, 0), (0, 0), WHITE, ttl);
    }
    for expected in [&[0, 2, 3, 4][..], &[0, 2, 4]] {
        pool.update(0);
        assert_eq!(drawn(&pool).iter().map(|rect| rect.position().0).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_round_burst_fills_its_disc_evenly() {
    let mut pool = Box::new(ParticlePool::<16_000>::new());
    pool.spawn_round_burst(&mut LcgRng::new(3), (0, 0), WHITE, 16_000, 1000, 9);
    // Eight wedges by two rings of equal area.
    let mut cells = [0; 16];
    for p in pool.live() {
        let (x, y) = (f64::from(p.vx), f64::from(p.vy));
        let wedge = ((y.atan2(x) / std::f64::consts::TAU + 1.0) * 8.0) as usize % 8;
        cells[wedge + if x * x + y * y < 500_000.0 { 0 } else { 8 }] += 1;
    }
    assert!(cells.iter().all(|count| (890..1110).contains(count)), "{cells:?}");
}

#[test]
fn a_table_of_no_slots_takes_nothing_from_the_arena() {
    let mut pool = ParticlePool::<1>::new();
    pool.spawn((0, 0), (0, 0), WHITE, 1);
    let (mut table, mut rects) = (OrderingTable::<0>::new(), [RectFlat::EMPTY]);
    let (mut frame, mut arena) = (table.frame(), PrimitiveArena::new(&mut rects));
    assert_eq!(
        (pool.render_into_frame(&mut frame, &mut arena, 0, (0, 0)), arena.remaining()),
        (0, 1)
    );
}
