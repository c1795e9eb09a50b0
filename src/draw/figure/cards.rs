//! Cards, decals and shards: what their kernels need for a stream, and the few that those set aside.

use super::{
    super::{
        camera::square,
        cut::{self, FINE, Surface, Vertex},
        painter::Painter,
        pass::Pass,
    },
    stage::{Orient, in_world},
};
use crate::{
    gte::{Axes, Gte},
    kernel::data::{FLAT_BITS, Figure, Slot, Words, draw_flags::SOFT, turning},
    math::{Raw, Rotation, scalar},
    stream::Reader,
};

impl<const D: usize> Painter<'_, '_, D> {
    /// Sets the figure for a stream's cards. If they `are_scaled` each has the emitter's scale in its own axes.
    #[inline(never)]
    fn size_up(&mut self, Reader { program, stream, .. }: &Reader<'_, D>, are_scaled: bool) {
        let (stance, own, bits) = (&program.stance, program.sizes.greatest, self.input_shift() + 1);
        let whole =
            if stream.is_posed { scalar::mul_saturating(own, stream.pose.scale) } else { own }
                >> bits;
        let (mut half, mut coarseness) = (if are_scaled { own >> bits } else { whole }, 0);
        let reach = (whole * stance.reach) >> 4;
        while (reach | half) >> coarseness > 0x7FFF {
            coarseness += 1;
        }
        half >>= coarseness;
        // From there on it is under 255 pixels across, wherever it is in the viewport, and nowhere twice as far.
        let canvas = &mut *self.canvas;
        let safe = if D == 2 {
            [0, u32::from(reach < 127 << FLAT_BITS)]
        } else {
            let [left, right, top, bottom] = canvas.rooms;
            let (radius, widest) = (
                scalar::product(reach as u32, canvas.stretch as u32) >> 4,
                left.max(right).max(top).max(bottom),
            );
            let ratio = (canvas.focal + widest).max(256) as u32 + 128;
            let [near, count] = canvas.slotted;
            let least = (scalar::product(radius, ratio) >> 7).max(near + radius);
            [least, if coarseness == 0 { (near + count).saturating_sub(least) } else { 0 }]
        };
        let (pivot, turning) = (stance.pivot, stance.turning);
        canvas.figure.write(Figure { half, coarseness, reach, safe, pivot, turning });
    }

    /// The corners of the particle that is aside, in the camera's space. They are turned by the stream's axes, or by its `own`.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn corners(&self, pass: &Pass<'_, D>, own: Option<&Rotation>) -> [Raw<3>; 4] {
        let mut corners = [self.middle(pass); 4];
        if let Some(gte) = pass.gte {
            own.inspect(|own| gte.turn(own));
            let [_, _, _, _, coarseness, _] = self.canvas.aside.words;
            for (corner, &[xy, z, _]) in corners.iter_mut().zip(&self.canvas.aside.points) {
                let offset = Raw(gte.to_view(Axes::unpacked([xy as u32, z as u32])))
                    - Raw(gte.view().framing.translation);
                *corner = *corner + offset.map(|part| part.wrapping_shl(FINE + coarseness));
            }
        }
        corners
    }

    /// Draws the card that is aside, which has these corners in the camera's space.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn cut_card(&mut self, pass: &Pass<'_, D>, corners: &[Raw<3>; 4]) {
        let (style, [look, texel, stage, ..]) =
            (&pass.reader.stream.dress.style, self.canvas.aside.words);
        let (palette, last) = (texel & !0xFFFF, texel.wrapping_add(style.far_texel));
        let mask = (style.flags & SOFT != 0).then_some(palette + style.mask_palette);
        let surface = Surface {
            command: style.command,
            palette: palette + (stage >> 24 << 22),
            page: last & !0xFFFF,
            mask,
        };
        let corner = |index: usize| {
            let [u, v] = [1, 2].map(|bit| if index & bit == 0 { texel } else { last });
            Vertex::new(
                corners[index],
                (stage >> 16) << 24 | look & 0xFF_FFFF,
                v & 0xFF00 | u & 0xFF,
            )
        };
        self.cut_quad(pass, &surface, core::array::from_fn(corner));
    }
}

/// How many 4,096ths long the first two rows of the view's rotation are. A game's own matrix may scale.
#[inline(never)]
fn stretches(gte: &Gte<'_>) -> [i32; 2] {
    [0, 1].map(|row| {
        let row = &gte.view().rotation.0[row];
        if square(row).abs_diff(1 << 24) < 1 << 16 {
            4096
        } else {
            Raw(row.map(i32::from)).polar().0.min(0x7FFF)
        }
    })
}

/// The [`Orient`] of cards that face the camera.
fn facing(gte: &Gte<'_>, axes: &mut Axes) {
    let [x, y] = stretches(gte);
    *axes = Axes::new([[x, 0, 0], [0, y, 0], [0; 3]]);
}

/// That of cards that turn about their height to face it.
fn upright(gte: &Gte<'_>, Axes([across, _, height]): &mut Axes) {
    *height = gte.rotate(*height);
    let ([x, y, _], [wide, high]) = (Axes::unpacked(*height).map(i32::from), stretches(gte));
    let [x, y, _] = Raw([y, -x, 0]).polar().1.0;
    *across = Axes::packed([scalar::times(wide, x), scalar::times(high, y), 0]);
}

/// The [`DrawStream`](super::super::outfit::DrawStream) of cards.
pub fn cards<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    let Reader { program, stream, .. } = pass.reader;
    painter.size_up(&pass.reader, false);
    let pose = stream.is_posed.then_some(&stream.pose.rotation);
    let (pose, orient): (_, Orient) = match program.stance.turning {
        turning::IN_VIEW => (None, facing),
        turning::NOT_AT_ALL => (pose, upright),
        _ => (pose, in_world),
    };
    painter.drive_turned(pass, (&program.stance.axes, pose), orient);
}

/// That of cards that are stretched along their velocity.
pub fn stretched<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    painter.canvas.figure.write(Figure { pivot: pass.reader.program.stance.pivot, ..Figure::ZERO });
    painter.drive(pass);
}

/// That of decals.
pub fn decals<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    painter.size_up(&pass.reader, true);
    painter.drive_turned(pass, (&Axes::IDENTITY, None), in_world);
}

/// That of shards.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn shards<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    let size =
        scalar::mul_saturating(pass.reader.program.sizes.greatest, pass.reader.stream.pose.scale);
    let (half, stretch) = (size >> (painter.input_shift() - 8), painter.canvas.stretch.max(16));
    // No shard is looked for over an eighth of the GTE's range from its middle.
    let mut figure = Figure { half, reach: 1 << 12, safe: [0, 1], ..Figure::ZERO };
    if D == 3 {
        figure.safe = painter.canvas.slotted;
    }
    while scalar::product(figure.half as u32, stretch as u32) >= 16 << 15 {
        (figure.half, figure.coarseness, figure.safe[1]) =
            (figure.half >> 1, figure.coarseness + 1, 0);
    }
    painter.canvas.figure.write(figure);
    painter.drive_turned(pass, (&Axes::IDENTITY, None), |_, _| {});
}

/// The [`DrawAside`](super::super::outfit::DrawAside) of a card or a decal.
pub fn card<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>, _: &Slot<D>) {
    painter.cut_card(pass, &painter.corners(pass, None));
}

/// That of a stretched card.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn stretched_card<const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    pass: &Pass<'_, D>,
    slot: &Slot<D>,
) {
    let aside = &painter.canvas.aside;
    let ([head, tail], [entry, _, stage, ..]) =
        ([0, 1].map(|end| painter.seen(aside.points[end])), aside.words);
    // Its own tail may be too short to tell the way by.
    let behind = Raw(aside.points[0]) - Raw(slot.step).polar().1.map(|part| part >> 8).resize();
    let (side, (_, ways)) =
        (painter.side(pass, entry), cut::facing_camera::<D>(head, painter.seen(behind.0)));
    let [across, down] = [0, 1].map(|which| {
        ways[which].scale(scalar::lerp(0, side, ((stage >> (8 * which) & 0xFF) as i32 + 1) << 7))
    });
    let pivot = pass.reader.program.stance.pivot as i32;
    let moved = across.scale(pivot << 16 >> 12) + down.scale(pivot >> 16 << 4);
    let (top, bottom) = (head + moved - down, tail + moved + down);
    painter.cut_card(pass, &[top - across, top + across, bottom - across, bottom + across]);
}

/// That of a shard.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn shard<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>, _: &Slot<D>) {
    let ([command, first, second, rest, ..], cells) =
        (painter.canvas.aside.words, painter.canvas.aside.rotation);
    let (places, texels) = (
        painter.corners(pass, Some(&Rotation::of_words(cells))),
        [first, second, rest, rest >> 16],
    );
    painter.cut_quad(
        pass,
        &Surface { command, palette: first & !0xFFFF, page: second & !0xFFFF, mask: None },
        core::array::from_fn(|index| Vertex::new(places[index], command, texels[index])),
    );
}
