//! The most particles that hold 60 Hz, found by running a whole game loop with more and more.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use console_tests::fountains;
use pfx_runtime::{Console, FrameMemory, SwapChain, static_mut};
use psx_particles::{
    Arrays, Blend, Drawn, Effect, Fx, LayerId, LcgRng, Look, Material, Moment, OtFrame,
    ParticlePool, ParticleSystem, PrimitiveArena, Projection, Shape, Stateless3d, TickRate, View,
    fx, gpu::Tim, presets, vector,
};

pfx_runtime::entry!(bench);

const SLOTS: usize = 512;
const WORDS: usize = 50_000;
/// Longer than any particle lives.
const WARM_UP: u32 = 80;
const FRAMES: u32 = 120;

type Screen = SwapChain<SLOTS, u32, WORDS>;
/// Steps and draws, and returns how many particles are alive and how many of those it drew.
type Frame<'a> =
    dyn for<'f> FnMut(&mut OtFrame<'f, SLOTS>, &mut PrimitiveArena<'f, u32>) -> (usize, usize) + 'a;

/// The mean number alive, unless a frame is missed.
fn holds(screen: &mut Screen, frame: &mut Frame<'_>) -> Option<usize> {
    // The set-up has made these two late.
    (0..2).for_each(|_| _ = screen.present(&mut *frame));
    let (missed, mut total) = (screen.missed_frames(), 0);
    for _ in 0..FRAMES {
        let (live, drawn) = screen.present(&mut *frame);
        assert!(drawn * 10 >= live * 9, "{drawn} of {live} are drawn");
        total += live;
        if screen.missed_frames() != missed {
            return None;
        }
    }
    Some(total / FRAMES as usize)
}

/// `trial` is given about how many particles to keep.
fn search(name: &str, limit: usize, mut trial: impl FnMut(usize) -> Option<usize>) {
    let (mut low, mut high, mut most) = (limit / 2, limit, 0);
    while high - low > 50 {
        let middle = (low + high) / 2;
        match trial(middle) {
            Some(live) => (low, most) = (middle, live),
            None => high = middle,
        }
    }
    assert!(most != 0 && high != limit, "{name} is outside the range that was searched");
    defmt::println!("figure most_{=str} {=usize}", name, most);
}

#[inline(never)]
fn pool(screen: &mut Screen) {
    let (pool, mut rng) = (static_mut!(ParticlePool<12_000> = ParticlePool::new()), LcgRng::new(1));
    search("pool", 11_900, |wanted| {
        pool.clear();
        let mut step = |pool: &mut ParticlePool<12_000>| {
            let births = wanted / 63;
            for first in (0..births).step_by(16) {
                let center = (160 + rng.signed(120), 70 + rng.signed(40));
                pool.spawn_burst(
                    &mut rng,
                    center,
                    (255, 160, first as u8),
                    (births - first).min(16),
                    16,
                    64,
                );
            }
            pool.update(1);
        };
        (0..WARM_UP).for_each(|_| step(pool));
        holds(screen, &mut |frame, words| {
            step(pool);
            (pool.live_count(), pool.draw(frame, words, 3, (1, -1)))
        })
    });
}

/// The benchmark's four fountains, at `system2d_frame`'s look in 2D and `system3d_sprites`'s in 3D.
#[inline(never)]
fn system<const D: usize, const N: usize>(
    screen: &mut Screen,
    name: &str,
    view: &View<'_, impl Projection<D>>,
) {
    search(name, N - 200, |wanted| {
        let sprites = |effect: Effect<'static>| {
            effect.look(Look::Sprite(presets::sprites::SMALL_GLOW)).blend(Blend::Add).drag(fx!(0.5))
        };
        let effects = fountains::effects().map(|effect| effect.rate(Fx::from_num(wanted / 4)));
        let effects = effects.map(|effect| if D == 3 { sprites(effect) } else { effect });
        let mut system = ParticleSystem::<D, Arrays<D, N, 4, 4, 0, 0, ()>>::new(TickRate::NTSC, 1);
        system.set_material(LayerId::MAIN, Material::new().texture(presets::TEXTURE)).unwrap();
        if D == 3 {
            system.add_collider(Shape::floor(fountains::FLOOR)).unwrap();
        }
        fountains::play(&mut system, &effects);
        holds(screen, &mut |frame, words| {
            system.step();
            (system.counts().live, system.draw(view, frame, words).drawn)
        })
    });
}

#[inline(never)]
fn stateless(screen: &mut Screen) {
    search("stateless", 16_000, |wanted| {
        let effect =
            fountains::effects()[1].rate(Fx::from_num(wanted)).drag(fx!(0.5)).look(Look::Dot);
        let it: Stateless3d = Stateless3d::new(&effect, Material::new()).unwrap();
        let (mut moment, view) =
            (Moment::at(fx!(5)).position(vector!(0, 40)), fountains::solid_view());
        holds(screen, &mut |frame, words| {
            moment.time += Fx::ONE / 60;
            let Drawn { drawn, culled, dropped, .. } = it.draw(moment, &view, frame, words);
            (drawn + culled + dropped, drawn)
        })
    });
}

fn bench(Console { mut display, .. }: Console) {
    display.upload_tim(&Tim::parse(presets::SHEET).unwrap());
    let memory =
        static_mut!([FrameMemory<SLOTS, u32, WORDS>; 2] = [const { FrameMemory::new(0) }; 2]);
    let screen = &mut SwapChain::new(display, memory);
    pool(screen);
    system::<2, 7200>(screen, "system2d", &fountains::flat_view());
    system::<3, 4200>(screen, "system3d_sprites", &fountains::solid_view());
    stateless(screen);
}
