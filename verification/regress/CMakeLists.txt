axfp_library(axfp_regress counted_blocks.cpp job.cpp journal.cpp plan.cpp plan_request.cpp ranks.cpp record.cpp regress.cpp
  runner.cpp state_folder.cpp summary.cpp)
target_link_libraries(axfp_regress PUBLIC axfp_cores axfp_verification PRIVATE Boost::filesystem Boost::json)

if(AXFP_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
if(MPI_FOUND)
  axfp_plugin(mpi mpi/plugin.cpp)
  target_link_libraries(mpi PRIVATE MPI::MPI_CXX)
endif()
axfp_optimise_lightly(axfp_regress)
