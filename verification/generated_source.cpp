#include "verification/generated_source.hpp"

#include <algorithm>
#include <utility>

#include "engine/engine.hpp"

namespace axfp {

int GeneratedSource::Segment::repeats() const {
  return stimulus.source == Source::random ? 1 : stimulus.modes.size();
}

void GeneratedSource::Segment::fill(Range indices, std::vector<Operation>& operations) const {
  const int times = repeats();
  operations.resize(indices.count * times);
  if (listed.empty()) {
    generate(stimulus, indices.first, {operations.data(), indices.count});
  } else {
    std::copy_n(&listed[indices.first], indices.count, operations.begin());
  }
  if (stimulus.source == Source::random) return;
  // From the back, so that no operand is overwritten before it is spread out.
  for (std::size_t k = operations.size(); k-- > 0;) {
    const Operation& once = operations[k / times];
    operations[k] = {once.a, once.b, stimulus.modes.pick(k)};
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
