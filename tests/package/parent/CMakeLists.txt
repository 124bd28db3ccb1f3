# A project that fetches Troupe from the git repository at URL, and has settings of its own to keep.
cmake_minimum_required(VERSION 3.25)
project(Parent VERSION 7 LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 14)
enable_testing()

include(FetchContent)
FetchContent_Declare(Troupe GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
FetchContent_MakeAvailable(Troupe)

add_executable(mouth ${troupe_SOURCE_DIR}/examples/embed/cpp/mouth.cpp)
target_link_libraries(mouth PRIVATE Troupe::speech)

add_executable(smile EXCLUDE_FROM_ALL ${troupe_SOURCE_DIR}/tests/package/smile.cpp)
target_link_libraries(smile PRIVATE Troupe::perform ${ALSO_LINK})

file(CONFIGURE OUTPUT own.cpp CONTENT "int main() {}\n")
add_executable(own ${CMAKE_CURRENT_BINARY_DIR}/own.cpp)
