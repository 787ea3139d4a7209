axfp_library(axfp_support
  cache.cpp context.cpp destination.cpp earlier_outputs.cpp fields.cpp files.cpp folder_lock.cpp
  interrupt.cpp json_text.cpp line_words.cpp option.cpp option_syntax.cpp
  output_folder.cpp parallel.cpp process.cpp process_tree.cpp
  progress.cpp run_files.cpp sources.cpp text.cpp text_table.cpp unicode.cpp version.cpp)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS AXFP_VERSION="${PROJECT_VERSION}")
target_link_libraries(axfp_support
  PUBLIC fmt::fmt Threads::Threads Boost::json
  PRIVATE Boost::filesystem)
target_include_directories(axfp_support SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
