// The MPI ranks that share a run of regress.
#pragma once

#include <string>

struct AxfpMpi;

#include "support/context.hpp"

namespace axfp {

inline constexpr const char* mpi_plugin = "lib/axfp/mpi.so";

/// The processes that a launcher started together, or this one alone. MPI is loaded only if there
/// are several. A rank that ends without finish() makes the launcher stop the others.
class Ranks {
 public:
  /// Also gives each rank on a machine a GPU of its own, as far as they go.
  ///
  /// `part` names the part of the work that this process was given, if it was given one. Such a
  /// process needs no others: it works with them only if MPI joins them and all have the same part.
  explicit Ranks(const Context& context, const std::string& part = "");

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool leads_its_machine() const { return local_rank_ == 0; }

  /// Waits for all ranks, and returns their texts end to end.
  std::string exchange(const std::string& text) const;
  void finish() const;

 private:
  const AxfpMpi* mpi_ = nullptr;
  int rank_ = 0;
  int size_ = 1;
  int local_rank_ = 0;
};

}  // namespace axfp
