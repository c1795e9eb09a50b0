# A game with no SDK, for Debian's cross compiler: cmake -B build -Dpfx_DIR=../.. && cmake --build build
cmake_minimum_required(VERSION 3.20)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER mipsel-linux-gnu-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-march=r3000 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic -G0 -ffreestanding -Os")
project(game LANGUAGES C)

add_executable(game.elf start.c main.c)
target_link_options(game.elf PRIVATE -static -nostdlib "-T${PROJECT_SOURCE_DIR}/psx.ld" -Wl,--build-id=none)

find_package(pfx REQUIRED)
pfx_add_effects(game.elf FILES courtyard.toml)
