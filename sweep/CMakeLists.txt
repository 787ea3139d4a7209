set(report ${CMAKE_CURRENT_SOURCE_DIR}/report)
axfp_embed(embedded_report
  report.html ${report}/report.html plot.js ${report}/plot.js report.js ${report}/report.js)

axfp_library(axfp_sweep
  choice.cpp grid.cpp heat_map.cpp outputs.cpp row.cpp row_cost.cpp sweep.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/embedded_report.cpp)
target_link_libraries(axfp_sweep PUBLIC axfp_cost axfp_verification PRIVATE Boost::json)
