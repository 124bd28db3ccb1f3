# Third-party libraries, all from the system.

if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/WebAssembly.cmake)
  return()
endif()

find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pegtl REQUIRED)
find_package(hwy REQUIRED)
# SSSE3 machines take the scalar path, which spares one compilation of every kernel.
target_compile_definitions(hwy::hwy INTERFACE HWY_DISABLED_TARGETS=HWY_SSSE3)

# Only FlatBuffers' headers are used.
find_path(FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h REQUIRED)
add_library(troupe_flatbuffers INTERFACE IMPORTED)
target_include_directories(troupe_flatbuffers INTERFACE ${FLATBUFFERS_INCLUDE})

# Likewise for KISS FFT.
find_path(KISSFFT_INCLUDE kissfft/kissfft.hh REQUIRED)
add_library(troupe_kissfft INTERFACE IMPORTED)
target_include_directories(troupe_kissfft INTERFACE ${KISSFFT_INCLUDE})

find_package(pugixml REQUIRED)
add_library(troupe_pugixml INTERFACE IMPORTED)
target_link_libraries(troupe_pugixml INTERFACE pugixml::pugixml)
target_compile_definitions(troupe_pugixml INTERFACE TROUPE_HAS_PUGIXML)

find_package(meshoptimizer REQUIRED)
target_compile_definitions(meshoptimizer::meshoptimizer INTERFACE TROUPE_HAS_MESHOPT)

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
add_library(troupe_stb_image ALIAS PkgConfig::stb)

if(NOT TROUPE_CORE_ONLY)
  find_package(Boost 1.81 REQUIRED CONFIG)
  find_package(CLI11 REQUIRED)
  find_package(OpenSSL 3 REQUIRED)
  find_package(SDL2 2.24 REQUIRED)
  find_package(SQLite3 REQUIRED)
  find_package(Threads REQUIRED)
  find_package(ZLIB REQUIRED)
  pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)
  pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
  pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
endif()
