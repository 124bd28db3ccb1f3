# It is compiled natively too, for the linters.
add_library(viewer_bridge OBJECT bridge.cpp ../../studio/bridge/strings.cpp)
target_link_libraries(viewer_bridge PUBLIC troupe_viewer)

if(EMSCRIPTEN)
  add_executable(viewer_wasm $<TARGET_OBJECTS:viewer_bridge>)
  target_link_libraries(viewer_wasm PRIVATE troupe_viewer)
  troupe_wasm_module(viewer_wasm viewer session_call)
endif()
