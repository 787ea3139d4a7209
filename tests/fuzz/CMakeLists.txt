# A project of its own, since libFuzzer needs Clang. The parsers and the model are compiled again
# with sanitizers; what else they call comes from the usual build in AXFP_BUILD.
cmake_minimum_required(VERSION 3.25)
project(axfp_fuzz LANGUAGES CXX)

set(root ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/Dependencies.cmake)

set(sources
  support/line_words.cpp support/option.cpp design/options/core_options.cpp
  design/options/module_options.cpp design/units/dot_options.cpp
  request/lists.cpp request/outline.cpp request/stimulus_options.cpp
  design/units/cosh.cpp design/units/mul.cpp luts/npy.cpp luts/open_tables.cpp luts/table_file.cpp
  analysis/error/operand_file.cpp analysis/error/operands/cells.cpp analysis/error/operands/columns.cpp
  analysis/error/operands/data.cpp analysis/error/operands/text_reader.cpp
  verification/regress/journal.cpp verification/regress/plan.cpp
  verification/regress/plan_request.cpp verification/regress/record.cpp verification/vector_directive.cpp
  support/fields.cpp support/text.cpp verification/vector_line.cpp verification/vector_source.cpp
  verification/vector_notation.cpp luts/text_table.cpp)
list(TRANSFORM sources PREPEND ${root}/)
add_executable(fuzz fuzz.cpp ${sources} ${root}/gpu/without_cuda.cpp ${root}/sim/engines/without_cuda.cpp)
target_compile_features(fuzz PRIVATE cxx_std_20)
target_include_directories(fuzz PRIVATE ${root} ${root}/model)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(fuzz PRIVATE ${sanitizers} -gline-tables-only -D_GLIBCXX_ASSERTIONS)
# The usual build has these files too, in batches with others. The first definition counts.
target_link_options(fuzz PRIVATE ${sanitizers} -Wl,--allow-multiple-definition)

foreach(folder verification/regress verification analysis/error sim/engines gpu import/loader sim
    request design/reference design luts import/rtl logic support)
  file(GLOB libraries ${AXFP_BUILD}/${folder}/libaxfp_*.a)
  list(JOIN libraries , libraries)
  target_link_libraries(fuzz PRIVATE "$<LINK_GROUP:RESCAN,${libraries}>")
endforeach()
target_link_libraries(fuzz PRIVATE
  Boost::filesystem Boost::json fmt::fmt hwy::hwy ${MPFR_LIBRARY} cadical axfp_elfutils ZLIB::ZLIB
  ${CMAKE_DL_LIBS})
# The GPU's engines share a batch with others, so they are linked, though never run.
find_package(CUDAToolkit QUIET)
if(CUDAToolkit_FOUND)
  target_link_libraries(fuzz PRIVATE CUDA::cudart_static)
endif()
