//! The 3D loop. It stops at a particle whose size or slot needs clamping, or that is fading.

use super::{Job, words};

/// With `MODE`, each node starts with the mode word, as in `Linker::prepend`.
///
/// # Safety
///
/// As for `flat::run`, and `job` must keep depths within its table. The GTE must be set up.
#[inline(never)]
pub unsafe fn run<const LOOK: u32, const MODE: bool, const RICH: bool, const BETWEEN: bool>(
    job: &mut Job,
) {
    // SAFETY: as the caller promises. The only other words that it writes are in nodes of this run.
    unsafe {
        kernel!(job, 3, 4 + 4 * MODE as usize;
            "   lw    {shift_z}, {SHIFT} + 8({job})
                lw    {entries}, {ENTRIES}({job})
                lw    $30, {RUN_START}({job})
                li    {signs}, 0x80008000
                lw    $31, {MODE_WORD}({job})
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
                sw    {b}, {O}({out})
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
                bltz  {entries}, 8f
                sll   {z}, {z}, 2
                addu  {z}, {z}, {entries}
             3:
            .if {LOOK} == {SIZED_RECT} || {LOOK} == {QUAD}
                mfc2  {x}, $24
            .if {LOOK} == {QUAD}
                lw    {t}, {SIZE}({table})
            .else
                move  {t}, {extra}
            .endif
                srl   {x}, {x}, 8
                multu $31, {x}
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
                store_quad!(),
            ".endif
                lw    {t}, 0({z})
                move  {p}, {a}
                sw    {out}, 0({z})
            .if {LOOK} == {SIZED_RECT}
                srl   {z}, {x}, 1
                sll   $31, {z}, 16
                or    {z}, {z}, $31
                xori  {y}, {y}, 0x8000
                subu  {y}, {y}, {z}
                xori  {y}, {y}, 0x8000
            .endif
            .if {LOOK} != {QUAD}
                sw    {y}, {O} + 4({out})
            .endif
            .if {LOOK} == {RECT}
                srlv  {x}, {x}, {shift_z}
            .endif
            .if {LOOK} == {RECT} || {LOOK} == {SIZED_RECT}
                sll   {y}, {x}, 16
                or    {x}, {x}, {y}
            .elseif {LOOK} == {SPRITE} && !{RICH}
                sw    {extra}, {O} + 8({out})
            .elseif {LOOK} == {ODD_SPRITE}
                sw    {extra}, {O} + 12({out})
            .endif
            .if {MODE} && {RICH}
                lw    $31, {MODE_WORD}({job})
            .elseif {LOOK} == {QUAD}
                lw    {x}, {RESTORE}({job})
            .endif
            .if {MODE}
                subu  {z}, {out}, $30
            .endif
                lw    {a}, 0({p})
            .if {LOOK} == {RECT} || {LOOK} == {SIZED_RECT}
                sw    {x}, {O} + 8({out})
            .endif
            .if {MODE}
                sw    $31, 4({out})
                subu  {y}, {t}, $30
                sltu  {y}, {y}, {z}
                lui   {x}, {LENGTH} << 8
                beqz  {y}, 12f
                or    {x}, {x}, {t}
                lw    {y}, 0({t})                   # It joins a node of ours, which loses its mode word.
                addiu {x}, {x}, 4
                sw    {x}, 0({out})
                lui   {z}, 0x100
                subu  {y}, {y}, {z}
                sw    {y}, 4({t})
            .elseif {LOOK} <= {RECT}
                or    {y}, {t}, {extra}
                sw    {y}, 0({out})
            .else
                lui   {y}, {LENGTH} << 8
                or    {y}, {y}, {t}
            .if {LOOK} == {QUAD}
                bnez  {x}, 12f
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
                move  {y}, {x}
                lw    {x}, {RESTORE}({job})
                lui   {z}, 0x100
                beqz  {x}, 5b
                sw    {y}, 0({out})
            .elseif {LOOK} == {QUAD}
                lw    $30, {RUN_START}({job})
                lui   {z}, 0x100
                subu  {t}, {t}, $30
                subu  $30, {out}, $30
                sltu  {t}, {t}, $30
                bnez  {t}, 5b
                nop
            .endif
            .if {MODE} || {LOOK} == {QUAD}
                addu  {y}, {y}, {z}
                sw    {y}, 0({out})
                sw    {x}, 4 + 4 * {LENGTH}({out})
                b     5b
                addiu {out}, {out}, 4
            .endif

             8: b     3b                            # A forward table.
                subu  {z}, {entries}, {z}

             6: lw    {x}, {NEAR}({job})            # Not of an easy depth. Is it in view at all?
                lw    {y}, {NEAR} + 4({job})
                sltu  {x}, {z}, {x}
                sltu  {y}, {y}, {z}
                or    {x}, {x}, {y}
                beqz  {x}, 9f
                nop
             7: move  {p}, {a}",
                cull_and_leave!();
            MODE = const MODE as u32, LENGTH = const words(LOOK) + MODE as usize,
            ENTRIES = const offset_of!(Job, entries), NEAR = const offset_of!(Job, near),
            RUN_START = const offset_of!(Job, run_start), MODE_WORD = const offset_of!(Job, mode),
            RESTORE = const offset_of!(Job, restore),
            shift_z = out(reg) _, entries = out(reg) _, signs = out(reg) _,
        );
    }
}
