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
/// As an end value in cocos2d-x: the same as at the start. To Starling it is a number like any other.
const UNCHANGED: f32 = -1.0;
const ENDLESS: f32 = -1.0;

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
    let is_pex = settings.format == Format::Pex;
    let is_flipped = is_flipped(settings, report);
    let mut angle = varied(settings, Angle, AngleVariance, MOST_DEGREES);
    let mode = match settings.number(EmitterType).unwrap_or_default() {
        0.0 if is_flipped => {
            angle.mean += 180.0;
            Mode::Gravity(backward(gravity_mode(settings)))
        }
        0.0 => Mode::Gravity(gravity_mode(settings)),
        1.0 => Mode::Radius(radius_mode(settings, &mut angle, report)),
        _ => return Err(settings.must_be(EmitterType, "0 for gravity mode or 1 for radius mode")),
    };
    let is_radius = matches!(mode, Mode::Radius(_));
    let mut design = Design {
        count: settings.held(MaxParticles, 1.0..=MOST_PARTICLES).floor(),
        rate: settings.number(EmissionRate).filter(|&rate| rate > 0.0),
        duration: duration(settings),
        lifetime: lifetime(settings)?,
        // Starling places a spiral about where the emitter is now.
        local: settings.number(PositionType) == Some(2.0) || is_pex && is_radius,
        angle,
        mode,
        size: size(settings)?,
        rotation: Change {
            start: varied(settings, RotationStart, RotationStartVariance, MOST_DEGREES),
            end: Some(varied(settings, RotationEnd, RotationEndVariance, MOST_DEGREES)),
        },
        color: COLORS.map(|keys| channel(settings, keys)),
        mixing: blend::mixing(settings, report)?,
        keeps_aspect: is_pex,
    };

    // Starling has y down. cocos2d-x has y up, unless it has flipped radius mode.
    if !(is_pex || is_flipped && is_radius) {
        design.flip_y();
    }
    if [SourcePositionx, SourcePositiony]
        .iter()
        .any(|&key| settings.number(key).is_some_and(|at| at != 0.0))
    {
        report.lose("sourcePosition: the game says where an effect plays.");
    }
    Ok(design)
}

/// Whether `yCoordFlipped` is -1 to a player that reads it, which Starling does not.
fn is_flipped(settings: &mut Settings, report: &mut Report) -> bool {
    match (settings.format, settings.number(YCoordFlipped)) {
        (_, None) | (Format::Plist, Some(1.0)) => {}
        (Format::Plist, Some(-1.0)) => return true,
        (Format::Pex, _) => {
            report.lose("yCoordFlipped, which Starling does not read. See --flip-y.")
        }
        (Format::Plist, Some(other)) => {
            let message = format!("`yCoordFlipped` is {other}, and reads as 1: it is 1 or -1");
            settings.warn(YCoordFlipped, message);
        }
    }
    false
}

/// Under `yCoordFlipped` cocos2d-x moves a particle against its velocity, on both axes. So every
/// acceleration acts the other way, and one that faces its velocity flies tail first.
fn backward(mode: GravityMode) -> GravityMode {
    GravityMode {
        gravity: -mode.gravity,
        radial: mode.radial.times(-1.0),
        tangential: mode.tangential.times(-1.0),
        facing: mode.facing.map(|_| -180.0),
        ..mode
    }
}

/// Starling emits for ever unless it is given a time of zero or more. cocos2d-x does so only for -1.
fn duration(settings: &mut Settings) -> Option<f32> {
    match (settings.format, settings.number(Duration)) {
        (_, Some(seconds @ 0.0..)) => Some(seconds),
        (Format::Pex, _) | (_, Some(ENDLESS)) => None,
        (Format::Plist, given) => {
            let given = given.map_or("missing".into(), |seconds| seconds.to_string());
            let effect = "so it emits for one frame, as in cocos2d-x. Endless is -1";
            settings.warn(Duration, format!("`duration` is {given}, {effect}"));
            Some(0.0)
        }
    }
}

fn varied(settings: &mut Settings, mean: Key, variance: Key, most: f32) -> Varied {
    Varied::new(settings.held(mean, -most..=most), settings.held(variance, -most..=most))
}

fn change(
    settings: &mut Settings,
    [start, start_variance, end, end_variance]: [Key; 4],
    most: f32,
) -> Change {
    let changes =
        settings.number(end).is_some_and(|end| end != UNCHANGED || settings.format == Format::Pex);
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
        facing: settings.number(RotationIsDir).filter(|&flag| flag != 0.0).map(|_| 0.0),
    }
}

/// Whichever is the greater, `maxRadius` is where particles start and `minRadius` where they end.
fn radius_mode(settings: &mut Settings, angle: &mut Varied, report: &mut Report) -> RadiusMode {
    let keys = [MaxRadius, MaxRadiusVariance, MinRadius, MinRadiusVariance];
    let mut radius = change(settings, keys, FARTHEST);
    if settings.number(MinRadius).is_none() {
        radius.end = Some(Varied::default());
    }
    // The players put a particle on the side opposite its angle, unless its radius is negative.
    let sign = if radius.start.mean + radius.mean_end() < 0.0 { -1.0 } else { 1.0 };
    angle.mean += 90.0 + 90.0 * sign;
    for end in [Some(&mut radius.start), radius.end.as_mut()].into_iter().flatten() {
        if sign * end.mean < -1.0 {
            report.lose("The shorter part of a path that crosses the middle.");
        }
        end.mean = (sign * end.mean).max(0.0);
    }
    RadiusMode {
        radius,
        turn: varied(settings, RotatePerSecond, RotatePerSecondVariance, FASTEST_ORBIT),
    }
}
