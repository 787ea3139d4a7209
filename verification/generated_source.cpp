#include "verification/generated_source.hpp"

#include <utility>

namespace axfp {

int GeneratedSource::Segment::repeats() const {
  return stimulus.source == Source::random ? 1 : stimulus.modes.size();
}

[[gnu::flatten]] void GeneratedSource::Segment::fill(Range indices,
                                                     std::vector<Operation>& operations) const {
  const int times = repeats();
  operations.resize(indices.count * times);
  const Stimulus local = stimulus;  // No store to `operations` can alias a copy.
  for (std::uint64_t k = 0; k < indices.count; ++k) {
    const std::uint64_t index = indices.first + k;
    Operation operation = listed.empty() ? operation_at(local, index) : listed[index];
    for (int repeat = 0; repeat < times; ++repeat) {
      if (local.source != Source::random) operation.mode = local.modes.pick(repeat);
      operations[k * times + repeat] = operation;
    }
  }
}

void GeneratedSource::add(std::shared_ptr<const Design> design, const Stimulus& stimulus,
                          Range range) {
  segments_.push_back({std::move(design), stimulus, range, {}});
}

void GeneratedSource::add(std::shared_ptr<const Design> design, std::vector<Operation> operands,
                          ModeSet modes) {
  const Stimulus stimulus = make_stimulus(*design, Source::corners, modes);
  const Range range{0, operands.size()};
  segments_.push_back({std::move(design), stimulus, range, std::move(operands)});
}

bool GeneratedSource::next(Block& block) {
  block.number = next_number_++;
  std::uint64_t number = block.number;
  for (const Segment& segment : segments_) {
    const std::uint64_t blocks = segment.range.block_count(segment.indices_per_block());
    if (number < blocks) {
      block.design = segment.design;
      segment.fill(segment.range.block(number, segment.indices_per_block()), block.operations);
      return true;
    }
    number -= blocks;
  }
  return false;
}

double GeneratedSource::size() const {
  double total = 0;
  for (const Segment& segment : segments_) {
    total += static_cast<double>(segment.range.count) * segment.repeats();
  }
  return total;
}

}  // namespace axfp
