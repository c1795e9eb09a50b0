//! The first instructions, and the way in from a CPU exception.

#![allow(unsafe_code)]

use crate::{Console, Display, Pad, VideoMode, fault, timer};

core::arch::global_asm!(
    r#"
    .section .text.start, "ax"
    .set push
    .set noreorder
    .global _start
    .type _start, @function
_start:
    lui   $8, 0x4000            # GTE on, interrupts off, exceptions through RAM
    mtc0  $8, $12
    la    $8, .Lvector          # Take over the exception vector at 0x80.
    lw    $9, 0($8)
    lw    $10, 4($8)
    lui   $8, 0xA000
    sw    $9, 0x80($8)
    sw    $10, 0x84($8)
    lui   $8, 0x1F80
    sw    $0, 0x1074($8)        # I_MASK
    la    $29, __stack_top
    la    $8, __bss_start       # A console does not boot with zeroed RAM.
    la    $9, __bss_end

    # The instruction cache is direct-mapped, and this address shares its line with the vector.
    # Running through it evicts a BIOS's handler, with no need for the BIOS's cache flush.
    .org 0x80
    beq   $8, $9, 2f
    nop
1:  sw    $0, 0($8)
    sw    $0, 4($8)
    sw    $0, 8($8)
    addiu $8, $8, 16
    bne   $8, $9, 1b
    sw    $0, -4($8)
2:  jal   {run}
    addiu $29, $29, -16

.Lvector:
    j     .Lexception
    nop
.Lexception:
    mfc0  $4, $13               # cause
    mfc0  $5, $14               # where
    mfc0  $6, $8                # bad address
    la    $29, __stack_top      # The old stack may be the trouble, and nothing returns to it.
    jal   {exception}
    addiu $29, $29, -16
    .size _start, . - _start
    .set pop
    "#,
    run = sym run,
    exception = sym fault::exception,
);

unsafe extern "Rust" {
    /// Defined by `entry!`.
    safe fn __pfx_main(console: Console);
}

#[optimize(size)]
extern "C" fn run() -> ! {
    timer::start();
    __pfx_main(Console { display: Display::new(VideoMode::current()), pad: Pad::new() });
    crate::exit(0)
}
