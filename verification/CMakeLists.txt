axfp_library(axfp_verification
  compare_job.cpp diagnosis.cpp dut_hint.cpp dut_scoreboard.cpp gate_check.cpp generated_source.cpp
  scoreboard.cpp space_share.cpp vector_directive.cpp vector_line.cpp vector_source.cpp
  unchecked.cpp verify.cpp verify_job.cpp what_if.cpp workload.cpp
  coverage/code_coverage.cpp coverage/coverage.cpp coverage/coverage_files.cpp
  coverage/handshake_bins.cpp mutation/campaign.cpp mutation/mutant_gates.cpp mutation/mutants.cpp
  mutation/proofs.cpp)
target_link_libraries(axfp_verification PUBLIC axfp_cores axfp_engines)
