find_package(PkgConfig REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(graphviz REQUIRED IMPORTED_TARGET libgvc)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

include(${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake)
morris_embed(${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp
  data/rules/*.toml data/claims/*.toml src/export/page/*.html src/export/page/*.css
  src/export/page/*.js)

file(GLOB sources CONFIGURE_DEPENDS
  base/*.cpp game/*.cpp notation/*.cpp store/*.cpp solve/*.cpp solve/sector/*.cpp
  analysis/*.cpp claims/*.cpp
  export/*.cpp)
add_library(morris_core STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
target_include_directories(morris_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(morris_core SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(morris_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json SQLite::SQLite3 TBB::tbb
  PRIVATE Boost::headers tomlplusplus::tomlplusplus PkgConfig::graphviz PkgConfig::xxhash
          PkgConfig::zstd ${CSV_LIBRARY})
target_precompile_headers(morris_core PRIVATE ${common_headers})
set_source_files_properties(base/version.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
  COMPILE_DEFINITIONS MORRIS_VERSION="${PROJECT_VERSION}")

# The public library is shared, so that a program needs none of the packages above to build.
add_library(morris_api SHARED api/api.cpp)
add_library(morris::morris ALIAS morris_api)
set_target_properties(morris_api PROPERTIES
  OUTPUT_NAME morris EXPORT_NAME morris VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(morris_api PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(morris_api INTERFACE cxx_std_17)
target_link_libraries(morris_api PRIVATE morris_core)
