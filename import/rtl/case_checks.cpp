#include "import/rtl/case_checks.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/trim.hpp>
#include <utility>
#include <vector>

#include "support/text.hpp"

namespace axfp::frontend {
namespace {

/// A switch of an RTLIL process, which is a case statement or an if.
struct Switch {
  /// The attribute lines before it, and its own line.
  Words attributes;
  std::string head;
  /// The lines that start its items, but for the default.
  Words items;
  bool has_default = false;

  /// The value as RTLIL spells it, or an empty text.
  std::string attribute(std::string_view name) const {
    const std::string start = fmt::format("attribute \\{} ", name);
    for (const std::string& line : attributes) {
      if (line.starts_with(start)) return line.substr(start.size());
    }
    return "";
  }

  /// A value is a decimal, or a width and its bits, as in 1'0.
  bool is_marked(std::string_view name) const {
    const std::string value = attribute(name);
    return value.find_first_not_of('0', value.find('\'') + 1) != std::string::npos;
  }
};

/// Copies RTLIL line by line. After each marked switch it puts one more for each item, which only
/// records whether that item matches.
class CaseCheckWriter {
 public:
  void add(const std::string& line) {
    if (line.starts_with("attribute ")) return attributes_.push_back(line);
    const Words attributes = std::exchange(attributes_, {});
    const bool starts_process = line.starts_with("process ");
    std::string& target = starts_process ? process_head_ : process_head_.empty() ? text : body_;
    for (const std::string& attribute : attributes) target += attribute + '\n';
    target += line + '\n';

    if (line.starts_with("switch ")) {
      open_.push_back({attributes, line});
    } else if (line.starts_with("case ")) {
      open_.back().items.push_back(line);
    } else if (line == "case") {
      open_.back().has_default = true;
    } else if (line == "end" && !open_.empty()) {
      add_check(open_.back());
      open_.pop_back();
    } else if (line == "end" && !process_head_.empty()) {
      // RTLIL wants a wire declared before its use.
      for (std::string* part : {&cells_, &process_head_, &defaults_, &body_})
        text += std::exchange(*part, "");
    }
  }

  std::string text;

 private:
  void add_check(const Switch& statement) {
    const std::size_t items = statement.items.size();
    const bool is_parallel = statement.is_marked("parallel_case") && items > 1;
    const bool is_full = statement.is_marked("full_case") && !statement.has_default;
    if (!is_parallel && !is_full) return;

    // Bit 0 says that the statement runs, and the others which items match.
    const std::string wire = fmt::format("$axfp_case${}", count_++);
    std::string matches;
    defaults_ += fmt::format("assign {} {}'{}\n", wire, items + 1, std::string(items + 1, '0'));
    body_ += fmt::format("switch {{ }}\ncase\nassign {} [0] 1'1\nend\n", wire);
    for (std::size_t k = 1; k <= items; ++k) {
      body_ += fmt::format("{}\n{}\nassign {} [{}] 1'1\nend\n", statement.head,
                           statement.items[k - 1], wire, k);
      matches += fmt::format("{} [{}] ", wire, k);
    }
    const std::string source = statement.attribute("src");
    cells_ += fmt::format(R"(wire width {width} {wire}
attribute \src {source}
cell \{type} {wire}$check
parameter \IS_PARALLEL 1'{is_parallel:d}
parameter \IS_FULL 1'{is_full:d}
connect \REACHED {wire} [0]
connect \MATCHES {{ {matches}}}
end
)",
                          fmt::arg("width", items + 1), fmt::arg("wire", wire),
                          fmt::arg("source", source.empty() ? R"("")" : source),
                          fmt::arg("type", case_check_cell), fmt::arg("is_parallel", is_parallel),
                          fmt::arg("is_full", is_full), fmt::arg("matches", matches));
  }

  Words attributes_;
  std::vector<Switch> open_;
  int count_ = 0;
  // The parts of the process that is being read.
  std::string cells_;
  std::string process_head_;
  std::string defaults_;
  std::string body_;
};

}  // namespace

std::string with_case_checks(std::string_view rtlil) {
  CaseCheckWriter writer;
  for (const std::string& line : split(rtlil, '\n')) writer.add(boost::trim_copy(line));
  return std::move(writer.text);
}

}  // namespace axfp::frontend
