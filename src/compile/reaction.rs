//! A [`Response`] in ticks.

use crate::{
    effect::Response,
    kernel::data::Rebound,
    math::scalar::{self, ONE},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReactionKind {
    Ignore,
    Bounce,
    Stick,
    Kill,
}

#[derive(Clone, Copy, Debug)]
pub struct Reaction {
    pub kind: ReactionKind,
    pub rebound: Rebound,
}

impl Reaction {
    pub const IGNORE: Self =
        Self { kind: ReactionKind::Ignore, rebound: Rebound { bounce: 0, keep: 0, slide: 0 } };

    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn new(response: Response, hz: u32) -> Self {
        let (kind, bounce, friction) = match response {
            Response::Ignore => (ReactionKind::Ignore, 0, 0),
            Response::Bounce { bounce, friction } => {
                (ReactionKind::Bounce, bounce.to_bits(), friction.to_bits())
            }
            Response::Stick => (ReactionKind::Stick, 0, 0),
            Response::Kill => (ReactionKind::Kill, 0, 0),
        };
        let slide = (1 << 30) - (scalar::loss_per_tick(12 * friction, hz) >> 2);
        Self {
            kind,
            rebound: Rebound {
                bounce: bounce << 14 | 1,
                keep: (ONE - friction) << 14 | 1,
                slide: slide | 1,
            },
        }
    }
}
