#include "logic/dependence.hpp"

#include <algorithm>
#include <utility>

namespace axfp::logic {

Literal and_is_unknown(Graph& graph, Literal x, Literal x_is_unknown, Literal y,
                       Literal y_is_unknown) {
  const Literal through_x = graph.and_of(x_is_unknown, graph.or_of(y_is_unknown, y));
  return graph.or_of(through_x, graph.and_of(y_is_unknown, x));
}

DependenceProver::DependenceProver(const Graph& graph, LeafTest is_suspect, LeafTest is_control)
    : graph_{graph}, is_suspect_{std::move(is_suspect)}, is_control_{std::move(is_control)} {}

DependenceProver::Images DependenceProver::images_of(Literal literal) const {
  const Images& images = images_[node_of(literal)];
  return {with_sign_of(literal, images.actual), with_sign_of(literal, images.cleared),
          images.unknown, images.exposed, images.is_control};
}

void DependenceProver::catch_up() {
  for (std::uint32_t node = images_.size(); node < graph_.size(); ++node) {
    if (graph_.is_leaf(node)) {
      const Literal leaf = miter_.add_input();
      images_.push_back(is_suspect_(node)
                            ? Images{leaf, low, high, high, false}
                            : Images{leaf, leaf, low, low, is_control_ && is_control_(node)});
      continue;
    }
    const Images x = images_of(graph_.gate(node).x);
    const Images y = images_of(graph_.gate(node).y);
    const Literal unknown = and_is_unknown(miter_, x.cleared, x.unknown, y.cleared, y.unknown);
    const Literal exposed = x.is_control   ? miter_.and_of(x.cleared, y.exposed)
                            : y.is_control ? miter_.and_of(y.cleared, x.exposed)
                                           : miter_.or_of(x.exposed, y.exposed);
    images_.push_back({miter_.and_of(x.actual, y.actual), miter_.and_of(x.cleared, y.cleared),
                       unknown, exposed, x.is_control && y.is_control});
  }
}

DependenceProver::Answer::Verdict DependenceProver::solve(const Bits& conditions,
                                                          int max_conflicts) {
  const Satisfiability found = solver_.solve(conditions, max_conflicts);
  if (found == Satisfiability::undecided) return Answer::undecided;
  return found == Satisfiability::satisfiable ? Answer::dependent : Answer::independent;
}

NodeValues DependenceProver::values_in_graph(const NodeValues& of_miter) const {
  NodeValues values;
  values.reserve(images_.size());
  for (const Images& images : images_) values.push_back(value_in(of_miter, images.actual));
  return values;
}

DependenceProver::Answer DependenceProver::trace_difference(const Bits& outputs) const {
  const NodeValues values = solver_.solution();
  const auto is_changed = [&](Literal literal) {
    const Images images = images_of(literal);
    return value_in(values, images.actual) != value_in(values, images.cleared);
  };
  Answer answer{Answer::dependent};
  while (!is_changed(outputs.at(answer.output))) ++answer.output;
  answer.suspect = node_of(outputs[answer.output]);
  while (!graph_.is_leaf(answer.suspect)) {
    const auto [x, y] = graph_.gate(answer.suspect);
    answer.suspect = node_of(is_changed(x) ? x : y);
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
    surely_high.push_back(miter_.and_of(images.cleared, inverse(images.unknown)));
    any = miter_.or_of(any, surely_high.back());
  }
  Answer answer{solve({any, images_of(assumption).cleared}, max_conflicts)};
  if (answer.verdict != Answer::dependent) return answer;
  const NodeValues values = solver_.solution();
  while (!value_in(values, surely_high.at(answer.output))) ++answer.output;
  answer.values = values_in_graph(values);
  return answer;
}

bool DependenceProver::is_structurally_independent(const Bits& outputs) {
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
    any_unknown = miter_.or_of(any_unknown, images.unknown);
    any_exposed = miter_.or_of(any_exposed, images.exposed);
    any_changed = miter_.or_of(any_changed, miter_.xor_of(images.actual, images.cleared));
  }
  if (any_changed == low) return {};
  const Literal counts = images_of(valid).cleared;
  if (is_control_ && images_of(valid).is_control &&
      solve({any_exposed, counts}, max_conflicts) == Answer::independent)
    return {};
  Answer::Verdict verdict = solve({any_unknown, counts}, max_conflicts);
  if (verdict == Answer::dependent)
    verdict = solve({any_unknown, counts, any_changed}, max_conflicts);
  return verdict == Answer::dependent ? trace_difference(outputs) : Answer{verdict};
}

}  // namespace axfp::logic
