find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
add_library(csv INTERFACE IMPORTED)
target_link_libraries(csv INTERFACE ${CSV_LIBRARY})
target_include_directories(csv INTERFACE ${CSV_INCLUDE_DIR})

# A layer is a folder of src and a library. It may include only its own headers and those of the
# layers that it USES, directly or not, which .ci/layers checks.
function(morris_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;PACKAGES")
  list(TRANSFORM layer_USES PREPEND morris_)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(morris_${name} STATIC ${sources})
  target_link_libraries(morris_${name} PUBLIC ${layer_USES} PRIVATE ${layer_PACKAGES})
  morris_compile(morris_${name} ${layer_UNPARSED_ARGUMENTS})
endfunction()

# These build with no solver, no oneTBB and no file system.
morris_layer(base PACKAGES tomlplusplus::tomlplusplus)
morris_layer(game USES base PACKAGES PkgConfig::xxhash)
morris_layer(drawing COLD USES game PACKAGES Boost::headers)
morris_layer(graph USES game PACKAGES Boost::headers)
morris_layer(tables USES game PACKAGES PkgConfig::xxhash PkgConfig::zstd)
morris_layer(outcomes HOT USES game PACKAGES PkgConfig::xxhash)
morris_layer(values USES tables graph outcomes)

morris_layer(system COLD USES base PACKAGES TBB::tbb)
morris_layer(notation COLD USES game system PACKAGES csv)
morris_layer(store USES tables system PACKAGES PkgConfig::xxhash)
morris_layer(solve HOT USES store graph PACKAGES Boost::headers TBB::tbb)
morris_layer(packing HOT USES values solve)
morris_layer(players USES values notation)
morris_layer(surveys USES values notation solve PACKAGES Boost::headers PkgConfig::xxhash)
morris_layer(finding USES players surveys)

if(MORRIS_SANITIZE AND CMAKE_CXX_COMPILER_ID MATCHES Clang)
  # No fuzzer steers by these, and their threads would fight over its counters.
  foreach(layer solve packing)
    target_compile_options(morris_${layer} PRIVATE -fno-sanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
endif()

target_include_directories(morris_base PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(morris_base PUBLIC fmt::fmt)
set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS MORRIS_VERSION="${PROJECT_VERSION}")

# Apart, so that a program with threads of its own can leave it out.
set_source_files_properties(system/threads.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake)
morris_embed(morris_notation ruleFiles data/rules/*.toml)

add_library(morris_api_objects OBJECT api/database.cpp api/game.cpp api/rules.cpp)
target_include_directories(morris_api_objects PUBLIC api)
target_link_libraries(morris_api_objects PUBLIC morris_finding morris_drawing)
morris_compile(morris_api_objects COLD)

if(MORRIS_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 2.10 CONFIG REQUIRED)
  pybind11_add_module(_core NO_EXTRAS python/core.cpp)
  target_link_libraries(_core PRIVATE morris_api_objects)
  if(SKBUILD)
    install(TARGETS _core DESTINATION morris)
  else()
    # It is then only there for the linter to know it.
    set_target_properties(_core PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endif()

# The Python module needs nothing of what follows.
if(NOT MORRIS_PROGRAM)
  return()
endif()

add_subdirectory(prober)

find_package(nlohmann_json REQUIRED)
pkg_check_modules(event REQUIRED IMPORTED_TARGET libevent_extra libevent_core libevent_pthreads)
pkg_check_modules(graphviz REQUIRED libgvc)
pkg_check_modules(sqlite REQUIRED sqlite3)
pkg_check_modules(rsvg REQUIRED librsvg-2.0>=2.46)
set(json nlohmann_json::nlohmann_json)

morris_layer(claims COLD USES surveys PACKAGES Boost::headers)
morris_layer(report COLD USES claims finding packing PACKAGES csv ${json})
morris_layer(export COLD USES report drawing PACKAGES Boost::headers ${json})
morris_layer(web COLD USES report PACKAGES Boost::headers PkgConfig::event ${json})
morris_embed(morris_claims claimFiles data/claims/*.toml)
morris_embed(morris_web pageFiles src/web/page/*)

# tools/wasm builds these. Here they are only for the linter to know.
file(GLOB wasm_sources CONFIGURE_DEPENDS wasm/*.cpp)
add_library(morris_wasm OBJECT EXCLUDE_FROM_ALL ${wasm_sources})
target_link_libraries(morris_wasm PRIVATE morris_web)

# These are loaded only when an export needs them, so the build takes just their headers. Linux
# finds a library by its name with the first number of its version.
foreach(library graphviz rsvg sqlite)
  target_include_directories(morris_export SYSTEM PRIVATE ${${library}_INCLUDE_DIRS})
  list(GET ${library}_LINK_LIBRARIES 0 ${library}_file)
  if(NOT APPLE)
    file(REAL_PATH ${${library}_file} path)
    string(REGEX MATCH "[^/]*[.]so[.][0-9]+" ${library}_file ${path})
  endif()
  string(TOUPPER ${library} name)
  target_compile_definitions(morris_export PRIVATE MORRIS_${name}_LIBRARY="${${library}_file}")
endforeach()
string(REPLACE .so. "" graphviz_package "${graphviz_file}")
set(MORRIS_LOADED_PACKAGES "librsvg2-2, libsqlite3-0, ${graphviz_package}" PARENT_SCOPE)
target_link_libraries(morris_export PRIVATE ${CMAKE_DL_LIBS})

# The public library is shared, so that a program needs none of the packages above to build.
add_library(morris_api SHARED)
add_library(morris::morris ALIAS morris_api)
set_target_properties(morris_api PROPERTIES
  OUTPUT_NAME morris EXPORT_NAME morris VERSION ${PROJECT_VERSION} SOVERSION 3)
target_include_directories(morris_api PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(morris_api INTERFACE cxx_std_17)
target_link_libraries(morris_api PRIVATE morris_api_objects)
