# The sanitizers' build has no position-independent code, and WebAssembly no shared libraries.
if(EMSCRIPTEN OR TROUPE_SANITIZERS)
  add_library(troupe_c STATIC)
else()
  add_library(troupe_c SHARED)
  # Raise SOVERSION with any change to troupe.h but a new function.
  set_target_properties(troupe_c PROPERTIES OUTPUT_NAME troupe VERSION ${PROJECT_VERSION} SOVERSION 0
                                            CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                                            DEFINE_SYMBOL TROUPE_BUILDING_LIBRARY)
  if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/troupe.map)
    target_link_options(troupe_c PRIVATE LINKER:--version-script=${exports},--no-undefined,--as-needed,--gc-sections)
    set_property(TARGET troupe_c PROPERTY LINK_DEPENDS ${exports})
  endif()
endif()
add_library(Troupe::c ALIAS troupe_c)
target_sources(troupe_c PRIVATE attempt.cpp character.cpp formats.cpp frame.cpp lip_sync.cpp performer.cpp posing.cpp
                                score.cpp stock.cpp)
target_compile_definitions(troupe_c PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
# WebAssembly links only the files that a module needs.
if(NOT EMSCRIPTEN)
  troupe_unite(troupe_c)
endif()
target_include_directories(troupe_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_link_libraries(troupe_c PRIVATE troupe_cast)

add_subdirectory(wasm)
