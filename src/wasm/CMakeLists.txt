# The engine for browsers and Node, which tools/wasm builds. It compiles its own copy of the layers
# that the routes use, and the linker keeps only what they call.

cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH src)

# Headers serve any processor. Their folders may hold the host's C library too, so only these are
# shown to the compiler.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(header boost/version.hpp csv.h fmt/format.h nlohmann/json.hpp toml++/toml.h xxhash.h)
  string(REGEX MATCH "^[^/]+" name ${header})
  find_path(${name}_FOLDER ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
    REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  file(CREATE_LINK ${${name}_FOLDER}/${name} ${headers}/${name} SYMBOLIC)
endforeach()
include_directories(${src})
include_directories(SYSTEM ${headers})
add_compile_definitions(XXH_INLINE_ALL FMT_HEADER_ONLY BOOST_NO_CXX98_FUNCTION_BASE
  MORRIS_VERSION="${PROJECT_VERSION}")
add_compile_options(-fwasm-exceptions -msimd128)
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

add_executable(core calls.cpp games.cpp outcome_game.cpp platform.cpp shipped_data.cpp)
set_target_properties(core PROPERTIES UNITY_BUILD ON)
target_compile_options(core PRIVATE -Oz)

# A part is compiled as one file, for speed with -O2 or for size with -Oz.
function(engine_part name optimisation)
  list(TRANSFORM ARGN PREPEND ${src}/)
  list(TRANSFORM ARGN APPEND .cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  # platform.cpp stands in for the first two.
  list(FILTER sources EXCLUDE REGEX "/(base/pages|tables/frames|notation/(batch|csv_reader))[.]cpp$")
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE ${optimisation})
  target_link_libraries(core PRIVATE ${name})
endfunction()

engine_part(routes -Oz web/routes/* report/answer report/best* report/board_text report/json
  report/puzzle_text report/ranking report/reasons report/style report/table)
engine_part(finding -O2 finding/* players/levels players/plausible_games)
engine_part(values -O2 values/* tables/* graph/*)
engine_part(game -O2 game/*)
engine_part(outcomes -O2 outcomes/*)
engine_part(notation -Oz notation/*)
engine_part(base -Oz base/* system/files)
include(${PROJECT_SOURCE_DIR}/tools/cmake/embed.cmake)
morris_embed(notation ruleFiles data/rules/*.toml)

set(host ${CMAKE_CURRENT_SOURCE_DIR}/host.js)
set_target_properties(core PROPERTIES LINK_DEPENDS ${host})
# A list of moves takes 35 kB, so deep searches need a large stack. Beyond -O1 the link runs
# Binaryen, of which conda-forge has a version that does not fit its Emscripten.
target_link_options(core PRIVATE -O1 -sASSERTIONS=0 -fwasm-exceptions --no-entry --js-library=${host}
  -sSTACK_SIZE=16MB -sINITIAL_MEMORY=32MB -sALLOW_MEMORY_GROWTH
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=wasmBinary
  -sEXPORTED_FUNCTIONS=_morrisCall,_morrisDigest,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString)

# The package. tools/wasm has put fzstd into the build's folder.
set(fzstd ${PROJECT_BINARY_DIR}/node_modules/fzstd)
file(READ ${fzstd}/LICENSE licence)
file(READ ${fzstd}/esm/index.mjs decoder)
file(WRITE ${PROJECT_BINARY_DIR}/fzstd.js "/* fzstd\n\n${licence}*/\n${decoder}")
file(READ package/package.json manifest)
string(JSON manifest REMOVE "${manifest}" devDependencies)
string(JSON manifest SET "${manifest}" version "\"${PROJECT_VERSION}\"")
file(WRITE ${PROJECT_BINARY_DIR}/manifest.json "${manifest}\n")
install(FILES ${PROJECT_BINARY_DIR}/manifest.json RENAME package.json DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/docs/javascript.md RENAME README.md DESTINATION .)
install(FILES ${PROJECT_BINARY_DIR}/core.js ${PROJECT_BINARY_DIR}/core.wasm
  ${PROJECT_BINARY_DIR}/fzstd.js package/engine.js package/index.js package/types.d.ts
  package/worker.js DESTINATION .)
