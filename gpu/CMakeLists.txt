if(CMAKE_CUDA_COMPILER AND AXFP_CUDA)
  find_package(CUDAToolkit REQUIRED)
  axfp_library(axfp_gpu gpu_engine.cpp kernels.cu)
  # The static run-time library looks for the driver only when it is first used.
  target_link_libraries(axfp_gpu PRIVATE CUDA::cudart_static)
  target_compile_options(axfp_gpu PRIVATE
    $<$<COMPILE_LANGUAGE:CUDA>:--fmad=false --expt-relaxed-constexpr>
    $<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<BOOL:${AXFP_WERROR}>>:--Werror=all-warnings>)
else()
  message(STATUS "axfp: building without CUDA; the cpu engine is the golden reference")
  axfp_library(axfp_gpu without_cuda.cpp)
endif()
target_link_libraries(axfp_gpu PUBLIC axfp_engine)
