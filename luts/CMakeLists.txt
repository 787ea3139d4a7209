axfp_library(axfp_luts generate.cpp integer_core.cpp npy.cpp open_tables.cpp
  rom_image.cpp table_error.cpp table_file.cpp)
target_link_libraries(axfp_luts PUBLIC axfp::model axfp_support)
