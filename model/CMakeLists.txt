add_library(axfp_model INTERFACE)
add_library(axfp::model ALIAS axfp_model)
target_include_directories(axfp_model INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(axfp_model INTERFACE cxx_std_20)
