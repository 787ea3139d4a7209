cmake_minimum_required(VERSION 3.25)
project(axfp VERSION 0.1.0 DESCRIPTION "A workbench for approximate floating-point hardware"
  LANGUAGES CXX)

option(AXFP_CUDA "Build the gpu engine if nvcc is found" ON)
option(AXFP_SYSTEMC "Build the systemc engine if SystemC is found" ON)
option(AXFP_MPI "Let regress run under mpirun if MPI is found" ON)
option(AXFP_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(AXFP_BENCHMARKS "Build the benchmark" OFF)
option(AXFP_WERROR "Treat compiler warnings as errors" OFF)

include(cmake/Compilers.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Shipped.cmake)

# Each folder may include only from those above it.
add_subdirectory(model)
add_subdirectory(support)
add_subdirectory(luts)
add_subdirectory(engine)
add_subdirectory(gpu)
add_subdirectory(sim)
add_subdirectory(verification)
add_subdirectory(regress)
add_subdirectory(sweep)
add_subdirectory(cli)

if(AXFP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(AXFP_BENCHMARKS)
  add_subdirectory(bench)
endif()
