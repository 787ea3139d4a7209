#include "import/rtl/abc.hpp"
#include "logic/aiger.hpp"
#include "sim/engines/cpu_engine.hpp"
#include "sim/engines/netlist_cpu_engine.hpp"
#include "sim/netlist/datapath.hpp"
#include "tests/helpers.hpp"
#include "verification/mutation/proofs.hpp"

namespace axfp::test {
namespace {

// A campaign on so small a unit never needs its netlist engine, so this runs both ways on each
// mutant.
TEST(MutantProofs, AgreeWithEveryInputOnTheirNetlists) {
  using logic::Equivalence;
  const Design design = design_of("mul --format e4m3 --mant 3");
  const Mutants mutants{design, context(), 60, 1};
  const MutantGates gates{design, mutants};
  const MutantProver prover{mutants, gates, context()};
  std::array<int, 3> counts{};
  for (int number = 0; number <= 60; ++number) {
    const std::optional<logic::Graph> datapath = gates.datapath_for_engine(number);
    if (!datapath) continue;
    const auto engine = make_cpu_netlist_engine(
        design, in_result_words(map_to_netlist(to_aiger(*datapath), "", context()).netlist,
                                slice_layout(design)));
    const Equivalence found = prover.compare_datapath(number);
    ++counts[found.verdict];
    if (found.verdict == Equivalence::different) {
      Operations witness;
      witness.push_back(gates.witness(number, found.counterexample));
      if (results_of(*engine, witness) != results_of(*make_cpu_engine(design), witness)) continue;
      // Only a fault that needs a reserved code of rm_i may lack a witness, since no operation has
      // such a code. That mutant must then be right on every operation.
      const int top_bit_of_rm = 2 * design.format.width() + 2;
      EXPECT_TRUE(found.counterexample.at(top_bit_of_rm)) << mutants.list().at(number - 1).fault;
    }
    for (int mode = 0; mode < mode_count; ++mode) {
      const Stimulus stimulus = make_stimulus(design, Source::all, {mode_at(mode)});
      EXPECT_EQ(engine->compare(stimulus, {0, 1 << 16}, WithDigest::no).mismatches, 0U) << number;
    }
  }
  EXPECT_GT(counts[Equivalence::equivalent], 1);
  EXPECT_GT(counts[Equivalence::different], 30);
  EXPECT_EQ(counts[Equivalence::undecided], 0);
}

}  // namespace
}  // namespace axfp::test
