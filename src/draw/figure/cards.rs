//! Cards, decals and shards: what their kernels need for a stream, and the few that those set aside.

use super::{
    super::{
        cut::{self, Surface, Vertex},
        painter::Painter,
        pass::Pass,
    },
    with_gte,
};
use crate::{
    effect::{Card, Facing, Geometry},
    gte::Mixer,
    kernel::data::{Aside, Figure, Slot, Words, draw_flags::SOFT, turning},
    math::{
        Raw, Rotation,
        scalar::{self, ONE},
    },
};

impl<const D: usize> Painter<'_, '_, D> {
    /// A figure for squares of the effect's greatest size times `scale`.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn figure(&self, pass: &Pass<'_, D>, scale: i32) -> Figure {
        let half = |scale| {
            scalar::mul_saturating(pass.reader.program.sizes.greatest, scale)
                >> (self.input_shift() + 1)
        };
        let (mut figure, whole) =
            (Figure { half: half(scale), ..Figure::ZERO }, half(pass.reader.stream.pose.scale));
        while figure.half >= 1 << 13 {
            (figure.half, figure.coarseness) = (figure.half >> 1, figure.coarseness + 1);
        }
        let [across, down] = card_of(pass)
            .map_or([0; 2], |card| [card.pivot.0, card.pivot.1].map(|it| -it.to_bits() >> 4));
        figure.pivot = (down << 16 | across & 0xFFFF) as u32;
        figure.reach = scalar::mul_saturating(whole, 2 * ONE + ((across.abs() + down.abs()) << 4));
        figure
    }

    /// One of the camera's axes in the world, at length one.
    fn camera_axis(&self, axis: usize) -> Raw<3> {
        let cell = |index: usize| {
            i32::from((self.view.sight.rotation[index / 2 % 5] >> (16 * (index % 2))) as i16)
        };
        if D == 2 {
            Raw::along(axis, ONE)
        } else {
            Raw::from_fn(|column| cell(3 * axis + column)).polar().1
        }
    }

    /// Runs a pass's kernel with a figure, and with the light matrix.
    #[inline(never)]
    fn drive_turning(&mut self, pass: &Pass<'_, D>, figure: Figure, matrix: &Rotation) {
        self.canvas.figure.write(figure);
        with_gte(pass, |pass, gte| {
            Mixer::with(gte, |mixer| {
                gte.set_light(matrix);
                self.drive(&Pass { light_matrix: Some((mixer, matrix)), ..*pass }, None);
            });
        });
    }

    /// Draws the card that has this middle and these half sides, in the camera's space.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn cut_card(
        &mut self,
        pass: &Pass<'_, D>,
        [center, across, down]: [Raw<3>; 3],
        &[look, texel, stage, ..]: &[u32; 6],
    ) {
        let style = &pass.reader.stream.dress.style;
        let (palette, last) = (texel & !0xFFFF, texel.wrapping_add(style.far_texel));
        let mask = (style.flags & SOFT != 0).then_some(palette + style.mask_palette);
        let surface = Surface {
            command: style.command,
            palette: palette + (stage >> 24 << 22),
            page: last & !0xFFFF,
            mask,
        };
        let corner = |index: usize| {
            let (row, v) = if index < 2 { (center - down, texel) } else { (center + down, last) };
            let (place, u) =
                if index.is_multiple_of(2) { (row - across, texel) } else { (row + across, last) };
            Vertex::new(place, (stage >> 16) << 24 | look & 0xFF_FFFF, v & 0xFF00 | u & 0xFF)
        };
        self.cut_quad(pass, &surface, core::array::from_fn(corner));
    }
}

fn card_of<'s, const D: usize>(pass: &Pass<'s, D>) -> Option<&'s Card> {
    if let Some(Geometry::Card(card)) = pass.reader.program.effect.shape() {
        Some(card)
    } else {
        None
    }
}

/// The [`DrawStream`](super::super::outfit::DrawStream) of cards.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn cards<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    let (Some(card), stream) = (card_of(pass), pass.reader.stream) else { return };
    let mut own = match card.facing {
        Facing::Plane(way) if D == 3 => Rotation::towards(way),
        Facing::Axis(way) | Facing::Upright(way) => Rotation::towards(way),
        _ => Rotation::IDENTITY,
    };
    if stream.is_posed {
        own = own.then(stream.pose.rotation);
    }
    let [x, y, z] = [0, 1, 2].map(|axis| own.column(axis));
    let (axes, turning) = match card.facing {
        Facing::Plane(_) => ([x, if D == 2 { y } else { -z }, Raw::ZERO], turning::IN_PLANE),
        Facing::Axis(_) => ([x, y, z], turning::ABOUT_HEIGHT),
        Facing::Upright(_) => {
            ([y.cross(painter.camera_axis(2)).polar().1, y, Raw::ZERO], turning::NOT_AT_ALL)
        }
        Facing::Tumbling => ([x, y, z], turning::TUMBLING),
        _ => ([painter.camera_axis(0), painter.camera_axis(1), Raw::ZERO], turning::IN_VIEW),
    };
    let matrix = Rotation([0, 1, 2].map(|row| axes.map(|axis| (axis.get(row) >> 4) as i16)));
    painter.drive_turning(
        pass,
        Figure { turning, ..painter.figure(pass, stream.pose.scale) },
        &matrix,
    );
}

/// That of cards that are stretched along their velocity.
pub fn stretched<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    let pivot = card_of(pass)
        .map_or([0; 2], |card| [card.pivot.0, card.pivot.1].map(|it| -it.to_bits() >> 4));
    painter
        .canvas
        .figure
        .write(Figure { pivot: (pivot[1] << 16 | pivot[0] & 0xFFFF) as u32, ..Figure::ZERO });
    painter.drive(pass, None);
}

/// That of decals. Each has its scale in its own axes.
pub fn decals<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    let figure = painter.figure(pass, ONE);
    painter.canvas.figure.write(figure);
    super::singly(painter, pass);
}

/// That of shards.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn shards<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    let size =
        scalar::mul_saturating(pass.reader.program.sizes.greatest, pass.reader.stream.pose.scale);
    // No shard is looked for over an eighth of the GTE's range from its middle.
    let mut figure = Figure {
        half: size >> 4,
        coarseness: painter.input_shift() as i32,
        reach: 1 << 12,
        ..Figure::ZERO
    };
    while figure.half >= 1 << 14 {
        (figure.half, figure.coarseness) = (figure.half >> 1, figure.coarseness - 1);
    }
    painter.drive_turning(pass, figure, &Rotation::IDENTITY);
}

/// The [`DrawAside`](super::super::outfit::DrawAside) of a card or a decal.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn card<const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    pass: &Pass<'_, D>,
    aside: &Aside,
    _: &Slot<D>,
) {
    let (input, center) = (Raw(aside.points[0]), painter.seen(aside.points[0]));
    let [across, down] =
        [1, 2].map(|side| painter.seen((input + Raw(aside.points[side])).0) - center);
    painter.cut_card(pass, [center, across, down], &aside.words);
}

/// That of a stretched card.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn stretched_card<const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    pass: &Pass<'_, D>,
    aside: &Aside,
    _: &Slot<D>,
) {
    let ([head, tail], [entry, _, stage, ..]) =
        ([0, 1].map(|end| painter.seen(aside.points[end])), aside.words);
    let (side, ways) = (painter.side(pass, entry), cut::facing_camera::<D>(head, tail));
    let [across, down] = [0, 1].map(|which| {
        ways[which].scale(scalar::lerp(0, side, ((stage >> (8 * which) & 0xFF) as i32 + 1) << 7))
    });
    let (half_way, pivot) = (
        (tail - head).map(|part| part / 2),
        card_of(pass).map(|card| card.pivot).unwrap_or_default(),
    );
    let center = head + half_way - across.scale(pivot.0.to_bits()) - down.scale(pivot.1.to_bits());
    painter.cut_card(pass, [center, across, down + half_way], &aside.words);
}

/// That of a shard.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn shard<const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    pass: &Pass<'_, D>,
    aside: &Aside,
    _: &Slot<D>,
) {
    let [command, first, second, rest, ..] = aside.words;
    let texels = [first, second, rest, rest >> 16];
    let corner = |index: usize| {
        Vertex::new(
            painter.seen((Raw(aside.points[4]) + Raw(aside.points[index])).0),
            command,
            texels[index],
        )
    };
    let corners = core::array::from_fn(corner);
    painter.cut_quad(
        pass,
        &Surface { command, palette: first & !0xFFFF, page: second & !0xFFFF, mask: None },
        corners,
    );
}
