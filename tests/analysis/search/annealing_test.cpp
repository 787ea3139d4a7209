#include <hwy/highway.h>

#include <cstring>

#include "analysis/search/annealer.hpp"
#include "analysis/search/chain.hpp"
#include "analysis/search/seeds.hpp"
#include "analysis/search/users_inputs.hpp"
#include "analysis/search/word_errors.hpp"
#include "analysis/search/worst_case.hpp"
#include "gpu/status.hpp"
#include "luts/gate_core_text.hpp"
#include "luts/integer_core.hpp"
#include "support/error.hpp"
#include "tests/helpers.hpp"

namespace axfp::search {
namespace {

/// Of every family, coarse and fine, with products below 1 among them. The first has no gates.
std::vector<GateCore> varied_cores(int mant) {
  GateCore wires{mant};
  for (int bit = 0; bit < wires.output_count(); ++bit)
    wires.graph.outputs.push_back(bit % (4 * mant));
  std::vector<GateCore> cores{wires};
  for (int family = 0; family < family_count; ++family) {
    for (const int quarter_places : {9, max_quarter_places(mant)}) {
      cores.push_back(make_seed({static_cast<Family>(family), quarter_places, 40 * (family - 2),
                                 /*has_prefix_adder=*/family == 1, /*is_clamped=*/family == 2},
                                mant));
    }
  }
  return cores;
}

/// From its table, in doubles, with none of the search's code.
ErrorFigures plain_figures(const GateCore& core) {
  const Table table = integer_core_of(*multiplier_of(core)).quarter();
  const std::uint32_t side = 1U << core.mant;
  ErrorFigures figures;
  for (std::uint32_t i = 0; i < side; ++i) {
    for (std::uint32_t j = 0; j < side; ++j) {
      const double error = 1.0 * table.product(i, j) / (side + i) / (side + j) - 1;
      figures.bias += error / side / side;
      figures.mred += std::abs(error) / side / side;
      figures.rms += error * error / side / side;
      figures.max_rel = std::max(figures.max_rel, std::abs(error));
    }
  }
  figures.rms = std::sqrt(figures.rms);
  return figures;
}

TEST(Seeds, WithNoColumnPrunedAreExactMultipliers) {
  for (const int mant : {2, 5, 7}) {
    for (const bool has_prefix_adder : {false, true}) {
      const Recipe whole{Family::pruned, max_quarter_places(mant), 0, has_prefix_adder};
      EXPECT_EQ(plain_figures(make_seed(whole, mant)).max_rel, 0) << mant;
    }
  }
}

TEST(Seeds, ReachTheBestAccuracyOfTheirFamily) {
  const auto figures = [](Family family) {
    return plain_figures(
        make_seed({.family = family, .quarter_places = 48, .is_clamped = true}, 6));
  };
  // A negative row lacks a unit of its last place, 2^-12, and there are three rows.
  EXPECT_LE(figures(Family::booth).max_rel, 3.0 / 4096);
  EXPECT_LE(figures(Family::carried_digits).max_rel, 3.0 / 4096);
  EXPECT_LT(figures(Family::logarithmic).mred, 0.039);
}

TEST(Seeds, ClampingRaisesOnlyProductsBelowOne) {
  const GateCore sagging = make_seed({Family::pruned, 16, -2048}, 4);
  const Table before = integer_core_of(*multiplier_of(sagging)).quarter();
  const Table after = integer_core_of(*multiplier_of(clamped(sagging))).quarter();
  ASSERT_LT(before.product(0, 0), 256U);
  for (std::size_t k = 0; k < before.products().size(); ++k)
    EXPECT_EQ(after.products()[k], std::max(before.products()[k], 256U));
}

TEST(GateCoreText, IsReadBackAsItWasWritten) {
  for (const int mant : {2, 10}) {
    for (const GateCore& core : varied_cores(mant))
      EXPECT_EQ(parse_gate_core(to_verilog(core, "m", "a remark")), core);
  }
  std::string text = to_verilog(varied_cores(4).back(), "m");
  text.replace(text.rfind(" & "), 3, " ^ ");
  EXPECT_THROW(parse_gate_core(text), InputError);
  EXPECT_THROW(parse_gate_core(""), InputError);
}

/// A stored search resumes only with the levels that it had.
TEST(Levels, TheDefaultsOfStoredSearchesStay) {
  EXPECT_NEAR(usual_levels(Figure::mred, 10).front(), 220e-6, 1e-12);
  EXPECT_NEAR(usual_levels(Figure::mred, 9).front(), 220e-6, 1e-12);
  EXPECT_NEAR(usual_levels(Figure::mred, 7).front(), 1000e-6, 1e-12);
}

TEST(Evaluation, MatchesFiguresComputedFromTheTable) {
  const PairList pairs = uniform_pairs(6, 6);
  const GateCore core = make_seed({Family::pruned, 21, 300}, 6);
  const ErrorFigures found = evaluated(core, *make_cpu_evaluator(pairs), pairs, {}).figures;
  const ErrorFigures wanted = plain_figures(core);
  EXPECT_NEAR(found.bias, wanted.bias, 1e-7);
  EXPECT_NEAR(found.mred, wanted.mred, 1e-7);
  EXPECT_NEAR(found.rms, wanted.rms, 1e-7);
  EXPECT_NEAR(found.max_rel, wanted.max_rel, 2e-7);
}

TEST(Evaluation, SeesAProductBelowOneThatNoOperandMeets) {
  const PairList pairs{{pair_of(1.5, 1.5, 4)}, 4};
  const ErrorSums sums =
      make_cpu_evaluator(pairs)->errors_of(make_seed({Family::pruned, 16, -1024}, 4));
  EXPECT_EQ(sums.worst_magnitude(), worst_error);
  const Pair worst = pairs.all()[sums.worst_pair()];
  EXPECT_EQ(worst.i + worst.j, 0);
}

TEST(Evaluation, TheWorstCaseOfAWideCoreIsFoundOnASingleInput) {
  constexpr int mant = 12;
  const PairList pairs = uniform_pairs(23, mant);
  const GateCore sound = make_seed({Family::pruned, 48, 12, false, true}, mant);
  EXPECT_LT(worst_case(sound, pairs).max_rel, 0.003);

  GateCore faulty = sound;
  Literal is_rare = high;
  for (std::uint32_t node = 1; node < faulty.first_gate(); ++node)
    is_rare = faulty.add({is_rare, 2 * node + (node % 4 == 1 ? 0 : 1)});
  Literal& quarter = faulty.graph.outputs.at(12);
  quarter = faulty.add({inverse(faulty.add({quarter, is_rare})),
                        inverse(faulty.add({inverse(quarter), inverse(is_rare)}))});
  EXPECT_LT(evaluated(faulty, *make_cpu_evaluator(pairs), pairs, {}).figures.max_rel, 0.003);
  const WorstCase worst = worst_case(faulty, pairs);
  EXPECT_GT(worst.max_rel, 0.08);
  EXPECT_EQ(pairs.numbered(worst.pair).i, 0x111);
  EXPECT_EQ(pairs.numbered(worst.pair).j, 0x111);
}

TEST(Evaluation, TheGpuThreadsCodeGivesTheSameSumsOnTheHost) {
  for (const int mant : {3, 6}) {
    const PairList pairs = uniform_pairs(mant, mant);
    for (const GateCore& core : varied_cores(mant)) {
      WordJob job = word_job(core, pairs.all().size());
      std::vector<std::uint32_t> rows(core.graph.size() * job.words);
      std::memcpy(rows.data(), pairs.inputs().data(), pairs.inputs().size() * sizeof(Block));
      job.rows = rows.data();
      job.reciprocals = pairs.reciprocals().data();
      job.gates = gates_in(core).data();
      ErrorSums all;
      for (std::size_t word = 0; word < job.words; ++word) {
        const ErrorSums part = word_errors(job, word);
        all = {all.sum + part.sum, all.magnitudes + part.magnitudes, all.squares + part.squares,
               std::max(all.worst, part.worst)};
      }
      EXPECT_EQ(all, make_cpu_evaluator(pairs)->errors_of(core));
    }
  }
}

TEST(Annealing, ItsRunningAreaAndLossAreThoseOfItsCore) {
  const PairList pairs = uniform_pairs(5, 5);
  const LossRule rule{.shift = 1, .limit = 6000};
  const GateCore seed = make_seed({Family::pruned, 28}, 5);
  const int max_depth = depth_of(seed);
  RandomGenerator random{1, 0};
  Annealer annealer{seed, pairs.all(), rule, max_depth, random};
  for (int stint = 0; stint < 40; ++stint) {
    for (int step = 0; step < 100; ++step) annealer.step({1.5, 1e-3, 1e5});
    const GateCore core = annealer.network().core();
    const Annealer anew{core, pairs.all(), rule, max_depth, random};
    ASSERT_EQ(annealer.total_loss(), anew.total_loss());
    ASSERT_EQ(annealer.network().area(), anew.network().area());
    ASSERT_LE(depth_of(core), max_depth);
    ASSERT_LE(plain_figures(core).max_rel, 6002.0 / (1 << 15));
  }
  EXPECT_LT(annealer.network().order().size(), seed.gate_count() * 3 / 4);
}

/// The core that a short chain reaches, with a bound that makes it use every part of the loss.
GateCore annealed(const PairList& pairs, Evaluator& evaluator) {
  const Goal goal{.figure = Figure::rms, .levels = {0.02}, .max_bias = 1e-4};
  Chain chain;
  RandomGenerator random{1, 0};
  Front front{goal, 1};
  advance(chain, {goal, pairs, 0.02, 0, 1}, evaluator, random, front);
  return chain.core.value();
}

TEST(Annealing, IsTheSameOnEveryInstructionSet) {
  const PairList pairs = uniform_pairs(5, 5);
  const GateCore wanted = annealed(pairs, *make_cpu_evaluator(pairs));
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    EXPECT_EQ(annealed(pairs, *make_cpu_evaluator(pairs)), wanted) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(GpuEvaluation, GivesTheSameSumsAsTheCpu) {
  if (!gpu_status().works) GTEST_SKIP() << gpu_status().detail;
  for (const int mant : {2, 7, 10}) {
    const PairList pairs = uniform_pairs(mant == 7 ? 23 : mant, mant);
    const auto gpu = make_gpu_evaluator(pairs);
    const auto cpu = make_cpu_evaluator(pairs);
    for (const GateCore& core : varied_cores(mant))
      EXPECT_EQ(gpu->errors_of(core), cpu->errors_of(core)) << "M = " << mant;
    EXPECT_EQ(annealed(pairs, *gpu), annealed(pairs, *cpu)) << "M = " << mant;
  }
}

}  // namespace
}  // namespace axfp::search
