#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sim/verilator/dut_driver.hpp"
#include "verification/scoreboard.hpp"

namespace axfp {

/// A Scoreboard's work for a design with a DUT. The engines that run the DUT are held, by its rule,
/// against those that compute the design, or else against the vector file.
class DutScoreboard {
 public:
  DutScoreboard(const Design& design, const CheckOptions& options);

  /// Fills `results` with each engine's.
  Verdict check(const Block& block, std::vector<std::vector<Result>>& results);

 private:
  /// Of one operation.
  struct Finding {
    Result wanted;
    /// That of the first engine that differs.
    Result found;
    bool engines_agree = true;
    bool file_agrees = true;
  };

  Finding judge(const Block& block, const std::vector<std::vector<Result>>& results,
                std::size_t row, const MatchRule& rule) const;

  std::vector<EngineKind> kinds_;
  /// The first that does not run the DUT.
  std::optional<std::size_t> reference_;
  Format format_;
  MatchRule rule_;
  /// Null for rtl.
  std::vector<std::unique_ptr<Engine>> engines_;
  std::optional<DutDriver> driver_;
  Classifier classifier_;
};

}  // namespace axfp
