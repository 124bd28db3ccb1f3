# The modules that ../README.md describes. Each exports some of the header, and the linker drops the rest.

if(NOT EMSCRIPTEN)
  # For the linters.
  add_library(troupe_c_own_format OBJECT EXCLUDE_FROM_ALL own_format.cpp)
  target_link_libraries(troupe_c_own_format PRIVATE troupe_c troupe_cast)
  return()
endif()

target_compile_options(troupe_c PRIVATE -Os -finline-functions)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../troupe.h)
file(READ ../troupe.h header)
string(REGEX MATCHALL "troupe_[a-z_]+\\(" declared "${header}")
list(TRANSFORM declared REPLACE "\\(" "")

# Links NAME.wasm, with the functions whose names, after "troupe_", start with a match of ONLY and not of BUT.
function(troupe_standalone_module name)
  cmake_parse_arguments(arg "" "ONLY;BUT" "SOURCES;OPTIONS" ${ARGN})
  set(exports ${declared})
  list(FILTER exports INCLUDE REGEX "^troupe_(version|messages_|${arg_ONLY})")
  if(arg_BUT)
    list(FILTER exports EXCLUDE REGEX "^troupe_(${arg_BUT})")
  endif()
  list(TRANSFORM exports PREPEND "LINKER:--undefined=" OUTPUT_VARIABLE wanted)
  list(JOIN exports ",_" exports)

  add_executable(${name}_wasm no_host.c ${arg_SOURCES})
  target_link_libraries(${name}_wasm PRIVATE troupe_c troupe_cast)
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm LINKER_LANGUAGE CXX
                                                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_link_options(${name}_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sWASM_BIGINT
                      -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports} ${wanted} ${arg_OPTIONS})
endfunction()

troupe_standalone_module(voice ONLY "lip_sync_|viseme_" OPTIONS -sTOTAL_STACK=131072 -sINITIAL_MEMORY=1048576)
# A large function that is inlined into its one caller is no faster, and compresses worse.
troupe_standalone_module(avatar ONLY "avatar_|character_|performer_|channel_|event_|pose_|haptic_|clip_|score_"
                         BUT "character_stock|score_write" SOURCES own_format.cpp
                         OPTIONS -Os -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20,--merge-similar-functions)
troupe_standalone_module(troupe ONLY "[a-z]")
