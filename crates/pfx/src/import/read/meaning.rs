//! What the values mean, with each format's quirks.

use super::{Format, Key, Key::*, Settings, blend};
use crate::import::{
    design::{Change, Design, GravityMode, Mode, RadiusMode, Varied},
    report::Report,
};
use glam::Vec2;
use pfx_build::Diagnostic;

const MOST_PARTICLES: f32 = 100_000.0;
const LONGEST: f32 = 3600.0;
const FARTHEST: f32 = 4000.0;
const FASTEST: f32 = 8000.0;
const STRONGEST: f32 = 30_000.0;
const MOST_DEGREES: f32 = 100_000.0;
/// Degrees a second. Faster orbits strobe, in the editor too.
const FASTEST_ORBIT: f32 = 1440.0;
/// As an end value: the same as at the start.
const UNCHANGED: f32 = -1.0;

/// For each channel: start, its variance, end, its variance.
const COLORS: [[Key; 4]; 4] = [
    [StartColorRed, StartColorVarianceRed, FinishColorRed, FinishColorVarianceRed],
    [StartColorGreen, StartColorVarianceGreen, FinishColorGreen, FinishColorVarianceGreen],
    [StartColorBlue, StartColorVarianceBlue, FinishColorBlue, FinishColorVarianceBlue],
    [StartColorAlpha, StartColorVarianceAlpha, FinishColorAlpha, FinishColorVarianceAlpha],
];

pub fn design(settings: &mut Settings, report: &mut Report) -> Result<Design, Diagnostic> {
    if settings.required(MaxParticles)? < 1.0 {
        return Err(settings.must_be(MaxParticles, "1 or more"));
    }
    let mut angle = varied(settings, Angle, AngleVariance, MOST_DEGREES);
    let mode = match settings.number(EmitterType).unwrap_or_default() {
        0.0 => Mode::Gravity(gravity_mode(settings)),
        1.0 => {
            // The engines put a particle on the side opposite its angle.
            angle.mean += 180.0;
            Mode::Radius(radius_mode(settings))
        }
        _ => return Err(settings.must_be(EmitterType, "0 for gravity mode or 1 for radius mode")),
    };
    let mut design = Design {
        count: settings.held(MaxParticles, 1.0..=MOST_PARTICLES).floor(),
        rate: settings.number(EmissionRate).filter(|&rate| rate > 0.0),
        duration: settings.number(Duration).filter(|&seconds| seconds >= 0.0),
        lifetime: lifetime(settings)?,
        local: settings.number(PositionType) == Some(2.0),
        angle,
        mode,
        size: size(settings)?,
        rotation: Change {
            start: varied(settings, RotationStart, RotationStartVariance, MOST_DEGREES),
            end: Some(varied(settings, RotationEnd, RotationEndVariance, MOST_DEGREES)),
        },
        color: COLORS.map(|keys| channel(settings, keys)),
        mixing: blend::mixing(settings, report)?,
        keeps_aspect: settings.format == Format::Pex,
    };

    // Starling has y down and takes no notice of yCoordFlipped. cocos2d has y up unless that is -1.
    let is_flipped = settings.number(YCoordFlipped) == Some(-1.0);
    match settings.format {
        Format::Plist if !is_flipped => design.flip_y(),
        Format::Pex if is_flipped => {
            report.lose("yCoordFlipped, as in Starling. If it is upside down, use --flip-y.");
        }
        _ => {}
    }
    if [SourcePositionx, SourcePositiony]
        .iter()
        .any(|&key| settings.number(key).is_some_and(|at| at != 0.0))
    {
        report.lose("sourcePosition: the game says where an effect plays.");
    }
    Ok(design)
}

fn varied(settings: &mut Settings, mean: Key, variance: Key, most: f32) -> Varied {
    Varied::new(settings.held(mean, -most..=most), settings.held(variance, -most..=most))
}

fn change(
    settings: &mut Settings,
    [start, start_variance, end, end_variance]: [Key; 4],
    most: f32,
) -> Change {
    let changes = settings.number(end).is_some_and(|end| end != UNCHANGED);
    Change {
        start: varied(settings, start, start_variance, most),
        end: changes.then(|| varied(settings, end, end_variance, most)),
    }
}

fn lifetime(settings: &mut Settings) -> Result<Varied, Diagnostic> {
    settings.required(ParticleLifespan)?;
    let lifetime = varied(settings, ParticleLifespan, ParticleLifespanVariance, LONGEST);
    if lifetime.most() <= 0.0 {
        return Err(settings.must_be(ParticleLifespan, "above 0, at least with its variance"));
    }
    Ok(lifetime)
}

fn size(settings: &mut Settings) -> Result<Change, Diagnostic> {
    settings.required(StartParticleSize)?;
    let keys = [
        StartParticleSize,
        StartParticleSizeVariance,
        FinishParticleSize,
        FinishParticleSizeVariance,
    ];
    let size = change(settings, keys, FARTHEST);
    if size.start.most().max(size.end.unwrap_or_default().most()) <= 0.0 {
        return Err(settings.must_be(StartParticleSize, "above 0, unless particles grow"));
    }
    Ok(size)
}

/// A start that is missing is full, and an end that is missing is the start.
fn channel(
    settings: &mut Settings,
    [start, start_variance, end, end_variance]: [Key; 4],
) -> Change {
    let mut read = |mean, variance| {
        settings.number(mean)?;
        Some(Varied::new(settings.held(mean, 0.0..=1.0), settings.held(variance, -10.0..=10.0)))
    };
    Change {
        start: read(start, start_variance).unwrap_or(Varied::new(1.0, 0.0)),
        end: read(end, end_variance),
    }
}

fn gravity_mode(settings: &mut Settings) -> GravityMode {
    let mut pair =
        |keys: [Key; 2], most: f32| Vec2::from(keys.map(|key| settings.held(key, -most..=most)));
    GravityMode {
        birthplace: pair([SourcePositionVariancex, SourcePositionVariancey], FARTHEST).abs(),
        gravity: pair([Gravityx, Gravityy], STRONGEST),
        speed: varied(settings, Speed, SpeedVariance, FASTEST),
        radial: varied(settings, RadialAcceleration, RadialAccelVariance, STRONGEST),
        tangential: varied(settings, TangentialAcceleration, TangentialAccelVariance, STRONGEST),
        faces_heading: settings.number(RotationIsDir).is_some_and(|flag| flag != 0.0),
    }
}

/// Whichever is the greater, `maxRadius` is where particles start and `minRadius` where they end.
fn radius_mode(settings: &mut Settings) -> RadiusMode {
    let keys = [MaxRadius, MaxRadiusVariance, MinRadius, MinRadiusVariance];
    let mut radius = change(settings, keys, FARTHEST);
    if settings.number(MinRadius).is_none() {
        radius.end = Some(Varied::default());
    }
    for end in [Some(&mut radius.start), radius.end.as_mut()].into_iter().flatten() {
        end.mean = end.mean.abs();
    }
    RadiusMode {
        radius,
        turn: varied(settings, RotatePerSecond, RotatePerSecondVariance, FASTEST_ORBIT),
    }
}
