#include "verification/regress/ranks.hpp"

#include <algorithm>
#include <boost/dll/shared_library.hpp>

#include "gpu/status.hpp"
#include "support/error.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "verification/regress/mpi/interface.hpp"

namespace axfp {
namespace {

/// As Open MPI, MPICH and its kin, and srun announce it.
std::uint64_t launched_ranks() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const auto value = environment_variable(name)) return parse_number(*value).value_or(1);
  }
  return 1;
}

/// srun starts tasks that MPI can't join unless it is given --mpi, or the site has an MpiDefault.
/// MPI may abort when it is started in such a task.
bool launcher_offers_mpi() {
  return environment_variable("OMPI_COMM_WORLD_SIZE") || environment_variable("PMI_SIZE") ||
         environment_variable("PMIX_RANK");
}

int local_task() {
  const auto number = parse_number(environment_variable("SLURM_LOCALID").value_or("0"));
  return static_cast<int>(number.value_or(0));
}

const AxfpMpi& load_mpi(const Context& context) {
  const auto path = context.find_shipped(mpi_plugin);
  if (!path) {
    throw ToolError{"several ranks were started, but {} is missing: build with MPI, or use --shard",
                    mpi_plugin};
  }
  try {
    // MPI loads parts of its own, which need its symbols, and it can't be unloaded.
    static const auto& library =
        *new boost::dll::shared_library{path->string(), boost::dll::load_mode::rtld_global};
    return library.get<const AxfpMpi>("axfp_mpi");
  } catch (const boost::system::system_error& error) {
    throw ToolError{"cannot load {}: {}", path->string(), error.what()};
  }
}

}  // namespace

Ranks::Ranks(const Context& context, const std::string& part) {
  const std::uint64_t launched = launched_ranks();
  if (launched <= 1) return;
  if (!part.empty() && !(launcher_offers_mpi() && context.find_shipped(mpi_plugin))) {
    choose_gpu(local_task());
    return;
  }
  mpi_ = &load_mpi(context);
  mpi_->start(&rank_, &size_, &local_rank_);
  const std::vector<std::string> parts = split(exchange(part + '\n'), '\n');
  if (!part.empty() && (size_ == 1 || std::count(parts.begin(), parts.end(), part) != size_)) {
    choose_gpu(size_ == 1 ? local_task() : local_rank_);
    finish();
    mpi_ = nullptr;
    rank_ = local_rank_ = 0;
    size_ = 1;
    return;
  }
  if (launched != static_cast<std::uint64_t>(size_)) {
    throw ToolError{
        "{} ranks were started, but MPI sees {}: use the launcher of the MPI that axfp was built "
        "with, or srun --mpi=pmix, or give each task a --shard",
        launched, size_};
  }
  choose_gpu(local_rank_);
}

std::string Ranks::exchange(const std::string& text) const {
  if (mpi_ == nullptr) return text;
  std::size_t total = 0;
  const char* all = mpi_->exchange(text.data(), text.size(), &total);
  return {all, total};
}

void Ranks::finish() const {
  if (mpi_ != nullptr) mpi_->finish();
}

}  // namespace axfp
