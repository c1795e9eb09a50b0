/* A PlayStation program: one image above the BIOS's 64 KiB, and the stack at the top of RAM. */
ENTRY(_start)

MEMORY {
  RAM : ORIGIN = 0x80010000, LENGTH = 2M - 64K
}

__stack_top = ORIGIN(RAM) + LENGTH(RAM) - 16;

SECTIONS {
  /* The start-up code counts on beginning at a multiple of 4 KiB. */
  .text : {
    KEEP(*(.text.start))
    /* The instruction cache is 4 KiB and direct-mapped, so functions that call each other in a loop can push each other
       out, unless they lie together. These are the particle system's, by the lengths and names in their symbols. */
    /* Hits */
    *(.text.*psx_particles*13settle_stream*) *(.text.*psx_particles*5Mover*6settle*) *(.text.*psx_particles*9hit_floor*)
    *(.text.*psx_particles*6scalar5ratio*) *(.text.*psx_particles*8Observer*) *(.text.*psx_particles*7set_off*) *(.text.*psx_particles*9offspring5queue*)
    /* Births */
    *(.text.*psx_particles*9offspring5drain*) *(.text.*psx_particles*11join_common*) *(.text.*psx_particles*5shoot*) *(.text.*psx_particles*3rng3mix*)
    *(.text.*psx_particles*6kernel4CONE*) *(.text.*psx_particles*6births*4bear[!_]*) *(.text.*psx_particles*6kernel7IN_DISC*) *(.text.*psx_particles*6kernel6IN_BOX*)
    *(.text.*psx_particles*give_births*) *(.text.*psx_particles*6kernel7IN_BALL*)
    /* Moving */
    *(.text.*psx_particles*6kernel3FLY*) *(.text.*psx_particles*6kernel5GLIDE*) *(.text.*psx_particles*6kernel4SAIL*) *(.text.*psx_particles*6kernel4FALL*)
    *(.text.*psx_particles*10move_whole*) *(.text.*psx_particles*4step4bury*) *(.text.*psx_particles*MOVING_*) *(.text.*psx_particles*6kernel9GLIDE_FAR*)
    /* Stateless sub-emitters */
    *(.text.*psx_particles*7Instant7set_off*) *(.text.*psx_particles*6Motion5state*) *(.text.*psx_particles*8lateness*)
    *(.text.*psx_particles*POSE_PLAIN_GROUPS*) *(.text.*psx_particles*8burst_of*) *(.text.*psx_particles*LIST_GROUPS*)
    *(.text.*psx_particles*4Pass*4draw[!_]*)
    *(.text .text.*)
  } > RAM
  .rodata : ALIGN(4) { *(.rodata .rodata.*) } > RAM
  .data : ALIGN(4) { *(.data .data.* .sdata .sdata.*) *(.got) } > RAM
  .bss (NOLOAD) : ALIGN(16) {
    __bss_start = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(16);
    __bss_end = .;
  } > RAM

  /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .eh_frame .eh_frame_hdr) }
}

ASSERT(__bss_end + 32K <= __stack_top, "the program leaves less than 32 KiB of RAM for its stack")
