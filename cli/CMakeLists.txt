axfp_program(axfp
  common_options.cpp digest.cpp doctor.cpp error.cpp eval.cpp export.cpp lut.cpp lut_info.cpp
  lut_source.cpp main.cpp mutate.cpp regress.cpp run_outputs.cpp sweep.cpp terminal.cpp verify.cpp wave.cpp
  workload_options.cpp)
target_link_libraries(axfp PRIVATE axfp_export axfp_reports axfp_waves Boost::filesystem)
target_compile_definitions(axfp PRIVATE AXFP_VERSION="${PROJECT_VERSION}")
axfp_bundle_libraries(axfp fmt::fmt hwy::hwy)
add_dependencies(axfp axfp_shipped)
