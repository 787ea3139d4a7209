find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
axfp_program(axfp-tests helpers.cpp ${test_sources})
# A batch for each folder, so that a new file leaves the others' objects alone.
set_target_properties(axfp-tests PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source ${test_sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(RELATIVE_PATH folder)
  string(REPLACE / _ group ${folder})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_link_libraries(axfp-tests PRIVATE axfp_commands axfp_matmul GTest::gmock_main)
# Tests spend their time in the libraries, and compile three times faster this way.
target_compile_options(axfp-tests PRIVATE -O0)
set_source_files_properties(helpers.cpp PROPERTIES
  COMPILE_DEFINITIONS "AXFP_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(axfp-tests axfp axfp-make-cosh-tables)
gtest_discover_tests(axfp-tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES PROPERTIES TIMEOUT 900)

# SystemC owns main(), so its tests are a program of their own.
if(TARGET axfp::systemc)
  axfp_program(axfp-systemc-tests systemc/target_checks.cpp)
  target_link_libraries(axfp-systemc-tests PRIVATE axfp::systemc GTest::gtest)
  target_compile_options(axfp-systemc-tests PRIVATE -O0)
  add_test(NAME SystemC.Targets COMMAND axfp-systemc-tests)

  add_subdirectory(${PROJECT_SOURCE_DIR}/examples/platform platform)
  axfp_configure(example-platform)
  add_test(NAME SystemC.ExamplePlatform COMMAND example-platform)
  add_dependencies(axfp-tests axfp-systemc-tests example-platform)
endif()

if(TARGET axfp-python)
  # One test for them all, so that PyTorch is imported once.
  add_test(NAME Python COMMAND ${Python_EXECUTABLE} -m pytest -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(Python PROPERTIES TIMEOUT 1800 COST 100 ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
  add_dependencies(axfp-tests axfp-python)
endif()
