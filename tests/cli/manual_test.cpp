// Every command that the manual or the help shows is one that the parser takes.
// tests/python/docs_test.py runs those that are shown with their output.
#include "cli/command.hpp"
#include "support/line_words.hpp"
#include "tests/helpers.hpp"

namespace axfp::test {
namespace {

/// `line` starts after the program's name.
void parse_command(const std::string& line) {
  Words words = split_words(line);
  words.erase(std::ranges::find_if(words,
                                   [](const std::string& word) {
                                     return word == "&&" || word == "|" || word == ">";
                                   }),
              words.end());
  for (const cli::Command& command : cli::all_commands()) {
    const Words name = split(command.help.name, ' ');
    if (std::ranges::mismatch(name, words).in1 != name.end()) continue;
    return command.complete(
        read_options({words.begin() + std::ssize(name), words.end()}, command.options));
  }
  throw InputError{"there is no such command"};
}

TEST(Manual, ShowsOnlyCommandsThatParse) {
  std::vector<fs::path> pages{source_path("README.md")};
  for (const auto& entry : fs::directory_iterator{source_path("docs")}) {
    if (entry.path().extension() == ".md") pages.push_back(entry);
  }
  int count = 0;
  for (const fs::path& page : pages) {
    std::string line;
    for (const std::string& part : split(text_of(page), '\n')) {
      line.resize(line.ends_with('\\') ? line.size() - 1 : 0);
      line += part;
      const std::size_t start = line.find("axfp ");
      const bool is_command = line.starts_with("    axfp ") || line.starts_with("    build/axfp ");
      // A shell would replace a variable.
      if (!is_command || line.ends_with('\\') || line.find('$') != line.npos) continue;
      EXPECT_NO_THROW(parse_command(line.substr(start + 5))) << page.filename() << ": " << line;
      ++count;
    }
  }
  EXPECT_GT(count, 50);
}

TEST(Manual, TheHelpsExamplesParse) {
  for (const cli::Command& command : cli::all_commands()) {
    for (const std::string_view example : command.help.examples)
      EXPECT_NO_THROW(parse_command(std::string{example})) << example;
  }
}

}  // namespace
}  // namespace axfp::test
