//! `memcpy` and `memset`, which nearly every program calls, in a quarter of the compiler's own size.
//!
//! They are weak, so a program may still bring its own, and assembly because the compiler would turn
//! their loops into calls to themselves.

#![allow(unsafe_code)]

core::arch::global_asm!(
    r#"
    .set push
    .set noreorder

    .section .text.memcpy, "ax"
    .balign 4
    .weak memcpy
    .type memcpy, @function
memcpy:                         # $4 to, $5 from, $6 bytes
    addu  $7, $4, $6            # The end,
    andi  $8, $6, 3
    subu  $8, $7, $8            # and the end of the whole words.
    or    $9, $4, $5
    beq   $4, $8, 3f
    move  $2, $4
    andi  $9, $9, 3
    beqz  $9, 2f
    nop
1:  lwr   $9, 0($5)             # A misaligned word takes two loads and two stores.
    lwl   $9, 3($5)
    addiu $4, $4, 4
    addiu $5, $5, 4
    swr   $9, -4($4)
    bne   $4, $8, 1b
    swl   $9, -1($4)
    b     3f
    nop
2:  lw    $9, 0($5)
    addiu $4, $4, 4
    addiu $5, $5, 4
    bne   $4, $8, 2b
    sw    $9, -4($4)
3:  beq   $4, $7, 5f
    nop
4:  lbu   $9, 0($5)
    addiu $4, $4, 1
    addiu $5, $5, 1
    bne   $4, $7, 4b
    sb    $9, -1($4)
5:  jr    $31
    nop
    .size memcpy, . - memcpy

    .section .text.memset, "ax"
    .balign 4
    .weak memset
    .type memset, @function
memset:                         # $4 to, $5 value, $6 bytes
    addu  $7, $4, $6            # The end.
    beqz  $6, 3f
    move  $2, $4
    sltiu $8, $6, 4
    bnez  $8, 2f
    andi  $5, $5, 0xFF
    sll   $8, $5, 8
    or    $5, $5, $8
    sll   $8, $5, 16
    or    $5, $5, $8
    swr   $5, 0($4)             # From the start to the end of its word,
    swl   $5, -1($7)            # and from the start of the last word to the end.
    ori   $4, $4, 3
    ori   $7, $7, 3
    addiu $7, $7, -4            # Both are now one byte before a word boundary.
    beq   $4, $7, 3f
    nop
1:  addiu $4, $4, 4
    bne   $4, $7, 1b
    sw    $5, -3($4)
    jr    $31
    nop
2:  addiu $4, $4, 1
    bne   $4, $7, 2b
    sb    $5, -1($4)
3:  jr    $31
    nop
    .size memset, . - memset

    .set pop
    "#
);
