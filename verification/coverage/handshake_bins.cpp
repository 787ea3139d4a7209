#include "verification/coverage/handshake_bins.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <deque>

#include "design/clocked_model.hpp"
#include "design/unit_rtl.hpp"

namespace axfp {

HandshakeBin bin_of(int inside, int stages, const Controls& in, const Outputs& out) {
  const Fill fill = inside == 0 ? Fill::empty : inside < stages ? Fill::partly_full : Fill::full;
  return {fill, !in.rst_n, in.valid, in.ready, out.valid};
}

std::string to_string(const HandshakeBin& bin) {
  constexpr std::array fills{"empty", "partly full", "full"};
  return fmt::format("{}; rst_ni {:d}; valid_i {:d}; ready_i {:d}; valid_o {:d}",
                     fills[static_cast<std::size_t>(bin.fill)], !bin.reset, bin.valid_i,
                     bin.ready_i, bin.valid_o);
}

std::set<HandshakeBin> reachable_handshake_bins(const Design& design) {
  const std::vector<std::uint64_t> operands(design.lanes * operand_columns(design).size());
  std::vector<Outputs> outputs(design.lanes);
  std::vector<bool> is_known(std::size_t{1} << design.stages);
  std::set<HandshakeBin> bins;
  std::deque<std::unique_ptr<ClockedModel>> open;
  for (open.push_back(design.unit->rtl().clocked_model(design)); !open.empty(); open.pop_front()) {
    for (int ports = 0; ports < 8; ++ports) {
      const Controls in{
          .valid = (ports & 1) != 0, .ready = (ports & 2) != 0, .rst_n = (ports & 4) != 0};
      std::unique_ptr<ClockedModel> model = open.front()->clone();
      const int inside = std::popcount(model->occupied());
      model->step(in, operands.data(), outputs.data());
      bins.insert(bin_of(inside, design.stages, in, outputs.front()));
      if (is_known[model->occupied()]) continue;
      is_known[model->occupied()] = true;
      open.push_back(std::move(model));
    }
  }
  return bins;
}

}  // namespace axfp
