//! What a system keeps of the effects that C has described.

use heapless::Vec;
use psx_particles::{Blend, Burst, Effect, EffectId, Force, SubEmitter};

pub(crate) static BLENDS: [Blend; 5] =
    [Blend::Opaque, Blend::Average, Blend::Add, Blend::Subtract, Blend::AddQuarter];

/// An effect, with the lists that had to be converted for it.
#[derive(Default)]
pub(crate) struct Record {
    pub added: Option<(EffectId, &'static Effect<'static>)>,
    pub effect: Option<Effect<'static>>,
    pub lists: Lists,
}

#[derive(Default)]
pub(crate) struct Lists {
    pub bursts: Vec<Burst, 8>,
    pub forces: Vec<Force<'static>, 8>,
    pub sub_emitters: Vec<SubEmitter<'static>, 4>,
}
