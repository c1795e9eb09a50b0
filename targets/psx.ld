/* A PlayStation program: one image above the BIOS's 64 KiB, and the stack at the top of RAM. */
ENTRY(_start)

MEMORY {
  RAM : ORIGIN = 0x80010000, LENGTH = 2M - 64K
}

__stack_top = ORIGIN(RAM) + LENGTH(RAM) - 16;

SECTIONS {
  /* The start-up code counts on beginning at a multiple of 4 KiB. */
  .text : { KEEP(*(.text.start)) *(.text .text.*) } > RAM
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
