#include "logic/blif.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <iterator>
#include <span>

#include "support/error.hpp"
#include "support/text.hpp"

namespace axfp::logic {
namespace {

/// A table may name a signal only once, and there is no name for the constant. So it lists the
/// gate's distinct inputs, and then the rows in which the gate is 1, or 0 if those are fewer.
void append_table(const Netlist::Gate& gate, Netlist::Signal output, std::string& file) {
  std::vector<Netlist::Signal> columns;
  file += ".names";
  for (const Netlist::Signal input : gate.inputs) {
    if (input == 0 || std::ranges::count(columns, input) > 0) continue;
    columns.push_back(input);
    fmt::format_to(std::back_inserter(file), " s{}", input);
  }
  fmt::format_to(std::back_inserter(file), " s{}\n", output);

  const int rows = 1 << columns.size();
  unsigned ones = 0;
  for (int row = 0; row < rows; ++row) {
    int gate_row = 0;
    for (int k = 0; k < 3; ++k)
      gate_row |= (row >> (std::ranges::find(columns, gate.inputs[k]) - columns.begin()) & 1) << k;
    ones |= (gate.table >> gate_row & 1U) << row;
  }
  const int count = std::popcount(ones);
  const bool lists_ones = count == rows || (count > 0 && 2 * count <= rows);
  for (int row = 0; row < rows; ++row) {
    if (((ones >> row & 1) != 0) != lists_ones) continue;
    for (std::size_t column = 0; column < columns.size(); ++column) file += "01"[row >> column & 1];
    file += lists_ones ? " 1\n" : " 0\n";
  }
}

class BlifReader {
 public:
  explicit BlifReader(std::string_view file) : rest_{file} {}

  Netlist read() {
    std::vector<std::uint32_t> outputs;
    while (next_line() && words_.front() != ".end") {
      const std::string_view keyword = words_.front();
      const auto names = std::span{words_}.subspan(1);
      if (!keyword.starts_with('.')) {
        add_row();
      } else if (keyword == ".names") {
        start_table(names);
      } else if (keyword == ".inputs") {
        for (const std::string_view name : names) define(name).signal = ++netlist_.inputs;
      } else if (keyword == ".outputs") {
        for (const std::string_view name : names) outputs.push_back(net_called(name));
      } else if (keyword != ".model") {
        refuse("has", keyword);
      }
    }
    if (words_.empty()) refuse("lacks", ".end");
    for (const std::uint32_t output : outputs) netlist_.outputs.push_back(signal_of(output));
    return std::move(netlist_);
  }

 private:
  struct Net {
    std::string_view name;
    bool is_defined = false;
    bool is_being_built = false;
    std::optional<Netlist::Signal> signal;
    /// Its table: the nets that it reads, and a bit for each of their 2^input_count values.
    std::uint8_t input_count = 0;
    std::array<std::uint32_t, 3> inputs{};
    std::uint8_t listed_rows = 0;
    bool lists_ones = true;
  };

  [[noreturn]] static void refuse(std::string_view fault, std::string_view subject) {
    throw InputError{"a BLIF file {} {}", fault, excerpt(subject)};
  }

  /// Puts the next line that has any words in words_. A backslash joins two lines.
  bool next_line() {
    words_.clear();
    const auto is_blank = [](char c) { return c <= ' ' && c >= 0; };
    for (bool is_joined = false; !rest_.empty();) {
      std::size_t length = 1;
      if (rest_.front() == '\n') {
        if (!std::exchange(is_joined, false) && !words_.empty()) break;
      } else if (rest_.front() == '#') {
        length = std::min(rest_.find('\n'), rest_.size());
      } else if (!is_blank(rest_.front())) {
        length = std::ranges::find_if(rest_, is_blank) - rest_.begin();
        is_joined = rest_.substr(0, length) == "\\";
        if (!is_joined) words_.push_back(rest_.substr(0, length));
      }
      rest_.remove_prefix(length);
    }
    return !words_.empty();
  }

  std::uint32_t net_called(std::string_view name) {
    const auto [entry, is_new] = nets_by_name_.try_emplace(name, nets_.size());
    if (is_new) nets_.push_back({name});
    return entry->second;
  }

  Net& define(std::string_view name) {
    Net& net = nets_[net_called(name)];
    if (std::exchange(net.is_defined, true)) refuse("has two drivers of", name);
    return net;
  }

  void start_table(std::span<const std::string_view> names) {
    if (names.empty() || names.size() > 4)
      refuse("needs up to three inputs and an output in", ".names");
    std::array<std::uint32_t, 3> inputs{};
    for (std::size_t k = 0; k + 1 < names.size(); ++k) inputs[k] = net_called(names[k]);
    Net& net = define(names.back());
    net.input_count = names.size() - 1;
    net.inputs = inputs;
    open_table_ = &net - nets_.data();
  }

  /// "1-0 1", or the output's value alone in a table with no inputs.
  void add_row() {
    const std::string_view pattern = words_.size() > 1 ? words_.front() : "";
    const std::string_view output = words_.back();
    if (!open_table_ || words_.size() > 2 || pattern.size() != nets_[*open_table_].input_count ||
        (output != "0" && output != "1")) {
      refuse("has a row that fits no table:", words_.front());
    }
    Net& net = nets_[*open_table_];
    unsigned rows = (1U << (1 << pattern.size())) - 1;
    for (std::size_t k = 0; k < pattern.size(); ++k) {
      if (pattern[k] == '-') continue;
      if (pattern[k] != '0' && pattern[k] != '1') refuse("has the row", pattern);
      rows &= pattern[k] == '1' ? Netlist::rows_with_input[k] : ~Netlist::rows_with_input[k];
    }
    net.listed_rows |= rows;
    net.lists_ones = output == "1";
  }

  Netlist::Signal signal_of(std::uint32_t number) {
    Net& net = nets_[number];
    if (net.signal) return *net.signal;
    if (!net.is_defined) refuse("has no driver of", net.name);
    if (std::exchange(net.is_being_built, true)) refuse("has a loop through", net.name);
    const unsigned all_rows = (1U << (1 << net.input_count)) - 1;
    Netlist::Gate gate{
        static_cast<std::uint8_t>(net.listed_rows ^ (net.lists_ones ? 0 : all_rows))};
    for (int k = 0; k < net.input_count; ++k) gate.inputs[k] = signal_of(net.inputs[k]);
    if (net.input_count == 0 && gate.table != 0) gate.table = 0xFF;
    const bool is_buffer = net.input_count == 1 && gate.table == 0b10;
    return net.signal.emplace(is_buffer ? gate.inputs[0] : add(gate));
  }

  Netlist::Signal add(const Netlist::Gate& gate) {
    if (gate.table == 0) return 0;
    const auto [entry, is_new] = gates_.try_emplace({gate.inputs, gate.table}, netlist_.signals());
    if (is_new) netlist_.gates.push_back(gate);
    return entry->second;
  }

  std::string_view rest_;
  std::vector<std::string_view> words_;
  std::vector<Net> nets_;
  boost::unordered_flat_map<std::string_view, std::uint32_t> nets_by_name_;
  /// The net whose rows are being read.
  std::optional<std::uint32_t> open_table_;
  Netlist netlist_;
  boost::unordered_flat_map<std::pair<std::array<Netlist::Signal, 3>, std::uint8_t>,
                            Netlist::Signal>
      gates_;
};

}  // namespace

std::string to_blif(const Netlist& netlist) {
  std::string file = ".model netlist\n.inputs";
  const auto end = std::back_inserter(file);
  for (int input = 1; input <= netlist.inputs; ++input) fmt::format_to(end, " s{}", input);
  file += "\n.outputs";
  for (std::size_t k = 0; k < netlist.outputs.size(); ++k) fmt::format_to(end, " o{}", k);
  file += "\n.names s0\n";
  for (Netlist::Signal signal = netlist.first_gate(); signal < netlist.signals(); ++signal)
    append_table(netlist.gate(signal), signal, file);
  for (std::size_t k = 0; k < netlist.outputs.size(); ++k)
    fmt::format_to(end, ".names s{} o{}\n1 1\n", netlist.outputs[k], k);
  return file + ".end\n";
}

Netlist read_blif(std::string_view file) { return BlifReader{file}.read(); }

}  // namespace axfp::logic
