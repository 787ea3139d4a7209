#include "analysis/search/evaluator_kernel.hpp"
#include "gpu/device.hpp"
#include "gpu/grid.cuh"

namespace axfp::search {
namespace {

/// Sums of integers and a maximum don't depend on the threads' order.
__global__ void evaluate_words(const __grid_constant__ WordJob job, ErrorSums* sums) {
  const std::uint64_t word = gpu::thread_number();
  const ErrorSums part = word < job.words ? word_errors(job, word) : ErrorSums{};
  gpu::add_to(reinterpret_cast<std::uint64_t*>(&sums->sum), static_cast<std::uint64_t>(part.sum));
  gpu::add_to(&sums->magnitudes, part.magnitudes);
  gpu::add_to(&sums->squares, part.squares);
  atomicMax(reinterpret_cast<unsigned long long*>(&sums->worst), part.worst);
}

}  // namespace

void launch_evaluator(const WordJob& job, ErrorSums* sums, cudaStream_t stream) {
  const std::size_t blocks = (job.words + gpu::block_threads - 1) / gpu::block_threads;
  evaluate_words<<<blocks, gpu::block_threads, 0, stream>>>(job, sums);
  gpu::check(cudaGetLastError());
}

}  // namespace axfp::search
