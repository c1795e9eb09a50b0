//! The loop for looks that need one point. Four tracks are under way at once: one is loaded, one mixed, one
//! projected and one stored.

use super::{Pose, Spray, Stamp, Tracks};
use crate::stateless::part::Track;
use core::mem::offset_of;

/// The value of `KIND` that leaves spots. The others are those of [`Stamp`].
pub const SPOTS: u32 = 9;

/// Returns the address after the last word, that of the last node, and how many were culled.
///
/// # Safety
///
/// There must be a track, and room at `out`. The GTE must be lent with its mixer.
#[inline(never)]
pub unsafe fn run<const KIND: u32, const WORDS: usize, const SAFE: bool>(
    spray: &Spray,
    pose: &Pose,
    tracks: Tracks<'_>,
    mut out: u32,
) -> [u32; 3] {
    let stride = tracks.stride * size_of::<Track>();
    let (last_node, culled): (u32, u32);
    let first = tracks.from.as_ptr().expose_provenance();
    // SAFETY: as the caller promises.
    unsafe {
        core::arch::asm!(
            ".set push", ".set noreorder", ".set noat",
            ".macro read_mixed
                mfc2  {x}, $25
                mfc2  {y}, $26
                mfc2  {z}, $27
            .endm
            .macro pack_but_for_last
            .if {SAFE}
                andi  {x}, {x}, 0xFFFF
            .else
                and   {x}, {x}, {mask_x}
                and   {y}, {y}, {mask_y}
                and   {z}, {z}, {mask_z}
            .endif
                sll   {y}, {y}, 16
            .endm
            .macro pack
                pack_but_for_last
                or    {x}, {x}, {y}
            .endm

            .if {KIND} >= {SCALED}
                lw    $8, {DETAIL}({t})
                lw    {command}, {COMMAND}({t})
                .word 0x48C8D800                    # ctc2 $8, DQA
            .else
                lw    {command}, {COMMAND}({t})
            .if {WORDS} > 2
                lw    {texel}, {DETAIL}({t})
            .endif
            .endif
                lw    $8, {OFFSET}({t})
                lw    $9, {OFFSET} + 4({t})
                lw    $10, {OFFSET} + 8({t})
                lw    {x}, {FLIGHT}({t})
                lw    {y}, {WEIGHT}({spray})",
                load_offset!(),
            "   lw    $8, 0({p})
                lw    $9, 4({p})
                lw    $10, 8({p})
                mtc2  {x}, $3
                sll   {y}, {y}, 16
                or    {x}, {x}, {y}
                mtc2  {x}, $2",
                load_track!(),
            "   addu  {p}, {p}, {stride}
                lw    $8, 0({p})",
                mix!(),
            "   lw    $9, 4({p})
                lw    $10, 8({p})
            .if !{SAFE}
                lw    {mask_x}, {MASKS}({spray})
                lw    {mask_y}, {MASKS} + 4({spray})
                lw    {mask_z}, {MASKS} + 8({spray})
            .endif
                read_mixed",
                load_track!(),
            "   pack
                mtc2  {x}, $0
                mtc2  {z}, $1
            .if {KIND} == {SPOTS}
                sw    {x}, 12({out})
                sw    {z}, 16({out})
            .else
                addiu {out}, {out}, 4
                addiu {full}, {out}, 4 * {NODE}
            .endif",
                mix!(),
            "   addu  {p}, {p}, {stride}
                lw    $8, 0({p})
                move  {culled}, $0
                read_mixed
                .word 0x4A180001                    # RTPS
                lw    $9, 4({p})
                lw    $10, 8({p})
                pack
            .if {KIND} != {SPOTS}
                lw    {least}, {BOUNDS}({spray})
                lw    {most}, {BOUNDS} + 4({spray})
            .if !{SAFE}
                lw    {near}, {DEPTHS}({spray})
                lw    {depths}, {DEPTHS} + 4({spray})
            .endif
            .if {KIND} == {SCALED}
                lw    {texel}, {SIDES} - 4({spray})
                lw    {t}, {SIDES} + 4({spray})
                lw    {spray}, {SIDES}({spray})     # Now the least side.
                sll   {t}, {t}, 8
                or    {texel}, {texel}, {t}         # The greatest, over the shift.
            .elseif {WORDS} > 3
                lw    {spray}, {SIZE}({spray})      # Now the size.
            .endif
                li    {signs}, 0x80008000
            .endif

                mtc2  {x}, $0
             2: mtc2  {z}, $1",
                load_track!(),
            "   mfc2  {xy}, $14
            .if {KIND} == {SPOTS}
                mfc2  {t}, $19
                mfc2  {y}, $24",
                mix!(),
            "   sw    {x}, 32({out})
                sw    {z}, 36({out})
                addu  {p}, {p}, {stride}
                lw    $8, 0({p})
                sw    {xy}, 0({out})
                sw    {t}, 4({out})
                sw    {y}, 8({out})
                read_mixed
                .word 0x4A180001
                lw    $9, 4({p})
                pack
                addiu {out}, {out}, 20
                lw    $10, 8({p})
                bne   {p}, {end}, 2b
                mtc2  {x}, $0
            .else
            .if !{SAFE}
                mfc2  {z}, $19
            .endif
            .if {KIND} == {SCALED}
                mfc2  {x}, $24
            .endif
                addu  {p}, {p}, {stride}",
                mix!(),
            "   lw    $8, 0({p})
            .if {KIND} == {SCALED}
                srlv  {x}, {x}, {texel}
                srl   {y}, {texel}, 8
                sltu  {t}, {y}, {x}
                beqz  {t}, 3f
                sltu  {t}, {x}, {spray}
                move  {x}, {y}
             3: beqz  {t}, 4f
                xori  {xy}, {xy}, 0x8000
                move  {x}, {spray}
             4: srl   {t}, {x}, 1
                subu  {xy}, {xy}, {t}
                sll   {t}, {t}, 16
                subu  {xy}, {xy}, {t}
                xori  {xy}, {xy}, 0x8000
                sll   {t}, {x}, 16
                or    {x}, {x}, {t}
                sw    {x}, 8({out})
                addu  {x}, {x}, {least}
                addu  {t}, {xy}, {x}
            .else
                addu  {t}, {xy}, {least}
            .endif
                subu  {y}, {most}, {xy}
                or    {t}, {t}, {y}
                and   {t}, {t}, {signs}
            .if {SAFE}
                sw    {command}, 0({out})
                sw    {xy}, 4({out})
            .else
                subu  {z}, {z}, {near}
                sltu  {z}, {depths}, {z}
                or    {t}, {t}, {z}
            .endif
                read_mixed
                .word 0x4A180001
                lw    $9, 4({p})
            .if !{SAFE}
                sw    {command}, 0({out})
                sw    {xy}, 4({out})
            .endif
            .if {WORDS} > 2 && {KIND} != {SCALED}
                sw    {texel}, 8({out})
            .endif
            .if {WORDS} > 3
                sw    {spray}, 12({out})
            .endif
                pack_but_for_last
                bnez  {t}, 5f
                or    {x}, {x}, {y}
                addiu {out}, {out}, 4 * {WORDS}
                beq   {out}, {full}, 6f
                lw    $10, 8({p})
                bne   {p}, {end}, 2b
                mtc2  {x}, $0
                b     9f
                nop

             5: lw    $10, 8({p})
                addiu {culled}, {culled}, 1
                bne   {p}, {end}, 2b
                mtc2  {x}, $0
                b     9f
                nop

             6: lui   {t}, {NODE} << 8              # The node is full, and the next is straight after it.
                or    {t}, {t}, {out}
                sw    {t}, -4 - 4 * {NODE}({out})
                addiu {out}, {out}, 4
                addiu {full}, {out}, 4 * {NODE}
                bne   {p}, {end}, 2b
                mtc2  {x}, $0
            .endif
             9: addiu {full}, {full}, -4 - 4 * {NODE}
            .purgem read_mixed
            .purgem pack_but_for_last
            .purgem pack",
            ".set pop",
            KIND = const KIND, WORDS = const WORDS, SAFE = const SAFE as u32,
            SCALED = const Stamp::Scaled as u32, SPOTS = const SPOTS,
            NODE = const crate::gpu::MAX_NODE_WORDS / WORDS * WORDS,
            OFFSET = const offset_of!(Pose, offset), FLIGHT = const offset_of!(Pose, flight),
            DETAIL = const offset_of!(Pose, detail), WEIGHT = const offset_of!(Spray, weight),
            MASKS = const offset_of!(Spray, masks), BOUNDS = const offset_of!(Spray, bounds),
            DEPTHS = const offset_of!(Spray, depths), COMMAND = const offset_of!(Pose, command),
            SIDES = const offset_of!(Spray, sides), SIZE = const offset_of!(Spray, size),
            spray = inout(reg) core::ptr::from_ref(spray) => _,
            p = inout(reg) first => _, end = in(reg) first + (tracks.count + 2) * stride, stride = in(reg) stride,
            out = inout(reg) out, full = out(reg) last_node, culled = out(reg) culled,
            x = out(reg) _, y = out(reg) _, z = out(reg) _, xy = out(reg) _,
            t = inout(reg) core::ptr::from_ref(pose) => _,
            mask_x = out(reg) _, mask_y = out(reg) _, mask_z = out(reg) _,
            least = out(reg) _, most = out(reg) _, near = out(reg) _, depths = out(reg) _, signs = out(reg) _,
            command = out(reg) _, texel = out(reg) _,
            out("$8") _, out("$9") _, out("$10") _,
            options(nostack),
        );
    }
    [out, last_node, culled]
}
