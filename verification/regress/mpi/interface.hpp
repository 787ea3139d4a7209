// What the MPI plug-in offers. MPI aborts the whole job on any error.
#pragma once

#include <cstddef>

extern "C" {

struct AxfpMpi {
  /// `local_rank` counts among the ranks on this machine.
  void (*start)(int* rank, int* size, int* local_rank);
  /// Waits for all ranks. Returns their texts, end to end, until the next call.
  const char* (*exchange)(const char* text, std::size_t size, std::size_t* total);
  void (*finish)();
};

}  // extern "C"
