file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(chaos ${sources})
troupe_unite(chaos)
target_link_libraries(chaos PRIVATE test_support troupe_cluster)
target_precompile_headers(chaos REUSE_FROM test_support)

add_test(NAME chaos COMMAND chaos WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_test(NAME chaos_unfenced COMMAND chaos --unfenced --only long-cut-database --faults 1
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(chaos_unfenced PROPERTIES PASS_REGULAR_EXPRESSION "FAILED: .*(two writers|is lost)")
