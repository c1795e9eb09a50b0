//! From one of the library's effects to C's description of it.

use crate::{
    convert::{PRIORITIES, SOFT_ALPHAS, TRAIL_LOOKS},
    effect::*,
    geometry::{pfx_curves, pfx_geometry},
    physics::pfx_response,
    types::*,
};
use psx_particles::{Effect, Heading, Look, Region};

fn constant<T: PartialEq>(choices: &[T], value: &T) -> u32 {
    choices.iter().position(|it| it == value).unwrap_or(0) as u32
}

/// Its name and the lists that need converting are left null.
#[cfg_attr(target_os = "psx", optimize(size))]
pub(crate) fn describe(effect: &'static Effect<'static>) -> pfx_effect {
    let texture = effect.texture.unwrap_or_default();
    let mut c = pfx_effect {
        burst: effect.burst,
        limit: effect.limit.unwrap_or(0),
        burst_count: effect.bursts.len() as u32,
        rate: effect.rate.to_bits(),
        rate_per_unit: effect.rate_per_unit.to_bits(),
        duration: effect.duration.unwrap_or_default().to_bits(),
        looping: effect.looping.into(),
        local: effect.local.into(),
        reports_events: effect.reports_events.into(),
        speed: pair(effect.speed),
        jitter: effect.jitter.into(),
        inherit: effect.inherit.to_bits(),
        lifetime: pair(effect.lifetime),
        mass: effect.mass.to_bits(),
        gravity: effect.gravity.into(),
        drag: effect.drag.to_bits(),
        force_count: effect.forces.len() as u32,
        response: pfx_response::of(effect.response),
        wrap: effect.wrap.unwrap_or_default().into(),
        sub_emitter_count: effect.sub_emitters.len() as u32,
        sprite: effect.look.sprite().map(pfx_sprite::of).unwrap_or_default(),
        blend: constant(&BLENDS, &effect.blend),
        size: pair(effect.size),
        size_over_life: effect.size_over_life.as_ptr().cast(),
        size_count: effect.size_over_life.len() as u32,
        color: [effect.color.0.into(), effect.color.1.into()],
        color_over_life: effect.color_over_life.as_ptr().cast(),
        color_count: effect.color_over_life.len() as u32,
        angle: pair(effect.angle),
        spin: pair(effect.spin),
        trail: effect.trail,
        trail_look: constant(&TRAIL_LOOKS, &effect.trail_look),
        screen_size: effect.screen_size.into(),
        depth_bias: effect.depth_bias,
        part_count: effect.parts.len() as u32,
        priority: constant(&PRIORITIES, &effect.priority),
        range: effect.range,
        shake: effect.shake,
        palettes: effect.palettes,
        geometry: pfx_geometry::of(effect.geometry),
        curves: effect.curves.map(pfx_curves::of).unwrap_or_default(),
        soft_alpha: constant(&SOFT_ALPHAS, &effect.soft_alpha),
        has_texture: effect.texture.is_some().into(),
        page: texture.page,
        palette: texture.palette,
        origin: texture.origin.into(),
        trail_sprite: effect.trail_sprite.map(pfx_sprite::of).unwrap_or_default(),
        preset: core::ptr::from_ref(effect).cast(),
        ..pfx_effect::default()
    };
    c.look = match effect.look {
        Look::Dot => PFX_LOOK_DOT,
        Look::Streak(seconds) => {
            c.streak = seconds.to_bits();
            PFX_LOOK_STREAK
        }
        Look::Sprite(_) => PFX_LOOK_SPRITE,
        Look::Quad(_) => PFX_LOOK_QUAD,
        Look::Hidden => PFX_LOOK_HIDDEN,
        _ => PFX_LOOK_RECT,
    };
    match effect.heading {
        Heading::Cone { direction, spread } => {
            (c.direction, c.spread) = (direction.into(), spread.to_bits())
        }
        Heading::FromPoint(point) => (c.heading, c.from) = (PFX_HEADING_FROM_POINT, point.into()),
        Heading::FromLine { point, direction } => {
            (c.heading, c.from, c.direction) =
                (PFX_HEADING_FROM_LINE, point.into(), direction.into())
        }
        _ => {}
    }
    describe_region(effect.region, &mut c);
    c
}

fn describe_region(region: Region<'static>, c: &mut pfx_effect) {
    match region {
        Region::Points(points) | Region::Polyline(points) => {
            (c.points, c.point_count) = (points.as_ptr().cast(), points.len() as u32)
        }
        Region::Box(half) => c.region_size = half.into(),
        Region::Disc(radius)
        | Region::Ring(radius)
        | Region::Ball(radius)
        | Region::Shell(radius) => c.region_size.x = radius.to_bits(),
        Region::EvenRing { radius, count } => {
            (c.region_size.x, c.region_count) = (radius.to_bits(), count)
        }
        Region::EvenLine { half, count } => (c.region_size, c.region_count) = (half.into(), count),
        Region::Arc { radius, angle } => (c.arc_radius, c.arc_angle) = (pair(radius), pair(angle)),
        _ => {}
    }
    c.region = match region {
        Region::Points(_) => PFX_REGION_POINTS,
        Region::Polyline(_) => PFX_REGION_POLYLINE,
        Region::Box(_) => PFX_REGION_BOX,
        Region::Disc(_) => PFX_REGION_DISC,
        Region::Ring(_) => PFX_REGION_RING,
        Region::Ball(_) => PFX_REGION_BALL,
        Region::Shell(_) => PFX_REGION_SHELL,
        Region::EvenRing { .. } => PFX_REGION_EVEN_RING,
        Region::EvenLine { .. } => PFX_REGION_EVEN_LINE,
        Region::Arc { .. } => PFX_REGION_ARC,
        Region::Mesh => PFX_REGION_MESH,
        _ => PFX_REGION_POINT,
    };
}

#[cfg(test)]
#[test]
fn each_preset_comes_back_as_it_was() {
    for &preset in psx_particles::presets::ALL {
        // So that no field can come through by being left alone.
        let blank = Effect::new(preset.name)
            .bursts(preset.bursts)
            .forces(preset.forces)
            .sub_emitters(preset.sub_emitters)
            .parts(preset.parts);
        let (c, lists) = (
            pfx_effect { preset: (&raw const blank).cast(), ..describe(preset) },
            &mut Default::default(),
        );
        // SAFETY: every pointer is to something of the preset's.
        let converted = unsafe { crate::convert::convert(&c, &|_| unreachable!(), lists) };
        assert_eq!(converted.ok().as_ref(), Some(preset));
    }
}
