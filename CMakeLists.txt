cmake_minimum_required(VERSION 3.25)
project(axfp VERSION 0.2.0 DESCRIPTION "A workbench for approximate floating-point hardware"
  LANGUAGES CXX)

option(AXFP_PROGRAM "Build the program; without it there is only axfp::model" ${PROJECT_IS_TOP_LEVEL})
option(AXFP_CUDA "Build the gpu engine if nvcc is found" ON)
option(AXFP_SYSTEMC "Build the systemc engine if SystemC is found" ON)
option(AXFP_MPI "Let regress run under mpirun if MPI is found" ON)
option(AXFP_PYTHON "Build the Python package's extension" OFF)
if(SKBUILD)
  option(AXFP_TESTS "Build the tests" OFF)
else()
  option(AXFP_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
endif()
option(AXFP_BENCHMARKS "Build the benchmark" OFF)
option(AXFP_WERROR "Treat compiler warnings as errors" OFF)

add_subdirectory(model)
if(NOT AXFP_PROGRAM)
  include(cmake/Install.cmake)
  return()
endif()

include(cmake/Compilers.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Shipped.cmake)
include(cmake/Units.cmake)

# Each layer is a folder with a library of its own, and may include only from the layers before it.
set(AXFP_LAYERS
  support logic import/rtl luts design request design/reference gpu sim import/loader sim/engines
  tensor/matmul tensor/integer tensor/arrays analysis/error analysis/cost verification analysis/tables
  verification/waves verification/regress analysis/sweep analysis/search export cli/reports cli python)
include(cmake/Layers.cmake)
if(NOT AXFP_PYTHON)
  list(REMOVE_ITEM AXFP_LAYERS python)
endif()
foreach(layer ${AXFP_LAYERS})
  add_subdirectory(${layer})
endforeach()
include(cmake/Install.cmake)

if(AXFP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(AXFP_BENCHMARKS)
  add_subdirectory(bench)
endif()
