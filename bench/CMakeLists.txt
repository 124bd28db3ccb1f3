find_package(benchmark REQUIRED)

# Each NAME.cpp is the program bench_NAME, which bench/run starts.
add_library(bench_heap OBJECT support/heap.cpp)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  if(name STREQUAL world)
    target_link_libraries(bench_world PRIVATE troupe_net fmt::fmt)
  else()
    target_link_libraries(bench_${name} PRIVATE bench_heap troupe_perform benchmark::benchmark fmt::fmt
                                                TroupeUses::highway)
  endif()
endforeach()
target_link_libraries(bench_stage PRIVATE troupe_picture)
target_link_libraries(bench_lipsync PRIVATE troupe_media)
