# They use Troupe as other projects and users do, from scratch folders.
foreach(name headers installed parent program)
  add_test(NAME package_${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
endforeach()

# Those build these too. Here they get compile commands, for the linters.
add_library(package_users OBJECT EXCLUDE_FROM_ALL smile.cpp ${PROJECT_SOURCE_DIR}/examples/embed/cpp/mouth.cpp)
target_link_libraries(package_users PRIVATE Troupe::perform)
