axfp_program(axfp
  common_options.cpp coverage_report.cpp
  digest.cpp doctor.cpp error.cpp eval.cpp explain.cpp export.cpp
  lut.cpp lut_info.cpp lut_source.cpp main.cpp
  mismatch_report.cpp mutate.cpp regress.cpp regress_report.cpp report_files.cpp reports.cpp
  stimulus_options.cpp sweep.cpp sweep_table.cpp verify.cpp wave.cpp)
target_link_libraries(axfp PRIVATE axfp_cores axfp_export axfp_regress axfp_sweep Boost::json)
set_source_files_properties(doctor.cpp main.cpp regress.cpp PROPERTIES
  COMPILE_DEFINITIONS AXFP_VERSION="${PROJECT_VERSION}")
axfp_bundle_libraries(axfp fmt::fmt hwy::hwy)
add_dependencies(axfp axfp_shipped)
