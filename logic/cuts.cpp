#include "logic/cuts.hpp"

#include <stdexcept>

namespace axfp::logic {
namespace {

/// A maximum flow by breadth-first augmenting paths, which suits flows of a hundred or so.
class FlowNetwork {
 public:
  static constexpr int unlimited = 1 << 20;

  explicit FlowNetwork(std::size_t vertices) : edges_from_(vertices) {}

  void connect(std::uint32_t from, std::uint32_t to, int capacity) {
    edges_from_[from].push_back(edges_.size());
    edges_.push_back({to, capacity});
    edges_from_[to].push_back(edges_.size());
    edges_.push_back({from, 0});
  }

  /// Sends one more unit, if there is a way.
  bool augment(std::uint32_t source, std::uint32_t sink) {
    came_by_.assign(edges_from_.size(), none);
    came_by_[source] = 0;
    std::vector<std::uint32_t> queue{source};
    for (std::size_t next = 0; next < queue.size() && !was_reached(sink); ++next) {
      for (const std::uint32_t edge : edges_from_[queue[next]]) {
        if (edges_[edge].capacity == 0 || was_reached(edges_[edge].to)) continue;
        came_by_[edges_[edge].to] = edge;
        queue.push_back(edges_[edge].to);
      }
    }
    if (!was_reached(sink)) return false;
    for (std::uint32_t at = sink; at != source; at = edges_[came_by_[at] ^ 1].to) {
      --edges_[came_by_[at]].capacity;
      ++edges_[came_by_[at] ^ 1].capacity;
    }
    return true;
  }

  /// By the last search. After one that failed, these vertices are the source's side of the cut.
  bool was_reached(std::uint32_t vertex) const { return came_by_[vertex] != none; }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Edge {
    std::uint32_t to;
    int capacity;
  };

  /// An edge and its reverse differ in the lowest bit of their numbers.
  std::vector<Edge> edges_;
  std::vector<std::vector<std::uint32_t>> edges_from_;
  std::vector<std::uint32_t> came_by_;
};

}  // namespace

Bits copy_above(const Graph& from, const Bits& roots, const Replacements& replacements, Graph& to) {
  std::vector<bool> is_needed(from.size());
  for (const Literal root : roots) is_needed[node_of(root)] = true;
  for (std::uint32_t node = from.size() - 1; node > 0; --node) {
    if (!is_needed[node] || replacements.contains(node)) continue;
    if (from.is_leaf(node)) throw std::logic_error{"a cut leaves an input uncovered"};
    is_needed[node_of(from.gate(node).x)] = is_needed[node_of(from.gate(node).y)] = true;
  }
  Bits images(from.size(), low);
  for (std::uint32_t node = 1; node < from.size(); ++node) {
    if (!is_needed[node]) continue;
    const auto replaced = replacements.find(node);
    const auto [x, y] = from.gate(node);
    images[node] = replaced != replacements.end()
                       ? replaced->second
                       : to.and_of(image_of(x, images), image_of(y, images));
  }
  Bits copies = roots;
  for (Literal& copy : copies) copy = image_of(copy, images);
  return copies;
}

std::vector<std::uint32_t> smallest_cut(const Graph& graph, const Bits& roots,
                                        const std::vector<bool>& is_allowed, int max_size) {
  // The flow goes from the roots to the inputs. A node is an edge from its top to its bottom, and
  // the constant's two vertices serve as the source and the sink.
  const auto top = [](std::uint32_t node) { return 2 * node; };
  const auto bottom = [](std::uint32_t node) { return 2 * node + 1; };
  const std::vector<std::uint32_t> cone = graph.cone(roots);
  FlowNetwork network{2 * graph.size()};
  for (const Literal root : roots)
    network.connect(top(0), top(node_of(root)), FlowNetwork::unlimited);
  for (const std::uint32_t node : cone) {
    network.connect(top(node), bottom(node), is_allowed[node] ? 1 : FlowNetwork::unlimited);
    if (graph.is_leaf(node)) {
      network.connect(bottom(node), bottom(0), FlowNetwork::unlimited);
      continue;
    }
    for (const Literal operand : {graph.gate(node).x, graph.gate(node).y})
      network.connect(bottom(node), top(node_of(operand)), FlowNetwork::unlimited);
  }
  for (int flow = 0; network.augment(top(0), bottom(0));) {
    if (++flow > max_size) return {};
  }
  std::vector<std::uint32_t> cut;
  for (const std::uint32_t node : cone) {
    if (network.was_reached(top(node)) && !network.was_reached(bottom(node))) cut.push_back(node);
  }
  return cut;
}

}  // namespace axfp::logic
