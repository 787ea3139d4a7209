axfp_files_under(cores ${PROJECT_SOURCE_DIR}/luts/cores *.v)
axfp_embed(embedded_cores ${cores})

axfp_library(axfp_design
  design.cpp dut.cpp known_products.cpp normaliser.cpp operation.cpp operation_bins.cpp
  packed_words.cpp population.cpp real.cpp rounding_bins.cpp stimulus.cpp stimulus_choice.cpp
  unit.cpp user_rtl.cpp
  options/core_options.cpp options/design_request.cpp options/dut_options.cpp
  options/module_options.cpp options/retired_options.cpp options/rounding_options.cpp
  units/convert.cpp units/convert_coverage.cpp
  units/cosh.cpp units/cosh_coverage.cpp units/mul.cpp units/mul_coverage.cpp
  units/dot.cpp units/dot_coverage.cpp units/dot_error.cpp units/dot_options.cpp
  units/dot_presets.cpp
  shipped_cores.cpp ${CMAKE_CURRENT_BINARY_DIR}/embedded_cores.cpp)
target_link_libraries(axfp_design PUBLIC axfp_frontend axfp_luts ${MPFR_LIBRARY})
target_include_directories(axfp_design SYSTEM PUBLIC ${MPFR_INCLUDE_DIR})
# The hot loops keep the compiler's budget for inlining to themselves.
set_source_files_properties(units/convert.cpp units/cosh.cpp units/mul.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
