axfp_embed(embedded_tabulator tabulator.c ${CMAKE_CURRENT_SOURCE_DIR}/tabulator.c)
axfp_library(axfp_cores c_core.cpp c_functions.cpp c_snapshot.cpp debug_info.cpp dut_loader.cpp dut_shells.cpp loader.cpp port_slice.cpp user_module.cpp
  product_range.cpp verilog_core.cpp ${CMAKE_CURRENT_BINARY_DIR}/embedded_tabulator.cpp)
target_link_libraries(axfp_cores PUBLIC axfp_sim PRIVATE Boost::json)
