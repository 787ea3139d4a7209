#include "sim/netlist/specialiser.hpp"

#include <algorithm>

namespace axfp {
namespace {

/// Below this a whole run takes less time than looking for gates to leave out.
constexpr std::uint64_t least_range = std::uint64_t{1} << 27;

/// In evaluations of one gate on one operation, of which a large GPU does 4e14 a second. The
/// assembler takes 50 ms to start, and 0.1 ms for each gate.
bool pays(const Netlist& netlist, double saved) {
  return saved >= 4e14 * (0.05 + 1e-4 * static_cast<double>(netlist.gates.size()));
}

void fix_bits(std::span<Possible> inputs, std::uint64_t bits) {
  for (Possible& input : inputs) {
    input = Possible::exactly(0 - (bits & 1));
    bits >>= 1;
  }
}

}  // namespace

Specialiser::Candidate* Specialiser::candidate_for(Netlist netlist) {
  return &*candidates_.try_emplace(std::move(netlist)).first;
}

Specialiser::Family& Specialiser::family_of(const Stimulus& stimulus) {
  const Space& space = stimulus.space;
  const Mode mode = stimulus.modes.pick(0);
  Family& family = families_[{mode_index(mode), space.fixed_bits()}];
  if (family.common != nullptr) return family;

  std::vector<Possible> inputs(layout_.inputs());
  const std::span all{inputs};
  fix_bits(all.subspan(layout_.first_mode_input()),
           SliceLayout::mode_word(mode, layout_.direction_bits));
  for (int column = 0; column < layout_.columns; ++column) {
    const int counted = space.bits(column);
    if (counted == layout_.widths[column]) continue;
    fix_bits(all.subspan(layout_.first_input(column) + counted, layout_.widths[column] - counted),
             space.fixed_bits() >> counted);
  }
  family.common = candidate_for(Folder{whole_, inputs}.folded(0, SIZE_MAX).value());
  return family;
}

Specialiser::Candidate* Specialiser::for_head(Family& family, int fraction_bits,
                                              std::uint64_t head) {
  if (const auto known = family.by_head.find(head); known != family.by_head.end())
    return known->second;

  const std::uint64_t first = head - head % Folder::cases;
  std::vector<Possible> inputs(layout_.inputs());
  for (int bit = 0; fraction_bits + bit < layout_.widths[0]; ++bit) {
    std::uint64_t ones = 0;
    for (int which = 0; which < Folder::cases; ++which)
      ones |= ((first + which) >> bit & 1) << which;
    inputs[fraction_bits + bit] = Possible::exactly(ones);
  }
  const Netlist& common = family.common->first;
  const Folder folder{common, inputs};
  for (int which = 0; which < Folder::cases; ++which) {
    std::optional<Netlist> folded = folder.folded(which, common.gates.size() / 8);
    family.by_head[first + which] = folded ? candidate_for(std::move(*folded)) : nullptr;
  }
  return family.by_head.at(head);
}

std::vector<Specialiser::Piece> Specialiser::divide(const Stimulus& stimulus, Range range) {
  if (range.count < least_range) return {{range, &whole_}};
  Family& family = family_of(stimulus);
  const int fraction_bits = stimulus.format.fraction_bits;
  const int binade_bits = stimulus.space.shift(0) + fraction_bits;
  const bool by_binade = stimulus.source == Source::all && binade_bits >= least_binade_bits;

  std::vector<std::pair<Range, Candidate*>> parts;
  for (Range rest = range; rest.count > 0;) {
    Range part = rest;
    Candidate* own = nullptr;
    if (by_binade) {
      const std::uint64_t binade = std::uint64_t{1} << binade_bits;
      part.count = std::min(rest.count, binade - rest.first % binade);
      own = for_head(family, fraction_bits, rest.first >> binade_bits);
    }
    auto& [netlist, saved] = *parts.emplace_back(part, own != nullptr ? own : family.common).second;
    saved += static_cast<double>(part.count) *
             (static_cast<double>(whole_.gates.size()) - static_cast<double>(netlist.gates.size()));
    rest = rest.after(part);
  }

  std::vector<Piece> pieces;
  for (const auto& [part, candidate] : parts) {
    const Netlist* chosen = &whole_;
    for (const Candidate* each : {family.common, candidate}) {
      if (pays(each->first, each->second)) chosen = &each->first;
    }
    if (pieces.empty() || pieces.back().netlist != chosen)
      pieces.push_back({{part.first, 0}, chosen});
    pieces.back().range.count += part.count;
  }
  return pieces;
}

}  // namespace axfp
