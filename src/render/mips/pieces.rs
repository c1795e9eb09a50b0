//! Assembly that the 2D and 3D loops share.
//!
//! `{a}` and `{b}` hold a particle's link and traits at the top of a loop. `{job}` points to the
//! [`Job`](super::Job). There are too few registers, so `$30` and `$31` are saved and used as well.

/// Starts the multiply that finds how far through life it is. For a quad it first leaves the address
/// of its angle's sine in `$30`.
macro_rules! begin_life {
    () => {
        ".if {LOOK} == {QUAD}
            srl   $31, {b}, 5
            andi  $31, $31, 0x1C
            addu  $31, $31, {table}
            lw    $31, {TURNS}($31)
            addu  {t}, {a}, {clock}
            srl   {t}, {t}, {EXPIRY}
            la    $30, {SINE}
            mult  {t}, $31                      # Only the low half counts, and that is the spin's.
            srl   $31, $31, 16
            addiu $31, $31, 32
            mflo  {t}
            subu  $31, $31, {t}
            srl   $31, $31, 5
            andi  $31, $31, 0x7FE
            addu  $30, $30, $31
        .endif
            addu  {t}, {a}, {clock}
            srl   {t}, {t}, {EXPIRY}
        .if {RICH}
            srl   $31, {b}, 16
            multu {t}, $31
        .else
            srl   {b}, {b}, 16
            multu {t}, {b}
        .endif
            and   {a}, {a}, {next_mask}\n"
    };
}

/// Leaves the address of its table entry in `{b}`, and stores a texture's texels.
macro_rules! end_life {
    () => {
        ".if {RICH} && {LOOK} >= {SPRITE}
            lw    $31, {TEXEL}({table})
        .endif
        .if {RICH} == 3
            andi  {t}, {b}, {FRAME_MASK}
            srl   {t}, {t}, 2
            addu  {t}, {t}, {table}
            lbu   {t}, {FRAMES}({t})
            nop
            addu  $31, $31, {t}
        .endif
            mflo  {t}
            srlv  {t}, {t}, {clock}
            andi  {t}, {t}, 0x7C
        .if {RICH}
            andi  {b}, {b}, {VARIANT_MASK}
            addu  {b}, {b}, {t}
            addu  {b}, {b}, {table}
        .else
            addu  {b}, {t}, {table}
        .endif
        .if {RICH} == 2
            srl   {t}, {t}, 2
            addu  {t}, {t}, {table}
            lbu   {t}, {FRAMES}({t})
            nop
            addu  $31, $31, {t}
        .endif
        .if {RICH} && {LOOK} >= {SPRITE}
            sw    $31, 12({out})
        .endif
        .if {LOOK} == {QUAD}
            andi  {t}, {extra}, 0xFF00
            addu  $31, $31, {t}
            sw    $31, 28({out})
            subu  $31, $31, {t}
            addu  $31, $31, {extra}
            sw    $31, 36({out})
            subu  $31, $31, {t}
            sw    $31, 20({out})
        .endif\n"
    };
}

/// Loads the position into `{x}`, `{y}` and `{z}`, part of a tick back unless it has just bounced.
macro_rules! load_between_ticks {
    () => {
        "   lw    $31, {BACK}({job})
            lw    {t}, 8 + 4 * {D}({p})
            sll   {x}, {a}, 31 - {CONTACT}
            sra   {x}, {x}, 31
            nor   {x}, {x}, $0
            and   $31, $31, {x}
            mult  {t}, $31
            lw    {x}, 8({p})
            lw    {y}, 12 + 4 * {D}({p})
            mfhi  {t}
            sll   {t}, {t}, 2
            subu  {x}, {x}, {t}
            mult  {y}, $31
            lw    {y}, 12({p})
        .if {D} == 3
            lw    {z}, 28({p})
        .endif
            mfhi  {t}
            sll   {t}, {t}, 2
            subu  {y}, {y}, {t}
        .if {D} == 3
            mult  {z}, $31
            lw    {z}, 16({p})
            mfhi  {t}
            sll   {t}, {t}, 2
            subu  {z}, {z}, {t}
        .endif\n"
    };
}

/// Stores the corners of a quad with its center in `{y}` and its side in `{x}`. It runs the two fillers
/// during its multiplies, and changes `{z}` only after the first.
#[rustfmt::skip]
macro_rules! store_quad {
    ($first:literal, $second:literal) => { concat!(
        "   lh    $31, 0($30)
            lh    $30, 512($30)
            xori  {y}, {y}, 0x8000
            mult  {x}, $31
        ", $first, "
            mflo  $31
            nop
            nop
            mult  {x}, $30
        ", $second, "
            mflo  $30
            addiu $30, $30, 4096
            addu  {z}, $30, $31
            sra   {z}, {z}, 13
            subu  $30, $30, $31
            sra   $30, $30, 13
            sll   {x}, {z}, 16
            addu  {x}, {x}, $30                 # to the bottom right
            sll   $30, $30, 16
            subu  {z}, {z}, $30                 # to the top right
            subu  $30, {y}, {x}
            xori  $30, $30, 0x8000
            sw    $30, 8({out})
            addu  $30, {y}, {z}
            xori  $30, $30, 0x8000
            sw    $30, 16({out})
            subu  $30, {y}, {z}
            xori  $30, $30, 0x8000
            sw    $30, 24({out})
            addu  $30, {y}, {x}
            xori  $30, $30, 0x8000
            sw    $30, 32({out})\n"
    ) };
}

/// Goes round again, unless that was the last particle. The next instruction is its delay slot.
macro_rules! repeat {
    () => {
        ".if {BETWEEN}
            addiu {stop}, {stop}, -1
            bnez  {stop}, 2b
        .else
            bne   {p}, {stop}, 2b
        .endif\n"
    };
}

/// Counts a culled particle and goes on to the one at `{p}`; and at label 9, leaves.
macro_rules! cull_and_leave {
    () => {
        "   lw    {t}, {CULLED}({job})
            lw    {b}, 4({p})
            lw    {a}, 0({p})
            addiu {t}, {t}, 1
        .if {BETWEEN}
            addiu {stop}, {stop}, -1
            bnez  {stop}, 2b
        .else
            bne   {p}, {stop}, 2b
        .endif
            sw    {t}, {CULLED}({job})
         9: sw    {p}, 0({job})
            sw    {out}, 4({job})
            sw    {stop}, 8({job})
            lw    $30, {SAVED}({job})
            lw    $31, {SAVED} + 4({job})
            nop\n"
    };
}

/// `asm!` with the operands that every loop has. It starts by loading them.
macro_rules! kernel {
    ($job:ident, $dimensions:literal; $($text:expr),+; $($operands:tt)*) => {{
        use core::mem::offset_of;
        use crate::system::{looks::{self, Looks}, slots};
        const fn from_table(offset: usize) -> isize {
            offset as isize - offset_of!(Looks, table) as isize
        }
        core::arch::asm!(
            ".set push", ".set noreorder", ".set noat",
            "   sw    $30, {SAVED}({job})
                sw    $31, {SAVED} + 4({job})
                li    {next_mask}, {NEXT_MASK}
                lw    {p}, 0({job})
                lw    {out}, 4({job})
                lw    {stop}, 8({job})
                lw    {base}, {BASE}({job})
                lw    {clock}, {BASE} + 4({job})
                lw    {table}, {BASE} + 8({job})
                lw    {shift_x}, {SHIFT}({job})
                lw    {shift_y}, {SHIFT} + 4({job})
                lw    {bound_0}, {BOUNDS}({job})
                lw    {bound_1}, {BOUNDS} + 4({job})
                lw    {bound_2}, {BOUNDS} + 8({job})
                lw    {bound_3}, {BOUNDS} + 12({job})
            .if {LOOK} == {QUAD}
                lw    {extra}, {FAR_TEXEL}({table})
            .elseif {LOOK} == {SPRITE}
                lw    {extra}, {TEXEL}({table})
            .else
                lw    {extra}, {SIZE}({table})
            .endif
                lw    {a}, 0({p})
                lw    {b}, 4({p})",
            $($text),+,
            ".set pop",
            $($operands)*
            D = const $dimensions,
            LOOK = const LOOK, RICH = const RICH, BETWEEN = const BETWEEN as u32,
            RECT = const super::RECT, SIZED_RECT = const super::SIZED_RECT, SPRITE = const super::SPRITE,
            ODD_SPRITE = const super::ODD_SPRITE, QUAD = const super::QUAD,
            EXPIRY = const slots::EXPIRY_SHIFT, CONTACT = const slots::CONTACT_SHIFT, NEXT_MASK = const slots::NEXT_MASK,
            VARIANT_MASK = const looks::VARIANT_MASK, FRAME_MASK = const looks::FRAME_MASK, SINE = sym crate::math::SINE,
            FRAMES = const from_table(offset_of!(Looks, frames)),
            TURNS = const from_table(offset_of!(Looks, turning.variants)),
            COMMAND = const from_table(offset_of!(Looks, style.command)), SIZE = const from_table(offset_of!(Looks, style.size)),
            TEXEL = const from_table(offset_of!(Looks, style.texel)), FAR_TEXEL = const from_table(offset_of!(Looks, style.far_texel)),
            CULLED = const offset_of!(Job, culled), BASE = const offset_of!(Job, base),
            SHIFT = const offset_of!(Job, shift), BOUNDS = const offset_of!(Job, bounds),
            BACK = const offset_of!(Job, back), SAVED = const offset_of!(Job, saved),
            job = in(reg) core::ptr::from_mut($job),
            p = out(reg) _, out = out(reg) _, stop = out(reg) _, base = out(reg) _, next_mask = out(reg) _,
            clock = out(reg) _, table = out(reg) _, shift_x = out(reg) _, shift_y = out(reg) _,
            bound_0 = out(reg) _, bound_1 = out(reg) _, bound_2 = out(reg) _, bound_3 = out(reg) _,
            a = out(reg) _, b = out(reg) _, x = out(reg) _, y = out(reg) _, z = out(reg) _, t = out(reg) _, extra = out(reg) _,
            options(nostack),
        )
    }};
}
