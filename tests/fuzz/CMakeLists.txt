# A project of its own, since libFuzzer needs Clang. The parsers and the model are compiled again
# with sanitizers; what else they call comes from the usual build in AXFP_BUILD.
cmake_minimum_required(VERSION 3.25)
project(axfp_fuzz LANGUAGES CXX)

set(root ${PROJECT_SOURCE_DIR}/../..)
include(${root}/cmake/Dependencies.cmake)

set(sources
  engine/design_lists.cpp engine/design_options.cpp engine/model_engine.cpp
  engine/stimulus_options.cpp luts/open_tables.cpp luts/table_file.cpp
  regress/journal.cpp regress/plan.cpp
  regress/record.cpp support/text.cpp luts/npy.cpp sweep/operand_file.cpp
  verification/vector_line.cpp verification/vector_source.cpp)
list(TRANSFORM sources PREPEND ${root}/)
add_executable(fuzz fuzz.cpp ${sources} ${root}/gpu/without_cuda.cpp)
target_compile_features(fuzz PRIVATE cxx_std_20)
target_include_directories(fuzz PRIVATE ${root} ${root}/model)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(fuzz PRIVATE ${sanitizers} -gline-tables-only -D_GLIBCXX_ASSERTIONS)
# The usual build has these files too, in batches with others. The first definition counts.
target_link_options(fuzz PRIVATE ${sanitizers} -Wl,--allow-multiple-definition)

foreach(folder regress verification sim engine luts support)
  target_link_libraries(fuzz PRIVATE ${AXFP_BUILD}/${folder}/libaxfp_${folder}.a)
endforeach()
target_link_libraries(fuzz PRIVATE
  Boost::filesystem Boost::json Boost::program_options fmt::fmt hwy::hwy ${MPFR_LIBRARY})
