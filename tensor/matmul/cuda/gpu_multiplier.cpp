#include "tensor/matmul/cuda/gpu_multiplier.hpp"

#include <algorithm>
#include <numeric>

#include "tensor/matmul/cuda/adders.hpp"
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

GpuMultiplier::GpuMultiplier(const Design& design, Mode mode, const ValueFormats& formats,
                             const std::optional<Plan>& plan, const std::string& only)
    : mode_{mode},
      formats_{formats},
      plan_{plan},
      reference_{design, TableMemory::global, setup_},
      multiprocessors_{attribute(cudaDevAttrMultiProcessorCount)} {
  if (!plan) return;
  adder_ = adder_of(*plan);
  if (plan->rules().index_bits != 0) {
    for (const int side : {0, 1}) tables_.at(side).upload(plan->oriented(side == 1).table, setup_);
    gpu::check(cudaStreamSynchronize(setup_.get()));
  }
  for (const TunedKernel& kernel : kernels_for(*plan)) {
    const std::optional<ReadyKernel> ready = load(kernel);
    if (kernel.uses_doubles) in_doubles_ = ready;
    if (ready && (only.empty() || kernel.name == only)) kernels_.push_back(*ready);
  }
}

std::optional<ReadyKernel> GpuMultiplier::load(TunedKernel kernel) const {
  if (kernel.uses_doubles) {
    const double slowdown = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio) / 2.0;
    kernel.clocks *= slowdown;
    kernel.lone_clocks *= slowdown;
  }
  const bool needs_adder = !kernel.entry.empty() && !adder_.empty();
  if (needs_adder && attribute(cudaDevAttrComputeCapabilityMajor) < least_major_for_adders)
    return std::nullopt;
  if (kernel.shared_bytes > attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin)) return std::nullopt;
  gpu::check(cudaFuncSetAttribute(kernel.function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                  kernel.shared_bytes));
  int blocks = 0;
  gpu::check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel.function, kernel.threads,
                                                           kernel.shared_bytes));
  if (blocks == 0) return std::nullopt;
  return ReadyKernel{kernel, blocks * multiprocessors_};
}

void GpuMultiplier::launch(const ReadyKernel& kernel, Panels panels, SumRules rules,
                           cudaStream_t stream) const {
  const int tiles = panels.batch * (panels.rows / kernel.rows) * (panels.columns / kernel.columns);
  const int blocks = std::min(tiles, kernel.blocks);
  Scratch scratch{stream};
  if (panels.given_up == nullptr && shares_tiles(kernel, tiles, panels.depth)) {
    panels.grain = static_cast<int>(round_up(least_grain, std::lcm(kernel.steps, rules.terms)));
    panels.handed_over = scratch.allocate<int>(blocks);
    gpu::check(cudaMemsetAsync(panels.handed_over, 0, blocks * sizeof(int), stream));
  }
  std::array<void*, 2> arguments{&panels, &rules};
  if (kernel.entry.empty() || adder_.empty()) {
    return gpu::check(cudaLaunchKernel(kernel.function, blocks, kernel.threads, arguments.data(),
                                       kernel.shared_bytes, stream));
  }
  const std::lock_guard lock{mutex_};
  if (!with_adder_.contains(kernel.entry)) {
    const auto [ptx, name] = with_adder(kernel.entry, adder_);
    with_adder_.try_emplace(kernel.entry, ptx, name.c_str(), 4, kernel.shared_bytes);
  }
  with_adder_.at(kernel.entry).launch(blocks, kernel.threads, arguments.data(), stream);
}

bool GpuMultiplier::try_directly(const MatrixProduct& given, int* unfinished,
                                 cudaStream_t stream) const {
  const Shape shape = shape_of(given);
  const bool is_transposed = shape.rows < shape.columns;
  if (!plan_->is_fused || !adder_.empty() || is_scaled(given) || formats_.promote != 0 ||
      std::min(shape.rows, shape.columns) > most_direct_columns || shape.depth > most_direct_depth)
    return false;
  run_directly(*plan_, is_transposed ? transposed(given) : given,
               fused_encodings(*plan_, plan_->oriented(is_transposed), Entries::floats),
               tables_[is_transposed ? 1 : 0].data(), unfinished, stream);
  return true;
}

void GpuMultiplier::multiply(const MatrixProduct& product, cudaStream_t stream, bool caller_waits,
                             const std::function<void()>& between) const {
  const Shape shape = shape_of(product);
  Scratch scratch{stream};
  int* unfinished = nullptr;
  if (!kernels_.empty() && shape.depth > 0) {
    unfinished = scratch.allocate<int>(1);
    gpu::check(cudaMemsetAsync(unfinished, 0, sizeof(int), stream));
    if (!try_directly(product, unfinished, stream)) run_tuned(product, unfinished, stream, between);
  }
  const std::int64_t part =
      caller_waits ? std::max(products_per_part / (shape.depth + 1), least_chains_per_part)
                   : shape.elements();
  for (std::int64_t first = 0; first < shape.elements(); first += part) {
    run_chains(reference_.design, mode_, formats_, product, first,
               std::min(part, shape.elements() - first), unfinished, stream);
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
  const Orientation& side = plan_->oriented(is_transposed);
  const Encodings encodings = encodings_for(*plan_, side, *kernel);
  const SumRules& rules = side.rules;
  const int steps = kernel->steps * rules.terms;
  const int promote = formats_.promote;

  const Blocking blocks{shape,
                        {1, kernel->rows, kernel->columns, steps},
                        {shape.batch, most_scratch_bytes, most_scratch_bytes,
                         promote != 0 ? round_up(promote, steps) : most_scratch_bytes},
                        std::min(scratch_budget(product), most_scratch_bytes)};
  const Shape& size = blocks.size();
  const std::int64_t left_words = size.batch * size.depth * size.rows;
  const std::int64_t right_words = size.batch * size.depth * size.columns;
  const std::int64_t scale_words = rules.block != 0 ? (left_words + right_words) / rules.block : 0;
  Scratch scratch{stream};
  auto* const left = scratch.allocate<std::uint32_t>(left_words + right_words + scale_words +
                                                     size.elements() * (promote != 0 ? 2 : 1));
  auto* const right = left + left_words;
  auto* const left_scales = reinterpret_cast<float*>(right + right_words);
  float* const right_scales = left_scales + (rules.block != 0 ? left_words / rules.block : 0);
  float* const sums = left_scales + scale_words;
  // Without promotion, the sums are their own totals.
  float* const totals = sums + (promote != 0 ? size.elements() : 0);
  const std::int64_t marked_lines = row_count(product.a) + row_count(other.a);
  int* const has_marks = scratch.allocate<int>(2 + divide_up(marked_lines, sizeof(int)));
  gpu::check(cudaMemsetAsync(has_marks, 0, 2 * sizeof(int) + marked_lines, stream));
  const Marks of_rows{reinterpret_cast<std::uint8_t*>(has_marks + 2), has_marks};
  const Marks of_columns{of_rows.lines + row_count(product.a), has_marks + 1};
  auto* const given_up =
      kernel->may_give_up
          ? scratch.allocate<std::uint8_t>(size.elements() / kernel->rows / kernel->columns)
          : nullptr;
  const Scales scales{other.a.scales, other.b.scales,
                      is_scaled(product) ? sum_share(formats_.sums) : 0};

  for (std::int64_t number = 0; number < blocks.count(); ++number) {
    const Block block = blocks[number];
    const Patch result =
        patch_of(block, true, kernel->columns, block.first.rows, block.size.rows, kernel->rows);
    const bool has_addend = product.c.data != nullptr;
    if (has_addend) {
      pack(other.c, scales, encodings.first, result, reinterpret_cast<std::uint32_t*>(totals), {},
           stream);
    }
    for (std::int64_t k = 0; k < shape.depth;) {
      const std::int64_t count = pass_depth(k, size.depth, shape.depth, promote);
      const Patch rows = patch_of(block, false, kernel->rows, k, count, steps);
      const Patch columns = patch_of(block, true, kernel->columns, k, count, steps);
      pack(product.a, {product.a.scales}, encodings.left, rows, left, of_rows, stream);
      pack(other.a, {other.a.scales}, encodings.right, columns, right, of_columns, stream);
      if (rules.block != 0) {
        pack_block_scales(product.a, rules, rows, left_scales, of_rows, stream);
        pack_block_scales(other.a, rules, columns, right_scales, of_columns, stream);
      }

      const Panels panels{left,
                          right,
                          sums,
                          promote != 0 ? k % promote != 0 : has_addend || k > 0,
                          rows.batch,
                          rows.padded_rows,
                          columns.padded_rows,
                          rows.padded_columns,
                          tables_[is_transposed ? 1 : 0].data(),
                          tables_[is_transposed ? 0 : 1].data(),
                          left_scales,
                          right_scales,
                          given_up};
      launch(*kernel, panels, rules, stream);
      if (kernel->may_give_up) launch(in_doubles_.value(), panels, rules, stream);
      k += count;
      if (promote != 0 && (k % promote == 0 || k == shape.depth)) {
        add_part(sums, std::int64_t{panels.batch} * panels.rows * panels.columns,
                 has_addend || k > promote, totals, stream);
      }
      between();
    }
    store(totals, result, scales, other, plan_->infinity_is_final, unfinished, stream);
  }
  finish_rare_rows(rare_lines_of(*plan_, product, is_transposed, encodings.left), product, of_rows,
                   unfinished, stream);
  finish_rare_rows(rare_lines_of(*plan_, other, !is_transposed, encodings.right), other, of_columns,
                   unfinished, stream);
}

}  // namespace axfp::matmul::cuda
