#include "import/loader/c_core.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "import/loader/c_multiplier.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace axfp {
namespace {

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
      continue;  // Nothing of that name takes two integers.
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

}  // namespace

CCore::CCore(const fs::path& path, const std::optional<std::string>& function,
             const std::string& likely_name)
    : path_{path}, snapshot_{path} {
  const CFunction chosen =
      choose(snapshot_, function, {likely_name, path.stem().string()}, path.string());
  function_ = chosen.full_name();
  parameters_ = {chosen.parameters[0].name, chosen.parameters[1].name};
  parameter_bits_ = {chosen.parameters[0].bits, chosen.parameters[1].bits};
  result_bits_ = chosen.result_bits;
  returns_more_ = chosen.returns_more;
}

const std::vector<fs::path>& CCore::files() const { return snapshot_.files(); }

std::optional<int> CCore::evident_bits() const {
  return parameter_bits_ == std::array{8, 8} ? std::optional{8} : std::nullopt;
}

std::string CCore::name() const { return fmt::format("{} in {}", function_, path_.string()); }

SharedMultiplier CCore::running(MultiplierShape shape, const Cache& cache) const {
  for (const int k : {0, 1}) {
    const int needed = k == 0 ? shape.x_bits : shape.y_bits;
    if (parameter_bits_[k] == 0 || parameter_bits_[k] >= needed) continue;
    throw InputError{"the parameter {} of {} has {} bits, so it can't take an operand of {}",
                     parameters_[k], name(), parameter_bits_[k], needed};
  }
  const std::string cast = shape.is_signed                             ? "(int64_t)(int32_t)"
                           : std::max(shape.x_bits, shape.y_bits) > 16 ? "(uint64_t)"
                                                                       : CSnapshot::narrow_cast;
  const fs::path worker =
      cache.obtain(fmt::format("cores/{}.worker", content_hash({key(), cast})), is_complete_elf,
                   [&](const fs::path& scratch) {
                     return snapshot_.build(function_, cast, returns_more_, scratch);
                   });
  return c_multiplier(fs::absolute(worker), shape, name());
}

SharedMultiplier CCore::multiplier(MultiplierShape shape, const Cache& cache) const {
  if (shape.product_bits() > max_stored_bits) return running(shape, cache);
  return stored_multiplier(shape, entries_of(*running(shape, cache)));
}

}  // namespace axfp
