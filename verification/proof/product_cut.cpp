#include "verification/proof/product_cut.hpp"

#include <algorithm>

#include "design/specification/classes.hpp"
#include "logic/cuts.hpp"
#include "logic/words.hpp"
#include "verification/proof/simulation.hpp"

namespace axfp::proof {
namespace {

using namespace logic;
using SignatureWord = std::vector<Signature>;

/// Enables and padding, beside the hidden bits.
constexpr int max_other_constants = 8;
/// Low bits of a product that may be built anew, since algebra copes with small functions.
constexpr std::size_t max_rebuilt_bits = 3;

SignatureWord signatures_in(const Signatures& signatures, const Bits& word) {
  SignatureWord each(word.size());
  std::ranges::transform(word, each.begin(), [&](Literal bit) { return signatures[bit]; });
  return each;
}

/// The factors that the specification has on some operations: x's bits, then y's, and last whether
/// they matter.
SignatureWord specified_factors(const Problem& problem, std::array<bool, 2> normalises,
                                const std::vector<Operation>& operations) {
  struct Recorder final : SpecificationHooks {
    Bits product_of(const GateFactors& factors) override {
      seen = joined(joined(factors.x, factors.y), {factors.matter});
      return Bits(2 * factors.x.size(), low);
    }
    Bits seen;
  } recorder;
  recorder.normalises = normalises;
  Graph gates;
  const Bits inputs =
      with_constant_mode_bits(problem, gates.add_inputs(problem.gates.inputs().size()));
  specification_of(*problem.design.unit)
      ->specify(gates, problem.design, specification::operation_in(problem.design, inputs),
                recorder);
  return signatures_in({gates, signatures_of(problem, gates, operations)}, recorder.seen);
}

/// Random operations whose a and b are normal, and have a product far from the ends of the range.
std::vector<Operation> ordinary_operations(const Problem& problem, std::mt19937_64& generator) {
  std::vector<Operation> operations = random_operations(problem, 0, Signature::runs);
  for (Operation& operation : operations) {
    for (const int k : {0, 1}) {
      const Format format = k == 0 ? problem.design.format : b_format(problem.design);
      const int reach = format.bias() / 4;
      const std::uint64_t field = format.bias() - reach + generator() % (2 * reach + 1);
      operation.operands[k] = (generator() & (format.sign_mask() | format.fraction_mask())) |
                              field << format.fraction_bits;
    }
  }
  return operations;
}

/// Random values of a factor's bit, ever more often 1. Only such factors raise the last carries of
/// a tree, without which many signals would pass for bits of the product.
Signature trial_values(std::mt19937_64& generator) {
  Signature values = Signature::random(generator);
  for (int word = 0; word < Signature::words; ++word) {
    for (int k = 0; k < word / 2; ++k) values.lanes[word] |= generator();
  }
  return values;
}

/// The inverse of whole_product.
Bits shortened(Graph& gates, const Bits& product) {
  const std::size_t m = product.size() / 2 - 1;
  const Literal carry = product.back();
  return joined(mux(gates, carry, slice(product, m + 1, m), slice(product, m, m)), {carry});
}

class ProductFinder {
 public:
  ProductFinder(const Problem& problem, bool is_short)
      : problem_{problem}, definition_{problem.core->gates}, n_{problem.core->factor_bits()} {
    if (is_short) definition_.outputs = shortened(definition_, definition_.outputs);
    cut_.is_short = is_short;
    const Bits inputs = gates_.add_inputs(problem.gates.inputs().size());
    gates_.outputs = instantiate(problem.gates, with_constant_mode_bits(problem, inputs), gates_);
  }

  std::optional<ProductCut> find() {
    find_factor_signals();
    if (leaves_.empty()) return std::nullopt;
    // Constant signals may be hidden bits only in a core that is defined without them.
    std::vector<std::optional<Literal>> guesses;
    if (problem_.core->is_exact) guesses.assign(constants_.begin(), constants_.end());
    guesses.emplace_back();
    std::vector<std::array<std::optional<Literal>, 2>> pairs;
    for (const auto& for_x : guesses) {
      for (const auto& for_y : guesses) {
        if (!for_x || for_x != for_y) pairs.push_back({for_x, for_y});
      }
    }
    std::ranges::stable_partition(pairs, [](const auto& pair) { return pair[0] && pair[1]; });
    for (const auto& hidden : pairs) {
      if (!find_product_with(hidden)) continue;
      choose_normalisation();
      return std::move(cut_);
    }
    return std::nullopt;
  }

 private:
  /// A signal of the cut that equals bit `bit` of the factors.
  struct FactorSignal {
    Literal signal;
    std::size_t bit;
  };

  SignatureWord defined_product(const SignatureWord& factors) const {
    Signatures::Given given;
    for (std::size_t k = 0; k < 2 * n_; ++k) given[node_of(definition_.inputs()[k])] = factors[k];
    return signatures_in({definition_, given}, definition_.outputs);
  }

  /// Steps 1 and 2.
  void find_factor_signals() {
    const std::vector<Operation> operations = ordinary_operations(problem_, generator_);
    const Signatures signatures{gates_, signatures_of(problem_, gates_, operations)};
    usual_factors_ = specified_factors(problem_, {true, true}, operations);
    const SignatureWord product = defined_product(usual_factors_);
    Bits roots;
    for (const Signature& bit : product) {
      const Bits found = signatures.find(bit);
      if (bit.is_constant() || found.empty()) continue;
      // An approximate core may pass a factor's bit straight on. The first such signal is then the
      // operand's own bit, from before any normaliser.
      const bool is_wire =
          std::ranges::count(usual_factors_, bit) + std::ranges::count(usual_factors_, ~bit) > 0;
      roots.push_back(is_wire ? found.back() : found.front());
    }

    std::vector<bool> is_allowed(gates_.size());
    for (std::size_t bit = 0; bit < 2 * n_; ++bit) {
      for (const Literal signal : signatures.find(usual_factors_[bit]))
        is_allowed[node_of(signal)] = true;
    }
    const int most = static_cast<int>(2 * n_) + max_other_constants;
    for (const std::uint32_t node : smallest_cut(gates_, roots, is_allowed, most)) {
      for (const Literal signal : {literal_of(node), inverse(literal_of(node))}) {
        const std::size_t bit =
            std::ranges::find(usual_factors_, signatures[signal]) - usual_factors_.begin();
        if (signatures[signal].count() == Signature::runs) {
          constants_.push_back(signal);
        } else if (!signatures[signal].is_constant() && bit < 2 * n_) {
          leaves_.push_back({signal, bit});
        }
      }
    }
  }

  /// Step 3, for one guess. It fills `cut_`.
  bool find_product_with(const std::array<std::optional<Literal>, 2>& hidden) {
    cut_.gates = gates_;
    cut_.core = {};
    cut_.assumptions.clear();
    cut_.factors.assign(2 * n_, std::nullopt);
    std::vector<FactorSignal> leaves = leaves_;
    for (const int k : {0, 1}) {
      if (hidden[k]) leaves.push_back({*hidden[k], (k + 1) * n_ - 1});
    }
    SignatureWord values(2 * n_);
    for (std::size_t bit = 0; bit < 2 * n_; ++bit) {
      const bool is_free = !usual_factors_[bit].is_constant() ||
                           std::ranges::count(leaves, bit, &FactorSignal::bit) > 0;
      values[bit] = is_free ? trial_values(generator_) : usual_factors_[bit];
      if (!is_free) cut_.factors[bit] = values[bit][0] ? high : low;
    }

    const Bits core_inputs = cut_.core.add_inputs(2 * n_);
    Signatures::Given forced;
    Replacements in_core;
    const auto force = [&](Literal signal, const Signature& value, Literal image) {
      forced[node_of(signal)] = is_inverted(signal) ? ~value : value;
      replace(in_core, signal, image);
    };
    for (const auto& [signal, bit] : leaves) {
      force(signal, values[bit], core_inputs[bit]);
      std::optional<Literal>& factor = cut_.factors[bit];
      if (factor) cut_.assumptions.push_back(inverse(cut_.gates.xor_of(signal, *factor)));
      if (!factor) factor = signal;
    }
    for (const Literal signal : constants_) {
      if (signal == hidden[0] || signal == hidden[1]) continue;
      force(signal, ~Signature{}, high);
      cut_.assumptions.push_back(signal);
    }

    if (!choose_product(forced, defined_product(values))) return false;
    const Bits bits = copy_above(cut_.gates, cut_.product, in_core, cut_.core);
    cut_.core.outputs = whole_product(cut_.core, bits, cut_.is_short);
    return true;
  }

  bool choose_product(const Signatures::Given& forced, const SignatureWord& wanted) {
    const Signatures signatures{gates_, forced};
    is_above_cut_.assign(gates_.size(), false);
    for (std::uint32_t node = 0; node < gates_.size(); ++node) {
      const auto [x, y] = gates_.gate(node);
      is_above_cut_[node] =
          node == 0 || forced.contains(node) ||
          (!gates_.is_leaf(node) && is_above_cut_[node_of(x)] && is_above_cut_[node_of(y)]);
    }
    std::vector<Bits> candidates;
    cut_.product.clear();
    for (const Signature& bit : wanted) {
      const Bits& found = candidates.emplace_back(above_cut(signatures.find(bit)));
      const std::optional<Literal> signal =
          found.empty() ? rebuilt_bit(signatures, bit) : found.front();
      if (!signal) return false;
      cut_.product.push_back(*signal);
    }
    while (close_a_leak(candidates, forced)) {
    }
    return true;
  }

  Bits above_cut(Bits signals) const {
    std::erase_if(signals, [&](Literal signal) { return !is_above_cut_[node_of(signal)]; });
    return signals;
  }

  /// The product's next bit, which the gates lack since they need only that column's carry. What
  /// the column adds last is then still there.
  std::optional<Literal> rebuilt_bit(const Signatures& signatures, const Signature& wanted) {
    const auto rest_beside = [&](const Signature& part) {
      return above_cut(signatures.find(part ^ wanted));
    };
    Graph& gates = cut_.gates;
    for (std::uint32_t node = 1; node < gates_.size(); ++node) {
      if (!is_above_cut_[node]) continue;
      const Bits rest = rest_beside(signatures[literal_of(node)]);
      if (!rest.empty()) return gates.xor_of(literal_of(node), rest.front());
    }
    // Of a full adder's three inputs, two meet in a gate of its carry.
    for (std::uint32_t node = 1; node < gates_.size(); ++node) {
      if (!is_above_cut_[node] || gates_.is_leaf(node)) continue;
      const auto [x, y] = gates_.gate(node);
      if (!is_above_cut_[node_of(x)] || !is_above_cut_[node_of(y)]) continue;
      const Bits rest = rest_beside(signatures[x] ^ signatures[y]);
      if (!rest.empty()) return gates.xor_of(gates.xor_of(x, y), rest.front());
    }
    // A row that is added only if its bit of the multiplier is set never forms a partial product.
    const std::size_t width = cut_.product.size() + 1;
    for (std::size_t i = 0; i < width && width <= n_; ++i) {
      const auto x = cut_.factors[i];
      const auto y = cut_.factors[n_ + width - 1 - i];
      if (!x || !y) continue;
      const Bits rest = rest_beside(signatures[*x] & signatures[*y]);
      if (!rest.empty()) return gates.xor_of(gates.and_of(*x, *y), rest.front());
    }
    if (!problem_.core->is_exact || width > max_rebuilt_bits) return std::nullopt;
    Bits factors;
    for (const std::optional<Literal>& bit : cut_.factors) factors.push_back(bit.value_or(low));
    return multiply(cut_.gates, resized(slice(factors, 0, n_), width),
                    resized(slice(factors, n_, n_), width))
        .back();
  }

  /// The first signal that equals a bit of the product may not be the one that the unit goes on
  /// with. Moves one bit to a later signal that reads the multiplier's inside past the bits chosen
  /// so far.
  bool close_a_leak(const std::vector<Bits>& candidates, const Signatures::Given& forced) {
    std::vector<bool> leaks(cut_.gates.size());
    std::vector<bool> is_chosen(cut_.gates.size());
    const std::vector<std::uint32_t> inside = cut_.gates.cone(cut_.product);
    for (const std::uint32_t node : inside)
      leaks[node] = node < gates_.size() && is_above_cut_[node] && !forced.contains(node);
    for (const Literal bit : cut_.product) is_chosen[node_of(bit)] = true;
    for (std::uint32_t node = 1; node < gates_.size(); ++node) {
      if (!is_above_cut_[node] || forced.contains(node)) continue;
      const auto [x, y] = gates_.gate(node);
      leaks[node] = !is_chosen[node] && (leaks[node] || leaks[node_of(x)] || leaks[node_of(y)]);
    }
    std::optional<std::pair<Literal, std::size_t>> first;
    for (std::size_t bit = 0; bit < candidates.size(); ++bit) {
      if (is_constant(cut_.product[bit])) continue;
      for (const Literal signal : candidates[bit]) {
        if (leaks[node_of(signal)] && signal > cut_.product[bit] &&
            !std::ranges::binary_search(inside, node_of(signal)) &&
            (!first || signal < first->first))
          first = {signal, bit};
      }
    }
    if (first) cut_.product[first->second] = first->first;
    return first.has_value();
  }

  /// Takes for each operand the form in which its factor agrees with the specification's more
  /// often.
  void choose_normalisation() {
    const std::vector<Operation> operations = random_operations(problem_, 0, Signature::runs);
    const Signatures signatures{gates_, signatures_of(problem_, gates_, operations)};
    const auto disagreements = [&](const SignatureWord& specified, std::size_t first) {
      Signature agree = ~Signature{};
      for (std::size_t bit = first; bit < first + n_; ++bit) {
        if (const auto& signal = cut_.factors[bit])
          agree = agree & ~(signatures[*signal] ^ specified[bit]);
      }
      return (specified.back() & ~agree).count();
    };
    const SignatureWord normalised = specified_factors(problem_, {true, true}, operations);
    const SignatureWord raw = specified_factors(problem_, {false, false}, operations);
    for (const int k : {0, 1})
      cut_.normalises[k] = disagreements(normalised, k * n_) < disagreements(raw, k * n_);
  }

  const Problem& problem_;
  Graph definition_;
  std::size_t n_;
  Graph gates_;
  std::mt19937_64 generator_;

  /// From steps 1 and 2: the factors on normal operands, and the cut's signals.
  SignatureWord usual_factors_;
  std::vector<FactorSignal> leaves_;
  Bits constants_;

  /// For each node of `gates_`, whether it is a function of the cut alone.
  std::vector<bool> is_above_cut_;
  ProductCut cut_;
};

}  // namespace

Bits ProductCut::core_inputs(const Graph& graph) const {
  Bits inputs = graph.inputs();
  for (std::size_t k = 0; k < inputs.size(); ++k) {
    if (const std::optional<Literal>& bit = factors[k]; bit && is_constant(*bit)) inputs[k] = *bit;
  }
  return inputs;
}

Bits whole_product(Graph& gates, const Bits& product, bool is_short) {
  if (!is_short) return product;
  const std::size_t m = product.size() - 1;
  const Bits below_two = joined(joined(Bits(m, low), resized(product, m)), {high, low});
  return shift_left(gates, below_two, {product.back()});
}

std::optional<ProductCut> find_product(const Problem& problem) {
  if (problem.core.value().has_short_products) {
    if (auto found = ProductFinder{problem, true}.find()) return found;
  }
  return ProductFinder{problem, false}.find();
}

}  // namespace axfp::proof
