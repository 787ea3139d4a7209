#include "sim/verilator/verilated_edits.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <cstdint>
#include <string>

#include "support/files.hpp"
#include "support/sources.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

template <class Edit>
void edit_files(const fs::path& folder, Edit edit) {
  for (const fs::directory_entry& entry : fs::directory_iterator{folder}) {
    const std::string text = read_file(entry.path(), SIZE_MAX);
    const std::string edited = edit(text);
    if (edited != text) write_sources({{entry.path().filename().string(), edited}}, folder);
  }
}

constexpr std::string_view shared_copy = "__Vtrigrprev__";

std::string with_own_copy(const std::string& line) {
  return boost::replace_all_copy(line, shared_copy, "__Vicoprev__");
}

std::string with_own_copies_for_inputs(const std::string& text) {
  if (text.find(shared_copy) == std::string::npos) return text;
  std::string edited;
  bool is_in_input_triggers = false;
  for (const std::string& line : split(text, '\n')) {
    if (line.starts_with("void ") && line.ends_with('{'))
      is_in_input_triggers = line.find("___eval_triggers__ico") != std::string::npos;
    if (line == "}") is_in_input_triggers = false;
    edited += (is_in_input_triggers ? with_own_copy(line) : line) + '\n';

    // A use has `vlSelf->` before the name.
    const bool declares_copy = line.find(" " + std::string{shared_copy}) != std::string::npos;
    if (declares_copy) edited += boost::replace_last_copy(with_own_copy(line), ";", "{};") + '\n';
  }
  return edited;
}

}  // namespace

void use_plain_counters(const fs::path& folder) {
  edit_files(folder, [](std::string text) {
    boost::replace_all(text, "std::atomic<uint32_t>", "uint32_t");
    boost::replace_all(text, ".fetch_add(1, std::memory_order_relaxed)", "++");
    return text;
  });
}

void settle_vectors_that_feed_themselves(const fs::path& folder) {
  edit_files(folder, with_own_copies_for_inputs);
}

}  // namespace axfp
