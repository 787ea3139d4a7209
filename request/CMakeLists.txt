axfp_library(axfp_request
  core_folder.cpp list_files.cpp lists.cpp outline.cpp parser.cpp stimulus_options.cpp)
target_link_libraries(axfp_request PUBLIC axfp_design CLI11::CLI11)
