find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# A library, so that it need not wait for the others to be compiled.
file(GLOB sources CONFIGURE_DEPENDS morris/commands/*.cpp morris/plumbing/*.cpp)
add_library(morris_commands STATIC ${sources})
target_include_directories(morris_commands PUBLIC morris)
target_link_libraries(morris_commands PUBLIC morris_export morris_web PRIVATE CLI11::CLI11 TBB::tbb)
morris_compile(morris_commands COLD)

add_executable(morris morris/main.cpp)
target_link_libraries(morris PRIVATE morris_commands)
morris_compile(morris COLD)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(morris-bench EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(morris-bench PRIVATE morris_finding CLI11::CLI11 PkgConfig::xxhash TBB::tbb)
morris_compile(morris-bench)
