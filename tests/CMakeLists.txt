find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(morris_tests ${sources})
target_include_directories(morris_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(morris_tests PRIVATE morris_api morris_prober morris_export morris_web
  GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json SQLite::SQLite3 TBB::tbb)
target_precompile_headers(morris_tests PRIVATE <filesystem> <functional> <map> <random> <set> <span>
  <fmt/format.h> <gmock/gmock.h> <nlohmann/json.hpp>)
set_source_files_properties(support/support.cpp PROPERTIES COMPILE_DEFINITIONS
  "MORRIS_PROGRAM=\"$<TARGET_FILE:morris>\";MORRIS_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
# Each folder is compiled as one file, as a layer is.
set_target_properties(morris_tests PROPERTIES UNITY_BUILD ${MORRIS_UNITY} UNITY_BUILD_MODE GROUP)
foreach(source ${sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
# The tests spend their time in the library, and optimising them doubles the time of the build.
target_compile_options(morris_tests PRIVATE -O0)
add_dependencies(morris_tests morris)
gtest_discover_tests(morris_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

# For the thread sanitizer. Its own definition of Threads keeps that of the library out.
add_executable(morris_races EXCLUDE_FROM_ALL
  threads/races_test.cpp threads/plain_threads.cpp support/support.cpp)
target_include_directories(morris_races PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(morris_races PRIVATE morris_finding GTest::gmock GTest::gtest_main)

# Probing and ranking link with no solver, no oneTBB and no files.
add_executable(morris_probing threads/probing_alone.cpp threads/plain_threads.cpp)
target_link_libraries(morris_probing PRIVATE morris_values)
add_test(NAME Layers.ProbingAndRankingWorkAlone COMMAND morris_probing)

# Also built against the installed package; here it is only compiled, for the linter to know it.
add_library(morris_example OBJECT package/example.cpp)
target_link_libraries(morris_example PRIVATE morris_api)

if(MORRIS_SANITIZE)
  # Little is inlined here, and the linker takes the first copy of a function. With the layers
  # first, that is an optimised one, which halves the time of the tests.
  set(layers base game graph tables outcomes values store solve packing players surveys finding claims)
  list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:morris_\\0>")
  target_link_options(morris_tests PRIVATE LINKER:--whole-archive ${layers} LINKER:--no-whole-archive)
  add_library(morris_tolerated_leaks OBJECT sanitizer/tolerated_leaks.cpp)
  foreach(program morris morris_tests)
    target_link_libraries(${program} PRIVATE morris_tolerated_leaks)
  endforeach()
endif()

if(MORRIS_SANITIZE AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_executable(morris_fuzz fuzz/targets.cpp)
  target_include_directories(morris_fuzz PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(morris_fuzz PRIVATE morris_web)
  target_link_options(morris_fuzz PRIVATE -fsanitize=fuzzer)
endif()
