#include "import/loader/debug_info.hpp"

#include <array>
#include <cinttypes>
#include <cstdio>

namespace axfp {

std::string DebugEntry::text(const std::string& attribute) const {
  if (attributes.contains(attribute)) return attributes.at(attribute);
  return origin != nullptr ? origin->text(attribute) : "";
}

const DebugEntry* DebugEntry::type() const {
  return own_type != nullptr || origin == nullptr ? own_type : origin->type();
}

const DebugEntry& DebugEntry::declaration() const {
  return origin != nullptr ? origin->declaration() : *this;
}

DebugInfo read_debug_info(const std::vector<std::string>& lines) {
  DebugInfo info;
  std::vector<DebugEntry*> open;
  for (const std::string& line : lines) {
    std::size_t depth = 0;
    std::uint64_t offset = 0;
    std::array<char, 64> word{};
    int end = 0;
    // " <1><2d>: Abbrev Number: 2 (DW_TAG_subprogram)"
    if (std::sscanf(line.c_str(), " <%zu><%" SCNx64 ">%*[^(](DW_TAG_%63[^)]", &depth, &offset,
                    word.data()) == 3) {
      DebugEntry& entry = info[offset];
      entry.tag = word.data();
      open.resize(depth);
      if (depth > 0) {
        entry.parent = open.back();
        open.back()->children.push_back(&entry);
      }
      open.push_back(&entry);
      continue;
    }
    // "    <2e>   DW_AT_name        : (indirect string, offset: 0x8): mul"
    std::sscanf(line.c_str(), " <%*x> DW_AT_%63[^ :] : %n", word.data(), &end);
    if (end == 0 || open.empty()) continue;
    const std::string name = word.data();
    std::string value = line.substr(end);
    if (const auto note = value.find("): "); value.starts_with('(') && note != std::string::npos)
      value.erase(0, note + 3);
    if (std::sscanf(value.c_str(), "<%" SCNx64 ">", &offset) == 1) {
      if (name == "type") open.back()->own_type = &info[offset];
      if (name == "specification" || name == "abstract_origin") open.back()->origin = &info[offset];
    }
    open.back()->attributes[name] = value;
  }
  return info;
}

}  // namespace axfp
