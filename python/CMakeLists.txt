find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS ${sources})
bitgrid_group(_core)
target_link_libraries(_core PRIVATE bitgrid_io)
bitgrid_use(_core fmt)

if(SKBUILD)
  set_target_properties(_core bitgrid PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS _core LIBRARY DESTINATION bitgrid)
  install(TARGETS bitgrid RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})
  # For the copy of PROJ that repairing the wheel puts into it.
  find_file(BITGRID_PROJ_DATABASE proj.db HINTS ${BITGRID_proj_INCLUDE}/../share/proj REQUIRED)
  install(FILES ${BITGRID_PROJ_DATABASE} DESTINATION bitgrid)
else()
  # A package that can be imported from the build folder, for the tests and the benchmark.
  set(package ${CMAKE_CURRENT_BINARY_DIR}/bitgrid)
  set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
  file(MAKE_DIRECTORY ${package})
  file(GLOB modules CONFIGURE_DEPENDS bitgrid/*.py)
  foreach(module IN LISTS modules)
    get_filename_component(name ${module} NAME)
    file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
