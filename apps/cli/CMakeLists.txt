find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp manual/*.cpp serve/*.cpp studio/*.cpp)
add_executable(troupe ${sources})
target_link_libraries(troupe PRIVATE troupe_production troupe_net troupe_show troupe_calls
                                     CLI11::CLI11 fmt::fmt Threads::Threads)
if(TARGET troupe_cluster)
  target_link_libraries(troupe PRIVATE troupe_cluster)
  target_compile_definitions(troupe PRIVATE TROUPE_HAS_CLUSTER)
endif()
target_include_directories(troupe PRIVATE .)
target_compile_definitions(troupe PRIVATE TROUPE_VERSION="${PROJECT_VERSION}")
set_target_properties(troupe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Parsing arguments takes no time, but optimising the parser does.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
troupe_unite(troupe)
# Under this name, the program takes Rhubarb Lip Sync's arguments.
file(CREATE_LINK troupe ${PROJECT_BINARY_DIR}/rhubarb SYMBOLIC)
