# What `cmake --install` installs, and the .deb package that CPack makes of it.

include(CMakePackageConfigHelpers)

install(TARGETS axfp_model EXPORT axfp-targets)
install(DIRECTORY model/axfp sim/systemc/axfp DESTINATION include)
install(EXPORT axfp-targets NAMESPACE axfp:: DESTINATION share/cmake/axfp)
configure_file(cmake/axfp-config.cmake.in axfp-config.cmake @ONLY)
write_basic_package_version_file(axfp-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/axfp-config.cmake ${PROJECT_BINARY_DIR}/axfp-config-version.cmake
  DESTINATION share/cmake/axfp)

if(NOT AXFP_PROGRAM)
  return()
endif()

# The program finds these from its own place, so an installation can be moved.
install(TARGETS axfp DESTINATION bin)
foreach(part mpi systemc-worker)
  if(TARGET ${part})
    install(TARGETS ${part} DESTINATION lib/axfp)
  endif()
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/axfp/runtime DESTINATION lib/axfp)
install(DIRECTORY examples plans rtl DESTINATION share/axfp)
install(DIRECTORY luts/tables DESTINATION share/axfp/luts)
install(DIRECTORY docs DESTINATION share/doc/axfp)
install(FILES CHANGELOG.md README.md DESTINATION share/doc/axfp)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The axfp developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, verilator (>= 5), zlib1g-dev")
# For share/axfp/install-yosys: the distributions' own Yosys is too old.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ghdl, python3-pip")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gtkwave, libsystemc-dev, openmpi-bin, opensta, qflow-tech-osu018")
include(CPack)
