//! Borrowing the GTE's light matrix, BK, V1 and V2. Stateless effects mix their tracks with them, and
//! geometry keeps the view there while the rotation is its own.

#![allow(unsafe_code)]

use super::{Gte, Transform};
#[cfg(target_os = "psx")]
use core::{arch::asm, mem::MaybeUninit};

/// Those registers, on loan as well as a [`Gte`]'s.
pub struct Mixer<'g> {
    gte: &'g Gte<'g>,
    #[cfg(target_os = "psx")]
    saved: MaybeUninit<[u32; 12]>,
}

impl<'g> Mixer<'g> {
    /// [`Gte::lend`], for `work` that mixes too. It finds the cells of the matrix that tracks do not fill at zero.
    #[inline(always)]
    pub fn lend(transform: &Transform, work: impl FnOnce(&Mixer<'_>)) {
        Gte::lend(
            transform,
            #[inline(always)]
            |gte| Mixer::with(gte, work),
        );
    }

    /// Borrows those registers as well.
    #[inline(always)]
    pub fn with(gte: &'g Gte<'g>, work: impl FnOnce(&Mixer<'_>)) {
        #[cfg(not(target_os = "psx"))]
        let mixer = Self { gte };
        #[cfg(target_os = "psx")]
        let mut mixer = Self { gte, saved: MaybeUninit::uninit() };
        // SAFETY: it reads eight control registers and four data ones into `saved`.
        #[cfg(target_os = "psx")]
        unsafe {
            asm!(
                ".set push", ".set noreorder",
                ".irp register, 8, 10, 12, 14",
                ".word 0x48420000 | \\register << 11", ".word 0x48440000 | (\\register + 1) << 11",
                "sw $2, 4 * (\\register - 8)($3)", "sw $4, 4 * (\\register - 7)($3)",
                ".endr",
                "swc2 $2, 32($3)", "swc2 $3, 36($3)", "swc2 $4, 40($3)", "swc2 $5, 44($3)",
                ".set pop",
                out("$2") _, out("$4") _, in("$3") mixer.saved.as_mut_ptr(),
                options(nostack),
            );
        }
        mixer.load();
        work(&mixer);
        mixer.give_back();
    }

    #[inline(always)]
    pub fn gte(&self) -> &Gte<'g> {
        self.gte
    }

    /// Runs the game's own code, which finds the GTE as it left it.
    #[inline(always)]
    pub fn for_the_game(&self, work: impl FnOnce()) {
        self.give_back();
        self.gte.give_back();
        work();
        self.gte.load();
        self.load();
    }

    #[inline(always)]
    fn load(&self) {
        // SAFETY: it clears control registers 9 and 12, which were saved.
        #[cfg(target_os = "psx")]
        unsafe {
            asm!(".word 0x48C04800", ".word 0x48C06000", options(nomem, nostack));
        }
    }

    /// Puts the game's values of those registers back.
    #[inline(always)]
    pub fn give_back(&self) {
        // SAFETY: it puts back what `with` saved.
        #[cfg(target_os = "psx")]
        unsafe {
            asm!(
                ".set push", ".set noreorder",
                "lwc2 $2, 32($3)", "lwc2 $3, 36($3)", "lwc2 $4, 40($3)", "lwc2 $5, 44($3)",
                ".irp register, 8, 10, 12, 14",
                "lw $2, 4 * (\\register - 8)($3)", "lw $4, 4 * (\\register - 7)($3)",
                ".word 0x48C20000 | \\register << 11", ".word 0x48C40000 | (\\register + 1) << 11",
                ".endr",
                "nop", "nop",
                ".set pop",
                out("$2") _, out("$4") _, in("$3") self.saved.as_ptr(),
                options(nostack, readonly),
            );
        }
    }
}
