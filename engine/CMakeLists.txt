axfp_library(axfp_engine comparison.cpp design.cpp design_options.cpp engine.cpp
  design_lists.cpp model_engine.cpp stimulus_options.cpp)
target_link_libraries(axfp_engine PUBLIC axfp_luts)
# The hot loops keep the compiler's budget for inlining to themselves.
set_source_files_properties(engine.cpp model_engine.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
