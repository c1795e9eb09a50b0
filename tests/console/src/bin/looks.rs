//! Still pictures of the system's drawing. It logs each one's name while it is on the screen.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use pfx_runtime::{Console, Display};
use psx_particles::{
    Angle, Arrays, Beam, Blend, Block, Camera, Card, Color, DrawMode, Effect, Face, Facing, Frames,
    Fx, Geometry, LayerId, Look, Material, OrderingTable, OtFrame, ParticleSystem, Place,
    PrimitiveArena, Projection, Ring, Rotation, SoftAlpha, Texture, TextureDepth, TickRate,
    TrailLook, Vector, View, fx,
    gpu::{Tim, command},
    keys,
    presets::{self, sprites},
    vector,
};

pfx_runtime::entry!(looks);

type System<'a, const D: usize> = ParticleSystem<'a, D, Arrays<'a, D, 200, 46, 46, 0, 2000, ()>>;

const BLENDS: [Blend; 5] =
    [Blend::Opaque, Blend::Average, Blend::Add, Blend::Subtract, Blend::AddQuarter];
const SQUARE: Effect = Effect::new("square").size(fx!(16), fx!(16)).lifetime(fx!(1), fx!(1));
/// At z = 0 a unit is a pixel, as in 2D. A slot is four units deep.
const CAMERA: Camera =
    Camera::new(vector!(160, 120, -256), Angle(0), Angle(0), Angle(0)).far(fx!(1000));
/// The game's own texture: plain green.
const GREEN: Texture = Texture::new((640, 0), TextureDepth::Fifteen, (0, 0));

fn system<'a, const D: usize>() -> System<'a, D> {
    let mut system = System::new(TickRate::NTSC, 1);
    system.set_material(LayerId::MAIN, Material::new().texture(presets::TEXTURE)).unwrap();
    system
}

fn show(
    display: &mut Display,
    name: &str,
    build: impl for<'f> FnOnce(&mut OtFrame<'f, 256>, &mut PrimitiveArena<'f, u32>),
) {
    let (mut table, mut words) = (OrderingTable::new(), [0; 6000]);
    let mut frame = table.frame();
    build(&mut frame, &mut PrimitiveArena::new(&mut words));
    for flip in 0..5 {
        display.draw(&frame);
        display.flip();
        if flip == 2 {
            defmt::println!("{=str}", name);
        }
    }
}

/// A column for each look and a row for each blend.
fn grid<const D: usize>(display: &mut Display, name: &str, view: &View<'_, impl Projection<D>>) {
    let base = SQUARE.color(Color::hex(0xF0A040), Color::hex(0xF0A040)).gravity(vector!(0, 900));
    let looks = [
        base.look(Look::Dot),
        base,
        base.look(Look::Streak(fx!(0.3))).gravity(Vector::ZERO),
        base.look(Look::Sprite(sprites::BEAD)),
        base.look(Look::Sprite(sprites::PUFF)),
        base.look(Look::Quad(sprites::STAR)).size(fx!(30), fx!(30)).angle(fx!(20), fx!(20)),
        base.look(Look::Quad(sprites::BRICKS.frames(Frames::Patch(8)))).spin(fx!(100), fx!(100)),
        base.look(Look::Dot).trail(20).limit(1),
        base.look(Look::Hidden)
            .trail(20)
            .limit(1)
            .trail_look(TrailLook::Ribbon)
            .size(fx!(8), fx!(8)),
    ];
    let effects = BLENDS.map(|blend| looks.map(|look| look.blend(blend)));
    let mut system = system::<D>();
    for (row, y) in effects.iter().zip((32..).step_by(44)) {
        for (effect, x) in row.iter().zip((0..).step_by(34)) {
            let id = system.add_effect(effect).unwrap();
            system.spawn(id, (x, y), (70, if effect.gravity == Vector::ZERO { -30 } else { -150 }));
        }
    }
    (0..19).for_each(|_| system.step());
    show(display, name, |frame, words| {
        for y in (28..240).step_by(44) {
            frame.add_words(255, words, command::rect((0, y), (320, 14), Color::hex(0x2060A0)));
        }
        system.draw(view, frame, words);
    });
}

/// Squares whose pixels can be worked out by hand. `drawing.rs` says what each is for.
fn arithmetic(display: &mut Display) {
    let tinted = |color| SQUARE.color(Color::hex(color), Color::hex(color));
    let (greys, [red, blue]) =
        (BLENDS.map(|blend| tinted(0x404040).blend(blend)), [0xF80000, 0x0000F8].map(tinted));
    let pale = tinted(0x808080).blend(Blend::Average);
    let mut system = system::<3>();
    let mut put = |effect, place: (i16, i16, i16)| {
        let id = system.add_effect(effect).unwrap();
        assert!(system.spawn(id, place, Vector::ZERO));
    };
    greys.iter().zip((20..).step_by(30)).for_each(|(grey, x)| put(grey, (x, 20, 0)));
    put(&pale, (170, 20, 0));
    for (x, red_z) in [(148, -20), (172, 20)] {
        put(&red, (x, 120, red_z));
        put(&blue, (x, 120, 0));
    }
    for z in [-256, -257, -300, -16_000, 800, 16_000] {
        put(&red, (160, 130, z));
    }
    for x in [2048, -2048, 4096, 8192, 16_000, -16_000] {
        put(&red, (160 + x, 170, 0));
        put(&red, (160, 170 + x, -200));
    }
    show(display, "arithmetic", |frame, words| {
        let drawn = system.draw(&View::through(CAMERA), frame, words);
        assert_eq!((drawn.drawn, drawn.culled), (10, 18));
    });
}

/// Rows of the game's polygons and sprites, which count on its own page, at depths between ours.
fn interleaved(display: &mut Display) {
    display.upload((640, 0), (16, 16), [0x03E0; 256]);
    let glow = SQUARE
        .look(Look::Sprite(sprites::BRICKS))
        .blend(Blend::Add)
        .color(Color::hex(0xFF0000), Color::hex(0xFF0000));
    let mut system = system::<3>();
    let (effects, game_mode) = (
        [glow, glow.look(Look::Quad(sprites::BRICKS))],
        DrawMode(0x400).with(GREEN, Blend::Opaque),
    );
    for (effect, y) in effects.iter().zip([100, 140]) {
        let id = system.add_effect(effect).unwrap();
        (0..8).for_each(|step| {
            assert!(system.spawn(id, (104 + 16 * step, y, 8 - 4 * step), Vector::ZERO))
        });
    }
    show(display, "interleaved", |frame, words| {
        for slot in 58..68 {
            // Drawn after our packets in this slot, with no mode of its own.
            frame.add_words(slot, words, [0x7D00_0000, (20 << 16) | ((slot as u32 - 57) * 20), 0]);
        }
        system.draw(&View::through(CAMERA).keep_mode(game_mode), frame, words);
        let wall = command::textured_quad(
            [(90, 100), (240, 100), (90, 140), (240, 140)],
            GREEN,
            psx_particles::Sprite::new(0, 0, 16, 16),
            Color::NEUTRAL,
        );
        frame.add_words(62, words, wall);
        frame.add_words(255, words, [game_mode.word()]);
    });
}

fn debris(display: &mut Display) {
    let mut system = system::<3>();
    let (id, block) = (
        system.add_effect(&presets::BLOCK_BREAK).unwrap(),
        Block::new(vector!(24, 24, 24), sprites::BRICKS),
    );
    system.break_block(id, (90, 120, 0), &block, 4);
    system.chip_block(id, (240, 150, 0), &block, Face::Top, 12);
    (0..12).for_each(|_| system.step());
    show(display, "debris", |frame, words| {
        _ = system.draw(&View::through(CAMERA).between_ticks(Fx::ONE / 2), frame, words)
    });
}

/// Each geometry, plain above and textured below, and last soft alpha and a ribbon.
fn geometry<const D: usize>(
    display: &mut Display,
    name: &str,
    view: &View<'_, impl Projection<D>>,
) {
    const SHAPES: [Geometry<'_>; 8] = [
        Geometry::Card(
            Card::new(Facing::Axis(vector!(1, -3)))
                .proportions(fx!(1), fx!(2))
                .pivot(fx!(0), fx!(0.5)),
        ),
        Geometry::Card(Card::new(Facing::Tumbling)),
        Geometry::Card(Card::new(Facing::Velocity(fx!(0.5))).proportions(fx!(0.4), fx!(1))),
        Geometry::Ring(
            Ring::new(12)
                .inner(keys![0 => 0.3])
                .outer(keys![0 => 0.8])
                .height(keys![0 => 1])
                .edges(Color::hex(0x2040FF), Color::WHITE),
        ),
        Geometry::Beam(Beam::new(9).jitter(fx!(7)).forks(1)),
        Geometry::Swing { hilt: Color::BLACK },
        Geometry::Decal,
        Geometry::Shards,
    ];
    let base = SQUARE
        .size(fx!(22), fx!(22))
        .burst(1)
        .cone(Vector::UP, fx!(0))
        .speed(fx!(60), fx!(60))
        .spin(fx!(200), fx!(200))
        .limit(30)
        .color(Color::hex(0xF0A040), Color::hex(0xF0A040));
    let effects = [Look::Rect, Look::Quad(sprites::BRICKS)].map(|look| {
        SHAPES.each_ref().map(|shape| {
            match shape {
                Geometry::Beam(_) => base.size(fx!(5), fx!(5)),
                Geometry::Shards => {
                    base.burst(4).cone(Vector::UP, fx!(60)).speed(fx!(90), fx!(90)).limit(4)
                }
                _ => base,
            }
            .look(look)
            .geometry(shape)
        })
    });
    let smoke = base
        .look(Look::Quad(sprites::PUFF))
        .size(fx!(50), fx!(50))
        .soft_alpha(SoftAlpha::Brightness);
    let others = [
        smoke,
        smoke.color(Color::BLACK, Color::BLACK),
        base.look(Look::Hidden)
            .limit(1)
            .cone(vector!(1, -1), fx!(0))
            .speed(fx!(200), fx!(200))
            .gravity(vector!(0, 900))
            .trail(14)
            .trail_look(TrailLook::Ribbon)
            .trail_sprite(sprites::BRICKS),
        base.geometry(&Geometry::Flash)
            .blend(Blend::Add)
            .color(Color::hex(0x000020), Color::hex(0x000020)),
    ];
    let (mut system, mut blades) = (system::<D>(), [None; 2]);
    for ((row, y), blade) in effects.iter().zip([70, 150]).zip(&mut blades) {
        for (effect, x) in row.iter().zip((24..).step_by(39)) {
            let (id, place) =
                (system.add_effect(effect).unwrap(), Place::at((x, y)).target((x, y - 65).into()));
            let is_flat = matches!(effect.geometry, Some(Geometry::Decal | Geometry::Ring(_)));
            let emitter = system
                .play(id, if is_flat { place.aim(vector!(0, -1, -1)) } else { place })
                .unwrap();
            if let Some(Geometry::Swing { .. }) = effect.geometry {
                *blade = Some((emitter, place.position));
            }
        }
    }
    for (effect, x) in others.iter().zip((50..).step_by(70)) {
        let id = system.add_effect(effect).unwrap();
        system.play(id, (x, 215)).unwrap();
    }
    for tick in 0..15 {
        for (emitter, hilt) in blades.into_iter().flatten() {
            system.set_target(
                emitter,
                hilt + Rotation::about_z(Angle(3000 * tick)).apply(vector!(0, -24)),
            );
        }
        system.step();
    }
    show(display, name, |frame, words| {
        frame.add_words(255, words, command::rect((0, 195), (320, 20), Color::hex(0x90C0F0)));
        assert_eq!(system.draw(view, frame, words).culled, 0);
    });
}

/// A decal and a ring that the camera is over.
fn underfoot(display: &mut Display) {
    const WALL: Geometry<'_> =
        Geometry::Ring(Ring::new(16).inner(keys![0 => 1]).height(keys![0 => 0.2]));
    let floor = SQUARE
        .size(fx!(300), fx!(300))
        .look(Look::Quad(sprites::BRICKS))
        .geometry(&Geometry::Decal)
        .depth_bias(20);
    let wall = SQUARE
        .size(fx!(110), fx!(110))
        .look(Look::Quad(sprites::WISP))
        .geometry(&WALL)
        .blend(Blend::Add)
        .color(Color::hex(0xFF4000), Color::hex(0xFF4000));
    let mut system = system::<3>();
    for effect in [&floor, &wall] {
        let id = system.add_effect(effect).unwrap();
        system.burst(id, Vector::ZERO, 1);
    }
    let camera = Camera::look_at(vector!(70, -36, -70), vector!(60, 0, 60)).far(fx!(800));
    show(display, "underfoot", |frame, words| {
        _ = system.draw(&View::through(camera), frame, words)
    });
}

fn looks(Console { mut display, .. }: Console) {
    display.upload_tim(&Tim::parse(presets::SHEET).unwrap());
    display.set_background(Color::hex(0x404040));
    grid(&mut display, "looks_2d", &View::flat((0, 0), 5));
    grid(&mut display, "looks_3d", &View::through(CAMERA));
    arithmetic(&mut display);
    interleaved(&mut display);
    debris(&mut display);
    geometry(&mut display, "geometry_2d", &View::flat((0, 0), 5));
    geometry(&mut display, "geometry_3d", &View::through(CAMERA));
    underfoot(&mut display);
}
