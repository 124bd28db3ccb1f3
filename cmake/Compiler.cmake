# Compiler settings shared by every target of this project.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_program(CCACHE ccache)
else()
  # The other project's headers must not hide ours, nor its options break our checks for NaN and our error handling.
  set_property(DIRECTORY PROPERTY INCLUDE_DIRECTORIES "")
  add_compile_options(-fno-fast-math -fexceptions)
  set(CMAKE_UNITY_BUILD OFF) # Highway compiles a file by including it again.
  if(NOT TROUPE_INSTALL)
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON) # It compiles only what it links.
  endif()
endif()

if(CCACHE AND PROJECT_IS_TOP_LEVEL)
  # Relative paths let two checkouts share one cache. The sloppiness is what a precompiled header needs.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
                                  CCACHE_IGNOREOPTIONS=--param=ggc* CCACHE_NOHASHDIR=1
                                  CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

# A fused multiply-add rounds once where other machines round twice, so frames would differ between them.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
else()
  add_compile_options(-w) # The other project's warnings are for its own code.
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # misfires inside std::string: GCC bug 105329
endif()
if(TROUPE_QUICK_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT TROUPE_SANITIZERS)
  add_compile_options(--param=ggc-min-heapsize=786432) # KiB. Below that, the compiler does not stop to free memory.
endif()
if(TROUPE_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(TROUPE_SANITIZERS)
  add_compile_options(-fsanitize=${TROUPE_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TROUPE_SANITIZERS})
endif()
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions)
  add_link_options(-msimd128 -fwasm-exceptions)
  # Debian's Emscripten needs Debian's JavaScript modules, which a Node from elsewhere does not look for.
  set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_COMMAND} -E env --modify NODE_PATH=path_list_append:/usr/share/nodejs)
endif()
