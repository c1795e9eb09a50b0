//! The loop for streaks. A second MVMVA, by V2, gives how far a track's tail is from its head.

use super::{Pose, Spray, Tracks};
use crate::stateless::part::Track;
use core::mem::offset_of;

/// As `points::run`. At 4 `WORDS` the line fades to black.
///
/// # Safety
///
/// As for `points::run`.
#[inline(never)]
pub unsafe fn run<const WORDS: usize>(
    spray: &Spray,
    pose: &Pose,
    tracks: Tracks<'_>,
    mut out: u32,
) -> [u32; 3] {
    let (stride, first) =
        (tracks.stride * size_of::<Track>(), tracks.from.as_ptr().expose_provenance());
    let (last_node, culled): (u32, u32);
    // SAFETY: as the caller promises.
    unsafe {
        core::arch::asm!(
            ".set push", ".set noreorder", ".set noat",
            "   lw    $8, {OFFSET}({t})
                lw    $9, {OFFSET} + 4({t})
                lw    $10, {OFFSET} + 8({t})
                lw    {x}, {FLIGHT}({t})
                lw    {command}, {COMMAND}({t})
                lw    {y}, {WEIGHT}({z})
                lw    {t}, {TAIL} + 8({z})",
                load_offset!(),
            "   mtc2  {x}, $3
                sll   {y}, {y}, 16
                or    {x}, {x}, {y}
                mtc2  {x}, $2
                andi  {t}, {t}, 0xFFFF
                mtc2  {t}, $4
                mtc2  {t}, $5
                lw    $8, 0({p})
                lw    $9, 4({p})
                lw    $10, 8({p})
                lw    {mask_xy}, {MASKS}({z})
                lw    {y}, {MASKS} + 4({z})
                lw    {mask_z}, {MASKS} + 8({z})
                lw    {tail_xy}, {TAIL}({z})
                lw    {tail_z}, {TAIL} + 4({z})
                lw    {least}, {BOUNDS}({z})
                lw    {most}, {BOUNDS} + 4({z})
                lw    {near}, {DEPTHS}({z})
                lw    {depths}, {DEPTHS} + 4({z})
                sll   {y}, {y}, 16
                or    {mask_xy}, {mask_xy}, {y}
                move  {culled}, $0
                addiu {out}, {out}, 4
                addiu {full}, {out}, 4 * {NODE}
             2:",
                load_track!(),
            "   addu  {p}, {p}, {stride}
                sw    {command}, 0({out})",
                mix!(),
            "   lw    $8, 0({p})
                mfc2  {x}, $25
                mfc2  {y}, $26
                mfc2  {z}, $27
                .word 0x4A4B6012                    # MVMVA: the light matrix times V2
                lw    $9, 4({p})
                andi  {x}, {x}, 0xFFFF
                sll   {y}, {y}, 16
                or    {x}, {x}, {y}
                and   {x}, {x}, {mask_xy}
                and   {z}, {z}, {mask_z}
                mtc2  {x}, $0
                mtc2  {z}, $1
                mfc2  {t}, $25
                mfc2  {y}, $26
                mfc2  {u}, $27
                .word 0x4A180001                    # RTPS
                lw    $10, 8({p})
                addu  {x}, {x}, {t}
                sll   {y}, {y}, 16
                addu  {x}, {x}, {y}
                addu  {x}, {x}, {tail_xy}
                addu  {z}, {z}, {u}
                addu  {z}, {z}, {tail_z}
                mtc2  {x}, $0
                mtc2  {z}, $1
                mfc2  {z}, $19
                mfc2  {x}, $14
                .word 0x4A180001
                subu  {z}, {z}, {near}
                sltu  {t}, {depths}, {z}
                sw    {x}, 4({out})
            .if {WORDS} == 4
                sw    $0, 8({out})
            .endif
                addu  {u}, {x}, {least}
                subu  {v}, {most}, {x}
                lui   {y}, 0x100
                ori   {y}, {y}, 0x100
                subu  {x}, {y}, {x}
                mfc2  {z}, $19
                mfc2  {y}, $14
                subu  {z}, {z}, {near}
                sltu  {z}, {depths}, {z}
                or    {t}, {t}, {z}
                addu  {z}, {y}, {least}             # Are both ends beyond one side?
                and   {u}, {u}, {z}
                subu  {z}, {most}, {y}
                and   {v}, {v}, {z}
                or    {u}, {u}, {v}
                andi  {z}, {u}, 0x8000
                srl   {u}, {u}, 31
                or    {t}, {t}, {z}
                or    {t}, {t}, {u}
                addu  {x}, {x}, {y}                 # Are they over 256 pixels apart?
                andi  {z}, {x}, 0xFE00
                srl   {x}, {x}, 25
                or    {t}, {t}, {z}
                or    {t}, {t}, {x}
                bnez  {t}, 5f
                sw    {y}, 4 * {WORDS} - 4({out})
                addiu {out}, {out}, 4 * {WORDS}
                bne   {out}, {full}, 7f
                lui   {t}, {NODE} << 8
                or    {t}, {t}, {out}
                sw    {t}, -4 - 4 * {NODE}({out})
                addiu {out}, {out}, 4
                b     7f
                addiu {full}, {out}, 4 * {NODE}
             5: addiu {culled}, {culled}, 1
             7: bne   {p}, {end}, 2b
                nop
                addiu {full}, {full}, -4 - 4 * {NODE}",
            ".set pop",
            WORDS = const WORDS, NODE = const crate::gpu::MAX_NODE_WORDS / WORDS * WORDS,
            OFFSET = const offset_of!(Pose, offset), FLIGHT = const offset_of!(Pose, flight),
            COMMAND = const offset_of!(Pose, command), WEIGHT = const offset_of!(Spray, weight),
            MASKS = const offset_of!(Spray, masks), BOUNDS = const offset_of!(Spray, bounds),
            DEPTHS = const offset_of!(Spray, depths), TAIL = const offset_of!(Spray, tail),
            z = inout(reg) core::ptr::from_ref(spray) => _, t = inout(reg) core::ptr::from_ref(pose) => _,
            p = inout(reg) first => _, end = in(reg) first + tracks.count * stride, stride = in(reg) stride,
            out = inout(reg) out, full = out(reg) last_node, culled = out(reg) culled,
            x = out(reg) _, y = out(reg) _, u = out(reg) _, v = out(reg) _, command = out(reg) _,
            mask_xy = out(reg) _, mask_z = out(reg) _, tail_xy = out(reg) _, tail_z = out(reg) _,
            least = out(reg) _, most = out(reg) _, near = out(reg) _, depths = out(reg) _,
            out("$8") _, out("$9") _, out("$10") _,
            options(nostack),
        );
    }
    [out, last_node, culled]
}
