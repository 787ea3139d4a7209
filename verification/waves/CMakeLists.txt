axfp_library(axfp_waves waves.cpp)
target_link_libraries(axfp_waves PUBLIC axfp_verification)
