//! Cards and decals: a middle, and two half sides.

use super::{
    super::{
        data::{Canvas, Style, Tables, turning},
        lang::{Flow, Machine, Ref, Vector, VectorVar, Word},
        list::Circle,
        look::{
            link::Mode,
            pen::{Particle, Pen},
            project::either,
            quad::words,
            shade::color,
        },
    },
    corners::{Origin, TEXTURED, halves},
};

impl<const D: usize> Pen<'_, D> {
    /// A particle's half width and half height, of which the greatest is `half`.
    #[inline(always)]
    pub fn half_sides(&self, particle: Particle<D>, half: Word) -> [Word; 2] {
        let (size, stage) = ((particle.entry.down(24) + 1) * half, self.stage(particle));
        [stage & 0xFF, stage.down(8) & 0xFF].map(|share| ((share + 1) * size).down(16))
    }

    /// Its style's command, and its texel words.
    #[inline(always)]
    pub fn card_style(&self) -> [Word; 3] {
        let style = self.style;
        [style.get(|it| &it.command), style.get(|it| &it.texel), style.get(|it| &it.far_texel)]
    }

    /// Writes and links a quad of one color. If it is textured, as a plain stream's is, it shows the particle's picture.
    #[inline(always)]
    pub fn add_card(
        &self,
        (entry, [command, texel, far]): (Word, [Word; 3]),
        corners @ [a, b, c, d]: [Word; 4],
        (look, depth): (Word, Word),
        particle: Particle<D>,
    ) -> Flow {
        let command = command | color(self.faded(look, depth));
        let is_flat = if self.is_plain { Word::of(1) } else { command & TEXTURED }.zero();
        self.m.try_when(is_flat, || self.add(entry, Mode::IfBlended, [command, a, b, c, d]))?;
        self.m.try_unless(is_flat, || {
            let left = self.texel(texel, || self.life_left(particle), particle.seed);
            self.add_textured(entry, words(corners, command, [left, far]), (particle, depth))
        })
    }

    /// Notes what Rust needs to cut a card: its entry, its first texel word, and its stage of life.
    #[inline(always)]
    pub fn note_card(&self, look: Word, particle: Particle<D>) {
        let texel =
            self.texel(self.style.get(|it| &it.texel), || self.life_left(particle), particle.seed);
        self.note_aside(0, [look, texel, self.stage(particle)]);
    }
}

/// What both kinds keep at hand.
struct Deck<'m, const D: usize> {
    pen: Pen<'m, D>,
    style: [Word; 3],
    half: Word,
    safe: [Word; 2],
}

impl<'m, const D: usize> Deck<'m, D> {
    #[inline(always)]
    fn new(pen: Pen<'m, D>) -> Self {
        let safe = [0, 1].map(|which| pen.figure().get(|it| &it.safe[which]));
        Self { style: pen.card_style(), half: pen.figure().get(|it| &it.half), safe, pen }
    }

    /// One that `lies_flat` is sorted by its nearest corner. One that is set aside has its corners, and its middle.
    #[inline(always)]
    fn draw(
        &self,
        (particle, origin): (Particle<D>, Origin<D>),
        [middle, across, down]: [[Word; 2]; 3],
        lies_flat: Word,
    ) -> Flow {
        let (pen, m) = (&self.pen, self.pen.m);
        let [level, upright] = [0, 1].map(|word| {
            let (top, bottom) = (middle[word] - down[word], middle[word] + down[word]);
            [top - across[word], top + across[word], bottom - across[word], bottom + across[word]]
        });
        let points = [0, 1, 2, 3].map(|corner| [level[corner], upright[corner]]);
        let corners = m.project_corners(points);
        // These stores take no time, since the GTE is busy, and they save registers.
        pen.put_corners_aside(points);
        let (look, depth) = (pen.tinted(particle.entry, false)?, m.var(origin.place.z));
        if D == 3 {
            m.when(lies_flat.non_zero(), || {
                let [a, b, c] = [0, 1, 2].map(|corner| m.corner_depth(corner));
                depth.set(a + (b - a).min(0) + (c - a).min(0));
            });
        }
        let depth = depth.get();
        let entry = m.var(if D == 2 { Word::of(0) } else { pen.unbounded_entry(depth) });
        let outside = pen.outside(corners[0]);
        m.try_when((either(outside) | pen.is_unsafe(origin, self.safe)).negative(), || {
            let note = || pen.note_card(look, particle);
            entry.set(pen.vet_particle(particle, (corners, depth), note)?);
            Ok(())
        })?;
        pen.add_card((entry.get(), self.style), corners, (look, depth), particle)
    }
}

#[inline(always)]
fn packed(point: Vector<3>) -> [Word; 2] {
    [halves(point.x, point.y), point.z]
}

pub fn cards<const D: usize, const PLAIN: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let deck = Deck::new(Pen::<D>::new(m, canvas, effect, style).plain_if(PLAIN));
    let (pen, circle, zero) = (&deck.pen, Circle::new(m), Word::of(0));
    let (how, pivot) = (pen.figure().get(|it| &it.turning), pen.figure().get(|it| &it.pivot));
    pen.each(first, true, |particle| {
        let origin = pen.enter(particle);
        let ([width, height], angle) =
            (pen.half_sides(particle, deck.half), pen.angle(particle.variant, particle.age));
        let (sin, cos) = circle.sin_cos(angle.down(5));
        let times = |share: Word, length: Word| (share * length) >> 12;
        let u = VectorVar::new(m, Vector::<3>::new(times(cos, width), times(sin, width), zero));
        let v = VectorVar::new(m, Vector::<3>::new(-times(sin, height), times(cos, height), zero));
        m.when(how.has(turning::TUMBLING), || {
            let (sin, cos) = circle.sin_cos((angle + angle.down(1) + (particle.seed << 3)).down(5));
            let sides = [u.get().y, v.get().y, zero];
            let ([uy, vy, _], [uz, vz, _]) = (m.products(sides, cos), m.products(sides, sin));
            u.update(|it| Vector::new(it.x, uy >> 12, uz >> 12));
            v.update(|it| Vector::new(it.x, vy >> 12, vz >> 12));
        });
        m.when(how.has(turning::ABOUT_HEIGHT | turning::NOT_AT_ALL), || {
            v.set(Vector::new(zero, zero, height));
            m.when(how.has(turning::NOT_AT_ALL), || u.set(Vector::new(width, zero, zero)));
        });
        let middle = [m.var(zero), m.var(zero)];
        m.when(pivot.non_zero(), || {
            for (side, share) in [(&u, pivot.low_half()), (&v, pivot >> 16)] {
                m.when(share.non_zero(), || {
                    let Vector { x, y, z } = side.get();
                    let [x, y, z] = m.products([x, y, z], share).map(|part| part >> 12);
                    middle[0].update(|it| it + halves(x, y));
                    middle[1].update(|it| it + z);
                });
            }
        });
        deck.draw(
            (particle, origin),
            [middle.each_ref().map(|it| it.get()), packed(u.get()), packed(v.get())],
            how & turning::IN_PLANE as i32,
        )
    })
}

/// A decal keeps its two axes in its step, with 10 fractional bits: on each axis of the world, one in each half.
pub fn decals<const D: usize, const PLAIN: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let deck = Deck::new(Pen::<D>::new(m, canvas, effect, style).plain_if(PLAIN));
    let pen = &deck.pen;
    pen.each(first, false, |particle| {
        let (origin, step) = (pen.enter(particle), particle.step);
        let ([width, height], axes) =
            (pen.half_sides(particle, deck.half), [step, step.map(|it| it.down(16))]);
        let [across, down] = [(axes[0], width), (axes[1], height)].map(|(axis, length)| {
            let [x, y, z] = m.products([axis.x, axis.y, axis.z], length).map(|part| part >> 10);
            packed(Vector::new(x, y, z))
        });
        deck.draw((particle, origin), [[Word::of(0); 2], across, down], Word::of(1))
    })
}
