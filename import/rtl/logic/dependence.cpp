#include "import/rtl/logic/dependence.hpp"

#include <algorithm>
#include <cadical.hpp>
#include <utility>

namespace axfp::frontend {

DependenceProver::DependenceProver(const Aig& gates, LeafTest is_suspect, LeafTest is_control)
    : gates_{gates},
      is_suspect_{std::move(is_suspect)},
      is_control_{std::move(is_control)},
      solver_{std::make_unique<CaDiCaL::Solver>()} {
  solver_->set("quiet", 1);
}

DependenceProver::~DependenceProver() = default;

DependenceProver::Images DependenceProver::images_of(Literal literal) const {
  const Images& images = images_[node_of(literal)];
  return {with_sign_of(literal, images.actual), with_sign_of(literal, images.cleared),
          images.unknown, images.exposed, images.is_control};
}

void DependenceProver::catch_up() {
  for (std::uint32_t node = images_.size(); node < gates_.size(); ++node) {
    if (gates_.is_leaf(node)) {
      const Literal leaf = miter_.leaf();
      images_.push_back(is_suspect_(node)
                            ? Images{leaf, low, high, high, false}
                            : Images{leaf, leaf, low, low, is_control_ && is_control_(node)});
      continue;
    }
    const Images x = images_of(gates_[node].x);
    const Images y = images_of(gates_[node].y);
    const Literal through_x = miter_.both(x.unknown, miter_.either(y.unknown, y.cleared));
    const Literal through_y = miter_.both(y.unknown, x.cleared);
    const Literal exposed = x.is_control   ? miter_.both(x.cleared, y.exposed)
                            : y.is_control ? miter_.both(y.cleared, x.exposed)
                                           : miter_.either(x.exposed, y.exposed);
    images_.push_back({miter_.both(x.actual, y.actual), miter_.both(x.cleared, y.cleared),
                       miter_.either(through_x, through_y), exposed, x.is_control && y.is_control});
  }
}

int DependenceProver::encode(Literal root) {
  variables_.resize(miter_.size());
  std::vector<std::uint32_t> pending;
  const auto variable = [&](Literal literal) {
    int& number = variables_[node_of(literal)];
    if (number == 0) {
      number = ++variable_count_;
      pending.push_back(node_of(literal));
    }
    return (literal & 1) != 0 ? -number : number;
  };
  const int result = variable(root);
  while (!pending.empty()) {
    const std::uint32_t node = pending.back();
    pending.pop_back();
    if (miter_.is_leaf(node)) continue;
    const int out = variables_[node];
    const int x = variable(miter_[node].x);
    const int y = variable(miter_[node].y);
    for (const int term : {-out, x, 0, -out, y, 0, out, -x, -y, 0}) solver_->add(term);
  }
  return result;
}

DependenceProver::Answer::Verdict DependenceProver::solve(const Bits& conditions,
                                                          int max_conflicts) {
  std::vector<int> assumptions;
  for (const Literal condition : conditions) {
    if (condition == low) return Answer::independent;
    if (condition != high) assumptions.push_back(encode(condition));
  }
  for (const int assumption : assumptions) solver_->assume(assumption);
  solver_->limit("conflicts", max_conflicts);
  constexpr int satisfiable = 10;
  const int status = solver_->solve();
  if (status == 0) return Answer::undecided;
  return status == satisfiable ? Answer::dependent : Answer::independent;
}

std::vector<bool> DependenceProver::model() {
  variables_.resize(miter_.size());
  return miter_.simulate([&](std::uint32_t leaf) {
    return variables_[leaf] != 0 && solver_->val(variables_[leaf]) > 0;
  });
}

std::vector<bool> DependenceProver::values_in_graph(const std::vector<bool>& of_miter) const {
  std::vector<bool> values;
  values.reserve(images_.size());
  for (const Images& images : images_) values.push_back(value_in(of_miter, images.actual));
  return values;
}

DependenceProver::Answer DependenceProver::witness(const Bits& outputs) {
  const std::vector<bool> values = model();
  const auto is_changed = [&](Literal literal) {
    const Images images = images_of(literal);
    return value_in(values, images.actual) != value_in(values, images.cleared);
  };
  Answer answer{Answer::dependent};
  while (!is_changed(outputs.at(answer.output))) ++answer.output;
  answer.suspect = node_of(outputs[answer.output]);
  while (!gates_.is_leaf(answer.suspect)) {
    const Aig::Node& gate = gates_[answer.suspect];
    answer.suspect = node_of(is_changed(gate.x) ? gate.x : gate.y);
  }
  answer.values = values_in_graph(values);
  return answer;
}

DependenceProver::Answer DependenceProver::find_high(const Bits& conditions, Literal assumption,
                                                     int max_conflicts) {
  catch_up();
  Bits surely_high;
  Literal any = low;
  for (const Literal condition : conditions) {
    const Images images = images_of(condition);
    surely_high.push_back(miter_.both(images.cleared, inverse(images.unknown)));
    any = miter_.either(any, surely_high.back());
  }
  Answer answer{solve({any, images_of(assumption).cleared}, max_conflicts)};
  if (answer.verdict != Answer::dependent) return answer;
  const std::vector<bool> values = model();
  while (!value_in(values, surely_high.at(answer.output))) ++answer.output;
  answer.values = values_in_graph(values);
  return answer;
}

bool DependenceProver::is_plainly_independent(const Bits& outputs) {
  catch_up();
  return std::ranges::all_of(outputs,
                             [&](Literal output) { return images_of(output).unknown == low; });
}

DependenceProver::Answer DependenceProver::ask(const Bits& outputs, Literal valid,
                                               int max_conflicts) {
  catch_up();
  Literal any_unknown = low;
  Literal any_exposed = low;
  Literal any_changed = low;
  for (const Literal output : outputs) {
    const Images images = images_of(output);
    any_unknown = miter_.either(any_unknown, images.unknown);
    any_exposed = miter_.either(any_exposed, images.exposed);
    any_changed = miter_.either(any_changed, miter_.differ(images.actual, images.cleared));
  }
  if (any_changed == low) return {};
  const Literal counts = images_of(valid).cleared;
  if (is_control_ && images_of(valid).is_control &&
      solve({any_exposed, counts}, max_conflicts) == Answer::independent)
    return {};
  // X in a simulator's sense is far easier to rule out, as it needs no proof that two copies of a
  // multiplier agree. But it also covers x ^ x, which is no fault.
  Answer::Verdict verdict = solve({any_unknown, counts}, max_conflicts);
  if (verdict == Answer::dependent)
    verdict = solve({any_unknown, counts, any_changed}, max_conflicts);
  return verdict == Answer::dependent ? witness(outputs) : Answer{verdict};
}

}  // namespace axfp::frontend
