add_executable(example-platform platform.cpp)
target_link_libraries(example-platform PRIVATE axfp::systemc)
