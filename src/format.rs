//! `defmt::Format` for the types that a derive would serve badly: it would log whole arrays, or follow
//! an effect's sub-emitters round in a circle.

use crate::{
    draw::Projector,
    effect::{Beam, Card, Effect, Key},
    file::{EffectFile, EffectMemory},
    gpu::{Nodes, OrderingTable, OtFrame, PrimitiveArena, Target},
    kit::Kit,
    math::Vector,
    pool::ParticlePool,
    stateless::Stateless,
    system::{Arrays, LiveParticle, ParticleSystem, Storage},
};
use defmt::{Display2Format, Format, Formatter, write};

impl Format for Vector {
    fn format(&self, f: Formatter<'_>) {
        let [x, y, z] = [&self.x, &self.y, &self.z].map(Display2Format);
        write!(f, "({}, {}, {})", x, y, z);
    }
}

impl<T> Format for Key<T> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Key {{ life: {}, .. }}", Display2Format(&self.life));
    }
}

impl Format for Card {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Card {{ facing: {}, .. }}", self.facing);
    }
}

impl Format for Beam {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Beam {{ segments: {=u8}, .. }}", self.segments);
    }
}

impl Format for Effect<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Effect {{ name: {=str}, .. }}", self.name);
    }
}

impl<const D: usize, const EFFECTS: usize> Format for Stateless<D, EFFECTS> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Stateless {{ most_particles: {=usize}, .. }}", self.most_particles());
    }
}

impl<const D: usize, const N: usize> Format for Kit<'_, D, N> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Kit {{ effects: {=[?]}, .. }}", self.effects);
    }
}

impl Format for EffectFile<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "EffectFile {{ memory_needed: {=usize}, .. }}", self.memory_needed());
    }
}

impl<const BYTES: usize> Format for EffectMemory<BYTES> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "EffectMemory {{ bytes: {=usize}, .. }}", BYTES);
    }
}

impl<const N: usize> Format for ParticlePool<N> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "ParticlePool {{ live: {=usize}/{=usize}, .. }}", self.live_count(), N);
    }
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> Format
    for ParticleSystem<'a, D, M, A>
{
    fn format(&self, f: Formatter<'_>) {
        write!(f, "ParticleSystem {{ counts: {}, .. }}", self.counts());
    }
}

impl<
    const D: usize,
    const N: usize,
    const EFFECTS: usize,
    const STREAMS: usize,
    const EVENTS: usize,
    const SPARE: usize,
    A,
> Format for Arrays<'_, D, N, EFFECTS, STREAMS, EVENTS, SPARE, A>
{
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Arrays {{ particles: {=usize}, .. }}", N);
    }
}

impl<const D: usize, A: Copy> Format for LiveParticle<'_, '_, D, A> {
    fn format(&self, f: Formatter<'_>) {
        write!(
            f,
            "LiveParticle {{ slot: {}, stream: {}, position: {}, velocity: {}, age: {}, .. }}",
            self.slot(),
            self.stream().name,
            self.position(),
            self.velocity(),
            Display2Format(&self.age()),
        );
    }
}

impl<const N: usize> Format for OrderingTable<N> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "OrderingTable {{ slots: {=usize}, .. }}", N);
    }
}

impl<const N: usize> Format for OtFrame<'_, N> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "OtFrame {{ slots: {=usize}, unlinked: {=usize}, .. }}", N, self.unlinked());
    }
}

impl<T> Format for PrimitiveArena<'_, T> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "PrimitiveArena {{ remaining: {=usize}, .. }}", self.remaining());
    }
}

impl Format for Target<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Target {{ order: {}, used: {=usize}, .. }}", self.order, self.used());
    }
}

impl Format for Nodes<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Nodes {{ .. }}");
    }
}

impl Format for Projector<'_> {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "Projector {{ .. }}");
    }
}
