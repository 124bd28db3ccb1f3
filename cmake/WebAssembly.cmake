# The core's libraries for Emscripten, and how a JavaScript module is linked.

# The system's compiled libraries are native, so only their headers are used. Each is reached through a link in a
# folder of its own, which keeps the host's C library out of sight.
function(troupe_borrow_headers target header)
  cmake_path(GET header PARENT_PATH folder)
  find_path(${folder}_HOST_INCLUDE ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  set(view ${PROJECT_BINARY_DIR}/borrowed/${folder})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${${folder}_HOST_INCLUDE}/${folder} ${view}/${folder} SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${view})
  target_compile_definitions(${target} INTERFACE ${ARGN})
endfunction()

troupe_borrow_headers(tl::expected tl/expected.hpp)
troupe_borrow_headers(nlohmann_json::nlohmann_json nlohmann/json.hpp)
troupe_borrow_headers(taocpp::pegtl tao/pegtl.hpp)
troupe_borrow_headers(TroupeUses::flatbuffers flatbuffers/flatbuffers.h)
troupe_borrow_headers(TroupeUses::kissfft kissfft/kissfft.hh)
# The one file that includes this header compiles its decoder of PNG.
troupe_borrow_headers(TroupeUses::stb stb/stb_image.h STB_IMAGE_IMPLEMENTATION STBI_ONLY_PNG STBI_NO_STDIO
                      STBI_NO_THREAD_LOCALS)
# With one target, Highway's dispatch is a plain call and needs no library.
troupe_borrow_headers(TroupeUses::highway hwy/highway.h HWY_COMPILE_ONLY_STATIC)
# These are more than headers, so this build reads no XML and no compressed meshes.
add_library(TroupeUses::pugixml INTERFACE IMPORTED)
add_library(TroupeUses::meshoptimizer INTERFACE IMPORTED)

# fmt is compiled once, and without the locales and wide numbers that would be a tenth of a small module.
troupe_borrow_headers(TroupeUses::fmt_headers fmt/format.h FMT_USE_INT128=0 FMT_USE_LONG_DOUBLE=0)
file(CONFIGURE OUTPUT fmt.cpp @ONLY CONTENT [[
#define FMT_STATIC_THOUSANDS_SEPARATOR ','
#include <fmt/format-inl.h>
namespace fmt::detail {
template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template thousands_sep_result<char> thousands_sep_impl(locale_ref);
template char decimal_point_impl(locale_ref);
template void buffer<char>::append(const char*, const char*);
template void vformat_to(buffer<char>&, string_view, format_args, locale_ref);
}
]])
add_library(troupe_fmt STATIC ${PROJECT_BINARY_DIR}/fmt.cpp)
add_library(fmt::fmt ALIAS troupe_fmt)
target_link_libraries(troupe_fmt PUBLIC TroupeUses::fmt_headers)
target_compile_options(troupe_fmt PRIVATE -Os -finline-functions)

# Gives LEVEL to the sources whose paths in src/ start with one of the patterns that follow. With -Os or -Oz, Emscripten
# would also stop all inlining, which makes the code several times slower.
function(troupe_optimise level)
  list(JOIN ARGN "|" patterns)
  file(GLOB_RECURSE sources RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src/*.cpp)
  list(FILTER sources INCLUDE REGEX "^src/(${patterns})")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${level};-finline-functions")
endfunction()

# A page must download a module. What runs once for a character is made as small as it can be, and what reads and bakes
# a score is made small. What runs in each tick stays fast.
troupe_optimise(-Oz avatar/ cast/ formats/character/ "formats/gltf/(container|gltf[.]|materials|nodes|part|vrm)"
                "character/(body_builder|character|controllers|.*_rules)" haptics/device robot/channels)
troupe_optimise(-Os "base/(json|text|wav)" score/ formats/troupe/ perform/bake "player/(binding|clip)" avatar/poser
                "robot/(firmware_|frame_counts|profile|sound_parameters)")

# troupe_wasm_module(TARGET NAME FUNCTION...) links TARGET as NAME.mjs and NAME.wasm, exporting those C functions.
function(troupe_wasm_module target name)
  set(exports malloc free ${ARGN})
  list(TRANSFORM exports PREPEND _)
  list(JOIN exports "," exports)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} SUFFIX .mjs LINKER_LANGUAGE CXX
                                             RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # Emscripten 3.1.6's loader for Node fails in an ES module, so Node takes the web's and passes `wasmBinary`.
  target_link_options(${target} PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
                      -sALLOW_MEMORY_GROWTH -sWASM_BIGINT -sEXPORTED_FUNCTIONS=${exports}
                      -sEXPORTED_RUNTIME_METHODS=UTF8ToString,allocateUTF8)
endfunction()
