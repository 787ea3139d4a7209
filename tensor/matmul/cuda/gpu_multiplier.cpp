#include "tensor/matmul/cuda/gpu_multiplier.hpp"

#include <algorithm>

#include "tensor/matmul/cuda/scratch.hpp"

namespace axfp::matmul::cuda {
namespace {

/// About as many as the golden reference computes in a fraction of a second.
constexpr std::int64_t products_per_part = std::int64_t{1} << 32;
/// Enough to fill a GPU.
constexpr std::int64_t least_chains_per_part = 1 << 16;

int attribute(cudaDeviceAttr which) {
  int device = 0;
  int value = 0;
  gpu::check(cudaGetDevice(&device));
  gpu::check(cudaDeviceGetAttribute(&value, which, device));
  return value;
}

/// A patch of the block's rows, or its columns, padded to whole tiles. The patch's other dimension
/// is `count` from `first` on, padded to a multiple of `unit`.
Patch patch_of(const Block& block, bool takes_columns, int tile, std::int64_t first,
               std::int64_t count, int unit) {
  const std::int64_t lines = takes_columns ? block.size.columns : block.size.rows;
  return {block.first.batch,
          takes_columns ? block.first.columns : block.first.rows,
          first,
          static_cast<int>(block.size.batch),
          static_cast<int>(lines),
          static_cast<int>(count),
          static_cast<int>(round_up(lines, tile)),
          static_cast<int>(round_up(count, unit))};
}

}  // namespace

GpuMultiplier::GpuMultiplier(const Design& design, Mode mode, const std::optional<Plan>& plan,
                             const std::string& only)
    : mode_{mode},
      plan_{plan},
      reference_{design, TableMemory::global, setup_},
      multiprocessors_{attribute(cudaDevAttrMultiProcessorCount)} {
  if (!plan) return;
  if (plan->index_bits != 0) {
    for (const int side : {0, 1}) tables_.at(side).upload(plan->tables.at(side), setup_);
    gpu::check(cudaStreamSynchronize(setup_.get()));
  }
  for (const TunedKernel& kernel : kernels_for(*plan)) {
    if (only.empty() || kernel.name == only) load(kernel);
  }
}

void GpuMultiplier::load(const TunedKernel& kernel) {
  if (kernel.shared_bytes > attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)) return;
  gpu::check(cudaFuncSetAttribute(kernel.function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  kernel.shared_bytes));
  int blocks = 0;
  gpu::check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel.function, kernel.threads,
                                                           kernel.shared_bytes));
  if (blocks > 0) kernels_.push_back({kernel, blocks * multiprocessors_});
}

void GpuMultiplier::multiply(const MatrixProduct& product, cudaStream_t stream, bool caller_waits,
                             const std::function<void()>& between) const {
  const Shape shape = shape_of(product);
  Scratch scratch{stream};
  int* unfinished = nullptr;
  if (!kernels_.empty() && shape.depth > 0) {
    unfinished = scratch.allocate<int>(1);
    gpu::check(cudaMemsetAsync(unfinished, 0, sizeof(int), stream));
    run_tuned(product, unfinished, stream, between);
  }
  const std::int64_t part =
      caller_waits ? std::max(products_per_part / (shape.depth + 1), least_chains_per_part)
                   : shape.elements();
  for (std::int64_t first = 0; first < shape.elements(); first += part) {
    run_chains(reference_.design, mode_, product, first, std::min(part, shape.elements() - first),
               unfinished, stream);
    between();
  }
}

void GpuMultiplier::run_tuned(const MatrixProduct& given, int* unfinished, cudaStream_t stream,
                              const std::function<void()>& between) const {
  const auto [kernel, is_transposed] = choose(kernels_, multiprocessors_, shape_of(given));
  // A panel holds a matrix with its rows side by side. So b, c and the result, whose columns must
  // be side by side, are packed from the transposed product, `other`.
  const MatrixProduct product = is_transposed ? transposed(given) : given;
  const MatrixProduct other = is_transposed ? given : transposed(given);
  const Shape shape = shape_of(product);
  const Encodings encodings = encodings_for(*plan_, *kernel);
  SumRules rules = plan_->rules;
  const int steps = kernel->steps * rules.terms;

  const Blocking blocks{shape,
                        {1, kernel->rows, kernel->columns, steps},
                        {shape.batch, most_scratch_bytes, most_scratch_bytes, most_scratch_bytes},
                        std::min(scratch_budget(product), most_scratch_bytes)};
  const Shape& size = blocks.size();
  Scratch scratch{stream};
  auto* const left = scratch.allocate<std::uint32_t>(
      size.batch * (size.depth * (size.rows + size.columns) + size.rows * size.columns));
  auto* const right = left + size.batch * size.depth * size.rows;
  auto* const sum_words = right + size.batch * size.depth * size.columns;
  auto* const sums = reinterpret_cast<float*>(sum_words);
  const Scales scales{other.a.scales, other.b.scales,
                      is_scaled(product) ? sum_share(plan_->formats.sums) : 0};

  for (std::int64_t number = 0; number < blocks.count(); ++number) {
    const Block block = blocks[number];
    const Patch result =
        patch_of(block, true, kernel->columns, block.first.rows, block.size.rows, kernel->rows);
    const bool has_addend = product.c.data != nullptr;
    if (has_addend) pack(other.c, scales, encodings.first, result, sum_words, stream);
    for (std::int64_t k = 0; k < shape.depth; k += size.depth) {
      const std::int64_t count = std::min(size.depth, shape.depth - k);
      const Patch rows = patch_of(block, false, kernel->rows, k, count, steps);
      const Patch columns = patch_of(block, true, kernel->columns, k, count, steps);
      pack(product.a, {product.a.scales}, encodings.left, rows, left, stream);
      pack(other.a, {other.a.scales}, encodings.right, columns, right, stream);

      Panels panels{left,
                    right,
                    sums,
                    has_addend || k > 0,
                    rows.batch,
                    rows.padded_rows,
                    columns.padded_rows,
                    rows.padded_columns,
                    tables_[is_transposed ? 1 : 0].data(),
                    tables_[is_transposed ? 0 : 1].data()};
      const int tiles =
          panels.batch * (panels.rows / kernel->rows) * (panels.columns / kernel->columns);
      std::array<void*, 2> arguments{&panels, &rules};
      gpu::check(cudaLaunchKernel(kernel->function, std::min(tiles, kernel->blocks),
                                  kernel->threads, arguments.data(), kernel->shared_bytes, stream));
      between();
    }
    store(sums, result, scales, other, unfinished, stream);
  }
}

}  // namespace axfp::matmul::cuda
