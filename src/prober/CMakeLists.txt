# The prober is built with the rest, or by itself for another system:
#
#     cmake -S src/prober -B build-prober
#
# It compiles its own copy of the layers that it uses, with fmt and xxHash as headers alone.
cmake_minimum_required(VERSION 3.22)
project(morris_prober LANGUAGES CXX)

option(MORRIS_STATIC_PROBER "Build the prober as a static library" OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
include(GNUInstallDirs)

# Headers serve any processor, so a cross-compiler may take the host's.
find_path(FMT_HEADERS fmt/format.h REQUIRED CMAKE_FIND_ROOT_PATH_BOTH)
find_path(XXHASH_HEADERS xxhash.h REQUIRED CMAKE_FIND_ROOT_PATH_BOTH)
# Those folders may hold the host's C library too, so only these are shown to the compiler.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers)
file(COPY ${FMT_HEADERS}/fmt ${XXHASH_HEADERS}/xxhash.h DESTINATION ${headers})

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH src)
file(GLOB fast CONFIGURE_DEPENDS ${src}/outcomes/*.cpp ${src}/game/moves.cpp ${src}/game/board.cpp)
file(GLOB small CONFIGURE_DEPENDS ${src}/game/*.cpp)
list(REMOVE_ITEM small ${fast})
list(APPEND small ${src}/base/fields.cpp ${src}/base/shell.cpp ${src}/base/text.cpp prober.cpp)
if(DEFINED MORRIS_UNITY AND NOT MORRIS_UNITY)
  set_source_files_properties(prober.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

add_library(morris_prober_fast OBJECT ${fast})
add_library(morris_prober_small OBJECT ${small})
set(objects $<TARGET_OBJECTS:morris_prober_small> $<TARGET_OBJECTS:morris_prober_fast>)
if(MORRIS_STATIC_PROBER)
  add_library(morris_prober STATIC ${objects})
else()
  add_library(morris_prober SHARED ${objects})
endif()
add_library(morris::outcomes ALIAS morris_prober)
set_target_properties(morris_prober PROPERTIES
  OUTPUT_NAME morris-outcomes EXPORT_NAME outcomes SOVERSION 1)
target_include_directories(morris_prober PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_options(morris_prober_small PRIVATE $<$<CONFIG:Release>:-Os>)

foreach(target morris_prober_small morris_prober_fast)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON
    CXX_SCAN_FOR_MODULES OFF CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${src} ${CMAKE_CURRENT_SOURCE_DIR})
  target_include_directories(${target} SYSTEM PRIVATE ${headers})
  # Of fmt it needs no rare types of numbers. The last two keep std::locale out, in older and in
  # newer versions.
  target_compile_definitions(${target} PRIVATE XXH_INLINE_ALL FMT_HEADER_ONLY
    FMT_USE_FLOAT=0 FMT_USE_LONG_DOUBLE=0 FMT_USE_INT128=0
    FMT_STATIC_THOUSANDS_SEPARATOR=44 FMT_USE_LOCALE=0)
  target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
endforeach()
if(CMAKE_SYSTEM_NAME MATCHES "Linux|Android" AND NOT MORRIS_SANITIZE)
  # It brings what it uses of C++'s library, and keeps that to itself.
  target_link_options(morris_prober PRIVATE -static-libstdc++ -static-libgcc
    LINKER:--gc-sections,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

install(TARGETS morris_prober EXPORT morris)
install(DIRECTORY morris TYPE INCLUDE)
