//! One feature's code, in a form that is small enough to have a static for each.

use crate::{
    engine::{Code, Linked, linked::Hooks},
    feature::Feature,
};

/// The code of a feature, and of the two at most that it needs.
#[derive(Clone, Copy)]
pub struct Module<const D: usize> {
    codes: [Option<(Feature, Code<D>)>; 3],
    hooks: Hooks<D>,
}

impl<const D: usize> Module<D> {
    /// It must be made at compile time, or it links every feature.
    pub const fn of(feature: Feature) -> Self {
        let linked = Linked::<D>::NONE.with(feature);
        let (mut codes, mut count, mut index) = ([None; 3], 0, 0);
        while index < Feature::ALL.len() {
            if !matches!(linked.codes[index], Code::Unlinked) {
                codes[count] = Some((Feature::ALL[index], linked.codes[index]));
                count += 1;
            }
            index += 1;
        }
        Self { codes, hooks: linked.hooks }
    }

    pub(crate) fn add_to(&self, linked: &mut Linked<D>) {
        self.codes
            .iter()
            .flatten()
            .for_each(|&(feature, code)| linked.codes[feature as usize] = code);
        linked.hooks.merge(&self.hooks);
    }
}
