// Takes the place of gpu_judge.cpp where the build has no CUDA.
#include "analysis/search/judge.hpp"
#include "gpu/status.hpp"

namespace axfp::search {

std::unique_ptr<Judge> make_gpu_judge(const PairList& /*pairs*/) {
  require_gpu();
  return nullptr;
}

}  // namespace axfp::search
