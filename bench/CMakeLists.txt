find_package(benchmark REQUIRED)

# Each NAME.cpp is the program bench_NAME, which bench/run starts.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE troupe_perform troupe_picture benchmark::benchmark fmt::fmt hwy::hwy)
endforeach()
