// Breaks the notes below a table or a plot into lines.
#pragma once

#include <string>

#include "support/text.hpp"

namespace axfp {

/// A sentence as lines of up to `width` characters, where its words allow that.
inline Words wrapped(const std::string& sentence, std::size_t width) {
  Words lines;
  for (const std::string& word : split(sentence, ' ')) {
    if (lines.empty() || lines.back().size() + 1 + word.size() > width) {
      lines.push_back(word);
    } else {
      lines.back() += ' ' + word;
    }
  }
  return lines;
}

}  // namespace axfp
