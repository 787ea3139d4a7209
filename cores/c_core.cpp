#include "cores/c_core.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "sim/verilator_build.hpp"
#include "sim/yosys.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

/// These pairs run again at the end, backwards, to show a result that depends on earlier calls.
constexpr std::size_t max_repeats = 1 << 16;

bool fits(const CFunction& function) {
  const std::vector<CParameter>& parameters = function.parameters;
  return function.returns_value && parameters.size() == 2 && !parameters[0].is_address &&
         !parameters[1].is_address;
}

std::vector<CFunction> named(std::vector<CFunction> functions, const Words& names) {
  std::erase_if(functions, [&](const CFunction& each) {
    return std::none_of(names.begin(), names.end(), [&](const std::string& name) {
      return name == each.name || name == each.full_name();
    });
  });
  return functions;
}

/// With any template that has one of `names`.
std::vector<CFunction> functions_of(const CSnapshot& snapshot, const Words& names) {
  std::vector<CFunction> functions = snapshot.functions();
  if (!snapshot.mentions_templates() || !named(functions, names).empty()) return functions;
  for (const std::string& name : names) {
    try {
      if (!name.empty()) return snapshot.functions(name);
    } catch (const InputError&) {
      // Nothing of that name takes two integers.
    }
  }
  return functions;
}

CFunction choose(const CSnapshot& snapshot, const std::optional<std::string>& wanted,
                 const Words& likely_names, const std::string& file) {
  const Words names = wanted ? Words{*wanted} : likely_names;
  std::vector<CFunction> functions = functions_of(snapshot, names);
  // The core may be a template that nothing calls, and then what looks like it is its helper.
  const bool may_hide_core =
      snapshot.mentions_templates() &&
      std::none_of(functions.begin(), functions.end(), [](const CFunction& each) {
        return each.is_template || each.scope.ends_with(">::");
      });
  std::erase_if(functions, [](const CFunction& each) { return !fits(each); });
  if (functions.empty()) {
    throw InputError{"{} defines no function of two integers that returns one{}", file,
                     may_hide_core ? ": name a template with --core-function" : ""};
  }
  Words all_names;
  for (const CFunction& each : functions) all_names.push_back(each.full_name());

  if (!wanted) {
    std::erase_if(functions, [](const CFunction& each) { return each.is_helper; });
    const auto is_named = [](const CFunction& each) { return each.is_named_by_another; };
    if (!std::all_of(functions.begin(), functions.end(), is_named))
      std::erase_if(functions, is_named);
    if (functions.size() == 1 && !(may_hide_core && functions.front().is_named_again))
      return functions.front();
  }
  const std::vector<CFunction> matches = named(functions, names);
  for (const CFunction& each : matches) {
    const bool is_exact = std::find(names.begin(), names.end(), each.full_name()) != names.end();
    if (is_exact || matches.size() == 1) return each;
  }
  throw InputError{"{} has the functions {}: name one of them{} with --core-function", file,
                   fmt::join(all_names, ", "), may_hide_core ? ", or a template," : ""};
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
    : path_{path}, snapshot_{path} {
  const CFunction chosen =
      choose(snapshot_, function, {likely_name, path.stem().string()}, path.string());
  function_ = chosen.full_name();
  parameters_ = {chosen.parameters[0].name, chosen.parameters[1].name};
  takes_bytes_ = chosen.parameters[0].is_byte && chosen.parameters[1].is_byte;
}

const std::vector<fs::path>& CCore::files() const { return snapshot_.files(); }

std::optional<int> CCore::evident_bits() const {
  return takes_bytes_ ? std::optional{8} : std::nullopt;
}

fs::path CCore::run(const IntegerCore& shape, const fs::path& scratch) const {
  const fs::path tabulator = snapshot_.build(function_, scratch);
  const std::size_t count = shape.pair_count();
  const std::size_t repeats = std::min(count, max_repeats);
  const auto repeated = [&](std::size_t k) { return count - 1 - k * (count / repeats); };
  std::vector<OperandPair> pairs;
  for (std::size_t k = 0; k < count + repeats; ++k)
    pairs.push_back(shape.pair_at(k < count ? k : repeated(k - count)));
  write_items(pairs, "pairs", scratch);

  const unsigned seconds = 5 + count / 100'000;
  const ProcessResult result = run_process(tabulator, {}, scratch, seconds);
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
  const std::string key = content_hash({snapshot_.key(function_), std::to_string(bits)});
  core.products = read_items<std::uint32_t>(cache.obtain(
      "cores/" + key, is_whole, [&](const fs::path& scratch) { return run(core, scratch); }));
  return core;
}

}  // namespace axfp
