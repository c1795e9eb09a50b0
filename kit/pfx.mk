# Include this after setting SRCS and these, and before psyqo.mk or the game's own rules:
#
#   PFX_EFFECTS     Effect files. Each NAME.toml becomes NAME_effects.c and NAME_effects.h, beside it
#   PFX_ON_DISC     The same, but left out of the program, and written as NAME.pfx
#   PFX_DIMENSIONS  2 or 3, which is the default
#
# It adds to SRCS, CPPFLAGS, LDFLAGS and LIBRARIES.

PFX_DIR := $(dir $(lastword $(MAKEFILE_LIST)))
PFX_PROGRAM ?= $(PFX_DIR)pfx
PFX_DIMENSIONS ?= 3
PFX_GOAL := $(.DEFAULT_GOAL)

PFX_STEMS := $(patsubst %.toml,%_effects,$(PFX_EFFECTS) $(PFX_ON_DISC))
PFX_GENERATED := $(foreach ending,.c .h .d,$(addsuffix $(ending),$(PFX_STEMS))) $(PFX_ON_DISC:.toml=.pfx)

SRCS += $(addsuffix .c,$(PFX_STEMS))
CPPFLAGS += -I$(PFX_DIR) $(addprefix -I,$(sort $(dir $(PFX_STEMS))))
LDFLAGS += -Wl,--gc-sections
LIBRARIES += $(PFX_DIR)libpfx.a

%_effects.c %_effects.h: %.toml $(PFX_DIR)libpfx.a
	$(PFX_PROGRAM) build $< --c $*_effects.c --dimensions $(PFX_DIMENSIONS) --depfile $*_effects.d \
	  $(if $(filter $<,$(PFX_ON_DISC)),--on-disc -o $*.pfx)

$(PFX_ON_DISC:.toml=.pfx): %.pfx: %_effects.c ;
$(foreach ending,.o .dep,$(addsuffix $(ending),$(basename $(SRCS)))): $(addsuffix .h,$(PFX_STEMS))
.PRECIOUS: %_effects.c %_effects.h

-include $(wildcard $(addsuffix .d,$(PFX_STEMS)))
.DEFAULT_GOAL := $(PFX_GOAL)
