#include "sim/verilator/vcd_reader.hpp"

#include <iterator>
#include <vector>

#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {

VcdFile::VcdFile(const fs::path& path) {
  std::ifstream file = open_for_reading(path);
  std::vector<std::string> scopes{""};
  std::string word;
  std::string type;
  std::string code;
  std::string name;
  while (file >> word && word != "$enddefinitions") {
    if (word == "$scope" && file >> type >> name) {
      scopes.push_back(scopes.back() + name + '.');
    } else if (word == "$upscope" && scopes.size() > 1) {
      scopes.pop_back();
    } else if (int width = 0; word == "$var" && file >> type >> width >> code >> name) {
      if (width > 64) continue;
      code_of_name_[scopes.back() + name] = code;
      signal_of_code_[code].width = width;
    }
  }

  std::uint64_t time = 0;
  while (file >> word) {
    const std::string rest = word.substr(1);
    if (word.front() == '#') time = parse_digits(rest, 10).value_or(time);
    if (word.front() == '#' || word.front() == '$') continue;
    const bool is_vector = word.front() == 'b' || word.front() == 'r';
    code = rest;
    if (is_vector) file >> code;
    const auto signal = signal_of_code_.find(code);
    const auto value = parse_digits(is_vector ? rest : word.substr(0, 1), 2);
    if (signal != signal_of_code_.end() && value) signal->second.changes[time] = *value;
  }
}

const VcdFile::Signal* VcdFile::find(const std::string& name) const {
  const auto code = code_of_name_.find(name);
  return code == code_of_name_.end() ? nullptr : &signal_of_code_.at(code->second);
}

std::optional<int> VcdFile::width(const std::string& name) const {
  const Signal* signal = find(name);
  if (signal == nullptr) return std::nullopt;
  return signal->width;
}

std::optional<VcdFile::Sample> VcdFile::sample(const std::string& name, std::uint64_t time) const {
  const Signal* signal = find(name);
  if (signal == nullptr) return std::nullopt;
  const auto later = signal->changes.upper_bound(time);
  if (later == signal->changes.begin()) return std::nullopt;
  return Sample{std::prev(later)->second, signal->width};
}

}  // namespace axfp
