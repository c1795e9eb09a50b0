//! Views, and drawing into the game's own table and buffer.

use crate::{
    checked::{self, Failure, Outcome},
    system::{Dimensions, PFX_ANY, pfx_drawn, with},
    types::*,
};
use core::{ffi::c_void, mem::MaybeUninit};
use psx_particles::{
    Color, DrawMode, Drawn, EmitterId, Fx, Order, Target, Vector, View, foreign::Numbered,
};

/// The game's ordering table, already cleared, and the free part of its packet buffer.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_target {
    /// Its first entry.
    pub table: *mut u32,
    /// How many it has.
    pub slots: u32,
    /// Zero after ClearOTagR, and 1 after ClearOTag. Either way, depth slot 0 is drawn last.
    pub forward: u32,
    /// Where the next packet goes. Drawing moves it on.
    pub next: *mut u32,
    /// Just past the last word that may be written.
    pub end: *mut u32,
}

impl pfx_target {
    pub(crate) unsafe fn lend<R>(&mut self, draw: impl FnOnce(&mut Target<'_>) -> R) -> Outcome<R> {
        let table = checked::list_mut(self.table, self.slots as usize)?;
        let bytes =
            self.end.addr().checked_sub(self.next.addr()).ok_or(Failure::Code(PFX_ERROR_SHORT))?;
        let order = if self.forward == 0 { Order::Reverse } else { Order::Forward };
        let mut target = Target::new(table, order, checked::list_mut(self.next, bytes / 4)?);
        let result = draw(&mut target);
        self.next = self.next.add(target.used());
        Ok(result)
    }
}

/// The light at a place, as 0xRRGGBB. It must not call the system.
pub type pfx_light =
    Option<unsafe extern "C" fn(context: *mut c_void, position: *const pfx_vector) -> u32>;

/// Start from pfx_view_from_gte, or from pfx_view_init.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_view {
    /// In 3D, the game's world-to-view MATRIX; or null, to look from `position` at `look_at`.
    pub matrix: *const pfx_matrix,
    /// In units. In 2D, the point of the world at the viewport's top left.
    pub position: pfx_vector,
    /// In units.
    pub look_at: pfx_vector,
    /// The distance in units at which a unit is a pixel: the GTE's H.
    pub focal: u16,
    /// In 2D, the depth slot.
    pub slot: u16,
    /// A slot is a depth shifted right by this; or PFX_ANY, to fit the table.
    pub depth_shift: i32,
    /// Nothing nearer is drawn, in units.
    pub near_depth: pfx_fixed,
    /// Nothing farther is drawn, in units. The less it is, the finer positions are.
    pub far_depth: pfx_fixed,
    /// The depth in units from which colors fade, to black at `far_depth`. Zero for no fading.
    pub fade_from: pfx_fixed,
    /// The viewport's left, in the GPU's coordinates.
    pub x: i16,
    /// Its top.
    pub y: i16,
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
    /// The column that the camera looks at: the GTE's OFX.
    pub center_x: i16,
    /// The row: OFY.
    pub center_y: i16,
    /// Moves the picture right, in pixels.
    pub shake_x: i16,
    /// Moves it down.
    pub shake_y: i16,
    /// Moves the particles by so many units, to draw one fire at many places.
    pub offset: pfx_vector,
    /// If not zero, draws at the part of a tick that pfx_advance left over.
    pub between_ticks: u32,
    /// The one emitter to draw, or PFX_ANY.
    pub only: i32,
    /// The E1 bits to put back for the game's packets, whose dithering is then used too; or PFX_ANY.
    pub keep_mode: i32,
    /// Optional, for lit layers.
    pub light: pfx_light,
    /// What it is called with.
    pub light_context: *mut c_void,
    /// If not zero, a slot is a depth times this, and `depth_shift` is not read.
    pub depth_scale: pfx_fixed,
    /// If not zero, and `matrix` is null, the next is the matrix.
    pub has_own_matrix: u32,
    /// As pfx_view_from_gte found it.
    pub own_matrix: pfx_matrix,
    /// If not zero, and `keep_mode` is PFX_ANY: an E1 command to take dithering and drawing on the displayed picture from.
    pub mode_flags: i32,
}

/// Fills in the defaults: 320x240, looking along z from the origin, as far as 2,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_view_init(view: *mut pfx_view) -> i32 {
    let (depth_shift, only, keep_mode) = (PFX_ANY, PFX_ANY, PFX_ANY);
    let (width, height, center_x, center_y) = (320, 240, 160, 120);
    // Every field is a number or may be null.
    let zero = core::mem::zeroed();
    let defaults = pfx_view {
        focal: 256,
        far_depth: 2000 << 16,
        depth_shift,
        only,
        keep_mode,
        width,
        height,
        center_x,
        center_y,
        ..zero
    };
    checked::code(|| checked::write(view, defaults))
}

/// Fills in a 3D view from the GTE, which must hold the camera's matrix and no model's. The game's own polygons must go in slot
/// `OTZ >> otz_shift` of a table of `slots`, and ZSF3 must be set. It sees as far as that table reaches.
#[unsafe(no_mangle)]
#[cfg(target_os = "psx")]
pub unsafe extern "C" fn pfx_view_from_gte(view: *mut pfx_view, slots: u32, otz_shift: u32) -> i32 {
    use psx_particles::gte::control;
    let [a, b, c, d, e] =
        [control::<0>(), control::<1>(), control::<2>(), control::<3>(), control::<4>()]
            .map(|word| [word as i16, (word >> 16) as i16]);
    let own_matrix = pfx_matrix {
        m: [[a[0], a[1], b[0]], [b[1], c[0], c[1]], [d[0], d[1], e[0]]],
        t: [control::<5>(), control::<6>(), control::<7>()].map(u32::cast_signed),
    };
    let [center_x, center_y] =
        [control::<24>(), control::<25>()].map(|it| ((it >> 16) as i16).clamp(-1024, 1023));
    // OTZ is the sum of three depths times ZSF3, in 4,096ths. ZSF4 gives a rounder share, if the game has set it to match.
    let [three, four] =
        [48 * i32::from(control::<29>() as i16), 64 * i32::from(control::<30>() as i16)];
    let depth_scale =
        (if three.abs_diff(four) < 64 { four } else { three }).checked_shr(otz_shift).unwrap_or(0);
    let status = pfx_view_init(view);
    if status < 0 || depth_scale <= 0 || slots == 0 {
        return if status < 0 { status } else { PFX_ERROR_RANGE };
    }
    // A game whose center is at zero has moved its drawing offset there.
    let span = |center: i16, usual: i16| {
        if center > 0 {
            (0, usual.max(2 * center) as u16)
        } else {
            (center - usual / 2, usual as u16)
        }
    };
    let ((x, width), (y, height)) = (span(center_x, 320), span(center_y, 240));
    let far_depth = (((slots.min(0xFFFF) << 16) / depth_scale as u32).min(16_000) << 16) as i32;
    *view = pfx_view {
        has_own_matrix: 1,
        own_matrix,
        focal: control::<26>() as u16,
        depth_scale,
        far_depth,
        x,
        y,
        width,
        height,
        center_x,
        center_y,
        ..*view
    };
    0
}

/// A projection that a [`pfx_view`] can describe.
pub(crate) trait Described: Copy {
    /// With no more than the projection.
    unsafe fn view(c: &pfx_view) -> Outcome<View<'static, Self>>;
}

#[cfg(feature = "flat")]
impl Described for psx_particles::Flat {
    #[inline(always)]
    unsafe fn view(c: &pfx_view) -> Outcome<View<'static, Self>> {
        Ok(View::flat(c.position, c.slot.into()))
    }
}

#[cfg(feature = "solid")]
impl Described for psx_particles::Camera {
    #[inline(always)]
    unsafe fn view(c: &pfx_view) -> Outcome<View<'static, Self>> {
        use psx_particles::{Camera, Rotation};
        let mut camera = match checked::optional(c.matrix)?
            .or((c.has_own_matrix != 0).then_some(&c.own_matrix))
        {
            Some(matrix) => Camera::from_matrix(Rotation(matrix.m), matrix.t),
            None => Camera::look_at(c.position.into(), c.look_at.into()),
        };
        (camera.depth_shift, camera.fade_from) =
            (c.depth_shift.try_into().ok(), (c.fade_from != 0).then_some(fx(c.fade_from)));
        let camera = camera.focal(c.focal).near(fx(c.near_depth)).far(fx(c.far_depth));
        let view = if c.depth_scale == 0 {
            View::through(camera)
        } else {
            View::through_scaled(camera, fx(c.depth_scale))
        };
        Ok(view.center((c.center_x, c.center_y)))
    }
}

impl pfx_view {
    /// Runs `draw` with the view that this describes.
    #[inline(always)]
    pub(crate) unsafe fn finish<P: Described>(
        &self,
        fraction: Fx,
        draw: impl FnOnce(&View<'_, P>) -> Drawn,
    ) -> Outcome<Drawn> {
        let light = self
            .light
            .map(|light| move |place: Vector| Color::hex(light(self.light_context, &place.into())));
        let light = light.as_ref().map(|light| light as &dyn Fn(Vector) -> Color);
        Ok(draw(self.settle(fraction, light, &mut MaybeUninit::uninit())?))
    }

    /// This is apart, so that its copies of the view are off the stack during the draw.
    #[inline(never)]
    pub(crate) unsafe fn settle<'p, 'v, P: Described>(
        &self,
        fraction: Fx,
        light: Option<&'v dyn Fn(Vector) -> Color>,
        place: &'p mut MaybeUninit<View<'v, P>>,
    ) -> Outcome<&'p View<'v, P>> {
        let view = P::view(self)?.viewport((self.x, self.y), (self.width, self.height));
        let view = place.write(view.shake((self.shake_x, self.shake_y)).offset(self.offset.into()));
        if self.mode_flags != 0 {
            *view = view.mode_flags(DrawMode(self.mode_flags as u16));
        }
        if self.between_ticks != 0 {
            *view = view.between_ticks(fraction);
        }
        if self.only != PFX_ANY {
            *view = view.only(EmitterId::numbered(self.only as u32));
        }
        if self.keep_mode != PFX_ANY {
            *view = view.keep_mode(DrawMode(self.keep_mode as u16));
        }
        if let Some(light) = light {
            *view = view.light(light);
        }
        Ok(view)
    }
}

/// Runs `draw` on the game's target, and tells the game what came of it.
pub(crate) unsafe fn report(
    target: *mut pfx_target,
    report: *mut pfx_drawn,
    draw: impl FnOnce(&mut Target<'_>) -> Outcome<Drawn>,
) -> Outcome<pfx_drawn> {
    let tell = |value| if report.is_null() { Ok(0) } else { checked::write(report, value) };
    // First, so that a bad pointer is found before anything is drawn.
    tell(pfx_drawn::default())?;
    let Drawn { drawn, culled, dropped, .. } = checked::change(target)?.lend(draw)??;
    let drawn = pfx_drawn { drawn, culled, dropped };
    tell(drawn).map(|_| drawn)
}

/// Draws the current scene, and moves `target->next` on. Returns how many particles it drew. `drawn` is
/// optional. A 3D system needs the GTE enabled, and leaves its registers as they were.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_draw(
    system: *mut u32,
    view: *const pfx_view,
    target: *mut pfx_target,
    drawn: *mut pfx_drawn,
) -> i32 {
    with(system, |system| {
        let view = checked::read(view)?;
        system.drawn = report(target, drawn, |target| match &system.inner {
            #[cfg(feature = "flat")]
            Dimensions::Two(it) => {
                view.finish::<psx_particles::Flat>(it.fraction(), |view| it.draw_into(view, target))
            }
            #[cfg(feature = "solid")]
            Dimensions::Three(it) => view
                .finish::<psx_particles::Camera>(it.fraction(), |view| it.draw_into(view, target)),
        })?;
        Ok(system.drawn.drawn as i32)
    })
}
