execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# With nanobind's own code in a package apart, the extension keeps to Python's stable ABI. That
# package's name becomes a macro, where clang-tidy would take a hyphen for a subtraction.
nanobind_add_module(axfp-python NB_SUPPRESS_WARNINGS NOMINSIZE
  BACKEND_MODULE nanobind_backend BACKEND_PYPI nanobind_backend STABLE_ABI_VERSION 3.11
  bound_design.cpp bound_integers.cpp bound_requests.cpp interruptible.cpp module.cpp views.cpp)
axfp_configure(axfp-python)
add_dependencies(axfp-python axfp)

# Distributions don't compile Boost's archives as position-independent code. Its
# shared libraries come first here, so that nothing is taken from the archives.
set(shared_libraries)
foreach(part filesystem json)
  find_library(AXFP_SHARED_BOOST_${part} libboost_${part}.so REQUIRED
    HINTS ${Boost_DIR}/../.. NO_DEFAULT_PATH)
  list(APPEND shared_libraries ${AXFP_SHARED_BOOST_${part}})
endforeach()
target_link_libraries(axfp-python PRIVATE
  -Wl,--push-state,--no-as-needed ${shared_libraries} -Wl,--pop-state axfp_arrays axfp_commands)
# Other extensions bring their own CUDA run-time library and fmt, which must not meet ours.
target_link_options(axfp-python PRIVATE LINKER:--exclude-libs,ALL)

# The package in the build folder is links around the extension. Put python/ there on PYTHONPATH.
set(package ${CMAKE_CURRENT_BINARY_DIR}/axfp)
set_target_properties(axfp-python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package}/bin)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/axfp
  axfp/*.py axfp/*.pyi axfp/py.typed axfp/torch)
foreach(source ${sources})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/axfp/${source} ${package}/${source} SYMBOLIC)
endforeach()
file(CREATE_LINK ../../../axfp ${package}/bin/axfp SYMBOLIC)
file(CREATE_LINK ../../lib ${package}/lib SYMBOLIC)
file(CREATE_LINK ../../share ${package}/share SYMBOLIC)

foreach(tool yosys yosys-abc)
  configure_file(tools/${tool} ${PROJECT_BINARY_DIR}/share/axfp/pip/${tool} COPYONLY)
endforeach()

# A wheel has the same layout, but for the shared libraries, which scripts/build-wheel adds.
set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
set_target_properties(axfp-python PROPERTIES INSTALL_RPATH $ORIGIN/lib)
# With the old kind of search path, Python's own counts too. conda's leads to the newer C++ library
# that its PyTorch needs, which could not be loaded after the system's.
target_link_options(axfp-python PRIVATE LINKER:--disable-new-dtags)
install(TARGETS axfp RUNTIME DESTINATION axfp/bin ${in_wheel})
install(TARGETS axfp-python LIBRARY DESTINATION axfp ${in_wheel})
foreach(part mpi systemc-worker)
  if(TARGET ${part})
    install(TARGETS ${part} DESTINATION axfp/lib/axfp ${in_wheel})
  endif()
endforeach()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION axfp/share/axfp ${in_wheel})
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/axfp
  DESTINATION axfp/share USE_SOURCE_PERMISSIONS ${in_wheel})
