add_library(axfp_model INTERFACE)
add_library(axfp::model ALIAS axfp_model)
target_include_directories(axfp_model INTERFACE
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:include>)
set_target_properties(axfp_model PROPERTIES EXPORT_NAME model)
target_compile_features(axfp_model INTERFACE cxx_std_20)
