//! Fireworks from a `ParticlePool`. The direction pad aims, cross launches a shell, and circle
//! sets off a square burst. Left alone, it launches its own.
//!
//! The GPU reads a frame's packets while the CPU builds the next, so there is memory for two.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use pfx_runtime::{Buttons, Console, FrameMemory, HEIGHT, SwapChain, WIDTH, static_mut};
use psx_particles::{LcgRng, OtFrame, ParticlePool, PrimitiveArena, RectFlat, ShakeState};

pfx_runtime::entry!(fireworks, panic = literal);

const SPARKS: usize = 3000;
const SCENERY: usize = 200;
type Memory = FrameMemory<3, RectFlat, { SPARKS + SCENERY }>;
type Rgb = (u8, u8, u8);

const COLORS: [Rgb; 6] = [
    (255, 70, 60),
    (255, 200, 60),
    (90, 255, 110),
    (80, 190, 255),
    (230, 110, 255),
    (255, 140, 40),
];
const CLIMB_FRAMES: i16 = 40;
const IDLE_FRAMES: u32 = 180;

/// A shell on its way up. It slows as it nears its target.
#[derive(Clone, Copy)]
struct Shell {
    target: (i16, i16),
    lean: i16,
    frames_left: i16,
}

impl Shell {
    fn position(&self) -> (i16, i16) {
        let (left, height) = (i32::from(self.frames_left), i32::from(HEIGHT - self.target.1));
        let below = height * left * left / i32::from(CLIMB_FRAMES * CLIMB_FRAMES);
        (self.target.0 + self.lean * self.frames_left / 8, self.target.1 + below as i16)
    }
}

struct Show {
    /// Gravity is whole sixteenths a frame, so this pool gets it on one frame in two to float.
    sparks: &'static mut ParticlePool<SPARKS>,
    shells: [Option<Shell>; 8],
    shake: ShakeState,
    rng: LcgRng,
}

impl Show {
    fn launch(&mut self, target: (i16, i16)) {
        if let Some(free) = self.shells.iter_mut().find(|shell| shell.is_none()) {
            *free = Some(Shell { target, lean: self.rng.signed(6), frames_left: CLIMB_FRAMES });
        }
    }

    fn random_color(&mut self) -> Rgb {
        COLORS[self.rng.below(COLORS.len() as u32) as usize]
    }

    fn explode(&mut self, at: (i16, i16)) {
        let (outer, inner, speed) =
            (self.random_color(), self.random_color(), 19 + self.rng.signed(5));
        // Staggered lifetimes make it thin out, where one would make it vanish all at once.
        for ttl in [56, 68, 80] {
            self.sparks.spawn_round_burst(&mut self.rng, at, outer, 60, speed, ttl);
        }
        self.sparks.spawn_round_burst(&mut self.rng, at, inner, 50, speed / 2, 60);
        self.sparks.spawn_round_burst(&mut self.rng, at, (255, 255, 255), 40, 3 * speed, 12);
        self.shake.trigger(2, 10);
    }

    fn step(&mut self, frame: u32) {
        for index in 0..self.shells.len() {
            let Some(shell) = &mut self.shells[index] else { continue };
            shell.frames_left -= 1;
            let (at, arrived) = (shell.position(), shell.frames_left == 0);
            self.sparks.spawn_burst(&mut self.rng, at, (255, 190, 110), 2, 4, 16);
            if arrived {
                self.shells[index] = None;
                self.explode(at);
            }
        }
        self.sparks.update(frame.is_multiple_of(2).into());
        self.shake.tick();
    }
}

fn fireworks(Console { display, mut pad, .. }: Console) {
    let memory = static_mut!([Memory; 2] = [const { Memory::new(RectFlat::EMPTY) }; 2]);
    let mut screen = SwapChain::new(display, memory);
    let sparks = static_mut!(ParticlePool<SPARKS> = ParticlePool::new());
    let mut show =
        Show { sparks, shells: [None; 8], shake: ShakeState::new(), rng: LcgRng::new(2026) };
    let (mut aim, mut idle) = ((WIDTH / 2, HEIGHT / 3), IDLE_FRAMES);

    for frame_number in 0u32.. {
        pad.poll();
        idle = if pad.buttons() == Buttons::NONE { idle.saturating_add(1) } else { 0 };
        let (right, down) = pad.direction();
        aim = ((aim.0 + 2 * right).clamp(8, WIDTH - 8), (aim.1 + 2 * down).clamp(8, HEIGHT - 60));
        if pad.pressed(Buttons::CROSS) {
            show.launch(aim);
        }
        if pad.pressed(Buttons::CIRCLE) {
            let color = show.random_color();
            show.sparks.spawn_burst(&mut show.rng, aim, color, 200, 24, 60);
            show.shake.trigger(5, 20);
        }
        if idle >= IDLE_FRAMES && frame_number.is_multiple_of(22) {
            let target = (WIDTH / 2 + show.rng.signed(115), 72 + show.rng.signed(34));
            show.launch(target);
        }
        show.step(frame_number);

        screen.present(|frame, rects| {
            let shake = show.shake.offset();
            draw_city(frame, rects, shake);
            if idle < IDLE_FRAMES {
                put(frame, rects, 0, (aim.0 - 3, aim.1), (7, 1), (255, 255, 255));
                put(frame, rects, 0, (aim.0, aim.1 - 3), (1, 7), (255, 255, 255));
            }
            show.sparks.render_into_frame(frame, rects, 2, shake);
        });
    }
}

/// A skyline for the shells to rise from. The same seed gives the same one in every frame.
fn draw_city<'f>(
    frame: &mut OtFrame<'f, 3>,
    rects: &mut PrimitiveArena<'f, RectFlat>,
    shake: (i16, i16),
) {
    let (mut rng, mut x) = (LcgRng::new(5), -8);
    while x < WIDTH + 8 {
        let (width, height) = (18 + rng.signed(6), 28 + rng.signed(16));
        let (left, top) = (x + shake.0, HEIGHT - height + shake.1);
        let shade = 28 + 8 * rng.below(3) as u8;
        put(frame, rects, 1, (left, top), (width as u16, 64), (shade - 12, shade - 12, shade + 8));
        for _ in 0..height / 6 {
            let column = rng.below(width as u32 / 4 - 1) as i16;
            let row = rng.below(height as u32 / 5) as i16;
            put(
                frame,
                rects,
                0,
                (left + 3 + 4 * column, top + 3 + 5 * row),
                (2, 2),
                (190, 160, 80),
            );
        }
        x += width + 1;
    }
}

fn put<'f>(
    frame: &mut OtFrame<'f, 3>,
    rects: &mut PrimitiveArena<'f, RectFlat>,
    z: usize,
    (x, y): (i16, i16),
    (w, h): (u16, u16),
    (r, g, b): Rgb,
) {
    if let Some(rect) = rects.push(RectFlat::new(x, y, w, h, r, g, b)) {
        frame.add(z, rect);
    }
}
