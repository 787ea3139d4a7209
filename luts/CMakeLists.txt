axfp_library(axfp_luts generate.cpp integer_core.cpp npy.cpp open_tables.cpp
  rom_image.cpp table_error.cpp table_file.cpp)
target_link_libraries(axfp_luts PUBLIC axfp::model axfp_support)

axfp_program(axfp-make-cosh-tables cosh_cr_generator.cpp)
target_link_libraries(axfp-make-cosh-tables PRIVATE axfp::model axfp_support ${MPFR_LIBRARY})
target_include_directories(axfp-make-cosh-tables SYSTEM PRIVATE ${MPFR_INCLUDE_DIR})
