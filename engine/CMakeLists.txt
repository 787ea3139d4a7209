axfp_library(axfp_engine comparison.cpp design.cpp design_options.cpp engine.cpp
  design_lists.cpp model_engine.cpp stimulus_options.cpp)
target_link_libraries(axfp_engine PUBLIC axfp_luts)
