axfp_library(axfp_commands
  common_options.cpp cost_options.cpp digest.cpp doctor.cpp error.cpp eval.cpp export.cpp lut.cpp lut_info.cpp
  lut_source.cpp mutate.cpp prove.cpp regress.cpp run_outputs.cpp sweep.cpp terminal.cpp verify.cpp wave.cpp
  workload_request.cpp search.cpp bare_commands.cpp)
# With main.cpp apart, two batches hold them.
set_target_properties(axfp_commands PROPERTIES UNITY_BUILD_BATCH_SIZE 10)
target_link_libraries(axfp_commands PUBLIC axfp_export axfp_reports axfp_waves PRIVATE Boost::filesystem)

axfp_program(axfp main.cpp)
target_link_libraries(axfp PRIVATE axfp_commands)
axfp_bundle_libraries(axfp fmt::fmt hwy::hwy)
add_dependencies(axfp axfp_shipped)
add_custom_command(TARGET axfp POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:axfp>
  -DFOLDER=${PROJECT_BINARY_DIR}/lib/axfp -P ${PROJECT_SOURCE_DIR}/cmake/VerilatorRuntime.cmake)
axfp_optimise_lightly(axfp_commands)
