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
set_source_files_properties(base/version.cpp PROPERTIES
  COMPILE_DEFINITIONS MORRIS_VERSION="${PROJECT_VERSION}")
