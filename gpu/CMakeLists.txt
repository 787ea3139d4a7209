if(AXFP_WITH_CUDA)
  find_package(CUDAToolkit REQUIRED)
  axfp_library(axfp_gpu card_scope.cpp convert_kernels.cu cosh_kernels.cu dot_kernels.cu
    loaded_kernel.cpp mul_kernels.cu netlist_kernels.cu status.cpp)
  # wgmma exists only in the variant of Hopper's machine code that no other card can run, whatever
  # the rest is built for. The tensor-core engine asks which card it has before it launches any.
  axfp_library(axfp_tensor_core tensor_core.cu)
  set_target_properties(axfp_tensor_core PROPERTIES CUDA_ARCHITECTURES OFF)
  target_compile_options(axfp_tensor_core PRIVATE -gencode=arch=compute_90a,code=sm_90a)
  target_link_libraries(axfp_tensor_core PUBLIC axfp::model CUDA::cudart_static)
  target_link_libraries(axfp_gpu PUBLIC axfp_tensor_core)
  # The static run-time library looks for the driver only when it is first used.
  target_link_libraries(axfp_gpu PUBLIC CUDA::cudart_static PRIVATE Boost::filesystem)
else()
  message(STATUS "axfp: building without CUDA; the cpu engine is the golden reference")
  axfp_library(axfp_gpu without_cuda.cpp)
  if(AXFP_OLD_NVCC)
    target_compile_definitions(axfp_gpu PRIVATE AXFP_OLD_NVCC="${AXFP_OLD_NVCC}")
  endif()
endif()
target_link_libraries(axfp_gpu PUBLIC axfp_design)
