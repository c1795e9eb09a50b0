//! Random stateless effects, drawn at random moments.

use super::{Values, draw};
use crate::Hash;
use psx_particles::{
    Effect, Fx, LcgRng, Look, Material, Moment, Region, Stateless, SubEmitter, Trigger, fx,
};

/// The hashes of many, in 2D and 3D by turns. One that is refused has zero.
pub fn hashes() -> [u32; 80] {
    let mut rng = LcgRng::new(11);
    core::array::from_fn(|round| {
        if round % 2 == 0 { run::<2>(&mut rng) } else { run::<3>(&mut rng) }.unwrap_or(0)
    })
}

fn closed_form(values: &mut Values<'_>) -> Effect<'static> {
    let mut effect = values.effect(&[]).trail(0).rate_per_unit(Fx::ZERO);
    (effect.initializer, effect.kill_rule, effect.reports_events, effect.limit) =
        (None, None, false, None);
    effect.look = values.pick([effect.look, effect.look, Look::Dot]);
    effect.rate = effect.rate.min(fx!(2000));
    if let (Region::Box(half), 0) = (effect.region, values.below(2)) {
        effect.wrap = Some(half);
    }
    effect
}

/// The hash of what one effect draws, unless it is refused.
pub fn run<const D: usize>(rng: &mut LcgRng) -> Option<u32>
where
    draw::Views: draw::RandomView<D>,
{
    let mut values = Values::new(rng);
    let (child, on) = (closed_form(&mut values), values.pick([Trigger::Birth, Trigger::Death]));
    let subs = [SubEmitter::new(on, &child, values.below(5) as u16).cap(32)];
    let effect = closed_form(&mut values).sub_emitters(&subs[..usize::from(values.below(4) == 0)]);
    let it = Stateless::<D, 2>::new(&effect, values.pick([Material::new(), Material::new().lit()]))
        .ok()?;

    let mut hash = Hash::default();
    for _ in 0..12 {
        let time = values.number(Fx::MIN, Fx::MAX) / values.pick([1, 64, -64, 256]);
        let mut moment = Moment::at(time).seed(values.below(9)).position(values.any_vector());
        moment.share = values.pick([Fx::ONE, Fx::ONE, fx!(0.7), fx!(0.05), Fx::MIN]);
        moment.wrap_about = [None, Some(values.any_vector())][values.below(2) as usize];
        moment.sorted = values.below(3) == 0;
        draw::check::<D>(it.most_particles(), &mut values, &mut hash, |view, target| {
            it.draw_into(moment, view, target)
        });
    }
    Some(hash.0)
}
