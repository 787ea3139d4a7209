#include <mpi.h>

#include <numeric>
#include <string>
#include <vector>

#include "verification/regress/mpi/interface.hpp"

namespace {

void start(int* rank, int* size, int* local_rank) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, rank);
  MPI_Comm_size(MPI_COMM_WORLD, size);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, *rank, MPI_INFO_NULL, &machine);
  MPI_Comm_rank(machine, local_rank);
  MPI_Comm_free(&machine);
}

const char* exchange(const char* text, std::size_t size, std::size_t* total) {
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int own = static_cast<int>(size);
  std::vector<int> sizes(ranks);
  MPI_Allgather(&own, 1, MPI_INT, sizes.data(), 1, MPI_INT, MPI_COMM_WORLD);
  std::vector<int> starts(ranks);
  std::exclusive_scan(sizes.begin(), sizes.end(), starts.begin(), 0);

  static std::string all;
  all.resize(starts.back() + sizes.back());
  MPI_Allgatherv(text, own, MPI_CHAR, all.data(), sizes.data(), starts.data(), MPI_CHAR,
                 MPI_COMM_WORLD);
  *total = all.size();
  return all.data();
}

void finish() { MPI_Finalize(); }

}  // namespace

extern "C" const AxfpMpi axfp_mpi{start, exchange, finish};
