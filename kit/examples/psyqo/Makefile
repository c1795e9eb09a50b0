# make NUGGET=the/folder/of/nugget
TARGET = game
TYPE = ps-exe
SRCS = main.cpp
PFX ?= ../..

PFX_EFFECTS = fire.toml
PFX_ON_DISC = sparks.toml
include $(PFX)/pfx.mk

include $(NUGGET)/psyqo-paths/psyqo-paths.mk

# For an emulator.
all: game.cue
game.cue: game.ps-exe sparks.pfx
	$(PFX_PROGRAM) disc $^ -o $@
