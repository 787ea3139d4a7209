
#include <set>

#include "design/parameterised_rtl.hpp"
#include "sim/engines/netlist_cpu_engine.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/netlist/specialiser.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

class Specialising : public Cli {
 protected:
  /// The pieces of all 2^32 inputs in a run long enough for every smaller netlist to pay.
  static std::vector<Specialiser::Piece> settled(Specialiser& specialiser,
                                                 const Stimulus& stimulus) {
    for (int pass = 0; pass < 2000; ++pass)
      specialiser.divide(stimulus, {0, std::uint64_t{1} << 32});
    return specialiser.divide(stimulus, {0, std::uint64_t{1} << 32});
  }
};

TEST_F(Specialising, SmallerNetlistsKeepAFaultOnOneInput) {
  // It lies where the result is otherwise a constant zero.
  plant_bug(folder / "mine", "axfp_convert.sv", "= a_i[Width-1];",
            "= a_i[Width-1] ^ (a_i == 32'h0912_3456);");
  Design design = design_of("convert --out-format fp16");
  design.hardware = read_rtl_copy(folder / "mine", context());
  const Stimulus stimulus = make_stimulus(design, Source::all, {{Rounding::down}});
  Specialiser specialiser{obtain_datapath(design, context()), slice_layout(design)};
  EXPECT_EQ(specialiser.divide(stimulus, {0, 1 << 28}).front().netlist, &specialiser.whole());

  std::uint64_t next = 0;
  std::uint64_t in_small_ones = 0;
  std::uint64_t in_tiny_ones = 0;
  std::uint64_t mismatches = 0;
  for (const auto& [range, netlist] : settled(specialiser, stimulus)) {
    EXPECT_EQ(std::exchange(next, range.first + range.count), range.first);
    if (2 * netlist->gates.size() <= specialiser.whole().gates.size()) in_small_ones += range.count;
    if (8 * netlist->gates.size() <= specialiser.whole().gates.size()) in_tiny_ones += range.count;
    if (range.first <= 0x0912'3456 && 0x0912'3456 < next) {
      EXPECT_LE(2 * netlist->gates.size(), specialiser.whole().gates.size());
    }
    const auto engine = make_cpu_netlist_engine(design, *netlist);
    for (std::uint64_t binade = range.first; binade < next; binade += 1 << 23)
      mismatches += engine->compare(stimulus, {binade + 0x123400, 512}, WithDigest::no).mismatches;
  }
  EXPECT_EQ(next, std::uint64_t{1} << 32);
  EXPECT_GT(in_small_ones, next / 2);
  // The positive numbers that overflow.
  EXPECT_GE(in_tiny_ones, 0x7F80'0000U - 0x4780'0000U);
  EXPECT_EQ(mismatches, 1U);
}

TEST_F(Specialising, OneNetlistServesSmallExponentsInEveryModeAndKeepsAFault) {
  plant_bug(folder / "mine", "axfp_cosh_decode.sv", "23'(fraction) << (23 - FracBits)",
            "23'(fraction) ^ {magnitude_i == 31'h3C12_3456, 22'b0}");
  Design design = design_of("cosh");
  design.hardware = read_rtl_copy(folder / "mine", context());
  Specialiser specialiser{obtain_datapath(design, context()), slice_layout(design)};
  std::set<const logic::Netlist*> used;
  for (const Rounding rounding : {Rounding::nearest, Rounding::up}) {
    const Stimulus stimulus = make_stimulus(design, Source::all, {{rounding}});
    const auto pieces = specialiser.divide(stimulus, {0, std::uint64_t{1} << 32});
    const auto& [range, netlist] =
        *std::ranges::find_if(pieces, [](const Specialiser::Piece& piece) {
          return piece.range.first + piece.range.count > 0x3C12'3456;
        });
    used.insert(netlist);
    EXPECT_LT(netlist->gates.size(), specialiser.whole().gates.size() * 3 / 4);
    const auto engine = make_cpu_netlist_engine(design, *netlist);
    std::uint64_t mismatches = 0;
    for (std::uint64_t binade = range.first; binade < range.first + range.count; binade += 1 << 23)
      mismatches += engine->compare(stimulus, {binade + 0x123400, 512}, WithDigest::no).mismatches;
    EXPECT_EQ(mismatches, 1U);
  }
  EXPECT_EQ(used.size(), 1U);
}

}  // namespace
}  // namespace axfp::test
