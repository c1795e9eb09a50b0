//! The coprocessor itself. The assembler knows none of its control instructions, so they are words.

#![allow(unsafe_code)]

use super::{Framing, Projected, Transform};
use crate::{gpu::command::xy as pack, math::Rotation};
use core::{arch::asm, mem::MaybeUninit};

/// Defines a place to keep the game's values of some control registers and some data registers.
macro_rules! saved_registers {
    ($(#[$doc:meta])* $name:ident, [$($control:literal),+], [$($data:literal),+]) => {
        $(#[$doc])*
        #[derive(Debug)]
        struct $name([MaybeUninit<u32>; [$($control,)+ $($data),+].len()]);

        impl $name {
            const NONE: Self = Self([MaybeUninit::uninit(); _]);

            #[inline(never)]
            fn save(&mut self) {
                // SAFETY: it writes one word for each register listed, and it has as many.
                unsafe {
                    asm!(
                        ".set push", ".set noreorder", ".set .Loffset, 0",
                        // Two registers take turns, so that each read's delay is spent on the one before.
                        concat!(".irp register", $(", ", $control),+),
                        ".if .Loffset & 4", ".word 0x48430000 | \\register << 11", "sw $2, .Loffset - 4($4)",
                        ".else", ".word 0x48420000 | \\register << 11", ".if .Loffset", "sw $3, .Loffset - 4($4)", ".endif", ".endif",
                        ".set .Llast, .Loffset", ".set .Loffset, .Loffset + 4",
                        ".endr",
                        concat!(".irp register", $(", ", $data),+),
                        "swc2 $\\register, .Loffset($4)", ".set .Loffset, .Loffset + 4",
                        ".endr",
                        ".if .Llast & 4", "sw $3, .Llast($4)", ".else", "sw $2, .Llast($4)", ".endif",
                        ".set pop",
                        out("$2") _, out("$3") _, in("$4") self.0.as_mut_ptr(),
                        options(nostack),
                    );
                }
            }

            #[inline(never)]
            fn restore(&self) {
                // SAFETY: it reads back what `save` wrote.
                unsafe {
                    asm!(
                        ".set push", ".set noreorder", ".set .Loffset, 0",
                        concat!(".irp register", $(", ", $control),+),
                        ".if .Loffset & 4", "lw $3, .Loffset($4)", ".else", "lw $2, .Loffset($4)", ".endif",
                        ".if .Loffset", ".word .Lwrite", ".endif",
                        ".set .Lwrite, 0x48C20000 | ((.Loffset & 4) << 14) | (\\register << 11)", ".set .Loffset, .Loffset + 4",
                        ".endr",
                        concat!(".irp register", $(", ", $data),+),
                        "lwc2 $\\register, .Loffset($4)", ".set .Loffset, .Loffset + 4",
                        ".endr",
                        ".word .Lwrite", "nop", "nop",
                        ".set pop",
                        out("$2") _, out("$3") _, in("$4") self.0.as_ptr(),
                        options(nostack, readonly),
                    );
                }
            }
        }
    };
}

saved_registers! {
    /// Those that taking a point to the camera's space reads or changes.
    ForView, [0, 1, 2, 3, 4, 5, 6, 7, 31], [0, 1, 9, 10, 11, 25, 26, 27]
}
saved_registers! {
    /// The others that projecting two points does, and those that kernels keep values in. Writing SXY0 to SXY2 directly does not push
    /// their queue.
    ForScreen, [16, 17, 18, 19, 21, 22, 23, 24, 25, 26, 27, 28], [2, 3, 4, 6, 8, 12, 13, 14, 16, 17, 18, 19, 20, 21, 22, 24, 30]
}

/// The GTE, on loan from the game. Dropping it puts every register back.
///
/// The game must have enabled it (status register bit 30), as every SDK's set-up does.
#[derive(Debug)]
pub struct Gte<'t> {
    transform: &'t Transform,
    for_view: ForView,
    /// Nothing until it is [widened](Self::widen).
    for_screen: Option<ForScreen>,
}

#[inline(always)]
fn set_control<const REGISTER: u32>(value: u32) {
    // SAFETY: it changes a register that `Gte` has saved.
    unsafe {
        asm!(".word 0x48C20000 | {} << 11", const REGISTER, in("$2") value, options(nomem, nostack))
    };
}

/// The control register of this number, as the game has set it.
#[inline(always)]
pub fn control<const REGISTER: u32>() -> u32 {
    let value;
    // SAFETY: it changes nothing.
    unsafe {
        asm!(".word 0x48420000 | {} << 11", "nop", const REGISTER, out("$2") value, options(nomem, nostack))
    };
    value
}

impl<'t> Gte<'t> {
    /// Saves the game's state, loads `transform`, and runs `work`.
    #[inline(always)]
    pub fn lend<R>(transform: &'t Transform, work: impl FnOnce(&Self) -> R) -> R {
        Self::lend_to_view(
            transform,
            #[inline(always)]
            |gte| work(gte.widen()),
        )
    }

    /// [`lend`](Self::lend), which is quicker for `work` that needs only [`to_view`](Self::to_view).
    #[inline(always)]
    pub(crate) fn lend_to_view<R>(
        transform: &'t Transform,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let mut gte = Self { transform, for_view: ForView::NONE, for_screen: None };
        gte.for_view.save();
        gte.load_view();
        work(&mut gte)
    }

    /// Borrows the rest of it. That is done once.
    #[inline(always)]
    pub(crate) fn widen(&mut self) -> &Self {
        self.for_screen.insert(ForScreen::NONE).save();
        self.load_screen();
        self
    }

    /// Loads the transform that it was lent with.
    #[inline(never)]
    pub fn load(&self) {
        self.load_view();
        self.load_screen();
    }

    #[inline(always)]
    fn load_view(&self) {
        self.turn(&self.transform.rotation);
        self.shift(self.transform.framing.translation);
    }

    #[inline(always)]
    fn load_screen(&self) {
        set_control::<26>(self.transform.focal.into());
        self.frame_screen(&self.transform.framing);
    }

    /// Changes the rotation.
    #[inline(always)]
    pub fn turn(&self, rotation: &Rotation) {
        let [[a, b, c], [d, e, f], [g, h, i]] = rotation.0;
        let pair = |low: i16, high: i16| pack((low, high));
        set_control::<0>(pair(a, b));
        set_control::<1>(pair(c, d));
        set_control::<2>(pair(e, f));
        set_control::<3>(pair(g, h));
        set_control::<4>(pair(i, 0));
    }

    /// The transform that it was lent with.
    #[inline(always)]
    pub(crate) fn view(&self) -> &Transform {
        self.transform
    }

    /// Copies that to the light matrix and BK, which must be on loan to a [`Mixer`](super::Mixer).
    #[inline(never)]
    pub(crate) fn keep_view(&self) {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.transform.rotation.0;
        let [x, y, z] = self.transform.framing.translation;
        set_control::<8>(pack((a, b)));
        set_control::<9>(pack((c, d)));
        set_control::<10>(pack((e, f)));
        set_control::<11>(pack((g, h)));
        set_control::<12>(pack((i, 0)));
        set_control::<13>(x as u32);
        set_control::<14>(y as u32);
        set_control::<15>(z as u32);
    }

    /// Changes the translation.
    #[inline(always)]
    pub(crate) fn shift(&self, [x, y, z]: [i32; 3]) {
        set_control::<5>(x as u32);
        set_control::<6>(y as u32);
        set_control::<7>(z as u32);
    }

    /// One of [`Axes`](super::Axes), rotated by MVMVA.
    #[inline(always)]
    pub(crate) fn rotate(&self, [mut x, mut z]: [u32; 2]) -> [u32; 2] {
        let y: u32;
        // SAFETY: as in `project`.
        unsafe {
            asm!(
                ".set push", ".set noreorder", ".set noat",
                "mtc2 {x}, $0", "mtc2 {z}, $1", "nop", "nop",
                ".word 0x4A486012",
                "mfc2 {x}, $9", "mfc2 {y}, $10", "mfc2 {z}, $11", "andi {x}, {x}, 0xFFFF",
                ".set pop",
                x = inout(reg) x, y = out(reg) y, z = inout(reg) z,
                options(nomem, nostack),
            );
        }
        [y << 16 | x, z]
    }

    /// Changes the registers in `framing`.
    #[inline(always)]
    pub fn frame(&self, framing: &Framing) {
        self.shift(framing.translation);
        self.frame_screen(framing);
    }

    #[inline(always)]
    fn frame_screen(&self, framing: &Framing) {
        set_control::<24>(framing.center[0] as u32);
        set_control::<25>(framing.center[1] as u32);
        set_control::<27>(framing.size_factor as u32);
        set_control::<28>(framing.size_offset as u32);
    }

    /// A point in the camera's space, by MVMVA.
    #[inline(always)]
    pub fn to_view(&self, [x, y, z]: [i16; 3]) -> [i32; 3] {
        let (mut x, mut z) = (pack((x, y)) as i32, i32::from(z));
        let y: i32;
        // SAFETY: as in `project`.
        unsafe {
            asm!(
                ".set push", ".set noreorder", ".set noat",
                "mtc2 {x}, $0", "mtc2 {z}, $1", "nop", "nop",
                ".word 0x4A480012",
                "mfc2 {x}, $25", "mfc2 {y}, $26", "mfc2 {z}, $27", "nop",
                ".set pop",
                x = inout(reg) x, y = out(reg) y, z = inout(reg) z,
                options(nomem, nostack),
            );
        }
        [x, y, z]
    }

    /// RTPS.
    #[inline(always)]
    pub fn project(&self, [x, y, z]: [i16; 3]) -> Projected {
        let (mut xy, depth, size): (u32, u32, i32);
        xy = pack((x, y));
        // SAFETY: it changes only registers that were saved. The console needs two instructions
        // between a write and a command, and one after `mfc2`.
        unsafe {
            asm!(
                ".set push", ".set noreorder", ".set noat",
                "mtc2 {xy}, $0", "mtc2 {z}, $1", "nop", "nop",
                ".word 0x4A180001",
                "mfc2 {xy}, $14", "mfc2 {z}, $19", "mfc2 {size}, $24", "nop",
                ".set pop",
                xy = inout(reg) xy,
                z = inout(reg) i32::from(z) => depth,
                size = out(reg) size,
                options(nomem, nostack),
            );
        }
        Projected { x: xy as i16, y: (xy >> 16) as i16, z: depth as u16, size }
    }
}

impl Drop for Gte<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.give_back();
    }
}

impl Gte<'_> {
    /// Puts the game's registers back, until the next [`load`](Self::load).
    #[inline(always)]
    pub fn give_back(&self) {
        self.for_screen.iter().for_each(ForScreen::restore);
        self.for_view.restore();
    }
}
