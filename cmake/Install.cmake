# Two components, which are also the two Debian packages: the program, and the library (dev).
set_target_properties(sigweave PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)  # for a site's modules
install(TARGETS sigweave COMPONENT program)
install(DIRECTORY configs examples jobs DESTINATION ${CMAKE_INSTALL_DATADIR}/sigweave
  USE_SOURCE_PERMISSIONS COMPONENT program)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(SCRIPT cmake/InstallPackages.cmake COMPONENT program)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(sigweave-config-version.cmake COMPATIBILITY SameMajorVersion)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/sigweave)
install(DIRECTORY lib/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/sigweave COMPONENT dev
  FILES_MATCHING PATTERN *.hpp)
install(EXPORT sigweave NAMESPACE sigweave:: FILE Targets.cmake DESTINATION ${package_dir}
  COMPONENT dev)
install(FILES cmake/Dependencies.cmake cmake/sigweave-config.cmake
  ${PROJECT_BINARY_DIR}/sigweave-config-version.cmake DESTINATION ${package_dir} COMPONENT dev)

file(STRINGS packages.txt development_packages REGEX "-dev +build$")
list(TRANSFORM development_packages REPLACE " .*" "")
list(JOIN development_packages ", " CPACK_DEBIAN_DEV_PACKAGE_DEPENDS)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The sigweave authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME sigweave)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "openmpi-bin, graphviz")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
include(CPack)
