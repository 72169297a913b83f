cmake_minimum_required(VERSION 3.22)
project(morris VERSION 1.1.0 LANGUAGES CXX DESCRIPTION "Exact solver for the morris games")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

option(MORRIS_PROGRAM "Build the program and the shared library" ON)
option(MORRIS_PYTHON "Build the Python module; pip does this" OFF)
option(MORRIS_TESTS "Build the tests" OFF)
option(MORRIS_WERROR "Treat warnings as errors" OFF)
option(MORRIS_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

# Structures are filled by naming only the members that differ from their defaults.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  # False alarms inside its own standard library, for code as plain as "a" + name().
  add_compile_options(-Wno-array-bounds -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread)
endif()
if(MORRIS_WERROR)
  add_compile_options(-Werror)
endif()
if(MORRIS_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    # What libFuzzer steers by. It costs the tests little, and saves a build of its own.
    add_compile_options(-fsanitize-coverage=inline-8bit-counters,pc-table)
  endif()
endif()

# Nearly every file includes these, and parsing them is half the time of a build.
set(common_headers <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <set>
  <span> <string> <unordered_map> <vector> <fmt/format.h>)

include(GNUInstallDirs)
add_subdirectory(src)
if(MORRIS_PROGRAM)
  add_subdirectory(tools)
  include(tools/cmake/package.cmake)
endif()
if(MORRIS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
