# What `cmake --install` copies, with the files that find_package(bitgrid) reads.
include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/bitgrid)

install(TARGETS ${libraries} EXPORT bitgrid-targets)
install(DIRECTORY include/bitgrid TYPE INCLUDE)
if(BITGRID_IO)
  set_target_properties(bitgrid PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS bitgrid)
endif()
install(EXPORT bitgrid-targets NAMESPACE bitgrid:: DESTINATION ${config_folder})
write_basic_package_version_file(bitgrid-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/bitgrid-config.cmake ${PROJECT_BINARY_DIR}/bitgrid-config-version.cmake
  DESTINATION ${config_folder})
