//! Blend, color, size and rotation.

use crate::support::*;
use pfx::import::{Blending, Options};
use psx_particles::{Blend, Color, Frames, SoftAlpha, fx};

const ALPHA: &str = "blendFuncDestination=771";
const BLACK: &str = "startColor.red=0.1 startColor.green=0.1";

#[test]
fn each_blend_pair_gets_the_nearest_of_the_gpus() {
    let cases = [
        ("", spot(), Blend::Add),
        ("blendFuncSource=1", bar(), Blend::Add),
        ("blendFuncDestination=772", bar(), Blend::Add),
        (&format!("{ALPHA} {BLACK}"), bar(), Blend::Opaque),
        (&format!("{ALPHA} startColor.alpha=0.5"), bar(), Blend::Average),
        (&format!("{ALPHA} blendFuncSource=774"), spot(), Blend::Subtract),
        (&format!("{ALPHA} blendFuncSource=0"), spot(), Blend::Subtract),
    ];
    for (settings, picture, blend) in cases {
        let imported = imported(Emitter::new(settings).embedding(&picture).pex());
        assert_eq!(with_effect(&imported, |effect| effect.blend), blend, "{settings}");
    }
}

#[test]
fn paint_that_is_soft_or_fades_keeps_its_alpha() {
    for (settings, picture, end) in
        [("", spot(), 1), (BLACK, spot(), 1), ("finishColor.alpha=0", bar(), 0)]
    {
        let emitter =
            Emitter::new(&format!("maxParticles=4 {ALPHA} {settings}")).embedding(&picture);
        with_effect(&imported(emitter.pex()), |effect| {
            assert_eq!(effect.soft_alpha, Some(SoftAlpha::Mask), "{settings}");
            let opacity = effect.curves.unwrap().opacity;
            assert!(opacity[0].value == 1 && opacity.last().unwrap().value == end, "{opacity:?}");
        });
    }
}

#[test]
fn alpha_dims_added_light_unless_the_source_factor_is_one() {
    let fading = Emitter::new("maxParticles=4 finishColor.alpha=0");
    with_effect(&imported(fading.pex()), |effect| {
        assert_eq!(effect.color_over_life, [Color::hex(0xFF8000), Color::BLACK]);
    });
    with_effect(&imported(fading.with("blendFuncSource=1").pex()), |effect| {
        assert_eq!((effect.color.0, effect.color_over_life), (Color::hex(0xFF8000), &[][..]));
    });
}

#[test]
fn a_solid_blend_shrinks_what_would_fade() {
    let opaque = Options { blend: Some(Blending::Opaque), ..unscaled() };
    let imported =
        Folder::new().import(Emitter::new("finishColor.alpha=0").pex(), &opaque).unwrap();
    with_effect(&imported, |effect| {
        assert_eq!((effect.blend, effect.color.0), (Blend::Opaque, Color::hex(0xFF8000)));
        assert!(matches!(effect.size_over_life, [first, .., last] if *first == 1 && *last == 0));
    });
}

#[test]
fn sizes_become_a_range_and_a_curve() {
    with_effect(&imported(Emitter::new("startParticleSizeVariance=-5").pex()), |effect| {
        assert_eq!((floats(effect.size), effect.size_over_life), ((15.0, 25.0), &[][..]));
    });
    with_effect(
        &imported(Emitter::new("startParticleSize=0 finishParticleSize=30").pex()),
        |effect| {
            assert_eq!(
                (floats(effect.size), effect.size_over_life),
                ((30.0, 30.0), &[fx!(0), fx!(1)][..])
            );
        },
    );
}

#[test]
fn one_varied_channel_is_a_range_and_three_are_tinted_frames() {
    let frames = |effect: &psx_particles::Effect<'_>| effect.look.sprite().unwrap().frames;
    with_effect(
        &imported(Emitter::new("maxParticles=4 startColorVariance.green=0.25").pex()),
        |effect| {
            let (low, high) = effect.color;
            assert!(
                low.g.abs_diff(64) < 3 && high.g.abs_diff(191) < 3 && low.r == high.r,
                "{low:?} {high:?}"
            );
            assert_eq!(frames(effect), Frames::Still);
        },
    );

    let confetti = "startColor.red=0.5 startColor.blue=0.5 startColorVariance.red=0.5 \
        startColorVariance.green=0.5 startColorVariance.blue=0.5";
    let imported = imported(Emitter::new(confetti).pex());
    assert_eq!(with_effect(&imported, frames), Frames::Random(6));
    let texture = texture(&imported);
    let side = texture.height();
    let hues = (0..6).map(|frame| texture[(frame * side + side / 2, side / 2)].0);
    assert_eq!(hues.collect::<std::collections::BTreeSet<_>>().len(), 6);
}

#[test]
fn rotation_becomes_an_angle_and_a_spin_where_it_shows() {
    let cases = [
        ("rotationStart=400 rotationEnd=400", bar(), (40.0, 40.0), (0.0, 0.0)),
        ("rotationEnd=90 particleLifespan=2", bar(), (0.0, 0.0), (45.0, 45.0)),
        ("rotationEndVariance=720", bar(), (0.0, 360.0), (-720.0, 720.0)),
        ("rotationEnd=90", spot(), (0.0, 0.0), (0.0, 0.0)),
        ("rotationIsDir=true", bar(), (90.0, 90.0), (0.0, 0.0)),
    ];
    for (settings, picture, angle, spin) in cases {
        let imported = imported(Emitter::new(settings).embedding(&picture).pex());
        let turning = with_effect(&imported, |effect| (floats(effect.angle), floats(effect.spin)));
        assert_eq!(turning, (angle, spin), "{settings}");
    }
}
