#include "logic/aiger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::logic {
namespace {

/// A gate's operands are stored as differences, seven bits to a byte, from the lowest on. The top
/// bit of a byte says that another follows.
constexpr unsigned more_bytes = 0x80;

void append_difference(Literal difference, std::string& file) {
  for (; difference >= more_bytes; difference >>= 7)
    file += static_cast<char>(difference | more_bytes);
  file += static_cast<char>(difference);
}

class AigerReader {
 public:
  explicit AigerReader(std::string_view file) : rest_{file} {}

  Graph read() {
    require(rest_.starts_with("aig "));
    rest_.remove_prefix(4);
    const std::vector<Literal> header = next_line(2 * Graph::max_nodes);
    require(header.size() >= 5 &&
            std::all_of(header.begin() + 5, header.end(), [](Literal n) { return n == 0; }));
    const auto [last_node, inputs, registers, outputs, gates] =
        std::tuple{header[0], header[1], header[2], header[3], header[4]};
    require(last_node == inputs + registers + gates);
    const Literal last_literal = inverse(literal_of(last_node));

    Graph graph;
    graph.add_inputs(inputs);
    while (graph.registers().size() < registers) add_register(next_line(last_literal), graph);
    while (graph.outputs.size() < outputs) graph.outputs.push_back(next_line(last_literal).front());
    while (graph.size() <= last_node) {
      const Literal own = literal_of(graph.size());
      const Literal x = own - next_difference(own);
      require(x != own);
      graph.add_gate({x, x - next_difference(x)});
    }
    return graph;
  }

 private:
  static void require(bool condition) {
    if (!condition) throw InputError{"an AIGER file is damaged, or not of the binary kind"};
  }

  /// "NEXT", or "NEXT INITIAL". A register's own literal stands for an unknown initial value.
  static void add_register(const std::vector<Literal>& line, Graph& graph) {
    const Literal initial = line.size() > 1 ? line[1] : low;
    require(is_constant(initial) || initial == literal_of(graph.size()));
    const auto known = is_constant(initial) ? std::optional{initial == high} : std::nullopt;
    graph.set_next(graph.add_register(known), line.front());
  }

  /// One number at least.
  std::vector<Literal> next_line(std::uint64_t largest) {
    const std::size_t end = rest_.find('\n');
    require(end != rest_.npos && end > 0);
    std::vector<Literal> numbers;
    for (const std::string& word : split(rest_.substr(0, end), ' ')) {
      const std::optional<std::uint64_t> number = parse_digits(word, 10);
      require(number && *number <= largest);
      numbers.push_back(*number);
    }
    rest_.remove_prefix(end + 1);
    return numbers;
  }

  Literal next_difference(Literal largest) {
    std::uint64_t difference = 0;
    for (unsigned shift = 0, byte = more_bytes; byte >= more_bytes; shift += 7) {
      require(!rest_.empty() && shift < 32);
      byte = static_cast<unsigned char>(rest_.front());
      rest_.remove_prefix(1);
      difference |= std::uint64_t{byte % more_bytes} << shift;
    }
    require(difference <= largest);
    return difference;
  }

  std::string_view rest_;
};

}  // namespace

std::string to_aiger(const Graph& graph) {
  Bits images(graph.size(), low);
  std::uint32_t last_node = 0;
  for (const Literal input : graph.inputs()) images[node_of(input)] = literal_of(++last_node);
  for (const Graph::Register& bit : graph.registers())
    images[node_of(bit.value)] = literal_of(++last_node);
  const std::uint32_t leaves = last_node;

  std::string gates;
  for (std::uint32_t node = 1; node < graph.size(); ++node) {
    if (graph.is_leaf(node)) continue;
    images[node] = literal_of(++last_node);
    const auto [lesser, greater] =
        std::minmax({image_of(graph.gate(node).x, images), image_of(graph.gate(node).y, images)});
    append_difference(images[node] - greater, gates);
    append_difference(greater - lesser, gates);
  }

  std::string file =
      fmt::format("aig {} {} {} {} {}\n", last_node, graph.inputs().size(),
                  graph.registers().size(), graph.outputs.size(), last_node - leaves);
  for (const auto& [value, next, initial] : graph.registers()) {
    file += fmt::format("{} {}\n", image_of(next, images),
                        initial ? Literal{*initial} : image_of(value, images));
  }
  for (const Literal output : graph.outputs) file += fmt::format("{}\n", image_of(output, images));
  return file + gates;
}

Graph read_aiger(std::string_view file) { return AigerReader{file}.read(); }

}  // namespace axfp::logic
