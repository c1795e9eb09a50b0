//! Laying out rings, discs, cones and cylinders.

use super::{
    super::{
        data::{Canvas, Rung, Slot, Style, Tables, draw_flags::BETWEEN},
        lang::{Machine, Ref, Vector, Word},
        list::Circle,
        look::{
            pen::{Particle, Pen},
            shade::{color, multiplied},
        },
    },
    corners::halves,
    strip::{RUNG, put_rung},
};

const WHITE: i32 = 0xFF_FFFF;

impl<const D: usize> Pen<'_, D> {
    /// A look times each of the band's edges.
    #[inline(always)]
    pub fn edge_colors(&self, look: Word, edges: [Word; 2]) -> [Word; 2] {
        edges.map(|edge| {
            let own = self.m.var(color(look));
            self.m.when(edge.differs_from(Word::of(WHITE)), || {
                own.update(|own| multiplied(own, edge, false));
            });
            own.get()
        })
    }

    /// The inner radius, outer radius and height. A ring is large and quick, so they go smoothly from one step of life
    /// to the next.
    #[inline(always)]
    fn lengths(&self, particle: Particle<D>, greatest: Word) -> [Word; 3] {
        let (m, life) = (self.m, self.m.var(particle.life));
        m.when(self.among(BETWEEN).non_zero(), || {
            let pace = m.at::<Slot<D>>(particle.address).get(|it| &it.traits).down(16);
            life.update(|life| life + (self.canvas.get(|it| &it.back) * pace).down(8));
        });
        let left = self.life_left(Particle { life: life.get(), ..particle }).min(0xFFFF);
        let place = (left << 5) - left;
        let stages = self.effect.part(|it| &it.looks.stages).plus(place.down(16) << 2);
        let ([later, earlier], size) = (
            [stages.load(), stages.offset(4).load()],
            ((particle.entry.down(24) + 1) * greatest).down(2),
        );
        let lengths = [0, 10, 20].map(|bits| {
            let [from, to] = [later, earlier].map(|stage| stage.down(bits) & 0x3FF);
            m.var(size.high((from << 16) + (to - from) * (place & 0xFFFF)))
        });
        m.when(greatest.down(15).non_zero(), || {
            lengths.iter().for_each(|length| length.update(|it| it.min(0x7FFF)));
        });
        lengths.each_ref().map(|length| length.get())
    }
}

/// Fills in the rungs of the canvas's strip for each ring, and sets that aside. Its first point is its middle in the camera's
/// space. If its first word is not zero that did not fit, and it is the last point as an input.
pub fn rings<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let (pen, band) = (Pen::<D>::new(m, canvas, effect, style), canvas.assumed(|it| &it.band));
    let rungs = canvas.get(|it| &it.strip.rungs);
    pen.each(first, false, |particle| {
        let (origin, look) = (pen.origin(particle), pen.tinted(particle.entry, false)?);
        let greatest = band.get(|it| &it.greatest);
        m.try_when(origin.overflow.non_zero(), || {
            pen.put_middle_aside(particle, greatest).map(drop)
        })?;
        pen.put_aside(0, Vector::new(origin.place.x, origin.place.y, origin.place.z));
        pen.note_aside(0, [origin.overflow]);
        let texel = pen.texel(style.get(|it| &it.texel), || pen.life_left(particle), particle.seed);
        canvas.set(|it| &it.strip.texel, texel);

        let colors = pen.edge_colors(look, [0, 1].map(|edge| band.get(|it| &it.edges[edge])));
        let [inner, outer, height] = pen.lengths(particle, greatest);
        let (turn, stride, span) =
            (band.get(|it| &it.turn), band.get(|it| &it.stride), band.get(|it| &it.span));
        // From the middle of a step, so that a whole turn ends exactly where it began.
        let angle = m.var(pen.angle(particle.variant, particle.age) << 16 | 0x8000);
        let (at, end) = (m.var(rungs), rungs + canvas.get(|it| &it.strip.length));
        let (circle, u, left, top_byte) = (Circle::new(m), m.var(0), m.var(0), m.hold(0xFF << 24));
        m.repeat(|| {
            let (sin, cos) = circle.sin_cos(angle.get().down(21));
            let [x, y] = [cos, sin].map(|part| m.products([outer, inner, Word::of(0)], part));
            let [outer, inner] = [0, 1].map(|edge| halves(x[edge] >> 12, y[edge] >> 12));
            let ending = u.get() & top_byte;
            m.when(left.get().zero(), || {
                u.set(1 << 23);
                left.set(span);
            });
            let colors = [colors[0] | ending, colors[1] | u.get() & top_byte];
            put_rung(m.at::<Rung>(at.get()), [outer, inner, height], colors);
            angle.update(|angle| angle + turn);
            u.update(|u| u + stride);
            left.update(|left| left - 1);
            at.update(|at| at + RUNG);
            Ok(at.get().differs_from(end))
        });
        pen.stop_aside()
    })
}
