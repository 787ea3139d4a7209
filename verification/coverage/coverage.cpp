#include "verification/coverage/coverage.hpp"

#include <algorithm>
#include <stdexcept>

#include "design/known_products.hpp"
#include "design/reference/simd/loops.hpp"
#include "design/unit_coverage.hpp"

namespace axfp {
namespace {

template <class Bin, class Name>
BinCounts count_against(const std::map<Bin, std::uint64_t>& hits, const std::set<Bin>& reachable,
                        Name name) {
  for (const auto& [bin, count] : hits) {
    if (!reachable.contains(bin))
      throw std::logic_error{"an unreachable bin was reached: " + name(bin)};
  }
  BinCounts counts;
  for (const Bin& bin : reachable)
    counts.bins.emplace_back(name(bin), hits.contains(bin) ? hits.at(bin) : 0);
  return counts;
}

ReachableBins reachable_bins(const Design& design, const Context& context) {
  const reference::simd::SimdDesign golden{design};
  const Space space = make_stimulus(design, Source::all, {}).space;
  const auto evaluate = [&](Mode mode, std::uint64_t first, ResultChunk<std::uint32_t>& results) {
    reference::simd::evaluate_space(golden, mode, space, first, results);
  };
  return design.unit->coverage().reachable_bins(design, evaluate, context);
}

}  // namespace

Share BinCounts::share() const {
  Share share{0, bins.size()};
  for (const auto& [name, count] : bins) share.reached += count > 0 ? 1 : 0;
  return share;
}

void Coverage::sample(const Design& design, OperationSpan operations, const Traffic* traffic) {
  Hits hits{design};
  design.unit->coverage().count_bins(with_known_products(design, operations), operations,
                                     hits.operations);
  int inside = 0;
  for (std::size_t clock = 0; traffic != nullptr && clock < traffic->clocks(); ++clock) {
    const Controls& in = traffic->inputs.controls(clock);
    const Outputs& out = traffic->outputs[clock * traffic->lanes];
    ++hits.handshake[bin_of(inside, design.stages, in, out)];
    inside = in.rst_n ? inside + int{in.valid && out.ready} - int{out.valid && in.ready} : 0;
  }

  const std::lock_guard lock{mutex_};
  Hits& all = designs_.try_emplace(describe(design), Hits{design}).first->second;
  for (const auto& [bin, count] : hits.operations) all.operations[bin] += count;
  for (const auto& [bin, count] : hits.handshake) all.handshake[bin] += count;
}

fs::path Coverage::new_counts_file() {
  const std::lock_guard lock{mutex_};
  return counts_ / std::to_string(counts_files_++);
}

std::vector<DesignCoverage> Coverage::functional(const Context& context) const {
  std::vector<DesignCoverage> all;
  for (const auto& [name, hits] : designs_) {
    const Design& design = hits.design;
    ReachableBins reachable = reachable_bins(design, context);
    std::set<int> modes;
    for (const auto& [bin, count] : hits.operations) modes.insert(bin.mode);
    std::erase_if(reachable.bins,
                  [&](const OperationBin& bin) { return !modes.contains(bin.mode); });

    BinHits counted_hits = hits.operations;
    std::erase_if(counted_hits, [&](const auto& hit) {
      return reachable.are_goals && !reachable.bins.contains(hit.first);
    });

    DesignCoverage& coverage =
        all.emplace_back(DesignCoverage{design, {}, reachable.method, reachable.are_goals});
    coverage.operations = count_against(counted_hits, reachable.bins, [&](const OperationBin& bin) {
      return design.unit->coverage().bin_name(design, bin);
    });
    if (hits.handshake.empty()) continue;
    coverage.handshake = count_against(hits.handshake, reachable_handshake_bins(design),
                                       [](const HandshakeBin& bin) { return to_string(bin); });
  }
  return all;
}

CodeCoverage Coverage::code() const {
  CodeCoverage code;
  for (const fs::directory_entry& entry : fs::directory_iterator{counts_.path()})
    code.add(entry.path());
  return code;
}

}  // namespace axfp
