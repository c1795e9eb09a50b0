//! Hiding values from the optimiser, to keep multiplies quick and safe, and stores from becoming a call to `memset`.
//!
//! A multiply or a divide must not start within two instructions of a read of the last one's result, or an
//! interrupt between them spoils that read. The compiler misses the cases that `docs/tool.md` lists, and `asm!`
//! cannot multiply, since it cannot say that it changes HI and LO. So results are pinned down where they are made.

#![allow(unsafe_code)]

/// `a` and `b`, as if they had just been computed. The compiler keeps these calls in order.
///
/// It uses one `mult` for a 64-bit product only if it sees both operands widened in the same basic block. Once
/// it has lifted one out of a loop, it makes three multiplies of it.
#[inline(always)]
pub fn opaque(a: i32, b: i32) -> (i32, i32) {
    #[cfg(target_os = "psx")]
    {
        let (mut a, mut b) = (a, b);
        // SAFETY: it does nothing. The compiler leaves no gap of its own across it, so it has to be
        // two instructions.
        unsafe {
            core::arch::asm!("nop # {} {}", "nop", inout(reg) a, inout(reg) b, options(nomem, nostack))
        };
        (a, b)
    }
    #[cfg(not(target_os = "psx"))]
    (a, b)
}

/// [`opaque`], for one value.
#[inline(always)]
pub fn pinned(value: u32) -> u32 {
    #[cfg(target_os = "psx")]
    {
        let mut value = value;
        // SAFETY: as in `opaque`.
        unsafe { core::arch::asm!("nop # {}", "nop", inout(reg) value, options(nomem, nostack)) };
        value
    }
    #[cfg(not(target_os = "psx"))]
    value
}
