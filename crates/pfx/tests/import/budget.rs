//! Scale and count.

use crate::support::*;
use glam::Vec2;
use pfx::import::{Imported, Options};

const BLAZE: &str = "maxParticles=900 startParticleSize=70 angleVariance=20 sourcePositionVariance.x=60 \
    startColor.alpha=0.05";

fn within(budget: f32, settings: &str) -> Imported {
    let options = Options { budget, ..Options::default() };
    Folder::new().import(Emitter::new(settings).pex(), &options).unwrap()
}

fn limit(imported: &Imported) -> u16 {
    with_effect(imported, |effect| effect.limit.unwrap())
}

#[test]
fn a_cut_spends_nearly_all_of_the_budget() {
    let orbit =
        "maxParticles=3000 startParticleSize=6 emitterType=1 maxRadius=150 rotatePerSecond=90";
    for settings in [BLAZE, orbit] {
        let limits = [0.1, 0.25, 0.6].map(|budget| {
            let imported = within(budget, settings);
            let cost = imported.cost.cpu.max(imported.cost.gpu);
            assert!((0.85 * budget..budget).contains(&cost), "{cost} of {budget}");
            assert_has(&imported.report, &[&format!("to {}, for the budget", limit(&imported))]);
            limit(&imported)
        });
        assert!(limits.is_sorted(), "{limits:?}");
    }
}

/// This is what fails when the engine's speed and the importer's prices have drifted apart.
#[test]
fn the_emulator_measures_what_was_estimated() {
    let cases = [
        BLAZE,
        "maxParticles=3000 startParticleSize=4 angleVariance=90",
        "maxParticles=900 emitterType=1 maxRadius=200 minRadius=0 angleVariance=60 rotatePerSecond=200",
        "maxParticles=900 startColor.blue=0.5 startColorVariance.green=1 startColorVariance.blue=1",
        "maxParticles=900 duration=0.01 emissionRate=60000 sourcePositionVariance.x=30 startParticleSize=8",
    ];
    let folder = Folder::new();
    for settings in cases {
        folder.write("a.pex", Emitter::new(settings).pex());
        pfx(&folder, &["import", "a.pex"]).unwrap();
        let printed = pfx(&folder, &["preview", "a.toml", "--frames", "90"]).unwrap();
        let shares = printed.lines().filter(|line| line.contains(" cycles ")).map(|line| {
            line.split('%').next().unwrap().rsplit(' ').next().unwrap().parse::<f32>().unwrap()
        });
        assert!((21.0..=25.0).contains(&shares.fold(0.0, f32::max)), "{settings}\n{printed}");
    }
}

#[test]
fn what_fits_is_not_cut() {
    let imported = within(0.25, "");
    assert_eq!(limit(&imported), 40);
    assert_eq!(with_effect(&imported, |effect| floats(effect.speed)), (50.0, 50.0));
}

#[test]
fn fewer_particles_give_about_the_same_light() {
    let light = |budget| {
        let options = Options { budget, scale: Some(0.25), ..Options::default() };
        let imported = Folder::new().import(Emitter::new(BLAZE).pex(), &options).unwrap();
        let red = with_effect(&imported, |effect| effect.color.0.r);
        (limit(&imported), f32::from(limit(&imported)) * f32::from(red))
    };
    let ((few, their_light), (many, light)) = (light(0.2), light(0.6));
    assert!(
        many > 2 * few && (0.6..1.2).contains(&(their_light / light)),
        "{their_light} of {light}"
    );
}

#[test]
fn a_faint_crowd_that_is_cut_to_a_few_stays_soft_and_dim() {
    for (count, size, alpha) in [(130, 350, 0.05), (40, 300, 0.02), (600, 400, 0.05)] {
        let imported = within(
            0.25,
            &format!(
                "maxParticles={count} startParticleSize={size} startColor.alpha={alpha} speed=0 \
             sourcePositionVariance.x=170 sourcePositionVariance.y=50"
            ),
        );
        let tint = with_effect(&imported, |effect| f32::from(effect.color.1.r) / 255.0);
        let all = f32::from(limit(&imported)) * tint;
        assert!(
            limit(&imported) < 6 && tint < 0.6 && all <= count as f32 * alpha,
            "{count}: {tint}"
        );
        let solid = texture(&imported).pixels().filter(|texel| texel[3] > 240).count();
        assert!(solid < 9, "{count}: {solid}");
    }
}

#[test]
fn a_large_effect_is_scaled_to_the_screen_and_weather_to_its_width() {
    let extent = |settings| {
        let places = play(&within(0.25, settings), 3).concat().into_iter().map(|(_, place)| place);
        places.clone().fold(Vec2::MIN, Vec2::max) - places.fold(Vec2::MAX, Vec2::min)
    };
    let (jet, rain) = (extent("speed=700"), extent("sourcePositionVariance.x=512"));
    assert!((210.0..255.0).contains(&jet.y) && (300.0..325.0).contains(&rain.x), "{jet} {rain}");
}

#[test]
fn a_large_burst_is_not_cut_to_what_one_frame_can_bear() {
    let burst = "maxParticles=900 duration=0 emissionRate=60000 sourcePositionVariance.x=30 startParticleSize=8";
    let most = play(&within(0.25, burst), 1).iter().map(Vec::len).max().unwrap();
    assert!(most > 250, "{most}");
}

#[test]
fn a_ring_of_a_few_particles_has_no_gaps() {
    let ring = "maxParticles=2000 duration=0.1 angleVariance=180 startParticleSize=200 speed=200";
    let particles = &play(&within(0.25, ring), 1)[30];
    let mut angles: Vec<_> =
        particles.iter().map(|(_, place)| place.to_angle().to_degrees()).collect();
    angles.sort_by(f32::total_cmp);
    let widest = angles.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max);
    assert!(angles.len() > 10 && widest < 2.1 * 360.0 / angles.len() as f32, "{angles:?}");
}

#[test]
fn a_budget_that_pays_for_nothing_is_refused() {
    let options = Options { budget: 0.03, ..unscaled() };
    let refused = Folder::new().import(Emitter::new("startParticleSize=250").pex(), &options);
    assert_has(
        format!("{:#}", refused.unwrap_err()),
        &["in.pex", "Raise --budget or lower --scale"],
    );
}
