axfp_files_under(templates ${CMAKE_CURRENT_SOURCE_DIR}/templates *)
axfp_embed(embedded_export_templates ${templates})
axfp_library(axfp_export bench_files.cpp datasheet.cpp export.cpp export_folder.cpp rtl_files.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/embedded_export_templates.cpp)
target_link_libraries(axfp_export PUBLIC axfp_cost axfp_measure axfp_verification)
axfp_optimise_lightly(axfp_export)
