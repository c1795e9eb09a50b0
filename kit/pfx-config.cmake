# find_package(pfx) gives the target pfx::pfx, and:
#
#   pfx_add_effects(TARGET [DIMENSIONS 2|3] FILES fire.toml... [ON_DISC level.toml...])
#
# That links the library, and compiles each NAME.toml to NAME_effects.c and NAME_effects.h for the target. One that is
# ON_DISC is left out of the program, and written as NAME.pfx in the current binary directory.

if(CMAKE_VERSION VERSION_LESS 3.20)
  message(FATAL_ERROR "pfx needs CMake 3.20 or later")
endif()

find_program(PFX_PROGRAM pfx HINTS "${CMAKE_CURRENT_LIST_DIR}" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

if(NOT TARGET pfx::pfx)
  add_library(pfx::pfx STATIC IMPORTED)
  set_target_properties(pfx::pfx PROPERTIES
    IMPORTED_LOCATION "${CMAKE_CURRENT_LIST_DIR}/libpfx.a"
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}"
    INTERFACE_LINK_OPTIONS "-Wl,--gc-sections")
endif()

function(pfx_add_effects target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" DIMENSIONS "FILES;ON_DISC")
  if(DEFINED given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "pfx_add_effects: put FILES or ON_DISC before ${given_UNPARSED_ARGUMENTS}")
  endif()
  if(NOT DEFINED given_DIMENSIONS)
    set(given_DIMENSIONS 3)
  endif()
  set(directory "${CMAKE_CURRENT_BINARY_DIR}/${target}_effects")
  foreach(file IN LISTS given_FILES given_ON_DISC)
    cmake_path(GET file STEM LAST_ONLY name)
    cmake_path(ABSOLUTE_PATH file OUTPUT_VARIABLE source)
    set(stem "${directory}/${name}_effects")
    set(outputs "${stem}.c" "${stem}.h")
    set(options)
    if(file IN_LIST given_ON_DISC)
      list(APPEND outputs "${CMAKE_CURRENT_BINARY_DIR}/${name}.pfx")
      set(options --on-disc -o "${CMAKE_CURRENT_BINARY_DIR}/${name}.pfx")
    endif()
    add_custom_command(
      OUTPUT ${outputs}
      COMMAND "${PFX_PROGRAM}" build "${source}" --c "${stem}.c" --dimensions ${given_DIMENSIONS} --depfile "${stem}.d" ${options}
      DEPENDS "${source}" "${PFX_PROGRAM}"
      DEPFILE "${stem}.d"
      VERBATIM)
    target_sources(${target} PRIVATE "${stem}.c" "${stem}.h")
  endforeach()
  target_include_directories(${target} PRIVATE "${directory}")
  target_link_libraries(${target} PRIVATE pfx::pfx)
endfunction()
