axfp_files_under(slang_scripts ${CMAKE_CURRENT_SOURCE_DIR}/slang *.py)
axfp_embed(embedded_slang_scripts ${slang_scripts})

axfp_library(axfp_frontend
  declarations.cpp file_list.cpp file_names.cpp file_store.cpp memory_file.cpp slang_tool.cpp
  snapshot.cpp syntax.cpp take_snapshot.cpp tool_cache.cpp tool_input.cpp tool_log.cpp
  verilog_file.cpp yosys_tool.cpp ${CMAKE_CURRENT_BINARY_DIR}/embedded_slang_scripts.cpp
  clock_cycle.cpp datapath.cpp elaboration.cpp purity.cpp wrapper.cpp undefined_bits.cpp
  wiring_faults.cpp bounded_run.cpp case_checks.cpp other_readings.cpp
  reading_proof.cpp clearing_level.cpp port_probe.cpp port_types.cpp
  open_loops.cpp quoted_errors.cpp liberty/cell_models.cpp liberty/files.cpp liberty/statements.cpp
  abc.cpp circuit/circuit.cpp circuit/circuit_reader.cpp circuit/operators.cpp circuit/unrolling.cpp
  circuit/yosys_module.cpp)
target_sources(axfp_frontend PRIVATE
  vhdl/bench.cpp vhdl/corrections.cpp vhdl/design.cpp vhdl/dialect.cpp
  vhdl/ghdl_tool.cpp vhdl/instances.cpp
  vhdl/latches.cpp vhdl/library.cpp vhdl/loops.cpp vhdl/netlist.cpp vhdl/sample.cpp vhdl/sensitivity.cpp
  vhdl/simulation_check.cpp vhdl/synopsys.cpp vhdl/ternary_run.cpp vhdl/tokens.cpp
  vhdl/translation.cpp vhdl/verilog_writer.cpp vhdl/vhdl_file.cpp)
target_link_libraries(axfp_frontend PUBLIC axfp_logic PRIVATE Boost::json ZLIB::ZLIB)

# how_to_get_yosys() names this copy.
foreach(script install-yosys run_yosys.py)
  configure_file(${PROJECT_SOURCE_DIR}/scripts/${script} ${PROJECT_BINARY_DIR}/share/axfp/${script} COPYONLY)
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/scripts/run_yosys.py DESTINATION share/axfp)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/install-yosys DESTINATION share/axfp)
