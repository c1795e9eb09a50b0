//! From C's description of an effect to the library's.

use crate::{
    callback,
    checked::{self, Outcome, one_of},
    effect::*,
    physics::pfx_force,
    record::Lists,
    types::*,
};
use heapless::Vec;
use psx_particles::{
    Burst, Effect, Error, Heading, Look, Part, Priority, Region, SoftAlpha, SubEmitter, Texture,
    TrailLook, Trigger,
};

/// Each is in the order of its constants.
pub(crate) static PRIORITIES: [Priority; 4] =
    [Priority::Normal, Priority::Low, Priority::High, Priority::Essential];
pub(crate) static SOFT_ALPHAS: [Option<SoftAlpha>; 3] =
    [None, Some(SoftAlpha::Brightness), Some(SoftAlpha::Mask)];
pub(crate) static TRAIL_LOOKS: [TrailLook; 3] =
    [TrailLook::Line, TrailLook::Ribbon, TrailLook::Hidden];

/// Converts a list into `place`. A null one is the start of `inherited`, if that is long enough.
unsafe fn fill<'l, T, U, const N: usize>(
    place: &'l mut Vec<U, N>,
    (items, count): (*const T, u32),
    (name, inherited): (&'static str, &'l [U]),
    convert: impl Fn(&T) -> Outcome<U>,
) -> Outcome<&'l [U]> {
    if let Some(own) = inherited.get(..count as usize).filter(|_| items.is_null()) {
        return Ok(own);
    }
    place.clear();
    for item in checked::list(items, count)? {
        place
            .push(convert(item)?)
            .map_err(|_| Error::OutOfRange { name, allowed: "no more than their PFX_MAX" })?;
    }
    Ok(place)
}

/// `child` finds the effect of a sub-emitter or a part.
#[cfg_attr(target_os = "psx", optimize(size))]
pub(crate) unsafe fn convert<'l>(
    c: &pfx_effect,
    child: &dyn Fn(i32) -> Outcome<&'static Effect<'static>>,
    lists: &'l mut Lists,
) -> Outcome<Effect<'l>> {
    let preset = checked::optional(c.preset.cast::<Effect<'static>>())?;
    let name = match preset {
        Some(preset) if c.name.is_null() => preset.name,
        _ => checked::text(c.name)?,
    };
    let base = preset.unwrap_or(&const { Effect::new("") });
    let mut effect = base.name(name);
    effect.bursts =
        fill(&mut lists.bursts, (c.bursts, c.burst_count), ("bursts", base.bursts), |it| {
            Ok(Burst::new(fx(it.time), it.count))
        })?;
    effect.forces =
        fill(&mut lists.forces, (c.forces, c.force_count), ("forces", base.forces), |it| {
            pfx_force::convert(it)
        })?;
    effect.sub_emitters = fill(
        &mut lists.sub_emitters,
        (c.sub_emitters, c.sub_emitter_count),
        ("sub_emitters", base.sub_emitters),
        |sub| {
            let on =
                one_of(&[Trigger::Birth, Trigger::Death, Trigger::Hit], sub.on, "sub_emitters.on")?;
            Ok(SubEmitter::new(on, child(sub.effect)?, sub.count)
                .cap(sub.cap)
                .min_speed(fx(sub.min_speed)))
        },
    )?;
    effect.parts =
        fill(&mut lists.parts, (c.parts, c.part_count), ("parts", base.parts), |part| {
            Ok(Part::new(child(part.effect)?).delay(fx(part.delay)).offset(part.offset.into()))
        })?;
    (lists.geometry, lists.curves) = (c.geometry.convert()?, c.curves.convert()?);
    (effect.geometry, effect.curves) = (lists.geometry.as_ref(), lists.curves.as_ref());
    births(c, &mut effect)?;
    looks(c, &mut effect)?;

    (effect.mass, effect.gravity, effect.drag) = (fx(c.mass), c.gravity.into(), fx(c.drag));
    (effect.response, effect.wrap) =
        (c.response.convert()?, (c.wrap != pfx_vector::default()).then(|| c.wrap.into()));
    if !c.initializer.is_null() {
        effect = effect.initializer(callback::initializer(c.initializer)?);
    }
    if !c.kill_rule.is_null() {
        effect = effect.kill_rule(callback::kill_rule(c.kill_rule)?);
    }
    Ok(effect)
}

#[cfg_attr(target_os = "psx", optimize(size))]
unsafe fn births(c: &pfx_effect, effect: &mut Effect<'_>) -> Outcome<()> {
    (effect.burst, effect.rate, effect.rate_per_unit) = (c.burst, fx(c.rate), fx(c.rate_per_unit));
    (effect.duration, effect.limit) =
        ((c.duration != 0).then_some(fx(c.duration)), (c.limit != 0).then_some(c.limit));
    (effect.looping, effect.local, effect.reports_events) =
        (c.looping != 0, c.local != 0, c.reports_events != 0);
    (effect.priority, effect.range, effect.shake) =
        (one_of(&PRIORITIES, c.priority, "priority")?, c.range, c.shake);
    // Points, like sizes and colors, have the same layout in both languages.
    let (points, half, count) =
        (checked::list(c.points.cast(), c.point_count)?, c.region_size.into(), c.region_count);
    let (radius, point, direction) = (fx(c.region_size.x), c.from.into(), c.direction.into());
    let regions = [
        Region::Point,
        Region::Points(points),
        Region::Polyline(points),
        Region::Box(half),
        Region::Disc(radius),
        Region::Ring(radius),
        Region::Ball(radius),
        Region::Shell(radius),
        Region::EvenRing { radius, count },
        Region::EvenLine { half, count },
        Region::Arc { radius: range(c.arc_radius), angle: range(c.arc_angle) },
        Region::Mesh,
    ];
    let headings = [
        Heading::Cone { direction, spread: fx(c.spread) },
        Heading::FromPoint(point),
        Heading::FromLine { point, direction },
    ];
    (effect.region, effect.heading) =
        (one_of(&regions, c.region, "region")?, one_of(&headings, c.heading, "heading")?);
    (effect.speed, effect.jitter, effect.inherit, effect.lifetime) =
        (range(c.speed), c.jitter.into(), fx(c.inherit), range(c.lifetime));
    Ok(())
}

#[cfg_attr(target_os = "psx", optimize(size))]
unsafe fn looks(c: &pfx_effect, effect: &mut Effect<'_>) -> Outcome<()> {
    let sprite = c.sprite.convert()?;
    let looks = [
        Look::Rect,
        Look::Dot,
        Look::Streak(fx(c.streak)),
        Look::Sprite(sprite),
        Look::Quad(sprite),
        Look::Hidden,
    ];
    (effect.look, effect.blend) =
        (one_of(&looks, c.look, "look")?, one_of(&BLENDS, c.blend, "blend")?);
    (effect.soft_alpha, effect.palettes) =
        (one_of(&SOFT_ALPHAS, c.soft_alpha, "soft_alpha")?, c.palettes.max(1));
    effect.texture = (c.has_texture != 0).then_some(Texture {
        page: c.page,
        palette: c.palette,
        origin: c.origin.into(),
    });
    (effect.size, effect.size_over_life) =
        (range(c.size), checked::list(c.size_over_life.cast(), c.size_count)?);
    (effect.color, effect.color_over_life) = (
        (c.color[0].into(), c.color[1].into()),
        checked::list(c.color_over_life.cast(), c.color_count)?,
    );
    (effect.angle, effect.spin) = (range(c.angle), range(c.spin));
    (effect.trail, effect.trail_look) =
        (c.trail, one_of(&TRAIL_LOOKS, c.trail_look, "trail_look")?);
    effect.trail_sprite =
        (c.trail_sprite.width != 0).then(|| c.trail_sprite.convert()).transpose()?;
    (effect.screen_size, effect.depth_bias) = (c.screen_size.into(), c.depth_bias);
    Ok(())
}
