find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS morris/*.cpp)
add_executable(morris ${sources})
target_link_libraries(morris PRIVATE morris_core CLI11::CLI11)
target_precompile_headers(morris PRIVATE ${common_headers})

add_executable(morris-bench EXCLUDE_FROM_ALL bench/bench.cpp)
target_link_libraries(morris-bench PRIVATE morris_core CLI11::CLI11)
