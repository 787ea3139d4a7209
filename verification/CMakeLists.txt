axfp_library(axfp_verification
  compare_job.cpp cpu_engine.cpp diagnosis.cpp digest_job.cpp engines.cpp error_job.cpp generated_source.cpp
  lock_step.cpp netlist_cpu_engine.cpp packed_words.cpp systemc_engine.cpp
  coverage/bins.cpp coverage/code_coverage.cpp coverage/coverage.cpp coverage/reachable.cpp
  mutation/campaign.cpp mutation/mutants.cpp mutation/proofs.cpp
  real.cpp
  scoreboard.cpp simd/kernels.cpp traffic.cpp vector_line.cpp vector_source.cpp verify_job.cpp)
target_link_libraries(axfp_verification PUBLIC axfp_sim hwy::hwy ${MPFR_LIBRARY})
target_include_directories(axfp_verification SYSTEM PUBLIC ${MPFR_INCLUDE_DIR})
# The reference keeps vectors in structs, which needs a known size. SSSE3 would add only build time.
target_compile_definitions(axfp_verification PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Keeps structs of vectors in registers. GCC would copy them through memory, 16 bytes at a time.
  set_source_files_properties(simd/kernels.cpp PROPERTIES
    COMPILE_OPTIONS --param=sra-max-scalarization-size-Ospeed=1024)
endif()
# These are compiled for several instruction sets, or inline all that they call.
set_source_files_properties(netlist_cpu_engine.cpp simd/kernels.cpp traffic.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
