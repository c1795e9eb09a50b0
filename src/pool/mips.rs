//! The pool's hot loops, scheduled by hand.
//!
//! A load from RAM takes the time of nine instructions, but six that do not need its result run
//! meanwhile. The compiler does not know that. Here each word is fetched a particle ahead, with
//! six instructions after it, so most of the arithmetic is free. The look-ahead reads the sixteen
//! bytes after the last particle and ignores them. A pool has those as its margin.
//!
//! x and y travel together as halves of one word. Flipping bit 15 makes the low half unsigned, so
//! that adding to it never carries into the high half.
//!
//! `asm!` cannot declare that it changes HI and LO, and the compiler keeps products there across
//! it. So each loop that multiplies is inlined only into an `#[inline(never)]` function with no
//! multiply of its own.

#![allow(unsafe_code)]

use super::{Particle, particle::Birth, portable::RECIPROCAL};
use crate::{
    gpu::{Link, Packet, RectFlat, command},
    math::LcgRng,
};
use core::arch::asm;

/// Makes `run` one run of new particles, with velocities from `rng.signed(range)`. While the multiplier
/// takes the generator two steps on, shifts and adds find the step between.
#[inline]
pub(super) fn fill_square(run: &mut [Particle], birth: Birth, rng: &mut LcgRng, range: u32) {
    if run.is_empty() {
        return;
    }
    let (ttl, mut state) = (u32::from(birth.ttl()), rng.state());
    let color = birth.look & 0xFF_FFFF | (run.len() as u32) << 24;
    let slots = run.as_mut_ptr_range();
    // SAFETY: it writes each particle of `run` whole, and any bits are a `Particle`.
    unsafe {
        asm!(
            ".set push", ".set noreorder", ".set noat",
            "   nop
             2: addiu {dst}, {dst}, 16
                multu {two_steps}, {state}
                sll   {x}, {state}, 6               # one step: 63 * 15 * 9 * (2^17 - 63 * 21)
                subu  {x}, {x}, {state}
                sll   {t}, {x}, 2
                addu  {t}, {t}, {x}
                sll   {t}, {t}, 2
                addu  {t}, {t}, {x}
                sll   {x}, {state}, 17
                subu  {x}, {x}, {t}
                sll   {t}, {x}, 6
                subu  {x}, {t}, {x}
                sll   {t}, {x}, 4
                subu  {x}, {t}, {x}
                sll   {t}, {x}, 3
                mflo  {state}
                addu  {x}, {t}, {x}
                addiu {x}, {x}, {increment}
                multu {span}, {x}
                addu  {state}, {state}, {two_increments}
                sw    {position}, -16({dst})
                sw    {life}, -8({dst})
                sw    {color}, -4({dst})
                mfhi  {x}
                subu  {x}, {x}, {range}
                sh    {x}, -12({dst})
                multu {span}, {state}
                mfhi  {x}
                subu  {x}, {x}, {range}
                bne   {dst}, {end}, 2b
                sh    {x}, -10({dst})",
            ".set pop",
            dst = inout(reg) slots.start => _,
            end = in(reg) slots.end,
            state = inout(reg) state,
            two_steps = in(reg) LcgRng::MULTIPLIER.wrapping_mul(LcgRng::MULTIPLIER),
            two_increments = in(reg) LcgRng::INCREMENT.wrapping_mul(LcgRng::MULTIPLIER + 1),
            increment = const LcgRng::INCREMENT,
            span = in(reg) 2 * range + 1,
            range = in(reg) range,
            position = in(reg) birth.position,
            life = in(reg) ttl << 8 | ttl << 24,
            color = in(reg) color,
            x = out(reg) _, t = out(reg) _,
            options(nostack),
        );
    }
    *rng = LcgRng::new(state);
}

/// Steps the run from `src` to `stop`, writing at `$dst`. `vel` and `frac` hold words 1 and 2 of
/// the particle at `src`, before and after. `life` holds the run's new `ttl` and its `spawn_ttl`.
#[rustfmt::skip]
macro_rules! step_run {
    ($dst:literal, $copy_color:literal, $store_position:literal) => { concat!(
        "5: lw    {pos}, 0({src})
            xori  {sum}, {vel}, 0x8000
            addu  {vel}, {vel}, {gravity}
            and   {frac}, {frac}, {frac_mask}
            addu  {sum}, {sum}, {frac}          # sixteenths to move, x biased by 0x8000
            sw    {vel}, 4(", $dst, ")
            and   {frac}, {sum}, {frac_mask}
            lw    {vel}, 20({src})
            or    {frac}, {frac}, {life}
            sw    {frac}, 8(", $dst, ")
            sra   {sum}, {sum}, 4
            and   {sum}, {sum}, {whole_mask}    # pixels to move, x biased by 0x800
            addiu {sum}, {sum}, -0x800
            xori  {pos}, {pos}, 0x8000
            lw    {frac}, 24({src})
            addu  {pos}, {pos}, {sum}
            xori  {pos}, {pos}, 0x8000
            addiu {src}, {src}, 16
        ", $copy_color, "
            bne   {src}, {stop}, 5b
        ", $store_position, "\n"
    ) };
}

/// Reads the head of the run at `src`, and goes to label 7 if the run dies now.
macro_rules! open_run {
    () => {
        "lw    {color}, 12({src})
         and   {life}, {frac}, {frac_mask}
         subu  {life}, {frac}, {life}
         addiu {life}, {life}, -0x100
         andi  {sum}, {life}, 0xFF00
         srl   {stop}, {color}, 24
         sll   {stop}, {stop}, 4
         beqz  {sum}, 7f
         addu  {stop}, {stop}, {src}\n"
    };
}

/// [`portable::update`](super::portable::update), for whole runs in which nothing wraps or
/// saturates.
#[inline]
pub(super) fn update(live: &mut [Particle], gravity: i16) -> usize {
    if live.is_empty() {
        return 0;
    }
    let range = live.as_mut_ptr_range();
    let survivors_end: *mut Particle;
    // SAFETY: `live` is a whole number of runs, so `src` meets `end` exactly, and `dst` never
    // passes `src`. Every store is therefore inside `live`.
    unsafe {
        asm!(
            ".set push", ".set noreorder", ".set noat",
            "   lw    {frac}, 8({src})
                lw    {vel}, 4({src})",
            // Until a run dies, particles stay where they are.
            "2: move  {dst}, {src}",
            open_run!(),
            step_run!("{src}", "", "sw {pos}, -16({src})"),
            "   bne   {src}, {end}, 2b
                nop
                b     9f
                move  {dst}, {src}",
            // After that, they move down over the gap.
            "3:",
            open_run!(),
            step_run!("{dst}", "sw {color}, 12({dst})\n sw {pos}, 0({dst})", "addiu {dst}, {dst}, 16"),
            "   bne   {src}, {end}, 3b
                nop
                b     9f
                nop
             7: lw    {frac}, 8({stop})
                lw    {vel}, 4({stop})
                bne   {stop}, {end}, 3b
                move  {src}, {stop}
             9:",
            ".set pop",
            src = inout(reg) range.start => _,
            end = in(reg) range.end,
            gravity = in(reg) i32::from(gravity) << 16,
            frac_mask = in(reg) 0x000F_000F,
            whole_mask = in(reg) 0xFFFF_0FFFu32,
            dst = out(reg) survivors_end,
            stop = out(reg) _, pos = out(reg) _, vel = out(reg) _, frac = out(reg) _,
            color = out(reg) _, life = out(reg) _, sum = out(reg) _,
            options(nostack),
        );
    }
    (survivors_end.addr() - range.start.addr()) / size_of::<Particle>()
}

/// [`portable::render`](super::portable::render), for as many whole runs as are sure to fit.
/// Returns how many particles it read and how many rects it wrote.
#[inline]
pub(super) fn render(
    live: &[Particle],
    rects: &mut [RectFlat],
    link: Link,
    shake: (i16, i16),
) -> (usize, usize) {
    let readable = live[..live.len().min(rects.len())].as_ptr_range();
    // Past this, the low half could carry a far particle all the way round into view.
    if readable.is_empty() || (shake.0.unsigned_abs() | shake.1.unsigned_abs()) >= 1 << 14 {
        return (0, 0);
    }
    // Leaves each half in 0..2048 exactly when the GPU can reach it.
    let offset = ((i32::from(shake.1) + 1024) << 16) + i32::from(shake.0) + 1024 - 0x8000;
    let first = rects.as_mut_ptr();
    let (read_end, written_end): (*const Particle, *mut RectFlat);
    // SAFETY: a run is drawn only if it ends by `limit`, and each particle writes at most one rect,
    // so no more than `rects.len()` are written. `spawn_ttl` is a byte, and indexes 256 entries.
    unsafe {
        asm!(
            ".set push", ".set noreorder", ".set noat",
            "   lw    {pos}, 0({src})
             2: lw    {size}, 8({src})
                lw    {color}, 12({src})
                srl   {a}, {size}, 24               # spawn_ttl
                sll   {b}, {a}, 2
                addu  {b}, {b}, {reciprocals}
                andi  {size}, {size}, 0xFF00
                srl   {size}, {size}, 8             # ttl
                srl   {stop}, {color}, 24
                lw    {share}, 0({b})
                sll   {stop}, {stop}, 4
                addu  {stop}, {stop}, {src}
                sltu  {b}, {limit}, {stop}
                bnez  {b}, 9f
                sll   {b}, {size}, 1
                multu {size}, {share}               # the small operand first: it sets the time
                sltu  {a}, {a}, {b}
                addiu {a}, {a}, 2
                sll   {size}, {a}, 16
                or    {size}, {size}, {a}
                mflo  {share}
                andi  {a}, {color}, 0xFF
                srl   {b}, {color}, 8
                multu {a}, {share}
                andi  {b}, {b}, 0xFF
                srl   {color}, {color}, 16
                mflo  {a}
                andi  {color}, {color}, 0xFF
                srl   {a}, {a}, 24
                multu {b}, {share}
                mflo  {b}
                srl   {b}, {b}, 24
                sll   {b}, {b}, 8
                multu {color}, {share}
                or    {a}, {a}, {b}
                lui   {b}, {opcode}
                or    {a}, {a}, {b}
                mflo  {color}
                srl   {color}, {color}, 24
                sll   {color}, {color}, 16
                or    {color}, {color}, {a}

             5: xori  {a}, {pos}, 0x8000
                lw    {pos}, 16({src})
                addu  {a}, {a}, {offset}
                and   {b}, {a}, {outside}
                bnez  {b}, 7f
                addiu {src}, {src}, 16
                addu  {a}, {a}, {unbias}
                xor   {a}, {a}, {signs}
                addiu {header}, {header}, 16
                sw    {header}, 0({out})
                sw    {color}, 4({out})
                sw    {a}, 8({out})
                sw    {size}, 12({out})
                bne   {src}, {stop}, 5b
                addiu {out}, {out}, 16
             6: bne   {src}, {limit}, 2b
                nop
                b     9f
                nop
             7: bne   {src}, {stop}, 5b
                nop
                b     6b
                nop
             9:",
            ".set pop",
            src = inout(reg) readable.start => read_end,
            out = inout(reg) first => written_end,
            header = inout(reg) link.header(RectFlat::WORDS) => _,
            limit = in(reg) readable.end,
            offset = in(reg) offset,
            reciprocals = in(reg) RECIPROCAL.as_ptr(),
            outside = in(reg) 0xF800_F800u32,
            unbias = in(reg) 0x7C00_7C00,
            signs = in(reg) 0x8000_8000u32,
            opcode = const command::RECT >> 16,
            stop = out(reg) _, pos = out(reg) _, color = out(reg) _, size = out(reg) _,
            share = out(reg) _, a = out(reg) _, b = out(reg) _,
            options(nostack),
        );
    }
    (
        (read_end.addr() - readable.start.addr()) / size_of::<Particle>(),
        (written_end.addr() - first.addr()) / size_of::<RectFlat>(),
    )
}
