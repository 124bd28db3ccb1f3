cmake_minimum_required(VERSION 3.20)
project(Mouth LANGUAGES CXX)

find_package(Troupe 0.1 REQUIRED COMPONENTS speech)

add_executable(mouth mouth.cpp)
target_link_libraries(mouth PRIVATE Troupe::speech)
