axfp_library(axfp_engine design.cpp design_options.cpp engine.cpp model_engine.cpp)
target_link_libraries(axfp_engine PUBLIC axfp_luts)
