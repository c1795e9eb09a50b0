//! Views, and drawing into the game's own table and buffer.

use crate::{
    checked::{self, Failure, Outcome},
    system::{Dimensions, PFX_ANY, with},
    types::*,
};
use core::ffi::c_void;
use psx_particles::{
    Camera, Color, DrawMode, Drawn, EmitterId, Flat, Fx, Order, Rotation, Target, Vector, View,
    foreign::Numbered,
};

/// The game's ordering table, already cleared, and the free part of its packet buffer.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_target {
    pub table: *mut u32,
    pub slots: u32,
    /// Zero after ClearOTagR, and 1 after ClearOTag. Either way, depth slot 0 is drawn last.
    pub forward: u32,
    /// Where the next packet goes. Drawing moves it on.
    pub next: *mut u32,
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

/// Start from pfx_view_init.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_view {
    /// In 3D, the game's world-to-view MATRIX; or null, to look from `position` at `look_at`.
    pub matrix: *const pfx_matrix,
    /// In 2D, the point of the world at the viewport's top left.
    pub position: pfx_vector,
    pub look_at: pfx_vector,
    /// The GTE's H.
    pub focal: u16,
    /// In 2D, the depth slot.
    pub slot: u16,
    /// A slot is a depth shifted right by this; or PFX_ANY, to fit the table.
    pub depth_shift: i32,
    pub near_depth: pfx_fixed,
    pub far_depth: pfx_fixed,
    /// Zero for no fading.
    pub fade_from: pfx_fixed,
    /// The viewport, in the GPU's coordinates, and the pixel that the camera looks at.
    pub x: i16,
    pub y: i16,
    pub width: u16,
    pub height: u16,
    pub center_x: i16,
    pub center_y: i16,
    pub shake_x: i16,
    pub shake_y: i16,
    /// Moves the particles, to draw one fire at many places.
    pub offset: pfx_vector,
    /// If not zero, draws at the part of a tick that pfx_advance left over.
    pub between_ticks: u32,
    /// The one emitter to draw, or PFX_ANY.
    pub only: i32,
    /// The E1 bits to put back for the game's packets, or PFX_ANY.
    pub keep_mode: i32,
    /// Optional, for lit layers.
    pub light: pfx_light,
    pub light_context: *mut c_void,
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

/// What became of the particles.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_drawn {
    pub drawn: usize,
    pub culled: usize,
    pub dropped: usize,
}

impl pfx_view {
    pub(crate) fn flat(&self) -> View<'static, Flat> {
        View::flat(self.position, self.slot.into())
    }

    pub(crate) unsafe fn solid(&self) -> Outcome<View<'static, Camera>> {
        let mut camera = if self.matrix.is_null() {
            Camera::look_at(self.position.into(), self.look_at.into())
        } else {
            checked::read(self.matrix)
                .map(|matrix| Camera::from_matrix(Rotation(matrix.m), matrix.t))?
        };
        (camera.depth_shift, camera.fade_from) =
            (self.depth_shift.try_into().ok(), (self.fade_from != 0).then_some(fx(self.fade_from)));
        let camera = camera.focal(self.focal).near(fx(self.near_depth)).far(fx(self.far_depth));
        Ok(View::through(camera).center((self.center_x, self.center_y)))
    }

    /// Runs `draw` with `view` and all the settings that both dimensions have.
    pub(crate) unsafe fn finish<P>(
        &self,
        view: View<'_, P>,
        fraction: Fx,
        draw: impl FnOnce(&View<'_, P>) -> Drawn,
    ) -> Drawn {
        let light = self
            .light
            .map(|light| move |place: Vector| Color::hex(light(self.light_context, &place.into())));
        let mut view = view
            .viewport((self.x, self.y), (self.width, self.height))
            .shake((self.shake_x, self.shake_y))
            .offset(self.offset.into());
        if self.between_ticks != 0 {
            view = view.between_ticks(fraction);
        }
        if self.only != PFX_ANY {
            view = view.only(EmitterId::numbered(self.only as u32));
        }
        if self.keep_mode != PFX_ANY {
            view = view.keep_mode(DrawMode(self.keep_mode as u16));
        }
        if let Some(light) = &light {
            view = view.light(light);
        }
        draw(&view)
    }
}

/// Runs `draw` on the game's target, and tells the game what came of it.
pub(crate) unsafe fn report(
    target: *mut pfx_target,
    report: *mut pfx_drawn,
    draw: impl FnOnce(&mut Target<'_>) -> Outcome<Drawn>,
) -> Outcome {
    let tell = |value| if report.is_null() { Ok(0) } else { checked::write(report, value) };
    // First, so that a bad pointer is found before anything is drawn.
    tell(pfx_drawn::default())?;
    let Drawn { drawn, culled, dropped, .. } = checked::change(target)?.lend(draw)??;
    tell(pfx_drawn { drawn, culled, dropped }).map(|_| drawn as i32)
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
        report(target, drawn, |target| {
            Ok(match &system.inner {
                Dimensions::Two(it) => {
                    view.finish(view.flat(), it.fraction(), |view| it.draw_into(view, target))
                }
                Dimensions::Three(it) => {
                    view.finish(view.solid()?, it.fraction(), |view| it.draw_into(view, target))
                }
            })
        })
    })
}
