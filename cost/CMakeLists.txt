axfp_library(axfp_cost core_cost.cpp synthesis.cpp)
target_link_libraries(axfp_cost PUBLIC axfp_measure PRIVATE Boost::json)
