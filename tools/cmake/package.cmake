# What is installed, find_package(morris), and the .deb and .tar.gz.

include(CMakePackageConfigHelpers)

add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/morris.1
  COMMAND morris --manual -o ${PROJECT_BINARY_DIR}/morris.1 DEPENDS morris)
add_custom_target(manual ALL DEPENDS ${PROJECT_BINARY_DIR}/morris.1)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/morris)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/morrisConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)

install(TARGETS morris)
install(TARGETS morris_api EXPORT morris)
install(EXPORT morris NAMESPACE morris:: FILE morrisConfig.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/morrisConfigVersion.cmake DESTINATION ${package_dir})
install(DIRECTORY src/api/morris TYPE INCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/morris.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
# The program has its own copy of the rules and claims. These are for users to copy and change.
install(DIRECTORY data/ DESTINATION ${CMAKE_INSTALL_DATADIR}/morris)
# The engine for browsers, if tools/wasm has built it.
install(DIRECTORY ${PROJECT_BINARY_DIR}/wasm DESTINATION share/morris OPTIONAL)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_VENDOR "The morris maintainers")
set(CPACK_PACKAGE_CONTACT "The morris maintainers")
set(CPACK_PACKAGE_DESCRIPTION
  "Perfect-play databases, best moves, tables, graphs and checked claims for\n\
Three Men's Morris, Nine Men's Morris and their kin.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS ${MORRIS_LOADED_PACKAGES})
include(CPack)
