# The targets, with the fixtures that make their seeds. The tests run them briefly, and tools/fuzz at length.
file(GLOB sources CONFIGURE_DEPENDS targets/*.cpp)
set(cli ${PROJECT_SOURCE_DIR}/apps/cli)
add_library(fuzz_targets STATIC ${sources} ../formats/character/fixtures.cpp ../formats/gltf/small_avatar.cpp
                                ../formats/troupe/fixtures.cpp ../mesh/network.cpp ../schema/schemas.cpp
                                ${cli}/serve/section.cpp ${cli}/serve/stage_plan.cpp ${cli}/serve/world_file.cpp)
troupe_unite(fuzz_targets)
target_include_directories(fuzz_targets PRIVATE ${cli})
target_link_libraries(fuzz_targets PUBLIC test_support PRIVATE world_model troupe_devices troupe_mesh troupe_net troupe_show)
target_precompile_headers(fuzz_targets REUSE_FROM test_support)

add_executable(fuzz_tests targets_test.cpp)
target_link_libraries(fuzz_tests PRIVATE fuzz_targets)
target_precompile_headers(fuzz_tests REUSE_FROM test_support)
add_test(NAME fuzz COMMAND fuzz_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
