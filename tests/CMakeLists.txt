# The performance that must give one hash everywhere. It is all that WebAssembly builds of the tests.
add_subdirectory(bindings/scenario)
if(EMSCRIPTEN)
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# Test code is unoptimised, because it compiles several times faster. The libraries are as shipped.
add_compile_options(-O0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC troupe_base GTest::gmock GTest::gtest_main rapidcheck fmt::fmt
                                          TroupeUses::highway)
target_precompile_headers(test_support PRIVATE <fmt/format.h> <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h>
                          <filesystem> <variant>)

# One program for the tests in tests/PATH, linked to the targets that follow. It runs in the project's root.
function(troupe_tests path)
  string(REPLACE "/" "_" name ${path})
  file(GLOB sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${path}/*.cpp)
  if(NOT sources)
    return()
  endif()
  list(FILTER sources EXCLUDE REGEX "/world/(model|testbed).cpp$")
  add_executable(${name}_tests ${sources})
  troupe_unite(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
  target_precompile_headers(${name}_tests REUSE_FROM test_support)
  add_test(NAME ${name} COMMAND ${name}_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

get_property(modules GLOBAL PROPERTY TROUPE_MODULES)
foreach(path ${modules})
  string(REPLACE "/" "_" name ${path})
  troupe_tests(${path} troupe_${name})
endforeach()

# Clips come from `bake`.
target_link_libraries(player_tests PRIVATE troupe_perform)
target_link_libraries(character_tests PRIVATE troupe_perform)
target_link_libraries(haptics_tests PRIVATE troupe_perform)
# Animations are read and written through the table of formats.
target_link_libraries(formats_gltf_tests PRIVATE troupe_formats_table)
target_link_libraries(formats_touch_tests PRIVATE troupe_formats_table)

# A cluster is held to the same model as one node.
add_library(world_model OBJECT world/model.cpp world/testbed.cpp)
target_link_libraries(world_model PUBLIC test_support troupe_world)
target_precompile_headers(world_model REUSE_FROM test_support)
target_link_libraries(world_tests PRIVATE world_model)
target_link_libraries(mesh_tests PRIVATE world_model)

# The benchmarks' count of allocations.
foreach(tests speech_tests haptics_tests)
  target_sources(${tests} PRIVATE ${PROJECT_SOURCE_DIR}/bench/support/heap.cpp)
  target_include_directories(${tests} PRIVATE ${PROJECT_SOURCE_DIR})
endforeach()

troupe_tests(bindings scenario troupe_cast)
target_sources(bindings_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench/support/heap.cpp)
target_include_directories(bindings_tests PRIVATE ${PROJECT_SOURCE_DIR})

add_executable(embed_c ${PROJECT_SOURCE_DIR}/examples/embed/c/speak.c)
target_link_libraries(embed_c PRIVATE Troupe::c)
target_compile_options(embed_c PRIVATE -pedantic-errors)
add_test(NAME embed_c COMMAND sh -c "flite -t Hello -o hello.wav && ./embed_c hello.wav")
set_tests_properties(embed_c PROPERTIES PASS_REGULAR_EXPRESSION "oh 0\\.[1-9].*oh 0\\.00[^\n]*\n$")

if(NOT TROUPE_CORE_ONLY)
  troupe_tests(cli troupe_media troupe_formats_table)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(liblo REQUIRED IMPORTED_TARGET liblo)
  troupe_tests(devices/vmc troupe_devices PkgConfig::liblo)
  target_sources(devices_vmc_tests PRIVATE avatar/mannequin.cpp formats/gltf/small_avatar.cpp)
  target_link_libraries(devices_tests PRIVATE SDL2::SDL2)
  troupe_tests(play troupe_formats_table PkgConfig::liblo)
  target_sources(play_tests PRIVATE devices/vmc/marionette.cpp)
  troupe_tests(studio_server)
  troupe_tests(serve troupe_net)
  add_executable(example_worker ${PROJECT_SOURCE_DIR}/examples/worker.cpp)
  target_link_libraries(example_worker PRIVATE Troupe::net)
  add_dependencies(serve_tests example_worker)
  target_compile_definitions(serve_tests PRIVATE EXAMPLE_WORKER="$<TARGET_FILE:example_worker>")
  foreach(tests cli_tests play_tests studio_server_tests serve_tests)
    add_dependencies(${tests} troupe)
    target_compile_definitions(${tests} PRIVATE TROUPE_PROGRAM="$<TARGET_FILE:troupe>")
  endforeach()

  add_subdirectory(fuzz)

  # They start the services with tools/cluster.
  if(TARGET troupe_cluster)
    target_sources(cluster_tests PRIVATE mesh/rounds.cpp)
    target_link_libraries(cluster_tests PRIVATE world_model)
    add_dependencies(cluster_tests troupe)
    target_compile_definitions(cluster_tests PRIVATE TROUPE_PROGRAM="$<TARGET_FILE:troupe>")
    add_subdirectory(chaos)
  endif()

  # The test robot is a gRPC server too. It reads messages with Protobuf's own parser.
  if(grpc)
    pkg_check_modules(protobuf REQUIRED IMPORTED_TARGET protobuf)
    troupe_tests(devices/vector troupe_devices troupe_net ${grpc} PkgConfig::protobuf)
    add_dependencies(devices_vector_tests troupe)
    target_compile_definitions(devices_vector_tests PRIVATE TROUPE_PROGRAM="$<TARGET_FILE:troupe>")
  endif()

  add_test(NAME wasm COMMAND node bindings/wasm_test.mjs ${PROJECT_BINARY_DIR}/wasm $<TARGET_FILE:print_scenario>
                             $<TARGET_FILE:print_acting> WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  add_test(NAME shared_library COMMAND node bindings/library_test.mjs $<TARGET_FILE:troupe_c>
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

  add_executable(print_poses browser/print_poses.cpp)
  target_link_libraries(print_poses PRIVATE troupe_formats_gltf troupe_media fmt::fmt)
  add_test(NAME browser COMMAND node browser/browser_test.mjs $<TARGET_FILE:troupe> $<TARGET_FILE:print_poses>
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

  # They drive the page that `./test` builds, and the program that serves it.
  file(GLOB page_tests CONFIGURE_DEPENDS studio/page/*.test.mjs)
  foreach(file ${page_tests})
    cmake_path(GET file STEM name)
    add_test(NAME page_${name} COMMAND node ${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(page_${name} PROPERTIES RESOURCE_LOCK chromium)
  endforeach()

  # They run `troupe serve`. Those of world/page start Chromium too.
  file(GLOB world_tests CONFIGURE_DEPENDS world/js/*.test.mjs world/page/*.test.mjs)
  foreach(file ${world_tests})
    cmake_path(GET file STEM name)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME kind)
    add_test(NAME world_${kind}_${name} COMMAND node ${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(kind STREQUAL page)
      set_tests_properties(world_page_${name} PROPERTIES RESOURCE_LOCK chromium)
    endif()
  endforeach()

  if(TARGET troupe_installed)
    add_subdirectory(package)
  endif()

  # They use the npm package that `./test` builds. Those of js/page start Chromium.
  file(GLOB js_tests CONFIGURE_DEPENDS js/*.test.mjs js/page/*.test.mjs)
  foreach(file ${js_tests})
    cmake_path(GET file STEM name)
    add_test(NAME js_${name} COMMAND node ${file} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    if(file MATCHES "/js/page/[^/]*$")
      set_tests_properties(js_${name} PROPERTIES RESOURCE_LOCK chromium)
    endif()
  endforeach()

  file(GLOB manual_tests CONFIGURE_DEPENDS manual/*.test.mjs)
  foreach(file ${manual_tests})
    cmake_path(GET file STEM name)
    add_test(NAME manual_${name} COMMAND node ${file})
  endforeach()

  add_test(NAME limits COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/limits/limits.test.mjs)

  # It installs the wheel that `./test` builds.
  add_test(NAME python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python/run ${PROJECT_BINARY_DIR}/wheel $<TARGET_FILE:troupe>)

  add_executable(touch_table ${PROJECT_SOURCE_DIR}/tools/touch_table.cpp)
  target_link_libraries(touch_table PRIVATE troupe_formats_table troupe_media fmt::fmt)
  target_compile_options(touch_table PRIVATE -O2)
  add_test(NAME touch_table COMMAND touch_table --check WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(wasm browser touch_table PROPERTIES SKIP_RETURN_CODE 77)
endif()

# The first C++ block of a manual page, as a program that must print `expected`.
function(manual_example page library expected)
  set(source ${PROJECT_SOURCE_DIR}/docs/${page}.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REGEX MATCH "```cpp\n([^`]*)```" _ "${text}")
  file(CONFIGURE OUTPUT ${page}_example.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
  add_executable(${page}_example ${CMAKE_CURRENT_BINARY_DIR}/${page}_example.cpp)
  target_link_libraries(${page}_example PRIVATE Troupe::${library})
  add_test(NAME ${page}_example COMMAND ${page}_example)
  set_tests_properties(${page}_example PROPERTIES PASS_REGULAR_EXPRESSION ${expected})
endfunction()

manual_example(playback perform "^smile 0.25")
manual_example(characters perform "^smile 0.40")
manual_example(touch perform "^peak 0.80")
manual_example(stage picture "^640 x 400")
manual_example(lip-sync speech "^0 ms: sil")
manual_example(performing cast "^lips shut: 1.00")
manual_example(rigging cast "^[1-9][0-9]* nodes posed")
