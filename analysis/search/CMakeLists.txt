axfp_library(axfp_search
  annealer.cpp chain.cpp cpu_evaluator.cpp gate_builder.cpp mapping.cpp network.cpp seeds.cpp
  simulation.cpp choice.cpp comparison.cpp core_files.cpp explorer.cpp goal.cpp search.cpp state_file.cpp
  users_inputs.cpp front.cpp pairs.cpp simd_loops.cpp worst_case.cpp)
if(AXFP_WITH_CUDA)
  target_sources(axfp_search PRIVATE gpu_evaluator.cpp evaluator_kernel.cu)
else()
  target_sources(axfp_search PRIVATE without_cuda.cpp)
endif()
target_link_libraries(axfp_search PUBLIC axfp_sweep PRIVATE Boost::json)
# Highway includes the file again for each instruction set.
set_source_files_properties(simd_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
