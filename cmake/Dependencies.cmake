# Finds the libraries that the program needs.

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS filesystem json)
find_package(CLI11 2.1 CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  find_path(XBYAK_INCLUDE_DIR xbyak/xbyak.h REQUIRED)
endif()
find_path(MPFR_INCLUDE_DIR mpfr.h REQUIRED)
find_library(MPFR_LIBRARY mpfr REQUIRED)

# elfutils reads the object file of a user's C core. Debian 13's archive of it can't be linked. A GPU
# host may lack the shared libraries, so copies in lib/ travel with the build folder.
find_path(ELFUTILS_INCLUDE_DIR elfutils/libdwfl.h REQUIRED)
add_library(axfp_elfutils INTERFACE)
target_include_directories(axfp_elfutils SYSTEM INTERFACE ${ELFUTILS_INCLUDE_DIR})
foreach(name dw elf)
  find_library(AXFP_SHARED_${name} lib${name}.so.1 REQUIRED)
  target_link_libraries(axfp_elfutils INTERFACE ${AXFP_SHARED_${name}})
  configure_file(${AXFP_SHARED_${name}} ${PROJECT_BINARY_DIR}/lib/lib${name}.so.1 COPYONLY)
endforeach()
target_link_libraries(axfp_elfutils INTERFACE ${CMAKE_DL_LIBS})

if(AXFP_PYTHON)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
endif()

# GPU hosts often lack these shared libraries. Copies in lib/ travel with the program.
function(axfp_bundle_libraries target)
  foreach(library ${ARGN})
    get_target_property(type ${library} TYPE)
    if(type STREQUAL SHARED_LIBRARY)
      add_custom_command(TARGET ${target} POST_BUILD VERBATIM
        COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/lib
        COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:${library}>
          ${PROJECT_BINARY_DIR}/lib/$<TARGET_SONAME_FILE_NAME:${library}>)
    endif()
  endforeach()
endfunction()
