axfp_library(axfp_support files.cpp options.cpp process.cpp progress.cpp
  shipped.cpp text.cpp workers.cpp)
target_link_libraries(axfp_support
  PUBLIC fmt::fmt Threads::Threads
  PRIVATE Boost::filesystem Boost::program_options)
target_include_directories(axfp_support SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
