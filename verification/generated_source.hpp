// Cuts generated stimulus, or operands that the user listed, into blocks.
#pragma once

#include <atomic>
#include <vector>

#include "design/stimulus.hpp"
#include "verification/block.hpp"

namespace axfp {

/// Blocks of generated stimulus or of listed operands. Random operations have one mode each; all
/// others are repeated in every mode of their set, so the mode changes from one to the next.
class GeneratedSource final : public BlockSource {
 public:
  void add(std::shared_ptr<const Design> design, const Stimulus& stimulus, Range range);
  void add(std::shared_ptr<const Design> design, Operations operands, ModeSet modes);

  bool next(Block& block) override;
  double size() const override;

 private:
  struct Segment {
    std::shared_ptr<const Design> design;
    Stimulus stimulus;
    Range range;
    /// In place of the stimulus, if there are any.
    Operations listed;

    int repeats() const;
    std::uint64_t indices_per_block() const { return Block::capacity / repeats(); }
    void fill(Range indices, Operations& operations) const;
  };

  std::vector<Segment> segments_;
  std::atomic<std::uint64_t> next_number_ = 0;
};

}  // namespace axfp
