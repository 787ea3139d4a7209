#include "tensor/matmul/scales.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "tensor/matmul/tasks.hpp"
#include "tensor/matmul/tile_reader.hpp"

namespace axfp::matmul {
namespace {

/// A tile of this size stays in the cache, whichever way the matrix lies.
constexpr std::int64_t measured_rows = 64;
constexpr std::int64_t measured_columns = 256;
/// The fewest elements for which it pays to start a thread.
constexpr std::int64_t elements_per_thread = 1 << 17;

/// Steps 1 and 2 of scale_rules.hpp, for up to measured_rows rows from `first_row` on.
void find_headrooms(const Matrix& matrix, std::int64_t batch, std::int64_t first_row,
                    const ScaleRules rules, std::span<std::int32_t> headrooms, TileReader& reader,
                    const Checkpoint& checkpoint) {
  reader.choose_rows(matrix, batch, first_row, std::ssize(headrooms));
  const auto read_rows = [&](const auto& reader_of_row) {
    const std::int64_t depth = matrix.layout.columns.size();
    for (std::int64_t k = 0; k < depth; k += measured_columns) {
      checkpoint();
      reader.choose_columns(matrix, k, std::min(measured_columns, depth - k));
      reader.read(matrix, reader_of_row);
    }
  };

  std::ranges::fill(headrooms, ScaleRules::unlimited);
  read_rows([&](std::size_t row) {
    return [&, &least = headrooms[row],
            most = rules.most_within(headrooms[row])](double value) mutable {
      if (std::abs(value) <= most) [[likely]]
        return;
      least = std::min(least, rules.headroom(value));
      most = rules.most_within(least);
    };
  });
  if (!rules.limits_norms()) return;

  std::array<std::uint64_t, measured_rows> squares{};
  read_rows([&](std::size_t row) {
    return [&, &sum = squares.at(row), headroom = headrooms[row]](double value) {
      sum += rules.square(value, headroom);
    };
  });
  std::ranges::transform(
      headrooms, squares, headrooms.begin(),
      [&](std::int32_t headroom, std::uint64_t sum) { return rules.lowered(headroom, sum); });
}

}  // namespace

void find_scales(const Matrix& matrix, Scaling scaling, const ScaleRules& rules,
                 std::int32_t* scales, int jobs, const std::function<void()>& poll) {
  const std::int64_t rows = matrix.layout.rows.size();
  const std::int64_t strips = divide_up(rows, measured_rows);
  const auto threads = std::min<std::int64_t>(matrix.layout.size() / elements_per_thread, jobs);
  run_tasks(matrix.layout.batch.size() * strips, static_cast<int>(threads), poll, [&] {
    return [&, reader = TileReader{}](std::int64_t task, const Checkpoint& checkpoint) mutable {
      const std::int64_t batch = task / strips;
      const std::int64_t first = task % strips * measured_rows;
      const auto count = static_cast<std::size_t>(std::min(measured_rows, rows - first));
      find_headrooms(matrix, batch, first, rules, {scales + batch * rows + first, count}, reader,
                     checkpoint);
    };
  });

  const std::span lines{scales, static_cast<std::size_t>(row_count(matrix))};
  std::int32_t least = ScaleRules::unlimited;
  for (const std::int32_t line : lines) least = line == nan_scale ? least : std::min(least, line);
  for (std::int32_t& line : lines)
    line = ScaleRules::scale(line, scaling == Scaling::tensor ? least : line);
}

}  // namespace axfp::matmul
