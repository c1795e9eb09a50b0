# libpfx.a has each function that takes a system once for 2D and once for 3D. These are the names that a game calls.
# Their references are weak, so they bring in neither. `cargo xtask dist` adds a line for each function.

        .set noreorder

        .macro function name
        .section .text.\name, "ax", @progbits
        .globl \name
        .type \name, @function
\name:
        .endm

# One that takes a system or a stateless effect first. It returns `otherwise` in a game that makes neither.
        .macro by_handle name, otherwise
        .weak pfx_2d_\name, pfx_3d_\name
        function pfx_\name
        la      $v0, \otherwise
        la      $t8, pfx_2d_\name
        lui     $t9, %hi(pfx_3d_\name)
        j       choose
        addiu   $t9, %lo(pfx_3d_\name)
        .endm

# One that makes them, when it is not called through the header's macro. It links both dimensions.
        .macro by_argument name, header, is_in_config
        function pfx_\name
        .if \is_in_config
        beqz    $a2, 1f
        andi    $v0, $a2, 3
        bnez    $v0, 1f
        nop
        lw      $v0, 0($a2)
        .else
        move    $v0, $a2
        .endif
        li      $v1, 2
        bne     $v0, $v1, 1f
        nop
        j       pfx_2d_\name\()_for_header_\header
        nop
1:      j       pfx_3d_\name\()_for_header_\header
        nop
        .endm

        .section .rodata.pfx_no_text, "a", @progbits
no_text:
        .byte 0

# The low bit of a handle's first word is set if the 3D code made it. Either refuses a bad handle.
        .section .text.pfx_choose, "ax", @progbits
choose:
        beqz    $t8, 3f
        andi    $v1, $a0, 3
        beqz    $t9, 2f
        nop
        beqz    $a0, 2f
        nop
        bnez    $v1, 2f
        nop
        lw      $v1, 0($a0)
        nop
        andi    $v1, 1
        bnez    $v1, 3f
        nop
2:      jr      $t8
        nop
3:      beqz    $t9, 4f
        nop
        jr      $t9
        nop
4:      jr      $ra
        nop
