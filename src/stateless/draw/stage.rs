//! Setting the GTE and the kernels' jobs up for a view, and then for each part.
//!
//! Unlike the system's positions, those of tracks go in signed, and in 2D too: there the camera is at the distance
//! where a unit is a pixel. An axis that wraps counts from its box's corner, so that a mask wraps it.

use super::{
    super::{
        Moment,
        motion::{Motion, Wrap},
    },
    stamp::{Method, Stamp},
};
use crate::{
    compile::{Dress, Mode},
    draw::{Viewport, canvas, view::Common},
    gpu::Target,
    gte::{Framing, Transform},
    kernel::data::{
        Canvas, SCREEN_LIMIT, biased,
        draw_flags::{FADES, OFF_CENTER, TINTED},
        stateless::{FINE_BITS, Scale, Stamping, troubles::OUT_OF_REACH},
    },
    math::{Raw, Rotation, Vector, opaque, scalar},
};

/// The GTE's H in 2D.
const FLAT_FOCAL: i32 = 256;
/// The GTE saturates at 1,023. Any look that is centered there is outside a viewport that is cut to this.
const CLEAR_OF_THE_EDGE: i32 = SCREEN_LIMIT - 256;

/// One draw.
pub struct Stage {
    pub job: Stamping,
    pub scale: Scale,
    /// The emitter, with [`FINE_BITS`] fractional bits: from the eye, or on an axis that wraps from its box's corner.
    pub origin: Raw<3>,
    /// Where the view is from, in the world.
    pub eye: Vector,
    /// The troubles that every run has.
    pub blindness: u32,
    /// Whether runs need not be thinned, culled or flushed.
    pub is_whole: bool,
    /// How many particles there were, and how many of them were culled and dropped.
    pub counts: [u32; 3],
    /// In 2D, the view's slot.
    slot: i32,
    restore: u32,
}

impl Stage {
    /// One that is yet to be [set](Self::set). It is too large to be moved.
    #[inline(always)]
    pub fn blank() -> Self {
        Self {
            job: Stamping {
                canvas: canvas::blank(),
                // The compiler would fill the canvas's tints with a constant's bytes too.
                masks: [opaque(!0, 0).0 as u32, 0xFFFF],
                chained_depths: 0,
                lead: 0,
                stride: 0,
                end: 0,
            },
            scale: Scale { masks: [0xFFFF; 3], ..Scale::default() },
            origin: Raw::ZERO,
            eye: Vector::ZERO,
            blindness: 0,
            is_whole: false,
            counts: [0; 3],
            slot: 0,
            restore: 0,
        }
    }

    /// In units with at most `finest` fractional bits. Also fills in the GTE's `transform`.
    #[inline(never)]
    pub fn set<const D: usize>(
        &mut self,
        (view, moment): (&Common<'_>, &Moment),
        target: &mut Target<'_>,
        finest: u32,
        transform: &mut Transform,
    ) {
        let (canvas, sight) = (&mut self.job.canvas, &view.sight);
        canvas::focus::<D>(canvas, sight, target.entries.len(), finest);
        canvas::attach::<3>(canvas, target);
        if D == 3 {
            canvas.shift = canvas.shift.map(|part| part & 31);
            canvas.translation = sight.residual.map(|part| part >> canvas.shift[0]);
            *transform = canvas::transform(canvas, sight);
        } else {
            // Any finer, and the GTE's 16 bits would not span the GPU's 11.
            let fine = finest.min(4) as i32;
            canvas.shift = [16 - fine, 0, 16 - fine];
            let center = canvas.center.map(|pixel| pixel.clamp(-4096 << 16, 4096 << 16));
            let framing =
                Framing { translation: [0, 0, FLAT_FOCAL << fine], center, ..Framing::default() };
            let rotation = Rotation([[4096, 0, 0], [0, 4096, 0], [0; 3]]);
            *transform = Transform { rotation, focal: FLAT_FOCAL as u16, framing };
        }
        let (eye, (width, height)) = (Vector::from_bits(sight.eye), view.viewport().size);
        let is_blind = width == 0 || height == 0;
        self.job.chained_depths = if D == 3 && moment.sorted { 0 } else { canvas.depths[1] };
        (self.origin, self.eye, self.restore) =
            (seen::<D>(moment.position, view, eye), eye, canvas.restore);
        self.blindness = if is_blind { OUT_OF_REACH } else { 0 };
        self.is_whole = moment.share >= 1 && !is_blind;
        self.slot = if D == 2 { sight.slot } else { 0 };
    }

    /// The fractional bits of the GTE's units.
    #[inline(always)]
    fn fine(&self) -> u32 {
        16 - self.job.canvas.shift[0] as u32
    }

    /// Puts the box about its middle, and has `transform` undo its stretch.
    #[inline(never)]
    pub fn wrap<const D: usize>(
        &mut self,
        (view, moment): (&Common<'_>, &Moment),
        wraps: &[Option<Wrap>; 3],
        Transform { rotation, framing, .. }: &mut Transform,
    ) {
        let about = seen::<D>(moment.wrap_about.unwrap_or(moment.position), view, self.eye);
        for (axis, wrap) in wraps.iter().enumerate() {
            let (Some(Wrap { half, bits, stretch }), fine) = (*wrap, self.fine()) else { continue };
            let corner = about.get(axis) - (half >> (16 - FINE_BITS));
            self.origin.0[axis] = scalar::mul(self.origin.get(axis) - corner, stretch);
            self.scale.masks[axis] = (1 << (bits + fine)) - 1;
            for (cells, moved) in rotation.0.iter_mut().zip(&mut framing.translation) {
                let cell = i32::from(cells[axis]);
                *moved += scalar::mul(corner, cell << 4) >> (FINE_BITS - fine);
                cells[axis] = scalar::mul(cell, half << 1 >> bits) as i16;
            }
        }
        let [x, y, z] = self.scale.masks;
        (self.job.masks, self.scale.wraps) = ([y << 16 | x, z], 1);
    }

    /// Gets ready for the groups of a part, and says how to draw them.
    #[inline(never)]
    pub fn begin<'s, const D: usize>(
        &mut self,
        (view, moment): (&Common<'_>, &Moment),
        (motion, stamp): (&Motion, &'s Stamp),
        target: &mut Target<'_>,
    ) -> &'s Method {
        let (fine, Stamp { dress, methods: [plain, fading, sorted], .. }) = (self.fine(), stamp);
        let (canvas, scale, mode) = (&mut self.job.canvas, &mut self.scale, dress.modes[0]);
        canvas::aim::<2>(canvas, self.slot + dress.depth_bias);
        scale.entries = [canvas.nearest, canvas.flip, canvas.entries[0], canvas.entries[1]];
        canvas.mode = if mode.is_command() { mode.0 | canvas.mode_flags } else { 0 };
        canvas.restore = if mode == Mode::ANY { 0 } else { self.restore };
        canvas.flags =
            canvas.flags & !TINTED | if dress.is_lit && view.light.is_some() { TINTED } else { 0 };
        let flight_shift = 20 + FINE_BITS - fine - motion.velocity_shift;
        let low_bits = (canvas.shift[1] as u32) << 10 | flight_shift << 5 | (FINE_BITS - fine);
        scale.shifts = 1 << (motion.extent_bits + fine + 14) | low_bits;
        if D == 3 {
            let radius =
                motion.radius.map_or(0, |radius| (((radius << fine) * canvas.stretch) >> 4) + 3);
            let ([near, count], bits) = (canvas.depths.map(|it| it as i32), canvas.shift[1]);
            let start_of =
                |slot: i32| (slot - dress.depth_bias).clamp(0, (0xFFFF >> bits) + 1) << bits;
            let least = (near + radius).max(start_of(0));
            let end = (near + count - radius).min(start_of(target.entries.len() as i32));
            scale.clear_depths = [least, (end - least).max(0)].map(|it| it as u32);
        }
        canvas.clock = 0;
        let method = match (D == 3 && moment.sorted, canvas.flags & FADES) {
            (true, _) => {
                self.job.lead = if mode.is_command() { 4 } else { 0 };
                sorted
            }
            (false, 0) => plain,
            (false, _) => fading,
        };
        if dress.frame_rate != 0 || self.job.canvas.flags & OFF_CENTER != 0 {
            self.begin_rare(view, moment, dress);
        }
        method
    }

    /// For a looping sprite, or a viewport that is near where coordinates end.
    #[inline(never)]
    fn begin_rare(&mut self, view: &Common<'_>, moment: &Moment, dress: &Dress) {
        let played = scalar::high(moment.time.to_bits(), i32::from(dress.frame_rate) << 16) as u32;
        self.job.canvas.clock = Canvas::played(played, dress.style.frames & 0xFF);
        let (is_dot, Viewport { corner, size }) =
            (dress.style.command >> 26 == 0x68 >> 2, view.viewport());
        let least = [corner.0, corner.1].map(i32::from);
        let most = [least[0] + i32::from(size.0) - 1, least[1] + i32::from(size.1) - 1];
        let limit = if is_dot { SCREEN_LIMIT } else { CLEAR_OF_THE_EDGE };
        let (least, most) = (least.map(|it| it.max(-limit)), most.map(|it| it.min(limit)));
        self.job.canvas.corners = [least, most].map(|[x, y]| biased(x, y));
        self.blindness = if most[0] < least[0] || most[1] < least[1] { OUT_OF_REACH } else { 0 };
        self.is_whole &= self.blindness == 0;
    }
}

/// A place in the world, from the eye and with [`FINE_BITS`] fractional bits.
#[inline(always)]
fn seen<const D: usize>(place: Vector, view: &Common<'_>, eye: Vector) -> Raw<3> {
    let coarse = |vector| Raw::<D>::of(vector).map(|part| part >> (16 - FINE_BITS));
    (coarse(place) + coarse(Vector::from_bits(view.sight.offset)) - coarse(eye)).resize()
}
