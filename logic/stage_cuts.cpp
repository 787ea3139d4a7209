#include "logic/stage_cuts.hpp"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>

namespace axfp::logic {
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

/// The netlist's gates with their delays. Inputs have no delay, and the constant is no fan-in.
struct TimedNetlist {
  const Netlist& netlist;
  std::span<const int> delays;

  int delay_of(Netlist::Signal signal) const {
    return signal < netlist.first_gate() ? 0 : delays[signal - netlist.first_gate()];
  }

  template <class Visit>
  void for_each_fanin(Netlist::Signal signal, Visit visit) const {
    if (signal < netlist.first_gate()) return;
    for (const Netlist::Signal input : netlist.gate(signal).inputs) {
      if (input != 0) visit(static_cast<int>(input));
    }
  }
};

/// For each signal, the longest delay from its gate's inputs to an output.
std::vector<int> delays_to_outputs(const TimedNetlist& timed) {
  std::vector<int> ahead(timed.netlist.signals());
  for (std::size_t signal = ahead.size(); signal-- > 0;) {
    ahead[signal] += timed.delay_of(signal);
    timed.for_each_fanin(signal,
                         [&](int fanin) { ahead[fanin] = std::max(ahead[fanin], ahead[signal]); });
  }
  return ahead;
}

/// For each signal, whether it is made before the next row of registers. Those that are `is_placed`
/// lie before an earlier row, and the others are to fill so many `stages`.
std::vector<bool> before_next_row(const TimedNetlist& timed, const std::vector<bool>& is_placed,
                                  int stages) {
  const auto count = static_cast<int>(timed.netlist.signals());
  const std::vector<int> ahead = delays_to_outputs(timed);
  int longest = 0;
  for (int signal = 0; signal < count; ++signal)
    longest = std::max(longest, is_placed[signal] ? 0 : ahead[signal]);
  const int share = (longest + stages - 1) / stages;

  // Vertex `signal` is a gate, and vertex `count + signal` its net. The edge between them stands
  // for one flip-flop, however many gates read the net.
  const int source = 2 * count;
  const int sink = source + 1;
  FlowNetwork network{sink + 1};
  for (const Netlist::Signal output : timed.netlist.outputs)
    network.connect(count + static_cast<int>(output), sink);
  std::vector<int> arrival(count);
  for (int signal = 0; signal < count; ++signal) {
    const int delay = timed.delay_of(signal);
    network.connect(signal, count + signal, 1);
    timed.for_each_fanin(signal, [&](int fanin) {
      network.connect(count + fanin, signal);
      network.connect(signal, fanin);
      if (!is_placed[signal]) arrival[signal] = std::max(arrival[signal], arrival[fanin] + delay);
    });
    if (arrival[signal] > share) {
      network.connect(signal, sink);
    } else if (is_placed[signal] || ahead[signal] - delay >= longest - share) {
      network.connect(source, signal);
    }
  }
  std::vector<bool> before = network.source_side(source, sink);
  before.resize(count);
  return before;
}

}  // namespace

std::vector<int> assign_stages(const Netlist& netlist, std::span<const int> delays, int rows) {
  std::vector<int> stage_of(netlist.signals());
  std::vector<bool> is_placed(netlist.first_gate(), true);
  is_placed.resize(netlist.signals(), false);
  for (int stages = rows + 1; stages > 1; --stages) {
    is_placed = before_next_row({netlist, delays}, is_placed, stages);
    for (std::size_t signal = 0; signal < stage_of.size(); ++signal)
      stage_of[signal] += is_placed[signal] ? 0 : 1;
  }
  return stage_of;
}

}  // namespace axfp::logic
