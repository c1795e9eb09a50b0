//! The 2D loop. Each node points to the one after it.

use super::{Job, words};

/// # Safety
///
/// `job` must describe a stream, and a buffer with room for every particle up to its `stop`.
#[inline(never)]
pub unsafe fn run<const LOOK: u32, const RICH: u32, const BETWEEN: bool>(job: &mut Job) {
    // SAFETY: as the caller promises. It also reads, and ignores, the slot after the last.
    unsafe {
        kernel!(job, 2;
            "   lw    {command}, {COMMAND}({table})
                li    {header}, {HEADER}
             2:
            .if {BETWEEN}",
                load_between_ticks!(),
            ".else
                lw    {x}, 8({p})
            .endif",
                begin_life!(),
            ".if !{BETWEEN}
                lw    {y}, 12({p})
            .endif
                addu  {p}, {a}, {base}",
                end_life!(),
            "   lw    {color}, 0({b})
                addu  {x}, {x}, {shift_x}
                addu  {y}, {y}, {shift_y}
                subu  {t}, {x}, {bound_0}
                sltu  {t}, {t}, {bound_2}
                subu  {z}, {y}, {bound_1}
                lw    {b}, 4({p})
                beqz  {t}, 7f
                sltu  {z}, {z}, {bound_3}
                beqz  {z}, 7f
                sw    {y}, 8({out})
            .if {LOOK} == {SIZED_RECT} || {LOOK} == {QUAD}
                srl   {z}, {color}, 24
                sll   {color}, {color}, 8
                srl   {color}, {color}, 8
                or    {color}, {color}, {command}
            .endif
            .if {LOOK} == {SIZED_RECT}
                srl   {t}, {z}, 1
                sll   {t}, {t}, 16
                subu  {x}, {x}, {t}
                subu  {y}, {y}, {t}
                sw    {y}, 8({out})
                sll   {extra}, {z}, 16
                or    {extra}, {extra}, {z}
            .endif
            .if {LOOK} == {QUAD}
                srl   {x}, {x}, 16
                srl   {y}, {y}, 16
                sll   {y}, {y}, 16
                or    {y}, {y}, {x}
                move  {x}, {z}",
                store_quad!("", ""),
            ".else
                swl   {x}, 9({out})                 # Its whole part, over the fraction of y.
            .endif
                lw    {a}, 0({p})
                sw    {color}, 4({out})
            .if {LOOK} == {RECT} || {LOOK} == {SIZED_RECT}
                sw    {extra}, 12({out})
            .elseif {LOOK} == {ODD_SPRITE}
                sw    {extra}, 16({out})
            .elseif {LOOK} == {SPRITE} && !{RICH}
                sw    {extra}, 12({out})
            .endif
                addu  {t}, {out}, {header}
                sw    {t}, 0({out})",
                repeat!(),
            "   addiu {out}, {out}, {STRIDE}
                b     9f
                nop
             7:",
                cull_and_leave!();
            STRIDE = const 4 + 4 * words(LOOK),
            HEADER = const (words(LOOK) << 24) + 4 + 4 * words(LOOK),
            command = out(reg) _, header = out(reg) _, color = out(reg) _,
        );
    }
}
