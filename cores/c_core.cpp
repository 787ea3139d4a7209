#include "cores/c_core.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstring>
#include <set>

#include "sim/toolchain.hpp"
#include "sim/verilator_build.hpp"
#include "sim/yosys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

constexpr unsigned max_compile_seconds = 300;
/// These pairs run again at the end, backwards, to show a result that depends on earlier calls.
constexpr std::size_t max_repeats = 1 << 16;

/// Names, string and character literals, and single other characters.
Words tokens_of(const std::string& text) {
  const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  Words tokens;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = at + 1;
    if (text[at] == '"' || text[at] == '\'') {
      while (end < text.size() && text[end] != text[at]) end += text[end] == '\\' ? 2 : 1;
      ++end;
    }
    while (is_in_name(text[at]) && end < text.size() && is_in_name(text[end])) ++end;
    if (std::isspace(static_cast<unsigned char>(text[at])) == 0)
      tokens.push_back(text.substr(at, end - at));
  }
  std::erase(tokens, "noexcept");
  return tokens;
}

/// The lines of the preprocessor's output that come from no system header.
std::string own_lines(const std::string& preprocessed) {
  std::string text;
  bool is_own = true;
  for (const std::string& line : split(preprocessed, '\n')) {
    if (line.starts_with("# ")) {
      is_own = line.find(" 3", line.rfind('"')) == std::string::npos;
    } else if (is_own && !line.starts_with('#')) {
      text += line + '\n';
    }
  }
  return text;
}

struct Definition {
  std::string name;
  /// The tokens between its brackets.
  Words parameters;
  bool returns_value = false;
  std::set<std::string> body;

  bool fits() const {
    const auto count = [&](const char* token) {
      return std::count(parameters.begin(), parameters.end(), token);
    };
    return returns_value && count(",") == 1 && count("*") + count("[") + count("&") == 0 &&
           parameters.front() != ",";
  }
};

std::vector<Definition> definitions_in(const Words& tokens) {
  std::vector<Definition> found;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at] != "{" || tokens[at - 1] != ")") continue;
    std::size_t open = at - 1;
    while (open > 0 && tokens[open] != "(") --open;
    if (open < 2) continue;
    Definition& definition = found.emplace_back(Definition{
        tokens[open - 1], {&tokens[open + 1], &tokens[at - 1]}, tokens[open - 2] != "void"});
    for (int depth = 1; depth > 0 && at + 1 < tokens.size();) {
      const std::string& token = tokens[++at];
      depth += int{token == "{"} - int{token == "}"};
      definition.body.insert(token);
    }
  }
  return found;
}

Definition choose(const std::vector<Definition>& all, const std::optional<std::string>& wanted,
                  const Words& likely_names, const std::string& file) {
  Words names;
  std::vector<Definition> outermost;
  for (const Definition& each : all) {
    if (!each.fits()) continue;
    if (each.name == wanted) return each;
    names.push_back(each.name);
    const auto calls_it = [&](const Definition& other) {
      return other.name != "main" && other.name != each.name && other.body.contains(each.name);
    };
    if (std::none_of(all.begin(), all.end(), calls_it)) outermost.push_back(each);
  }
  if (names.empty())
    throw InputError{"{} defines no function of two integers that returns one", file};
  for (const Definition& each : outermost) {
    const bool is_likely =
        std::find(likely_names.begin(), likely_names.end(), each.name) != likely_names.end();
    if (!wanted && (outermost.size() == 1 || is_likely)) return each;
  }
  throw InputError{"{} has the functions {}: name one of them with --core-function", file,
                   fmt::join(names, ", ")};
}

Words language_of(const fs::path& path) {
  const std::string ending = path.extension().string();
  return {"-w", "-x", ending == ".cpp" || ending == ".cc" || ending == ".cxx" ? "c++" : "c"};
}

void compile(const fs::path& path, const Words& arguments, const fs::path& scratch) {
  const ProcessResult result =
      run_process(find_compiler(), language_of(path) + arguments, scratch, max_compile_seconds);
  if (result.status == 0) return;
  throw InputError{"{} does not compile:\n{}", path.string(), result.output.substr(0, 2000)};
}

template <class T>
void write_items(const std::vector<T>& items, const std::string& name, const fs::path& folder) {
  write_sources({{name, {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)}}},
                folder);
}

template <class T>
std::vector<T> read_items(const fs::path& path) {
  const std::string bytes = read_file(path, SIZE_MAX);
  std::vector<T> items(bytes.size() / sizeof(T));
  std::copy_n(bytes.data(), items.size() * sizeof(T), reinterpret_cast<char*>(items.data()));
  return items;
}

}  // namespace

CCore::CCore(const fs::path& path, const std::optional<std::string>& function,
             const std::string& likely_name)
    : path_{path} {
  open_for_reading(path);
  const ScratchFolder scratch;
  compile(path, {"-E", fs::absolute(path).string(), "-o", "core.i"}, scratch.path());
  preprocessed_ = own_lines(read_file(scratch / "core.i", 256 << 20));

  const Definition chosen = choose(definitions_in(tokens_of(preprocessed_)), function,
                                   {likely_name, path.stem().string()}, path.string());
  function_ = chosen.name;
  declarations_ = fmt::format("{}", fmt::join(chosen.parameters, " "));
  parameters_ = {std::find(chosen.parameters.begin(), chosen.parameters.end(), ",")[-1],
                 chosen.parameters.back()};
}

std::optional<int> CCore::evident_bits() const {
  const auto is_byte = [](const std::string& text) {
    return text.find("int8_t ") != std::string::npos || text.find("char ") != std::string::npos;
  };
  const Words both = split(declarations_, ',');
  return std::all_of(both.begin(), both.end(), is_byte) ? std::optional{8} : std::nullopt;
}

fs::path CCore::run(const IntegerCore& shape, const fs::path& scratch) const {
  write_sources(embedded_tabulator(), scratch);
  compile(path_,
          {"-O1", "-Dmain=axfp_users_main", "-DAXFP_CALL=" + function_, "-include",
           fs::absolute(path_).string(), "tabulator.c", "-o", "tabulator"},
          scratch);
  const std::size_t count = shape.pair_count();
  const std::size_t repeats = std::min(count, max_repeats);
  const auto repeated = [&](std::size_t k) { return count - 1 - k * (count / repeats); };
  std::vector<OperandPair> pairs;
  for (std::size_t k = 0; k < count + repeats; ++k)
    pairs.push_back(shape.pair_at(k < count ? k : repeated(k - count)));
  write_items(pairs, "pairs", scratch);

  const unsigned seconds = 5 + count / 100'000;
  const ProcessResult result = run_process(scratch / "tabulator", {}, scratch, seconds);
  const std::string who = fmt::format("{} in {}", function_, path_.string());
  if (result.signal == SIGALRM)
    throw InputError{"{} hangs: it had {} s.{}", who, seconds, log_tail(result.output)};
  if (result.signal != 0)
    throw InputError{"{} crashed: {}.{}", who, ::strsignal(result.signal), log_tail(result.output)};
  const auto found = read_items<std::int64_t>(scratch / "products");
  if (found.size() != pairs.size())
    throw InputError{"{} ended the program, with status {}", who, result.status};

  const std::int64_t limit = std::int64_t{1} << 2 * shape.bits;
  std::vector<std::uint32_t> products;
  for (std::size_t k = 0; k < pairs.size(); ++k) {
    if (k >= count && found[k] != found[repeated(k - count)]) {
      throw InputError{"{} gave both {} and {} for ({}, {}): its result depends on earlier calls",
                       who,
                       found[repeated(k - count)],
                       found[k],
                       pairs[k].x,
                       pairs[k].y};
    }
    if (found[k] >= limit || found[k] < -limit / 2) {
      throw InputError{
          "{} gives {} for ({}, {}), which needs more than {} bits: is --core-bits right?",
          who,
          found[k],
          pairs[k].x,
          pairs[k].y,
          2 * shape.bits};
    }
    if (k < count) products.push_back(found[k] & (limit - 1));
  }
  write_items(products, "table", scratch);
  return scratch / "table";
}

IntegerCore CCore::tabulate(int bits, const Cache& cache) const {
  IntegerCore core{bits};
  const auto is_whole = [&](const fs::path& path) {
    std::error_code ignored;
    return fs::file_size(path, ignored) == core.pair_count() * sizeof(std::uint32_t);
  };
  const std::string key =
      content_hash({preprocessed_, function_, std::to_string(bits), hash_of(embedded_tabulator())});
  core.products = read_items<std::uint32_t>(cache.obtain(
      "cores/" + key, is_whole, [&](const fs::path& scratch) { return run(core, scratch); }));
  return core;
}

}  // namespace axfp
