//! A file of each format that was ever released. They must always load as these effects.

use psx_particles::*;

pub const V1: &[u8] = include_bytes!("formats/v1.pfx");
pub const V1_TOML: &str = "crates/build/tests/files/formats/v1.toml";

const ALL: Effect = Effect::new("all")
    .burst(3)
    .bursts(&[Burst::new(fx!(0.5), 7)])
    .rate(fx!(20.5))
    .rate_per_unit(fx!(0.25))
    .duration(fx!(2))
    .looping()
    .limit(99)
    .local()
    .region(Region::Polyline(&[vector!(-10, 0), vector!(10, 0, 5)]))
    .cone(vector!(1, -2, 3), fx!(33))
    .speed(fx!(-5), fx!(70))
    .jitter(vector!(1, 2, 3))
    .inherit(fx!(-0.5))
    .lifetime(fx!(0.3), fx!(1.7))
    .mass(fx!(2))
    .gravity(vector!(0, 98.1))
    .drag(fx!(0.1))
    .forces(&[
        Force::Gravity(vector!(1, 0)),
        Force::Drag(fx!(2)),
        Force::Wind(vector!(0, 0, 9)),
        Force::Attractor { center: vector!(1, 2, 3), strength: fx!(-40), radius: fx!(20) },
        Force::Vortex {
            center: vector!(4, 5),
            axis: vector!(0, 0, 1),
            strength: fx!(6),
            pull: fx!(7),
            radius: fx!(8),
        },
        Force::Explosion { center: Vector::ZERO, strength: fx!(9), radius: fx!(10) },
        Force::Buoyancy { surface: fx!(11), depth: fx!(12), lift: fx!(13), drag: fx!(1.5) },
        Force::Dipole {
            center: Vector::ZERO,
            axis: Vector::UP,
            strength: fx!(14),
            radius: fx!(15),
        },
    ])
    .response(Response::Bounce { bounce: fx!(0.75), friction: fx!(0.125) })
    .reports_events()
    .look(Look::Quad(Sprite::new(0, 0, 2, 2).frames(Frames::Loop { count: 2, per_second: 12 })))
    .blend(Blend::Add)
    .size(fx!(3), fx!(9))
    .size_over_life(&[fx!(0), fx!(1.5)])
    .color(Color::hex(0x102030), Color::hex(0x405060))
    .color_over_life(&[Color::WHITE, Color::hex(0xFF8000)])
    .angle(fx!(-10), fx!(20))
    .spin(fx!(30), fx!(40))
    .trail(4)
    .trail_look(TrailLook::Ribbon)
    .screen_size(2, 50)
    .depth_bias(-3)
    .sub_emitters(&[
        SubEmitter::new(Trigger::Birth, &B, 1),
        SubEmitter::new(Trigger::Death, &C, 2),
        SubEmitter::new(Trigger::Hit, &D, 3).cap(5).min_speed(fx!(6)),
    ]);

const B: Effect = Effect::new("b")
    .region(Region::Points(&[vector!(1, 2)]))
    .heading(Heading::FromPoint(vector!(0, 5)))
    .forces(&[
        Force::Turbulence { strength: fx!(1), size: fx!(2), speed: fx!(3) },
        Force::SpeedLimit(fx!(4)),
        Force::Surface { shape: Shape::floor(fx!(5)), strength: fx!(1) },
        Force::Surface { shape: Shape::plane(vector!(1, 1), vector!(1, -1)), strength: fx!(2) },
        Force::Surface { shape: Shape::sphere(vector!(2, 2), fx!(6)), strength: fx!(3) },
        Force::Surface { shape: Shape::cuboid(Vector::ZERO, vector!(7, 8, 9)), strength: fx!(4) },
        Force::Surface { shape: Shape::room(vector!(3, 3), vector!(9, 8, 7)), strength: fx!(5) },
    ])
    .response(Response::Stick)
    .look(Look::Streak(fx!(0.05)))
    .blend(Blend::Average)
    .trail_look(TrailLook::Hidden);

const C: Effect = Effect::new("c")
    .region(Region::Box(vector!(1, 2, 3)))
    .heading(Heading::FromLine { point: vector!(1, 0), direction: Vector::DOWN })
    .wrap(vector!(50, 60, 70))
    .response(Response::Kill)
    .look(Look::Dot)
    .blend(Blend::Subtract);

const D: Effect = Effect::new("d")
    .region(Region::Disc(fx!(4)))
    .response(Response::Ignore)
    .look(Look::Hidden)
    .blend(Blend::AddQuarter);

fn assert_is_v1(file: EffectFile<'_>) {
    let added = |name, region, look| Effect::new(name).region(region).look(look).blend(Blend::Add);
    let strip = |width, frames| Sprite::new(0, 0, width, 2).frames(frames);
    let expected = [
        &ALL,
        &B,
        &C,
        &D,
        &added("e", Region::Ring(fx!(5)), Look::Sprite(strip(2, Frames::OverLife(2)))),
        &added("f", Region::Ball(fx!(6)), Look::Quad(strip(1, Frames::Random(4)))),
        &added("g", Region::Shell(fx!(7)), Look::Quad(strip(4, Frames::Patch(1)))),
        &added("h", Region::Point, Look::Quad(Sprite::new(2, 1, 2, 1))),
    ];
    assert_eq!(file.load(&mut EffectMemory::<8192>::new()).unwrap().as_slice(), expected);
    let tim = file.tim().unwrap();
    assert_eq!(tim.texture(), Texture::new((704, 16), TextureDepth::Eight, (512, 300)));
    assert_eq!(crate::textures::texels(&tim)[..4], [0x801F, 0x83E0, 0, 0xFC00]);
}

#[test]
fn the_first_binary_format_loads() {
    assert_is_v1(EffectFile::parse(V1).unwrap());
}

#[test]
fn the_first_text_format_compiles() {
    assert_is_v1(pfx_build::compile(crate::in_repository(V1_TOML)).unwrap().file());
}

/// A game may have written the figure into its source, and then compiled its text again.
#[test]
fn the_first_text_format_needs_no_more_memory_than_it_did() {
    let compiled = pfx_build::compile(crate::in_repository(V1_TOML)).unwrap();
    assert!(compiled.file().memory_needed() <= EffectFile::memory_for(V1));
}

const RING: Effect = Effect::new("ring")
    .region(Region::EvenLine { half: vector!(5, 0), count: 3 })
    .geometry(&Geometry::Ring(
        Ring::new(9)
            .inner(keys![0 => 0.5])
            .outer(keys![1 => 2])
            .height(keys![0 => 1])
            .edges(Color::hex(0x010203), Color::hex(0x040506))
            .sprite_span(3),
    ));

const BEAM: Effect = Effect::new("beam")
    .region(Region::Arc { radius: (fx!(1), fx!(2)), angle: (fx!(30), fx!(60)) })
    .geometry(&Geometry::Beam(Beam::new(7).scroll(fx!(-2)).jitter(fx!(6)).flicker(10).forks(2)));

const V2: &[&Effect] = &[
    &Effect::new("all")
        .priority(Priority::High)
        .range(900)
        .shake(4)
        .region(Region::EvenRing { radius: fx!(12), count: 5 })
        .forces(&[
            Force::Target { strength: fx!(30), radius: fx!(9) },
            Force::Swirl {
                axis: vector!(0, 0, 1),
                radial: (fx!(-1), fx!(2)),
                tangential: (fx!(3), fx!(4)),
            },
            Force::Orbit {
                axis: Vector::UP,
                turning: (fx!(10), fx!(20)),
                end_turning: fx!(0.5),
                end_radius: Some((fx!(1), fx!(2))),
            },
        ])
        .look(Look::Quad(Sprite::new(0, 0, 8, 8)))
        .texture(Texture::new((640, 0), TextureDepth::Four, (0, 480)))
        .palettes(3)
        .blend(Blend::Add)
        .soft_alpha(SoftAlpha::Mask)
        .geometry(&Geometry::Card(
            Card::new(Facing::Axis(vector!(1, 0)))
                .proportions(fx!(2), fx!(0.5))
                .pivot(fx!(0), fx!(1)),
        ))
        .curves(
            &Curves::new()
                .size(keys![0 => 1, 0.5 => 2])
                .width(keys![0.25 => 3])
                .height(keys![0.75 => 4])
                .color(gradient![0 => 0x102030, 1 => 0x405060])
                .opacity(keys![0.5 => 1, 1 => 0]),
        )
        .parts(&[Part::new(&RING).delay(fx!(0.25)).offset(vector!(1, 2, 3)), Part::new(&BEAM)]),
    &RING,
    &BEAM,
    &Effect::new("swing").geometry(&Geometry::Swing { hilt: Color::hex(0x708090) }),
    &Effect::new("decal").geometry(&Geometry::Decal),
    &Effect::new("shards").region(Region::Mesh).geometry(&Geometry::Shards),
    &Effect::new("flash").geometry(&Geometry::Flash),
    &Effect::new("ribbon")
        .trail(4)
        .trail_look(TrailLook::Ribbon)
        .trail_sprite(Sprite::new(8, 0, 16, 4)),
];

#[test]
fn the_second_formats_load() {
    let text = pfx_build::compile(crate::in_repository("crates/build/tests/files/formats/v2.toml"))
        .unwrap();
    for file in [text.file(), EffectFile::parse(include_bytes!("formats/v2.pfx")).unwrap()] {
        assert_eq!(file.load(&mut EffectMemory::<8192>::new()).unwrap().as_slice(), V2);
    }
}

#[test]
fn the_manuals_binary_is_its_text_compiled() {
    let compiled = pfx_build::compile(crate::in_repository("docs/campfire.toml")).unwrap();
    assert_eq!(compiled.bytes, std::fs::read(crate::in_repository("docs/campfire.pfx")).unwrap());
}

#[test]
fn the_manuals_weather_is_stateless() {
    let compiled = pfx_build::compile(crate::in_repository("docs/weather.toml")).unwrap();
    let most = |name| {
        compiled.with_effects(|effects| {
            let it = <psx_particles::Stateless2d>::new(
                effects.named(name).unwrap(),
                psx_particles::Material::new(),
            );
            it.unwrap().most_particles()
        })
    };
    assert!(compiled.warnings.is_empty() && most("snow") >= 1200 && most("rain") >= 600);
}
