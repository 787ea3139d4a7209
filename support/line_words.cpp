#include "support/line_words.hpp"

#include <utility>

#include "support/error.hpp"

namespace axfp {
namespace {

bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// Whether `c` opens or closes a quote. `quote` is the one that is open, or 0.
bool toggles_quote(char c, char& quote) {
  if (quote == 0 ? c != '"' && c != '\'' : c != quote) return false;
  quote = quote == 0 ? c : '\0';
  return true;
}

/// The character that a backslash stands for, from what follows it.
char escaped(std::string_view rest) {
  if (rest.starts_with('n')) return '\n';
  if (rest.find_first_of(" \t\"'\\") == 0) return rest.front();
  throw InputError{"unknown escape sequence: write a backslash as \\\\"};
}

}  // namespace

std::string_view without_comment(std::string_view line) {
  char quote = 0;
  bool starts_word = true;
  for (std::size_t k = 0; k < line.size(); ++k) {
    const char c = line[k];
    if (c == '#' && starts_word) return line.substr(0, k);
    if (c == '\\') ++k;
    toggles_quote(c, quote);
    starts_word = quote == 0 && is_blank(c);
  }
  if (quote != 0) throw InputError{"a quote is not closed"};
  return line;
}

std::vector<std::string> split_words(std::string_view line) {
  line = without_comment(line);
  std::vector<std::string> words;
  char quote = 0;
  bool is_in_word = false;
  for (std::size_t k = 0; k < line.size(); ++k) {
    const char c = line[k];
    if (quote == 0 && is_blank(c)) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (!toggles_quote(c, quote)) words.back() += c == '\\' ? escaped(line.substr(++k)) : c;
  }
  return words;
}

std::string join_words(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    const bool quoted = word.find_first_of(" \t\n\"'\\#,;") != std::string::npos;
    if (quoted) line += '"';
    for (const char c : word) {
      if (c == '"' || c == '\'' || c == '\\' || c == '\n') line += '\\';
      line += c == '\n' ? 'n' : c;
    }
    if (quoted) line += '"';
  }
  return line;
}

}  // namespace axfp
