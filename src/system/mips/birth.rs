//! Plain births from an emitter that is standing still. `sample::sample` is the twin.
//!
//! The time goes on up to twenty multiplies a birth. The loads and all else are done while they run.

#![allow(unsafe_code)]

use crate::{
    math::{MIX_FACTORS, Raw, SINE},
    system::{
        program::Program,
        sample::OTHER_SIDE,
        schedule::Batch,
        slots::{At, EXPIRY_SHIFT, List, NEXT_MASK, Slot},
        stream::Stream,
    },
};
use core::{arch::asm, mem::offset_of};

/// One step of `Dice`.
#[rustfmt::skip]
macro_rules! roll {
    ($from:literal, $to:literal) => { concat!(
        "sll {t}, ", $from, ", 13\n xor ", $to, ", ", $from, ", {t}
         srl {t}, ", $to, ", 17\n xor ", $to, ", ", $to, ", {t}
         sll {t}, ", $to, ", 5\n xor ", $to, ", ", $to, ", {t}\n"
    ) };
}

/// Backs one axis up by the part of the tick before the birth, and stores its step. Leaves the
/// position in `{a}`.
#[rustfmt::skip]
macro_rules! finish_axis {
    ($v:literal, $offset:literal) => { concat!(
        "   lw    {b}, {GRAVITY}+", $offset, "({stream})
            beqz  {drag}, 4f
            sll   {t}, ", $v, ", 2
            mult  {t}, {drag}
            mfhi  {t}
            subu  {b}, {b}, {t}
         4: beqz  {b}, 5f
            sll   {t}, {b}, 2
            mult  {t}, {share}
            mfhi  {b}
         5: sra   {t}, {b}, 1
            subu  {t}, ", $v, ", {t}
            sll   {t}, {t}, 2
            mult  {t}, {share}
            lw    {t}, {LAG}+", $offset, "({stream})
            lw    {a}, {POSITION}+", $offset, "({stream})
            subu  ", $v, ", ", $v, ", {b}
            subu  ", $v, ", ", $v, ", {t}
            sw    ", $v, ", {V}+", $offset, "({slot})
            lui   {b}, {WORLD}
            mfhi  {t}
            addu  {a}, {a}, {b}
            subu  {a}, {a}, {t}\n"
    ) };
}

/// Fills the slots of `born`.
#[inline(never)]
pub fn sow_plain<const D: usize, A>(
    program: &Program<'_, D>,
    stream: &Stream<'_, D, A>,
    slots: &mut [Slot<D>],
    born: List,
    batch: &Batch,
) {
    if born.head().is_none() {
        return;
    }
    let base = slots.as_mut_ptr().expose_provenance() - size_of::<Slot<D>>();
    // SAFETY: it follows links from the head of `born` and writes only those slots. It reads fields of
    // `stream` and `program`, and tables at indices that are masked to their lengths.
    unsafe {
        asm!(
            ".set push", ".set noreorder", ".set noat",
            "2: addu  {slot}, {slot}, {base}
                srl   {t}, {keyed}, 16
                xor   {t}, {t}, {keyed}
                li    {a}, {MIX_0}
                multu {t}, {a}
                lw    {link}, 0({slot})
                addiu {keyed}, {keyed}, 1
                sll   {share}, {late}, 14
                li    {a}, {NEXT_MASK}
                and   {link}, {link}, {a}
                li    {a}, {MIX_1}
                mflo  {x}
                srl   {t}, {x}, 15
                xor   {x}, {x}, {t}
                xor   {x}, {x}, {twist}
                multu {x}, {a}
                lw    {b}, {SPEED_SPAN}({stream})
                sll   {z}, {late}, 1                # which third of the tick
                addu  {z}, {z}, {late}
                ori   {t}, $0, 0xFFFF
                addu  {z}, {z}, {t}
                srl   {z}, {z}, 16
                sll   {b}, {b}, 2
                mflo  {x}
                srl   {t}, {x}, 16
                xor   {x}, {x}, {t}                 # lifetime and seed",
                roll!("{x}", "{y}"),
            "   srl   {t}, {y}, 16                  # speed and turn
                sll   {t}, {t}, 14
                mult  {t}, {b}
                srl   {t}, {x}, 27
                sll   {t}, {t}, 2
                addu  {t}, {t}, {program}
                lw    {a}, {LIFETIMES}({t})
                lw    {speed}, {SPEED_LEAST}({stream})
                andi  {x}, {x}, 0xFFFC
                or    {x}, {x}, {z}
                srl   {t}, {a}, 16
                sll   {t}, {t}, 16
                or    {x}, {x}, {t}
                sw    {x}, 4({slot})
                mfhi  {t}
                addu  {speed}, {speed}, {t}
                sll   {speed}, {speed}, 2
                addu  {a}, {a}, {clock}
                sll   {a}, {a}, {EXPIRY}
                or    {a}, {a}, {link}
                sw    {a}, 0({slot})
            .if {D} == 3",
                roll!("{y}", "{z}"),
            "   srl   {a}, {z}, 16
                andi  {z}, {z}, 0xFFFF
                sltu  {t}, {a}, {z}
                bnez  {t}, 3f
                addiu {y}, {y}, 32
                move  {z}, {a}
             3: multu {z}, {spread}
                srl   {y}, {y}, 5
                andi  {y}, {y}, 0x7FE
                la    {t}, {SINE}
                addu  {x}, {y}, {t}
                mflo  {a}
                srl   {a}, {a}, 16                  # the sine of half the angle from the axis
                srl   {b}, {a}, 5
                multu {a}, {a}
                andi  {b}, {b}, 0x7FE
                la    {t}, {OTHER_SIDE}
                addu  {b}, {b}, {t}
                lhu   {b}, 0({b})
                mflo  {y}
                srl   {y}, {y}, 15
                lui   {t}, 1
                multu {a}, {b}
                subu  {y}, {t}, {y}
                sll   {y}, {y}, 14
                lh    {z}, 0({x})
                mflo  {a}
                srl   {a}, {a}, 14
                sll   {a}, {a}, 14
                mult  {speed}, {a}
                lh    {x}, 512({x})
                sll   {z}, {z}, 18
                mfhi  {a}
                sll   {a}, {a}, 2
                sll   {x}, {x}, 18
                mult  {a}, {z}
                lw    {b}, {SIGN}({stream})
                mfhi  {z}
            .else
                andi  {y}, {y}, 0xFFFF
                sll   {y}, {y}, 1
                ori   {t}, $0, 0xFFFF
                subu  {y}, {y}, {t}
                mult  {y}, {spread}
                lw    {b}, {SIGN}({stream})
                la    {a}, {SINE}
                li    {t}, 0x208000                 # round to an angle, and then to a step
                mflo  {y}
                addu  {y}, {y}, {t}
                srl   {y}, {y}, 21
                andi  {y}, {y}, 0x7FE
                addu  {y}, {y}, {a}
                lh    {x}, 0({y})
                lh    {y}, 512({y})
                sll   {x}, {x}, 18
                sll   {y}, {y}, 18
                move  {a}, {speed}
            .endif
                nop
                nop
                mult  {a}, {x}
                mfhi  {x}
                nop
                nop
                mult  {speed}, {y}
                lbu   {a}, {UPRIGHT}({stream})
                mfhi  {y}
                xor   {y}, {y}, {b}
                bnez  {a}, 6f
                subu  {y}, {y}, {b}

                # Reflect it to its aim.
                lw    {a}, {MIRROR}({stream})
                sll   {t}, {x}, 2
                sll   {a}, {a}, 14
                mult  {t}, {a}
                lw    {b}, {MIRROR}+4({stream})
                sll   {t}, {y}, 2
                mfhi  {depth}
                sll   {b}, {b}, 14
                nop
                mult  {t}, {b}
            .if {D} == 3
                lw    {speed}, {MIRROR}+8({stream})
                mfhi  {t}
                addu  {depth}, {depth}, {t}
                sll   {speed}, {speed}, 14
                sll   {t}, {z}, 2
                mult  {t}, {speed}
            .endif
                mfhi  {t}
                addu  {depth}, {depth}, {t}
                sll   {depth}, {depth}, 2
                mult  {depth}, {a}
                mfhi  {t}
                subu  {x}, {x}, {t}
                nop
                mult  {depth}, {b}
                mfhi  {t}
                subu  {y}, {y}, {t}
            .if {D} == 3
                nop
                mult  {depth}, {speed}
                mfhi  {t}
                subu  {z}, {z}, {t}
            .endif
             6:",
                finish_axis!("{x}", "0"),
            "   beqz  {late}, 7f
                addiu {t}, {late}, -1
                srl   {t}, {t}, 8
                srl   {a}, {a}, 8
                sll   {a}, {a}, 8
                or    {a}, {a}, {t}
             7: sw    {a}, 8({slot})",
                finish_axis!("{y}", "4"),
            "   sw    {a}, 12({slot})
            .if {D} == 3",
                finish_axis!("{z}", "8"),
            "   sw    {a}, 16({slot})
            .endif
                addu  {late}, {late}, {interval}
                srl   {t}, {late}, 16
                beqz  {t}, 8f
                move  {slot}, {link}
                lui   {late}, 1
             8: bnez  {link}, 2b
                nop",
            ".set pop",
            D = const D, V = const 8 + 4 * D, EXPIRY = const EXPIRY_SHIFT, NEXT_MASK = const NEXT_MASK,
            WORLD = const Raw::<D>::WORLD >> 16,
            MIX_0 = const MIX_FACTORS[0], MIX_1 = const MIX_FACTORS[1],
            SINE = sym SINE, OTHER_SIDE = sym OTHER_SIDE,
            LIFETIMES = const offset_of!(Program<'_, D>, lifetimes.choices),
            SPEED_LEAST = const offset_of!(Stream<'_, D, A>, plan.speed.0),
            SPEED_SPAN = const offset_of!(Stream<'_, D, A>, plan.speed.1),
            GRAVITY = const offset_of!(Stream<'_, D, A>, plan.gravity),
            LAG = const offset_of!(Stream<'_, D, A>, plan.lag),
            POSITION = const offset_of!(Stream<'_, D, A>, nozzle.position),
            MIRROR = const offset_of!(Stream<'_, D, A>, nozzle.aim.mirror),
            SIGN = const offset_of!(Stream<'_, D, A>, nozzle.aim.sign),
            UPRIGHT = const offset_of!(Stream<'_, D, A>, nozzle.aim.upright),
            stream = in(reg) core::ptr::from_ref(stream),
            program = in(reg) core::ptr::from_ref(program),
            base = in(reg) base,
            slot = inout(reg) At::bits(born.head()) => _,
            keyed = inout(reg) stream.nozzle.key.wrapping_add(stream.nozzle.serial) => _,
            twist = in(reg) stream.nozzle.key.rotate_left(11),
            late = inout(reg) batch.first => _,
            interval = in(reg) batch.interval,
            clock = in(reg) stream.clock,
            spread = in(reg) program.spread,
            drag = in(reg) stream.plan.drag << 14,
            share = out(reg) _, link = out(reg) _, speed = out(reg) _, depth = out(reg) _,
            x = out(reg) _, y = out(reg) _, z = out(reg) _, a = out(reg) _, b = out(reg) _, t = out(reg) _,
            options(nostack),
        );
    }
}
