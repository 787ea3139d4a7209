axfp_library(axfp_measure
  digest.cpp dut_meter.cpp error.cpp error_fields.cpp histogram.cpp operand_file.cpp sums.cpp)
target_link_libraries(axfp_measure PUBLIC axfp_engines)
