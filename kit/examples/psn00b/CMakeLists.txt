# Configure it as any PSn00bSDK game, and add -Dpfx_DIR= the kit's folder.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C ASM)

psn00bsdk_add_executable(game GPREL main.c)

find_package(pfx REQUIRED)
pfx_add_effects(game FILES fire.toml ON_DISC sparks.toml)

# For an emulator. A disc to burn takes the SDK's psn00bsdk_add_cd_image.
add_custom_target(disc ALL COMMAND "${PFX_PROGRAM}" disc game.elf sparks.pfx -o game.cue VERBATIM)
add_dependencies(disc game)
