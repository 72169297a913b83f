cmake_minimum_required(VERSION 3.22)
project(example C CXX)

find_package(morris 1.0 REQUIRED)
add_executable(example example.cpp)
target_link_libraries(example PRIVATE morris::morris)

add_executable(pick example.c)
target_link_libraries(pick PRIVATE morris::outcomes)
