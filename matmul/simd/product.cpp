#include "matmul/simd/product.hpp"

#include <boost/align/aligned_allocator.hpp>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "matmul/shape.hpp"
#include "matmul/simd/flush_scope.hpp"
#include "matmul/simd/kernels.hpp"

namespace axfp::matmul::simd {
namespace {

template <class T>
using AlignedVector = std::vector<T, boost::alignment::aligned_allocator<T, 64>>;

/// Products that are worth a thread's start.
constexpr double products_per_thread = 1 << 20;

/// Some rows, or some columns, of a matrix.
struct Span {
  std::int64_t first;
  std::int64_t count;
  /// With the padding.
  int room;
};

/// Rounds part of a matrix to words, in strips of rows.
class Packer {
 public:
  void pack(const Matrix& matrix, int scale, const Encoding& encoding, std::int64_t batch,
            Span rows, Span columns, int strip, std::uint32_t* words) {
    columns_.resize(columns.count);
    for (int column = 0; column < columns.count; ++column)
      columns_[column] = folded(matrix, matrix.layout.columns[columns.first + column]);
    values_.resize(strip * columns.room);
    for (int first = 0; first < rows.room; first += strip, words += values_.size()) {
      rows_.resize(std::min<std::int64_t>(strip, rows.count - first));
      for (int row = 0; row < std::ssize(rows_); ++row)
        rows_[row] = folded(matrix, row_position(matrix, batch, rows.first + first + row));
      if (rows_.size() * columns_.size() < values_.size()) std::ranges::fill(values_, 0);
      read_strip(matrix, power_of_two(scale), strip);
      encode(encoding, values_, words);
    }
  }

 private:
  /// The commonest types get loops of their own, in which the format is a constant.
  void read_strip(const Matrix& matrix, double factor, int strip) {
    const auto read = [&]<class Bits>(Bits /*tag*/, auto format) {
      const auto* data = static_cast<const Bits*>(matrix.data);
      for (std::size_t row = 0; row < rows_.size(); ++row) {
        const Position line = rows_[row];
        double* to = &values_[row];
        for (const Position& column : columns_) {
          const Position at = line + column;
          *to = is_inside(matrix, at) ? value_of(format(), data[at.offset]) * factor : 0;
          to += strip;
        }
      }
    };
    const auto any_format = [type = matrix.type] { return type; };
    if (matrix.type == fp32) return read(std::uint32_t{}, [] { return fp32; });
    if (matrix.type == bf16) return read(std::uint16_t{}, [] { return bf16; });
    switch (matrix.type.width()) {
      case 8: return read(std::uint8_t{}, any_format);
      case 16: return read(std::uint16_t{}, any_format);
      case 32: return read(std::uint32_t{}, any_format);
      default: return read(std::uint64_t{}, [] { return fp64; });
    }
  }

  std::vector<Position> rows_;
  std::vector<Position> columns_;
  std::vector<double> values_;
};

/// One product, turned so that its shape suits the kernels.
struct Job {
  const Plan& plan;
  Chains& chains;
  const MatrixProduct& given;
  bool is_transposed;
  MatrixProduct product;
  const Encodings& encodings;
  Shape block_size;
};

class BlockWorker {
 public:
  explicit BlockWorker(const Job& job)
      : job_{job},
        left_(job.block_size.rows * job.block_size.depth),
        right_(job.block_size.columns * job.block_size.depth),
        sums_(job.block_size.rows * job.block_size.columns) {
    if (job.plan.index_bits != 0 && job.block_size.rows >= least_expanded_rows)
      expansion_.resize(expansion_floats);
  }

  void compute(const Block& block, const Checkpoint& checkpoint) {
    const std::int64_t batch = block.first.batch;
    const Span rows = span_of(block.first.rows, block.size.rows, strip_rows);
    const Span columns = span_of(block.first.columns, block.size.columns, strip_columns);
    const MatrixProduct& product = job_.product;
    start(batch, rows, columns);

    const Matrix right = transposed(product.b);
    const auto& tables = job_.plan.tables;
    for (std::int64_t k = 0; k < block.size.depth; k += job_.block_size.depth) {
      checkpoint();
      const Span steps =
          span_of(k, std::min(job_.block_size.depth, block.size.depth - k), job_.plan.rules.terms);
      packer_.pack(product.a, scale_of(product.a), job_.encodings.left, batch, rows, steps,
                   strip_rows, left_.data());
      packer_.pack(right, scale_of(right), job_.encodings.right, batch, columns, steps,
                   strip_columns, right_.data());
      accumulate(job_.plan, {left_.data(), right_.data(), sums_.data(), rows.room, columns.room,
                             steps.room, tables[job_.is_transposed ? 1 : 0].data(),
                             tables[job_.is_transposed ? 0 : 1].data(), expansion_.data()});
    }
    finish(batch, rows, columns, checkpoint);
  }

 private:
  static Span span_of(std::int64_t first, std::int64_t count, int unit) {
    return {first, count, static_cast<int>(round_up(count, unit))};
  }

  void start(std::int64_t batch, Span rows, Span columns) {
    const Matrix& c = job_.product.c;
    if (c.data == nullptr) return std::fill(sums_.begin(), sums_.end(), 0);
    std::vector<std::uint32_t> words(strip_columns * rows.room);
    for (int first = 0; first < columns.room; first += strip_columns) {
      const Span strip{columns.first + first, columns.count - first, strip_columns};
      packer_.pack(transposed(c), scale_of(job_.product), job_.encodings.first, batch, strip, rows,
                   strip_columns, words.data());
      std::ranges::transform(words, &sums_[first * rows.room],
                             [](std::uint32_t word) { return std::bit_cast<float>(word); });
    }
  }

  void finish(std::int64_t batch, Span rows, Span columns, const Checkpoint& checkpoint) {
    const MatrixLayout& layout = job_.product.result_layout;
    const double factor = power_of_two(-scale_of(job_.product));
    std::vector<float*> lines(rows.count);
    for (int row = 0; row < rows.count; ++row)
      lines[row] = job_.product.result + layout.offset(batch, rows.first + row, 0);

    std::vector<MatrixElement> unfinished;
    for (int first = 0; first < columns.count; first += strip_columns) {
      const auto width = std::min<std::int64_t>(strip_columns, columns.count - first);
      std::array<std::int64_t, strip_columns> offsets{};
      for (int column = 0; column < width; ++column)
        offsets[column] = layout.columns[columns.first + first + column].offset;
      for (int row = 0; row < rows.count; ++row) {
        const float* sums = &sums_[first * rows.room + row * strip_columns];
        for (int column = 0; column < width; ++column) {
          lines[row][offsets[column]] = static_cast<float>(sums[column] * factor);
          if (std::isfinite(sums[column])) continue;
          MatrixElement element{batch, rows.first + row, columns.first + first + column};
          if (job_.is_transposed) std::swap(element.row, element.column);
          unfinished.push_back(element);
        }
        if (std::ssize(unfinished) + strip_columns > job_.chains.width())
          job_.chains.compute(job_.given, std::exchange(unfinished, {}), checkpoint);
      }
    }
    job_.chains.compute(job_.given, unfinished, checkpoint);
  }

  const Job& job_;
  Packer packer_;
  AlignedVector<std::uint32_t> left_;
  AlignedVector<std::uint32_t> right_;
  AlignedVector<float> sums_;
  AlignedVector<float> expansion_;
};

/// In units of the time for one product. Expanding a column takes as long as a few hundred rows do.
double cost_of(const Plan& plan, std::int64_t rows, std::int64_t columns) {
  const std::int64_t expansion = plan.is_fused && plan.index_bits != 0 ? 256 : 0;
  const std::int64_t padded = round_up(rows, strip_rows);
  return static_cast<double>(round_up(columns, strip_columns)) *
         static_cast<double>(padded + std::min(expansion, 5 * padded));
}

const Encodings& encodings_for(const Plan& plan) {
  const SumRules& rules = plan.rules;
  const bool follows_design = !plan.is_fused || !rules.mode.flushes() ||
                              (FlushScope::works && !rules.is_tiny_before_rounding);
  return follows_design ? plan.wide : plan.moderate;
}

}  // namespace

void multiply(const Plan& plan, Chains& chains, const MatrixProduct& product, int jobs,
              const std::function<void()>& poll) {
  Shape shape = shape_of(product);
  const bool is_transposed =
      cost_of(plan, shape.columns, shape.rows) < cost_of(plan, shape.rows, shape.columns);
  if (is_transposed) std::swap(shape.rows, shape.columns);

  const double products = static_cast<double>(shape.elements()) * static_cast<double>(shape.depth);
  const int threads = static_cast<int>(std::clamp<double>(products / products_per_thread, 1, jobs));
  // A pass over a block stays well under a second, so that a request to stop is heard.
  const std::int64_t side = plan.is_fused ? 1024 : 256;
  const std::int64_t expansion_bytes = plan.index_bits == 0 ? 0 : expansion_floats * sizeof(float);
  const Blocking blocks{
      shape,
      {1, strip_rows, strip_columns, plan.rules.terms},
      {1, side, side, 128},
      std::max(scratch_budget(product) / threads - expansion_bytes, std::int64_t{1} << 17),
      threads};
  const Job job{plan,
                chains,
                product,
                is_transposed,
                is_transposed ? transposed(product) : product,
                encodings_for(plan),
                blocks.size()};
  run_tasks(blocks.count(), threads, poll, [&] {
    return [&, worker = BlockWorker{job}](std::int64_t task, const Checkpoint& checkpoint) mutable {
      worker.compute(blocks[task], checkpoint);
    };
  });
}

}  // namespace axfp::matmul::simd
