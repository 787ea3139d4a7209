#include "analysis/search/annealer.hpp"

#include <algorithm>

namespace axfp::search {
namespace {

constexpr std::size_t spare_gates = 32;
/// Divisors are the signals that a replacement may read.
constexpr std::size_t max_divisors = 48;
constexpr int far_divisors = 12;
constexpr std::size_t max_covers = 10;
/// How many of the candidates that look best on one block are tried on the whole sample.
constexpr int max_tried = 6;
/// By how much one block may overstate a candidate's cost, in transistors.
constexpr double sampling_slack = 2;
constexpr double price_above_target = 3;
/// Only one step in this many looks for replacements that grow the core by two gates.
constexpr int growth_odds = 8;
constexpr int swaps_per_step = 2;

}  // namespace

double Prices::of_loss(double total) const {
  const double excess = total - target_loss;
  return loss * (excess > 0 ? price_above_target * excess : excess);
}

Annealer::Annealer(const GateCore& core, std::span<const Pair> sample, const LossRule& rule,
                   int max_depth, RandomGenerator& random, int output_price)
    : network_{core, spare_gates, output_price},
      before_{network_},
      simulation_{network_, sample, core.mant},
      max_depth_{max_depth},
      random_{random} {
  simulation_.reset(rule);
  gates_price_ = price_of_gates();
}

/// The gates' area, plus one transistor for each level by which a path through a gate is too long.
int Annealer::price_of_gates() {
  return mapper_.area_of(network_) + network_.excess_over(max_depth_);
}

void Annealer::step(const Prices& prices) {
  prices_ = prices;
  swap_kinds();
  if (network_.is_full()) return;
  site_ = pick_site();
  block_ = random_.below(simulation_.counted_blocks());
  allowance_ = prices.temperature * random_.exponential();
  simulation_.invert(site_, block_);
  collect_divisors();

  freed_area_ = network_.take_out(site_);
  // A shorter path may be worth a gate or two.
  if (network_.depth_with({site_.literal}) > max_depth_)
    freed_area_ += 2 * GateCore::gate_transistors;
  loss_budget_ = (freed_area_ + allowance_ + sampling_slack) /
                 (prices.loss * static_cast<double>(simulation_.counted_blocks()));
  propose_all();
  for (int tried = 0; tried < max_tried && !candidates_.empty(); ++tried) {
    const auto best = std::ranges::min_element(candidates_, {}, &Candidate::rank);
    if (make(*best)) return;
    candidates_.erase(best);
  }
  network_.put_back();
}

void Annealer::swap_kinds() {
  const std::vector<std::uint32_t>& gates = network_.order();
  for (int k = 0; k < swaps_per_step && !gates.empty(); ++k) {
    const std::uint32_t node = gates[random_.below(gates.size())];
    const double allowance = prices_.temperature * random_.exponential();
    if (network_.swap_kind(node) <= allowance) {
      if (const int area = price_of_gates(); area - gates_price_ <= allowance) {
        gates_price_ = area;
        continue;
      }
    }
    network_.swap_kind(node);
  }
}

Site Annealer::pick_site() {
  const std::vector<Literal>& outputs = network_.outputs();
  const std::size_t choice = random_.below(network_.order().size() + outputs.size());
  if (choice < outputs.size()) return {outputs[choice], static_cast<int>(choice)};
  return {2 * network_.order()[choice - outputs.size()]};
}

/// The site's operands come first. The rest follow in random order: the signals that those operands
/// are made from, the gates that read such signals, and a few from anywhere.
void Annealer::collect_divisors() {
  enum : char { far, beside, below };
  nearness_.assign(network_.node_count(), far);
  divisors_.clear();
  const auto add = [&](std::uint32_t node, char nearness) {
    if (node == 0 || nearness_[node] != far || simulation_.depends_on_site(node)) return;
    nearness_[node] = nearness;
    divisors_.push_back(node);
  };
  const auto add_operands = [&](std::uint32_t node) {
    if (node < network_.first_gate()) return;
    add(node_of(network_.gate(node).a), below);
    add(node_of(network_.gate(node).b), below);
  };
  add(node_of(site_.literal), below);
  add_operands(node_of(site_.literal));
  const std::size_t operands = divisors_.size();
  const std::size_t cone = random_.between(6, 20);
  for (std::size_t k = 0; k < divisors_.size() && divisors_.size() < cone; ++k)
    add_operands(divisors_[k]);
  for (const std::uint32_t node : network_.order()) {
    const Network::Gate& gate = network_.gate(node);
    if (nearness_[node_of(gate.a)] + nearness_[node_of(gate.b)] >= below) add(node, beside);
  }
  const std::size_t inputs = network_.first_gate();
  for (int k = 0; k < far_divisors; ++k) {
    const std::uint32_t choice = random_.below(inputs + network_.order().size());
    add(choice < inputs ? choice : network_.order()[choice - inputs], beside);
  }
  random_.shuffle(std::span{divisors_}.subspan(operands));
  divisors_.resize(std::min<std::size_t>(divisors_.size(), max_divisors));
}

void Annealer::find_covers(const Block& wanted, std::vector<Literal>& covers) const {
  covers.clear();
  const int loss_of_all = simulation_.added_loss(wanted);
  for (const std::uint32_t node : divisors_) {
    const Block ones = wanted & simulation_.signal(2 * node).blocks[block_];
    const bool may_lose_ones = !simulation_.forbids(ones);
    const bool may_lose_zeros = !simulation_.forbids(wanted ^ ones);
    if (!may_lose_ones && !may_lose_zeros) continue;
    const int loss_of_ones = simulation_.added_loss(ones);
    if (may_lose_zeros && loss_of_all - loss_of_ones <= loss_budget_) covers.push_back(2 * node);
    if (may_lose_ones && loss_of_ones <= loss_budget_) covers.push_back(2 * node + 1);
    if (covers.size() >= max_covers) return;
  }
}

void Annealer::propose_all() {
  candidates_.clear();
  const bool tries_two_gates =
      freed_area_ + allowance_ >= 2 * GateCore::gate_transistors || random_.one_in(growth_odds);
  for (const bool is_inverted : {false, true}) {
    const Block wanted = simulation_.signal(site_.literal ^ is_inverted)[block_];
    find_covers(wanted, covers_);
    propose({.inverts_inner = is_inverted});
    for (const Literal cover : covers_) propose({.a = cover, .inverts_inner = is_inverted});
    propose_ands(covers_, {.inverts_inner = is_inverted});
    if (!tries_two_gates || covers_.empty()) continue;

    // Where the outer operand is 0, the inner gate's value does not matter.
    const Literal outer = covers_[random_.below(covers_.size())];
    for (const bool inverts_inner : {false, true}) {
      find_covers(wanted.inverted_if(inverts_inner) & simulation_.signal(outer)[block_],
                  inner_covers_);
      std::erase(inner_covers_, outer);
      propose_ands(inner_covers_,
                   {.inverts_inner = inverts_inner, .outer = outer, .inverts_outer = is_inverted});
    }
  }
}

void Annealer::propose_ands(std::span<const Literal> covers, Replacement form) {
  for (std::size_t first = 0; first < covers.size(); ++first) {
    form.a = covers[first];
    for (const Literal second : covers.subspan(first + 1)) {
      form.b = second;
      if (form.b != inverse(form.a)) propose(form);
    }
  }
}

bool Annealer::is_as_now(const Replacement& replacement) const {
  if (replacement.gate_count() == 0)
    return (replacement.a ^ replacement.inverts_inner) == site_.literal;
  const Network::Gate& gate = network_.gate(node_of(site_.literal));
  return replacement.gate_count() == 1 &&
         std::minmax(replacement.a, replacement.b) == std::minmax(gate.a, gate.b);
}

double Annealer::cost_of(int added_area, double added_loss) const {
  const auto total = static_cast<double>(simulation_.total_loss());
  return added_area + prices_.of_loss(total + added_loss) - prices_.of_loss(total);
}

void Annealer::propose(Replacement replacement) {
  const Block changed = simulation_.changes(replacement, block_);
  if (simulation_.forbids(changed) || is_as_now(replacement)) return;
  const double loss_cost = changed.any()
                               ? cost_of(0, static_cast<double>(simulation_.added_loss(changed)) *
                                                static_cast<double>(simulation_.counted_blocks()))
                               : 0;
  const double most_area = freed_area_ + allowance_ - loss_cost + (loss_cost != 0) * sampling_slack;
  if (GateCore::gate_transistors * replacement.gate_count() > most_area ||
      network_.depth_with(replacement) >
          std::max(max_depth_, network_.depth_with({site_.literal}))) {
    return;
  }

  Candidate best{.added_area = INT_MAX};
  const unsigned kinds = 1U << replacement.gate_count();
  for (unsigned k = 0, first = random_.below(kinds); k < kinds; ++k) {
    replacement.nors = first ^ k;
    if (const int area = network_.area_of(replacement); area < best.added_area)
      best = {replacement, area};
  }
  if (best.added_area > most_area) return;
  best.added_area -= freed_area_;
  best.rank = best.added_area + loss_cost - prices_.temperature * random_.exponential();
  best.rank +=
      GateCore::gate_transistors * std::max(0, network_.depth_with(replacement) - max_depth_);
  candidates_.push_back(best);
}

bool Annealer::make(const Candidate& candidate) {
  const std::optional<std::int64_t> added_loss = simulation_.added_loss(candidate.replacement);
  if (!added_loss) return false;
  const double most_area = allowance_ - cost_of(0, static_cast<double>(*added_loss));
  if (candidate.added_area > most_area) return false;

  before_ = network_;
  network_.replace(candidate.replacement);
  const int area = price_of_gates();
  if (area - gates_price_ > most_area) {
    std::swap(network_, before_);
    return false;
  }
  gates_price_ = area;
  simulation_.follow_replacement();
  return true;
}

}  // namespace axfp::search
