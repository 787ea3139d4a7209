#include "support/fields.hpp"

#include <algorithm>

#include "support/error.hpp"

namespace axfp {

void split_fields(std::string_view line, Fields& fields) {
  fields.clear();
  const std::size_t comment = std::min(line.find('#'), line.size());
  for (const char* error : {"#N/A", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?"}) {
    if (line.substr(comment).starts_with(error))
      throw InputError{"a cell holds a spreadsheet's {}", error};
  }
  line = line.substr(0, comment);
  int delimiters = 0;
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t end = std::min(line.find_first_of(" \t,;\"", at), line.size());
    if (end == at) {
      delimiters += line[at] == ',' || line[at] == ';' ? 1 : 0;
      ++at;
      continue;
    }
    if (delimiters > (fields.empty() ? 0 : 1)) {
      throw InputError{"column {} is empty", fields.size() + 1};
    }
    fields.push_back(line.substr(at, end - at));
    delimiters = 0;
    at = end;
  }
}

}  // namespace axfp
