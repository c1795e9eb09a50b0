//! What the system's tests share.

use psx_particles::{
    Arrays, Drawn, Effect, EffectId, Fx, OrderingTable, ParticleSystem, PrimitiveArena, Projection,
    TickRate, Vector, View, fx,
};

pub type System<'a, const D: usize> =
    ParticleSystem<'a, D, Arrays<'a, D, 4096, 8, 16, 64, 40_000, ()>>;
pub type Point = [f64; 3];

pub const RATES: [u8; 4] = [20, 30, 50, 60];
/// Particles that stay where they are put, for a long time.
pub const STILL: Effect = Effect::new("still").speed(Fx::ZERO, Fx::ZERO).lifetime(fx!(30), fx!(30));

pub fn system<const D: usize>(
    hz: u8,
    effect: Effect<'static>,
) -> (Box<System<'static, D>>, EffectId) {
    let mut system = Box::new(System::new(TickRate::new(hz).unwrap(), 1));
    let id = system.add_effect(leak(effect)).unwrap();
    (system, id)
}

pub fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub fn steps<const D: usize>(system: &mut System<'_, D>, count: impl Into<u32>) {
    (0..count.into()).for_each(|_| system.step());
}

pub fn real(vector: Vector) -> Point {
    [vector.x, vector.y, vector.z].map(Fx::to_num)
}

pub fn fixed([x, y, z]: Point) -> Vector {
    Vector::new(Fx::from_num(x), Fx::from_num(y), Fx::from_num(z))
}

pub fn positions<const D: usize>(system: &System<'_, D>) -> Vec<Point> {
    system.particles().map(|particle| real(particle.position())).collect()
}

pub fn velocities<const D: usize>(system: &System<'_, D>) -> Vec<Point> {
    system.particles().map(|particle| real(particle.velocity())).collect()
}

pub fn hash<const D: usize>(system: &System<'_, D>) -> u32 {
    let mut hash = twins::Hash::default();
    twins::system_scene::add_system(&mut hash, system);
    hash.0
}

/// `a + b * factor`.
pub fn plus(a: Point, b: Point, factor: f64) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis] * factor)
}

pub fn scaled(a: Point, factor: f64) -> Point {
    a.map(|part| part * factor)
}

pub fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

pub fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

pub fn unit(a: Point) -> Point {
    scaled(a, 1.0 / length(a))
}

/// Without z in 2D.
pub fn within<const D: usize>([x, y, z]: Point) -> Point {
    [x, y, if D == 2 { 0.0 } else { z }]
}

#[track_caller]
pub fn assert_near(actual: Point, expected: Point, error: f64) {
    assert!(
        length(plus(actual, expected, -1.0)) <= error,
        "{actual:?} is not within {error} of {expected:?}"
    );
}

/// Fails unless values from 0 to 1 fill ten bins to within five standard deviations.
#[track_caller]
pub fn assert_even(values: impl IntoIterator<Item = f64>) {
    let mut bins = [0.0; 10];
    for value in values {
        assert!((-0.01..=1.01).contains(&value), "{value}");
        bins[((value * 10.0) as usize).min(9)] += 1.0;
    }
    let mean = bins.iter().sum::<f64>() / 10.0;
    assert!(
        mean > 50.0 && bins.iter().all(|bin| (bin - mean).abs() < 5.0 * mean.sqrt()),
        "{bins:?}"
    );
}

/// Each node's slot and words, in draw order.
pub fn draw_in<const D: usize>(
    system: &System<'_, D>,
    view: &View<'_, impl Projection<D>>,
    room: usize,
) -> (Vec<(usize, Vec<u32>)>, Drawn) {
    let (mut table, mut words) = (OrderingTable::<256>::new(), vec![0; room]);
    let (mut frame, mut arena) = (table.frame(), PrimitiveArena::new(&mut words));
    let drawn = system.draw(view, &mut frame, &mut arena);
    assert_eq!(drawn.words, room - arena.remaining());
    (frame.nodes().map(|node| (node.slot(), node.words().to_vec())).collect(), drawn)
}

pub fn draw<const D: usize>(
    system: &System<'_, D>,
    view: &View<'_, impl Projection<D>>,
) -> Vec<(usize, Vec<u32>)> {
    draw_in(system, view, 50_000).0
}

pub fn pair(word: u32) -> (i16, i16) {
    (word as i16, (word >> 16) as i16)
}
