find_package(PkgConfig)
if(AXFP_SYSTEMC AND PKG_CONFIG_FOUND)
  pkg_check_modules(SystemC IMPORTED_TARGET GLOBAL systemc)
endif()
if(NOT SystemC_FOUND)
  message(STATUS "axfp: building without SystemC")
  return()
endif()

# SystemC links only with code that claims the C++ standard that it was built with.
set(AXFP_SYSTEMC_STANDARD 201703L CACHE STRING "The __cplusplus that SystemC was built with")

add_library(axfp_systemc INTERFACE)
add_library(axfp::systemc ALIAS axfp_systemc)
target_include_directories(axfp_systemc INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(axfp_systemc INTERFACE SC_CPLUSPLUS=${AXFP_SYSTEMC_STANDARD})
target_link_libraries(axfp_systemc INTERFACE axfp::model PkgConfig::SystemC)
target_compile_definitions(axfp_sim PRIVATE AXFP_SYSTEMC_STANDARD="${AXFP_SYSTEMC_STANDARD}")

add_executable(systemc-worker model_worker.cpp)
axfp_configure(systemc-worker)
target_link_libraries(systemc-worker PRIVATE axfp::systemc)
set_target_properties(systemc-worker PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/axfp)
add_dependencies(axfp_shipped systemc-worker)
