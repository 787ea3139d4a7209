#include "analysis/search/chain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/search/annealer.hpp"
#include "analysis/search/seeds.hpp"
#include "analysis/search/worst_case.hpp"
#include "support/progress.hpp"

namespace axfp::search {
namespace {

/// Temperatures, in transistors.
constexpr double hottest = 2.0;
constexpr double coldest = 0.5;
constexpr std::size_t steps_per_gate = 16;
constexpr int steps_between_full_evaluations = 128;
/// A larger core is more accurate, and needs a larger sample to tell a gain from luck.
constexpr std::size_t pairs_per_gate = 48;
constexpr int seed_tries = 16;
/// A wide core's worst error on all its inputs lies somewhat above that on the list of pairs.
constexpr double share_of_worst_in_sample = 0.8;
/// No correction brings a logarithmic core's error far below this.
constexpr double finest_logarithmic_error = 0.012;

/// Along a Pareto front, a core of area A grows by about this times sqrt(A) when its error falls by
/// a factor of e. It sets the first price of error.
constexpr double usual_slope = 8;
constexpr int lowest_price = 200;
constexpr int highest_price = 20'000;
constexpr int skew_step = 20;
constexpr int most_skew = 900;

class ChainRound {
 public:
  ChainRound(Chain& chain, const Round& round, Evaluator& evaluator, RandomGenerator& random,
             Front& front)
      : chain_{chain}, round_{round}, evaluator_{evaluator}, random_{random}, front_{front} {}

  Effort run() {
    if (!chain_.core) chain_.core = draw_seed();
    if (chain_.core) anneal(evaluate(*chain_.core));
    if (unchecked_) check_every_input(*unchecked_);
    return effort_;
  }

 private:
  EvaluatedCore evaluate(GateCore core) {
    const Stopwatch clock;
    EvaluatedCore result = evaluated(std::move(core), evaluator_, round_.pairs, round_.goal);
    effort_ += {0, 1, clock.seconds()};
    if (round_.pairs.has_every_input()) {
      front_.offer(result);
    } else if (result.figures.max_rel <= worst_allowed() &&
               round_.goal.admits(result.figures, round_.level) &&
               (!unchecked_ || result.area < unchecked_->area)) {
      unchecked_ = result;
    }
    return result;
  }

  void check_every_input(EvaluatedCore& core) {
    const std::uint32_t worst_pair = include_worst_case(core, round_.pairs);
    front_.offer(core);
    if (round_.goal.admits(core.figures, round_.level)) return;
    add_witness(worst_pair);
    chain_.core = round_.best;
  }

  void add_witness(std::uint32_t pair) {
    if (chain_.witnesses.size() == Block::pairs) chain_.witnesses.erase(chain_.witnesses.begin());
    chain_.witnesses.push_back(pair);
  }

  double error_of(const EvaluatedCore& core) const { return core.figures[round_.goal.figure]; }
  double worst_allowed() const {
    return round_.goal.worst_allowed(round_.level) *
           (round_.pairs.has_every_input() ? 1 : share_of_worst_in_sample);
  }
  int max_depth() const { return round_.goal.most_gates_in_a_path(); }

  /// Tries seeds of one random family, and returns the best. If a seed meets the level the next is
  /// coarser, and otherwise finer.
  std::optional<GateCore> draw_seed() {
    const int mant = round_.pairs.mant();
    Recipe recipe{.family = static_cast<Family>(random_.below(family_count)),
                  .quarter_places = 4 * (-std::ilogb(round_.level) - 2)};
    if (recipe.family == Family::logarithmic && round_.level < finest_logarithmic_error)
      recipe.family = Family::pruned;
    std::optional<GateCore> best;
    double least_cost = HUGE_VAL;
    for (int tries = 0; tries < seed_tries; ++tries) {
      if (!best && tries == seed_tries / 2)
        recipe.family = Family::pruned;  // This family can meet any level.
      recipe.quarter_places = std::clamp(recipe.quarter_places, 4, max_quarter_places(mant));
      recipe.variant = random_.below(UINT32_MAX);
      const EvaluatedCore seed = corrected_seed(recipe);
      const bool is_sound = seed.figures.max_rel <= worst_allowed();
      // A seed's inverters are not yet placed well, so only its gates count.
      const auto gates = static_cast<double>(seed.core.gate_count());
      const double cost = gates * (1 + std::max(0.0, error_of(seed) / round_.level - 1)) *
                          std::max(1.0, 1.0 * depth_of(seed.core) / max_depth());
      if (is_sound && cost < least_cost) {
        least_cost = cost;
        best = seed.core;
      }
      recipe.quarter_places += is_sound && error_of(seed) <= round_.level ? -1 : 1;
    }
    return best;
  }

  EvaluatedCore corrected_seed(Recipe recipe) {
    const int mant = round_.pairs.mant();
    recipe.is_clamped = true;
    // A constant moves the mean relative error by its share of 2.08, the products' harmonic mean.
    recipe.correction = static_cast<std::int32_t>(-2.08 * GateCore::one *
                                                  evaluate(make_seed(recipe, mant)).figures.bias);
    recipe.has_prefix_adder = depth_of(make_seed(recipe, mant)) > max_depth();
    recipe.is_clamped = false;
    EvaluatedCore seed = evaluate(make_seed(recipe, mant));
    if (seed.figures.max_rel <= worst_allowed()) return seed;
    recipe.is_clamped = true;
    return evaluate(make_seed(recipe, mant));
  }

  /// Cuts the list of pairs into equal parts, draws one pair from each, and shuffles them. A last
  /// block of pairs from anywhere, which anneal() partly replaces with the witnesses, only guards
  /// the worst error.
  std::vector<Pair> draw_sample(std::size_t gates) {
    const std::vector<Pair>& all = round_.pairs.all();
    const std::size_t counted = round_.pairs.counted();
    const std::size_t size =
        std::clamp(std::bit_ceil(std::min<std::size_t>(gates * pairs_per_gate + 1024, counted)),
                   Block::pairs, 32 * Block::pairs);
    std::vector<Pair> sample;
    sample.reserve(size + Block::pairs);
    for (std::size_t k = 0; k < size; ++k)
      sample.push_back(all[(k * counted + random_.below(counted)) / size]);
    random_.shuffle(std::span{sample});
    for (std::size_t k = 0; k < Block::pairs; ++k) sample.push_back(all[random_.below(all.size())]);
    return sample;
  }

  LossRule loss_rule() const {
    // The limit is one unit of Q2.14 tighter, since a sample's true products are rounded to that.
    const double limit = std::max(worst_allowed() * GateCore::one - 1, 1.0);
    const int shift = 12 - std::ilogb(limit);
    const auto factor = [](int skew) {
      return static_cast<std::uint16_t>(((1000 + skew) << 15) / 1000);
    };
    return {shift, static_cast<std::uint16_t>(std::ldexp(limit, shift)),
            round_.goal.figure != Figure::mred, factor(chain_.skew), factor(-chain_.skew)};
  }

  /// `core`'s error over all pairs, beside its `loss` on the sample, tells which loss corresponds
  /// to the level.
  Prices prices_at(double phase, const EvaluatedCore& core, std::int64_t loss) const {
    const bool is_squared = round_.goal.figure != Figure::mred;
    const double headroom =
        std::min(round_.level / std::max(error_of(core), Goal::millionth), 16.0);
    const double target = static_cast<double>(std::max<std::int64_t>(loss, 1024)) *
                          (is_squared ? headroom * headroom : headroom);
    return {hottest + (coldest - hottest) * phase,
            chain_.price / 1000.0 * usual_slope * std::sqrt(core.area + 4) / (is_squared ? 2 : 1) /
                target,
            target};
  }

  /// Adjusts the chain's price and skew to the core's error and bias. Returns whether that changed
  /// the loss rule.
  bool steer(const EvaluatedCore& core) {
    chain_.price += chain_.price / (error_of(core) > round_.level ? 50 : -50);
    chain_.price = std::clamp(chain_.price, lowest_price, highest_price);
    const std::optional<double> max_bias = round_.goal.max_bias;
    if (!max_bias || std::abs(core.figures.bias) <= *max_bias / 2) return false;
    chain_.skew += core.figures.bias > 0 ? skew_step : -skew_step;
    chain_.skew = std::clamp(chain_.skew, -most_skew, most_skew);
    return true;
  }

  void anneal(EvaluatedCore sound) {
    std::vector<Pair> sample = draw_sample(sound.core.gate_count());
    std::optional<Annealer> annealer;
    const auto restart = [&] {
      std::ranges::transform(chain_.witnesses, sample.end() - Block::pairs,
                             [&](std::uint32_t index) { return round_.pairs.numbered(index); });
      annealer.emplace(sound.core, sample, loss_rule(), max_depth(), random_,
                       round_.goal.output_price());
    };
    restart();
    const std::size_t stints =
        4 + sound.core.gate_count() * steps_per_gate / steps_between_full_evaluations;
    for (std::size_t stint = 0; stint < stints; ++stint) {
      const double phase = std::lerp(round_.first_phase, round_.last_phase,
                                     static_cast<double>(stint) / static_cast<double>(stints));
      const Prices prices = prices_at(phase, sound, annealer->total_loss());
      for (int step = 0; step < steps_between_full_evaluations; ++step) annealer->step(prices);
      effort_.steps += steps_between_full_evaluations;

      EvaluatedCore reached = evaluate(annealer->network().core());
      if (reached.figures.max_rel > std::max(worst_allowed(), sound.figures.max_rel)) {
        add_witness(reached.sums.worst_pair());
        restart();
        continue;
      }
      sound = std::move(reached);
      if (steer(sound)) restart();
    }
    chain_.core = std::move(sound.core);
  }

  Chain& chain_;
  const Round& round_;
  Evaluator& evaluator_;
  RandomGenerator& random_;
  Front& front_;
  Effort effort_;
  /// The round's best wide core.
  std::optional<EvaluatedCore> unchecked_;
};

}  // namespace

bool is_valid(const Chain& chain, const PairList& pairs) {
  const auto is_pair = [&](std::uint32_t index) { return pairs.is_number(index); };
  return chain.witnesses.size() <= Block::pairs && std::ranges::all_of(chain.witnesses, is_pair) &&
         chain.price >= lowest_price && chain.price <= highest_price && chain.skew >= -most_skew &&
         chain.skew <= most_skew;
}

Effort& Effort::operator+=(const Effort& more) {
  steps += more.steps;
  full_evaluations += more.full_evaluations;
  full_evaluation_seconds += more.full_evaluation_seconds;
  return *this;
}

Effort advance(Chain& chain, const Round& round, Evaluator& evaluator, RandomGenerator& random,
               Front& front) {
  return ChainRound{chain, round, evaluator, random, front}.run();
}

}  // namespace axfp::search
