add_library(troupe_c STATIC performer.cpp score.cpp)
add_library(Troupe::c ALIAS troupe_c)
target_include_directories(troupe_c PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(troupe_c PRIVATE troupe_formats_table)

if(EMSCRIPTEN)
  # The module exports every function that the header declares.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS troupe.h)
  file(READ troupe.h header)
  string(REGEX MATCHALL "troupe_[a-z_]+\\(" functions "${header}")
  list(TRANSFORM functions REPLACE "\\(" "")

  add_executable(troupe_wasm $<TARGET_OBJECTS:troupe_c>)
  target_link_libraries(troupe_wasm PRIVATE troupe_formats_table)
  troupe_wasm_module(troupe_wasm troupe ${functions})
endif()
