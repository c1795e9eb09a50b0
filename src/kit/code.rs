//! The code of each feature. Nothing else names it.

use crate::{
    birth::{self, Region, geometry, regions},
    compile::{curves, field, looks, stance},
    draw::{
        self, Painters,
        figure::{self, beam, cards, ring, swing},
        trails,
    },
    effect::Effect,
    engine::{
        Code, Linked, births, events, eviction, fields, offspring, parts, posing::Posing, step,
    },
    feature::Feature,
    kernel,
    macros::each,
    physics::{self, Near, Push, forces},
};

const fn code_of<const D: usize>(feature: Feature) -> Code<D> {
    use {Feature::*, kernel::*};
    macro_rules! look {
        ($usual:expr, $special:expr) => {
            &const { [$usual, $special] }
        };
        ($any:expr) => {
            look!($any, $any)
        };
    }
    const fn of<const D: usize>(kernels: [LookKernel; 2]) -> Painters<D> {
        Painters::of(kernels)
    }
    let d = D - 2;
    match feature {
        BoxRegion => Code::Region(Region::Kernel(IN_BOX[d])),
        Disc => Code::Region(Region::Kernel(IN_DISC[d])),
        Ball => Code::Region(Region::Kernel(if D == 2 { IN_DISC[d] } else { IN_BALL[d] })),
        Points => Code::Region(Region::Listed(regions::at_points)),
        Polyline => Code::Polyline(regions::along_polyline, regions::measure_polyline::<D>),
        EvenRegion => Code::Region(Region::Listed(regions::evenly)),
        Arc => Code::Region(Region::Listed(regions::in_arc)),
        Mesh => Code::Region(Region::Listed(regions::on_mesh)),
        Away => Code::Heading(AWAY[d]),
        Initializer => Code::Initializer(birth::initialize, draw::own_looks),

        Drag => Code::Drag(&const { [SAIL[D - 2], GLIDE[D - 2], GLIDE_FAR[D - 2]] }),
        SpeedLimit => Code::SpeedLimit(SPEED_LIMIT[d], DRIFT[d]),
        Attractor => {
            Code::Force(Push::Kernel(ATTRACTOR[d], Some(MOVING_ATTRACTOR[d])), field::prepare::<D>)
        }
        Vortex => Code::Force(Push::Kernel(VORTEX[d], None), field::prepare::<D>),
        Explosion => Code::Force(Push::Kernel(EXPLOSION[d], None), field::prepare::<D>),
        Buoyancy => Code::Force(Push::Kernel(BUOYANCY[d], None), field::prepare::<D>),
        Dipole => Code::Force(Push::Kernel(DIPOLE[d], None), field::prepare::<D>),
        Turbulence => Code::Force(
            Push::Kernel(TURBULENCE[d], Some(MOVING_TURBULENCE[d])),
            field::prepare::<D>,
        ),
        Surface => Code::Force(Push::Plain(forces::surface), field::prepare::<D>),
        Swirl => Code::Force(Push::Kernel(SWIRL[d], None), field::prepare_about::<D>),
        Orbit => Code::Force(Push::Kernel(ORBIT[d], None), field::prepare_about::<D>),
        CustomForce => Code::Force(Push::Plain(forces::custom), field::prepare::<D>),
        Wrap => Code::Wrap(WRAP[d]),
        KillRule => Code::KillRule,

        Floor => Code::Floor(physics::hit_floor),
        Plane => Code::Collider(Near::Enclosure(PLANE[d])),
        Sphere => Code::Collider(Near::Solid(NEAR_SPHERE[d])),
        Cuboid => Code::Collider(Near::Solid(NEAR_BOX[d])),
        Room => Code::Collider(Near::Enclosure(ROOM[d])),
        CustomShape => Code::Collider(Near::Custom),

        Dot => Code::Look(look![
            of(DOTS).plain(PLAIN_DOTS).tinted(TINTED_DOTS),
            of(DOTS).plain(PLAIN_OPAQUE_DOTS).tinted(TINTED_OPAQUE_DOTS)
        ]),
        Rect => Code::Look(look![
            of(RECTS).plain(PLAIN_RECTS).tinted(TINTED_RECTS),
            of(EVEN_RECTS).plain(PLAIN_EVEN_RECTS).tinted(TINTED_EVEN_RECTS)
        ]),
        Streak => Code::Look(look![
            of(STREAKS).plain(PLAIN_STREAKS).aside(trails::streak),
            of(STREAKS).aside(trails::streak)
        ]),
        Sprite => Code::Look(look![
            of(SPRITES).plain(PLAIN_SPRITES).tinted(TINTED_SPRITES),
            of(SPRITES).plain(PLAIN_RICH_SPRITES)
        ]),
        Quad => {
            Code::Look(look![of(QUADS).plain(PLAIN_QUADS), of(QUADS).plain(PLAIN_FRAMED_QUADS)])
        }
        SoftQuad => Code::Look(look![of(QUADS).soft(PLAIN_SOFT_QUADS)]),
        Trail => Code::Trail(REMEMBER[d]),
        LineTrail => Code::Look(look![of(LINES).light(PLAIN_LINES).aside(trails::line)]),
        Ribbon => Code::Look(look![of(RIBBONS).aside(trails::ribbon)]),
        TexturedRibbon => Code::Look(look![of(TEXTURED_RIBBONS).aside(trails::ribbon)]),
        Card => Code::Figure(
            look![
                of(CARDS).whole(cards::cards).aside(cards::card),
                of(CARDS).plain(PLAIN_CARDS).whole(cards::cards).aside(cards::card)
            ],
            stance::stand::<D>,
        ),
        StretchedCard => Code::Figure(
            look![
                of(STRETCHED).whole(cards::stretched).aside(cards::stretched_card),
                of(STRETCHED)
                    .plain(PLAIN_STRETCHED)
                    .whole(cards::stretched)
                    .aside(cards::stretched_card)
            ],
            stance::pin,
        ),
        Ring => Code::Figure(look![of(RINGS).whole(ring::rings).aside(ring::ring)], |program| {
            looks::tabulate_ring(&mut program.tables.looks, program.effect, &mut program.sizes)
        }),
        Beam => Code::Look(look![of(GLIMPSE).whole(figure::singly).aside(beam::beam)]),
        Swing => Code::Shaped(look![of(SWINGS).whole(swing::swing)], geometry::swing, Some(AGE[d])),
        Decal => Code::Shaped(
            look![
                of(DECALS).whole(cards::decals).aside(cards::card),
                of(DECALS).plain(PLAIN_DECALS).whole(cards::decals).aside(cards::card)
            ],
            geometry::decal,
            Some(AGE[d]),
        ),
        Shards => Code::Shaped(
            look![of(SHARDS).whole(cards::shards).aside(cards::shard)],
            geometry::shard,
            None,
        ),
        Flash => Code::Look(look![of(GLIMPSE).aside(figure::flash)]),

        Curves => Code::Curves(curves::apply),
        Events => Code::Note(events::record),
        SubEmitters => Code::Note(offspring::set_off),
        Parts => Code::Parts(parts::start_due),
        Transform => Code::Transform(&Posing::CODE),
    }
}

impl<const D: usize> Linked<D> {
    pub const ALL: Self = Self::NONE.with_all(Feature::ALL);

    /// With a feature, and the stages and other features that it needs.
    pub const fn with(mut self, feature: Feature) -> Self {
        use Feature::*;
        let (code, hooks) = (code_of::<D>(feature), &mut self.hooks);
        self.codes[feature as usize] = code;
        if matches!(code, Code::Force(..) | Code::SpeedLimit(..)) {
            hooks.push = Some(fields::apply_forces);
        }
        let is_tended = matches!(feature, Initializer | Trail | Shards | Events | SubEmitters);
        if is_tended || matches!(feature, Swing | Decal | Transform) {
            hooks.tend = Some(births::tend);
        }
        if is_tended || matches!(feature, Wrap | Floor) {
            hooks.finish = Some(step::finish_stream);
        }
        match feature {
            Plane | KillRule => hooks.sweep = Some(step::sweep_stream),
            SubEmitters => hooks.drain = Some(offspring::drain),
            Decal => hooks.make_room = Some(eviction::make_room),
            _ => {}
        }
        match feature {
            Sphere | Cuboid | Room | CustomShape => self.with(Plane),
            Plane => self.with(Floor),
            Card | Ring | Decal => self.with(Transform),
            _ => self,
        }
    }

    pub const fn with_all(mut self, features: &[Feature]) -> Self {
        each!(feature in features => { self = self.with(*feature); });
        self
    }

    /// With all that `effect`, its sub-emitters and its parts need.
    pub const fn with_effect(mut self, effect: &Effect<'_>) -> Self {
        let own = effect.own_features();
        each!(feature in own.as_slice() => { self = self.with_any(*feature); });
        each!(force in effect.forces => { self = self.with_any(force.feature()); });
        each!(sub in effect.sub_emitters => { self = self.with_effect(sub.effect); });
        each!(part in effect.parts => { self = self.with_effect(part.effect); });
        self
    }

    const fn with_any(self, feature: Option<Feature>) -> Self {
        if let Some(feature) = feature { self.with(feature) } else { self }
    }
}
