// Takes the place of gpu_evaluator.cpp where the build has no CUDA.
#include "analysis/search/evaluator.hpp"
#include "gpu/status.hpp"

namespace axfp::search {

std::unique_ptr<Evaluator> make_gpu_evaluator(const PairList& /*pairs*/) {
  require_gpu();
  return nullptr;
}

}  // namespace axfp::search
