cmake_minimum_required(VERSION 3.25)
project(Speak C)

find_package(Troupe REQUIRED COMPONENTS c)

add_executable(speak speak.c)
target_link_libraries(speak PRIVATE Troupe::c)
