axfp_library(axfp_reports
  coverage_report.cpp dut_report.cpp eval_report.cpp explain.cpp lut_report.cpp measure_report.cpp
  mismatch_report.cpp mutation_report.cpp regress_report.cpp report_files.cpp sweep_report.cpp verify_report.cpp
  proof_report.cpp search_report.cpp bare_report.cpp)
target_link_libraries(axfp_reports PUBLIC axfp_regress axfp_search axfp_sweep axfp_tabulation Boost::json)
axfp_optimise_lightly(axfp_reports)
