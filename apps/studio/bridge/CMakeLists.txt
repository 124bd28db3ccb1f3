# It is compiled natively too, for the linters.
add_library(studio_bridge OBJECT bridge.cpp strings.cpp)
target_link_libraries(studio_bridge PUBLIC troupe_studio)

if(EMSCRIPTEN)
  add_executable(studio_wasm $<TARGET_OBJECTS:studio_bridge>)
  target_link_libraries(studio_wasm PRIVATE troupe_studio)
  troupe_wasm_module(studio_wasm studio session_call)
endif()
