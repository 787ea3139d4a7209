axfp_library(axfp_frontend
  assignments.cpp declarations.cpp dialect.cpp file_list.cpp file_names.cpp file_store.cpp
  memory_file.cpp outline.cpp
  preprocessor.cpp snapshot.cpp take_snapshot.cpp tokens.cpp tool_cache.cpp tool_input.cpp
  tool_log.cpp tool_reading.cpp yosys_tool.cpp
  clock_cycle.cpp datapath.cpp elaboration.cpp purity.cpp shell.cpp undefined_bits.cpp
  wiring_faults.cpp bounded_run.cpp case_checks.cpp other_readings.cpp pragmas.cpp
  case_pragmas.cpp reading_proof.cpp simulator_checks.cpp clearing_level.cpp
  abc.cpp circuit/circuit.cpp circuit/circuit_reader.cpp circuit/operators.cpp circuit/unrolling.cpp
  circuit/yosys_module.cpp)
target_link_libraries(axfp_frontend PUBLIC axfp_logic PRIVATE Boost::json)

# how_to_get_yosys() names this copy.
configure_file(${PROJECT_SOURCE_DIR}/scripts/install-yosys
  ${PROJECT_BINARY_DIR}/share/axfp/install-yosys COPYONLY)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/install-yosys DESTINATION share/axfp)
