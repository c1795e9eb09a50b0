# A game with no SDK, for Debian's cross compiler: make
CC = mipsel-linux-gnu-gcc
CFLAGS = -march=r3000 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic -G0 -ffreestanding -Os
LDFLAGS = -static -nostdlib -Tpsx.ld -Wl,--build-id=none
SRCS = start.c main.c
PFX ?= ../..

PFX_EFFECTS = courtyard.toml
include $(PFX)/pfx.mk

game.elf: $(SRCS:.c=.o) $(LIBRARIES)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@
