//! The 3D loop. It stops at a particle whose size or slot needs clamping, or that is fading.

use super::{Job, words};

/// With `MODE`, the first node in each slot leaves a marker, as in `Linker::prepend`.
///
/// # Safety
///
/// As for `flat::run`, and `job` must keep depths within its table. The GTE must be set up.
#[inline(never)]
pub unsafe fn run<const LOOK: u32, const MODE: bool, const RICH: u32, const BETWEEN: bool>(
    job: &mut Job,
) {
    // SAFETY: as the caller promises.
    unsafe {
        kernel!(job, 3;
            "   lw    {shift_z}, {SHIFT} + 8({job})
                lw    {entries}, {ENTRIES}({job})
                lw    $30, {RUN_START}({job})
                li    {signs}, 0x80008000
            .if {LOOK} <= {RECT}
                lui   {extra}, {LENGTH} << 8
            .endif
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
                addu  {x}, {x}, {shift_x}
                srlv  {x}, {x}, {shift_x}",
                end_life!(),
            ".if !{BETWEEN}
                lw    {z}, 16({p})
            .endif
                addu  {y}, {y}, {shift_y}
                srlv  {y}, {y}, {shift_x}
                or    {t}, {x}, {y}
                sll   {y}, {y}, 16
                or    {x}, {x}, {y}
                mtc2  {x}, $0
                lw    {b}, 0({b})
                addu  {z}, {z}, {shift_z}
                srlv  {z}, {z}, {shift_x}
                mtc2  {z}, $1
                or    {t}, {t}, {z}
                srl   {t}, {t}, 15
                .word 0x4A180001                    # RTPS
                bnez  {t}, 7f
                addu  {a}, {a}, {base}
            .if {LOOK} == {SIZED_RECT} || {LOOK} == {QUAD}
                lw    {t}, {COMMAND}({table})
                srl   $31, {b}, 24
                addiu $31, $31, 1
                sll   {b}, {b}, 8
                srl   {b}, {b}, 8
                or    {b}, {b}, {t}
            .endif
                sw    {b}, 4({out})
                lw    {b}, 4({a})
                mfc2  {z}, $19
                mfc2  {y}, $14
                subu  {t}, {z}, {bound_2}
                sltu  {t}, {t}, {bound_3}
                beqz  {t}, 6f
                addu  {t}, {y}, {bound_0}
                subu  {x}, {bound_1}, {y}
                or    {t}, {t}, {x}
                and   {t}, {t}, {signs}
                bnez  {t}, 7f
                srlv  {z}, {z}, {shift_y}
                sll   {z}, {z}, 2
                addu  {z}, {z}, {entries}
             3:
            .if {LOOK} == {SIZED_RECT} || {LOOK} == {QUAD}
                mfc2  {x}, $24
                move  {t}, {extra}
                srl   {x}, {x}, 8
                multu $31, {x}
            .if {LOOK} == {QUAD}
                lw    {t}, {SIZE}({table})
            .endif
                mflo  {x}
                srlv  {x}, {x}, {shift_z}
                sltu  $31, {x}, {t}
                beqz  $31, 4f
                nop
                move  {x}, {t}
             4:
            .elseif {LOOK} == {RECT}
                mfc2  {x}, $24
            .endif
            .if {LOOK} == {QUAD}",
                // The loads go where the multiplies leave time for them.
                store_quad!("lw {t}, 0({z})\n sw {out}, 0({z})", "move {p}, {a}\n lw {a}, 0({p})"),
            "   lw    {x}, {RESTORE}({job})
                lui   {y}, {LENGTH} << 8
                or    {y}, {y}, {t}
                bnez  {x}, 12f
                sw    {y}, 0({out})
            .else
                lw    {t}, 0({z})
                move  {p}, {a}
                sw    {out}, 0({z})
            .if {LOOK} == {SIZED_RECT}
                srl   {a}, {x}, 1
                sll   $31, {a}, 16
                or    {a}, {a}, $31
                xori  {y}, {y}, 0x8000
                subu  {y}, {y}, {a}
                xori  {y}, {y}, 0x8000
            .endif
                sw    {y}, 8({out})
            .if {LOOK} == {RECT}
                srlv  {x}, {x}, {shift_z}
            .endif
            .if {LOOK} == {RECT} || {LOOK} == {SIZED_RECT}
                sll   {y}, {x}, 16
                or    {x}, {x}, {y}
            .elseif {LOOK} == {SPRITE} && !{RICH}
                sw    {extra}, 12({out})
            .elseif {LOOK} == {ODD_SPRITE}
                sw    {extra}, 16({out})
            .endif
            .if {LOOK} > {RECT}
                lui   {y}, {LENGTH} << 8
            .endif
            .if {MODE}
                subu  $31, {out}, $30
            .endif
                lw    {a}, 0({p})
            .if {LOOK} == {RECT} || {LOOK} == {SIZED_RECT}
                sw    {x}, 12({out})
            .endif
            .if {LOOK} > {RECT}
                or    {y}, {y}, {t}
            .else
                or    {y}, {extra}, {t}
            .endif
            .if {MODE}
                subu  {t}, {t}, $30
                sltu  {t}, {t}, $31
                beqz  {t}, 12f
            .endif
                sw    {y}, 0({out})
            .endif
             5:",
                repeat!(),
            "   addiu {out}, {out}, 4 + 4 * {LENGTH}
                b     9f
                nop

                # It is the first of ours in its slot, and so the last drawn: it puts the game's mode back.
            12:
            .if {MODE}
                lw    {t}, {MARKER}({job})
                lw    {x}, {RESTORE}({job})
                lui   $31, 0x100
                beqz  {x}, 13f
                addu  {y}, {y}, $31
                sw    {y}, 0({out})
                sw    {x}, 4 + 4 * {LENGTH}({out})
                addiu {out}, {out}, 4
            13: addiu {x}, {out}, 4 + 4 * {LENGTH}
                sw    {t}, 0({x})
                sw    {z}, 4({x})
                sw    {x}, {MARKER}({job})
                b     5b
                addiu {out}, {out}, 8
            .elseif {LOOK} == {QUAD}
                lw    $30, {RUN_START}({job})
                lui   {z}, 0x100
                subu  {t}, {t}, $30
                subu  $30, {out}, $30
                sltu  {t}, {t}, $30
                bnez  {t}, 5b
                addu  {y}, {y}, {z}
                sw    {y}, 0({out})
                sw    {x}, 4 + 4 * {LENGTH}({out})
                b     5b
                addiu {out}, {out}, 4
            .endif

                # A forward table has no easy depths above, so that others need no test for it.
             6: lw    {x}, {FORWARD_DEPTHS}({job})
                subu  {t}, {z}, {bound_2}
                sltu  {t}, {t}, {x}
                beqz  {t}, 8f
                addu  {t}, {y}, {bound_0}
                subu  {x}, {bound_1}, {y}
                or    {t}, {t}, {x}
                and   {t}, {t}, {signs}
                bnez  {t}, 7f
                srlv  {z}, {z}, {shift_y}
                sll   {z}, {z}, 2
                b     3b
                subu  {z}, {entries}, {z}

             8: lw    {x}, {NEAR}({job})            # Not of an easy depth. Is it in view at all?
                lw    {y}, {NEAR} + 4({job})
                sltu  {x}, {z}, {x}
                sltu  {y}, {y}, {z}
                or    {x}, {x}, {y}
                beqz  {x}, 9f
                nop
             7: move  {p}, {a}",
                cull_and_leave!();
            MODE = const MODE as u32, LENGTH = const words(LOOK),
            FORWARD_DEPTHS = const offset_of!(Job, forward_depths), ENTRIES = const offset_of!(Job, entries), NEAR = const offset_of!(Job, near),
            RUN_START = const offset_of!(Job, run_start), MARKER = const offset_of!(Job, marker),
            RESTORE = const offset_of!(Job, restore),
            shift_z = out(reg) _, entries = out(reg) _, signs = out(reg) _,
        );
    }
}
