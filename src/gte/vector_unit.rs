//! Borrowing the GTE for its squares, products and counts of leading zeros.

#![allow(unsafe_code)]

#[cfg(target_os = "psx")]
use core::{arch::asm, mem::MaybeUninit};

/// Runs work with the registers that SQR, GPF and LZCS change saved. It also enables the GTE if the game has
/// not, since a 2D game need never have.
pub struct VectorUnit;

#[cfg(not(target_os = "psx"))]
impl VectorUnit {
    #[inline(always)]
    pub fn lend<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    pub fn lend_if<R>(_: bool, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// IR0 to IR3, the color queue, MAC1 to MAC3, and LZCS.
#[cfg(target_os = "psx")]
macro_rules! each_register {
    ($instruction:literal) => {
        concat!(
            ".set .Loffset, 8\n.irp register, 8, 9, 10, 11, 20, 21, 22, 25, 26, 27, 30\n",
            $instruction,
            " $\\register, .Loffset($4)\n.set .Loffset, .Loffset + 4\n.endr"
        )
    };
}

/// The status register's bit for the GTE, FLAG, and those registers.
#[cfg(target_os = "psx")]
type Saved = MaybeUninit<[u32; 13]>;

#[cfg(target_os = "psx")]
impl VectorUnit {
    #[inline(always)]
    pub fn lend<R>(work: impl FnOnce() -> R) -> R {
        Self::lend_if(true, work)
    }

    #[inline(always)]
    pub fn lend_if<R>(is_needed: bool, work: impl FnOnce() -> R) -> R {
        let mut saved = Saved::uninit();
        if is_needed {
            Self::save(&mut saved);
        }
        let result = work();
        if is_needed {
            Self::restore(&saved);
        }
        result
    }

    #[inline(never)]
    fn save(saved: &mut Saved) {
        // SAFETY: it fills `saved`, and changes only the bit of the status register that enables the GTE.
        unsafe {
            asm!(
                ".set push", ".set noreorder",
                "mfc0 $2, $12", "lui $3, 0x4000", "or $3, $3, $2", "xor $2, $2, $3",
                "beqz $2, 2f", "sw $2, 0($4)",
                "mtc0 $3, $12", "nop", "nop",
                "2:", ".word 0x4842F800", each_register!("swc2"), "sw $2, 4($4)",
                ".set pop",
                out("$2") _, out("$3") _, in("$4") saved.as_mut_ptr(),
                options(nostack),
            );
        }
    }

    #[inline(never)]
    fn restore(saved: &Saved) {
        // SAFETY: it puts back what `save` wrote.
        unsafe {
            asm!(
                ".set push", ".set noreorder",
                "lw $2, 4($4)", "lw $3, 0($4)", each_register!("lwc2"),
                "beqz $3, 2f", ".word 0x48C2F800",
                "mfc0 $2, $12", "nop", "xor $2, $2, $3", "mtc0 $2, $12",
                "2:", "nop",
                ".set pop",
                out("$2") _, out("$3") _, in("$4") saved.as_ptr(),
                options(nostack, readonly),
            );
        }
    }
}
