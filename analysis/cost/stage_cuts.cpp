#include "analysis/cost/stage_cuts.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>

namespace axfp {
namespace {

class FlowNetwork {
 public:
  static constexpr int unlimited = 1 << 30;

  explicit FlowNetwork(int vertices) : graph_(vertices) {}

  void connect(int from, int to, int capacity = unlimited) {
    const Edge forward = boost::add_edge(from, to, Link{capacity}, graph_).first;
    graph_[forward].reverse = boost::add_edge(to, from, Link{0, 0, forward}, graph_).first;
  }

  /// Whether each vertex is on the source's side of a minimum cut.
  std::vector<bool> source_side(int source, int sink) {
    std::vector<boost::default_color_type> colours(boost::num_vertices(graph_));
    boost::boykov_kolmogorov_max_flow(graph_, boost::get(&Link::capacity, graph_),
                                      boost::get(&Link::residual, graph_),
                                      boost::get(&Link::reverse, graph_), colours.data(),
                                      boost::get(boost::vertex_index, graph_), source, sink);
    std::vector<bool> side(colours.size());
    std::transform(colours.begin(), colours.end(), side.begin(),
                   [](auto colour) { return colour == boost::black_color; });
    return side;
  }

 private:
  using Edge = boost::adjacency_list_traits<boost::vecS, boost::vecS,
                                            boost::bidirectionalS>::edge_descriptor;
  struct Link {
    long capacity = 0;
    long residual = 0;
    Edge reverse;
  };

  boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, boost::no_property, Link>
      graph_;
};

/// The longest delay from each node's inputs to an output.
std::vector<int> delays_to_outputs(const std::vector<TimedNode>& nodes) {
  std::vector<int> delays(nodes.size());
  for (std::size_t node = nodes.size(); node-- > 0;) {
    delays[node] += nodes[node].delay;
    for (const int fanin : nodes[node].fanins)
      delays[fanin] = std::max(delays[fanin], delays[node]);
  }
  return delays;
}

/// The nodes that lie before the next stage. What is left of the longest path is to be cut into
/// `parts`. That settles the nodes on long paths; the rest go where the fewest nets are cut.
std::vector<bool> before_next_stage(const std::vector<TimedNode>& nodes,
                                    const std::vector<bool>& is_placed, int parts) {
  const int count = static_cast<int>(nodes.size());
  const std::vector<int> ahead = delays_to_outputs(nodes);
  int longest = 0;
  for (int node = 0; node < count; ++node)
    longest = std::max(longest, is_placed[node] ? 0 : ahead[node]);
  const int share = (longest + parts - 1) / parts;

  // Vertex `count + node` is the node's net, which costs one flip-flop however many gates read it.
  const int source = 2 * count;
  const int sink = source + 1;
  FlowNetwork network{sink + 1};
  std::vector<int> arrival(count);
  for (int node = 0; node < count; ++node) {
    network.connect(node, count + node, 1);
    if (nodes[node].is_output) network.connect(count + node, sink);
    for (const int fanin : nodes[node].fanins) {
      network.connect(count + fanin, node);
      network.connect(node, fanin);
      if (!is_placed[node])
        arrival[node] = std::max(arrival[node], arrival[fanin] + nodes[node].delay);
    }
    if (arrival[node] > share) {
      network.connect(node, sink);
    } else if (is_placed[node] || ahead[node] - nodes[node].delay >= longest - share) {
      network.connect(source, node);
    }
  }
  std::vector<bool> before = network.source_side(source, sink);
  before.resize(count);
  return before;
}

}  // namespace

std::vector<int> assign_stages(const std::vector<TimedNode>& nodes, int stages) {
  std::vector<int> stage_of(nodes.size());
  std::vector<bool> is_placed(nodes.size());
  std::transform(nodes.begin(), nodes.end(), is_placed.begin(),
                 [](const TimedNode& node) { return node.fanins.empty(); });
  for (int parts = stages + 1; parts > 1; --parts) {
    is_placed = before_next_stage(nodes, is_placed, parts);
    for (std::size_t node = 0; node < nodes.size(); ++node)
      stage_of[node] += is_placed[node] ? 0 : 1;
  }
  return stage_of;
}

}  // namespace axfp
