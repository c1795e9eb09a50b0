//! Hiding values from the optimiser.

#![allow(unsafe_code)]

/// `a` and `b`, as if they had just been computed.
///
/// The compiler uses one `mult` for a 64-bit product only if it sees both operands widened in the
/// same basic block. Once it has lifted one out of a loop, it makes three multiplies of it.
#[inline(always)]
pub fn opaque(a: i32, b: i32) -> (i32, i32) {
    #[cfg(target_os = "psx")]
    {
        let (mut a, mut b) = (a, b);
        // SAFETY: it does nothing. The compiler counts it as an instruction when it pads delays, so
        // it has to be one.
        unsafe {
            core::arch::asm!("nop # {} {}", inout(reg) a, inout(reg) b, options(nomem, nostack))
        };
        (a, b)
    }
    #[cfg(not(target_os = "psx"))]
    (a, b)
}
