//! Cards and decals: a middle, and two half sides.

use super::{
    super::{
        data::{Canvas, Style, Tables, turning},
        lang::{Flow, Machine, Ref, Vector, VectorVar, Word},
        list::Circle,
        look::{
            link::Mode,
            pen::{Particle, Pen},
            shade::color,
        },
    },
    corners::Packed,
};

impl<const D: usize> Pen<'_, D> {
    /// A particle's half width and half height, of which the greatest is `half`.
    #[inline(always)]
    pub fn half_sides(&self, particle: Particle<D>, half: Word) -> [Word; 2] {
        let (size, stage) = (((particle.entry.down(24) + 1) * half).down(8), self.stage(particle));
        [stage & 0xFF, stage.down(8) & 0xFF].map(|share| ((share + 1) * size).down(8))
    }

    /// Writes and links a quad of one color. If it is textured it shows the particle's picture.
    #[inline(always)]
    pub fn add_card(
        &self,
        (entry, is_textured): (Word, bool),
        corners: [Word; 4],
        (look, depth): (Word, Word),
        particle: Particle<D>,
    ) -> Flow {
        if is_textured {
            let words =
                self.textured(corners, color(look), (|| self.life_left(particle), particle.seed));
            return self.add_textured(entry, words, (particle, depth));
        }
        let [a, b, c, d] = corners;
        self.add(
            entry,
            Mode::IfBlended,
            [self.style.get(|it| &it.command) | color(look), a, b, c, d],
        )
    }

    /// Notes what Rust needs to cut a card: its entry, its first texel word, and its stage of life.
    #[inline(always)]
    pub fn note_card(&self, look: Word, particle: Particle<D>) {
        let texel =
            self.texel(self.style.get(|it| &it.texel), || self.life_left(particle), particle.seed);
        self.note_aside(0, [look, texel, self.stage(particle)]);
    }
}

/// One that is set aside has its middle and its two half sides.
#[inline(always)]
fn draw<const D: usize>(
    pen: &Pen<'_, D>,
    particle: Particle<D>,
    (center, [u, v]): (Vector<3>, [Vector<3>; 2]),
    (lies_flat, overflow, is_textured): (Word, Word, bool),
) -> Flow {
    let (middle, across, down) = (Packed::of(center), Packed::of(u), Packed::of(v));
    // Stores are cheap, and these save registers.
    [center, u, v].into_iter().enumerate().for_each(|(index, point)| pen.put_aside(index, point));
    let (top, bottom) = (middle.minus(down), middle.plus(down));
    let quad = pen.project_quad([
        top.minus(across),
        top.plus(across),
        bottom.minus(across),
        bottom.plus(across),
    ]);
    let [a, b, c, d] = quad.depths;
    let (mean, span) = ((a + d).down(1), (b - a).magnitude() + (c - a).magnitude());
    let nearest = mean - span.down(1);
    let look = pen.tinted(particle.entry, false)?;
    // Its texture would warp if it were over twice as far at one end. Behind the camera, depths are zero.
    let doubt = (nearest - span) | (nearest - pen.slotted[0]) | (b - 1) | (c - 1);
    let entry =
        pen.quad_entry((quad, mean - (span.down(1) & lies_flat)), (overflow, doubt), || {
            pen.note_card(look, particle);
            pen.stop_aside()
        })?;
    pen.add_card((entry, is_textured), quad.corners, (pen.faded(look, mean), mean), particle)
}

pub fn cards<const D: usize, const IS_TEXTURED: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let (pen, circle) = (Pen::<D>::new(m, canvas, effect, style), Circle::new(m));
    let (figure, zero) = (pen.figure(), Word::of(0));
    let (half, reach) = (figure.get(|it| &it.half), figure.get(|it| &it.reach));
    let (how, pivot) = (figure.get(|it| &it.turning), figure.get(|it| &it.pivot));
    let shift = Word::of(12) - figure.get(|it| &it.coarseness);
    pen.each(first, true, |particle| {
        let ([width, height], angle) =
            (pen.half_sides(particle, half), pen.angle(particle.variant, particle.age));
        let (sin, cos) = circle.sin_cos(angle.down(5));
        let times = |length: Word, share: Word| (share * length) >> 12;
        let u = VectorVar::new(m, Vector::<3>::new(times(width, cos), times(width, sin), zero));
        let v = VectorVar::new(m, Vector::<3>::new(-times(height, sin), times(height, cos), zero));
        m.when(how.has(!turning::IN_PLANE & 0xFF), || {
            m.when(how.has(turning::TUMBLING), || {
                let (sin, cos) =
                    circle.sin_cos((angle + angle.down(1) + (particle.seed << 3)).down(5));
                for side in [&u, &v] {
                    side.update(|it| Vector::new(it.x, times(it.y, cos), times(it.y, sin)));
                }
            });
            m.when(how.has(turning::ABOUT_HEIGHT | turning::NOT_AT_ALL), || {
                u.update(|it| Vector::new(it.x, zero, it.y));
                v.set(Vector::new(zero, height, zero));
                m.when(how.has(turning::NOT_AT_ALL), || u.set(Vector::new(width, zero, zero)));
            });
        });
        let sides = [u.get(), v.get()].map(|it| {
            let [x, y, z] = m.turned(it.x & 0xFFFF | it.y << 16, it.z);
            Vector::<3>::new(x, y, z).map(|part| part >> shift)
        });
        let center = VectorVar::new(m, pen.wide_input(particle.position));
        m.when(pivot.non_zero(), || {
            let along = |side: Vector<3>, share: Word| side.map(|part| (part << 4).high(share));
            center.update(|it| {
                it + along(sides[0], pivot << 16) + along(sides[1], pivot.down(16) << 16)
            });
        });
        let overflow = pen.overflow(center.get(), reach)?;
        draw(
            &pen,
            particle,
            (center.get(), sides),
            (-(how & turning::IN_PLANE as i32), overflow, IS_TEXTURED),
        )
    })
}

/// A decal keeps its two axes in its step, with 10 fractional bits: on each axis of the world, one in each half.
pub fn decals<const D: usize, const IS_TEXTURED: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style);
    let (half, reach) = (pen.figure().get(|it| &it.half), pen.figure().get(|it| &it.reach));
    let shift = Word::of(10) - pen.figure().get(|it| &it.coarseness);
    pen.each(first, false, |particle| {
        let (center, step) = (pen.wide_input(particle.position), particle.step);
        let overflow = pen.overflow(center, reach)?;
        let ([width, height], axes) =
            (pen.half_sides(particle, half), [step, step.map(|it| it.down(16))]);
        let sides = [(axes[0], width), (axes[1], height)].map(|(axis, length)| {
            let [x, y, z] = m.products([axis.x, axis.y, axis.z], length);
            Vector::<3>::new(x, y, z).map(|part| part >> shift)
        });
        draw(&pen, particle, (center, sides), (Word::of(-1), overflow, IS_TEXTURED))
    })
}
