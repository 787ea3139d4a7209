if(CMAKE_CUDA_COMPILER AND AXFP_CUDA)
  find_package(CUDAToolkit REQUIRED)
  axfp_library(axfp_gpu
    cosh_kernels.cu gpu_engine.cpp mul_kernels.cu netlist_engine.cpp netlist_kernels.cu)
  # The static run-time library looks for the driver only when it is first used.
  target_link_libraries(axfp_gpu PRIVATE CUDA::cudart_static Boost::filesystem)
else()
  message(STATUS "axfp: building without CUDA; the cpu engine is the golden reference")
  axfp_library(axfp_gpu without_cuda.cpp)
endif()
target_link_libraries(axfp_gpu PUBLIC axfp_engine)
