# Finds the CUDA compiler, and sets the compilers' options for the project's targets.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The kernels are C++20, which nvcc has had since CUDA 12. An older one is asked for its version
# before CMake tries it, since it often fails on the host's compiler, and CMake does not say why.
function(axfp_find_old_nvcc version)
  separate_arguments(named UNIX_COMMAND "$ENV{CUDACXX}")
  list(SUBLIST named 0 1 named)
  if(CMAKE_CUDA_COMPILER)
    set(named ${CMAKE_CUDA_COMPILER})
  elseif(NOT named)
    set(named nvcc)
  endif()
  find_program(axfp_nvcc ${named} PATHS ENV CUDA_PATH PATH_SUFFIXES bin NO_CACHE)
  execute_process(COMMAND ${axfp_nvcc} --version OUTPUT_VARIABLE answer ERROR_QUIET)
  if(answer MATCHES "release ([0-9]+\\.[0-9]+)" AND CMAKE_MATCH_1 VERSION_LESS 12)
    set(${version} ${CMAKE_MATCH_1} PARENT_SCOPE)
    message(WARNING "axfp: building without CUDA, since ${axfp_nvcc} is version ${CMAKE_MATCH_1} "
      "and the GPU engines need 12 or later. To have them, put a newer nvcc first in PATH, or name "
      "it with -DCMAKE_CUDA_COMPILER.")
  endif()
endfunction()

if(AXFP_CUDA)
  axfp_find_old_nvcc(AXFP_OLD_NVCC)
endif()
if(AXFP_CUDA AND NOT AXFP_OLD_NVCC)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
      # Machine code for Hopper, and PTX that the driver compiles for any other GPU from Turing on.
      set(CMAKE_CUDA_ARCHITECTURES 90-real 75-virtual)
    endif()
    set(AXFP_WITH_CUDA ON)
    set(CMAKE_CUDA_STANDARD 20)
    enable_language(CUDA)
    if(CMAKE_VERSION VERSION_LESS 3.25.2)
      # Debian 12's CMake is one patch too old to know this.
      set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
      set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
      list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
    endif()
  endif()
endif()

# The settings that all of the project's own code gets.
function(axfp_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  # Most of a small file's time, in the compiler and in clang-tidy, goes to the headers. So files are
  # compiled in batches, and a folder's private names must differ.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
  # Otherwise CMake pads the search path for libraries with empty entries, to make room for the
  # installed one, and an empty entry means whichever folder the user is in.
  set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
  # The golden reference says where it fuses a multiply and an add; the compiler must not.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:
    -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Werror=switch -Wno-missing-field-initializers
    $<$<BOOL:${AXFP_WERROR}>:-Werror>>)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:
    --fmad=false --expt-relaxed-constexpr $<$<BOOL:${AXFP_WERROR}>:--Werror=all-warnings>>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 warns falsely about "text" + std::string.
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
  endif()
endfunction()

function(axfp_library target)
  add_library(${target} STATIC ${ARGN})
  add_dependencies(${target} axfp_check_layers)
  axfp_configure(${target})
  # The Python extension links the same objects as the program. Nothing replaces their functions at
  # run time, so the compiler may go on inlining them.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
endfunction()

# For code that only parses, prints or writes files: this saves over a quarter of its time to compile.
function(axfp_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# Programs look in lib/ beside themselves first, so that they can be copied to a host with it.
function(axfp_program target)
  add_executable(${target} ${ARGN})
  axfp_configure(${target})
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH $ORIGIN/lib)
endfunction()
