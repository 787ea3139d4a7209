#include "cli/common_options.hpp"

#include <algorithm>

#include "cores/loader.hpp"
#include "gpu/gpu_engine.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/workers.hpp"
#include "verification/packed_words.hpp"

namespace axfp::cli {

std::optional<Unit> optional_unit(const Options& options) {
  if (options.positionals().empty()) return std::nullopt;
  return parse_unit(options.positionals().front());
}

Unit required_unit(const Options& options) {
  if (const auto unit = optional_unit(options)) return *unit;
  throw InputError{"name a unit after the command: mul or cosh"};
}

CoreLoader core_loader(const Options& options) {
  return make_core_loader(options.text("cache").value_or(""));
}

Request read_request(const Options& options) {
  return DesignReader{{}, core_loader(options)}.read(required_unit(options), options);
}

void refuse_words_after(const Options& options, std::size_t count) {
  if (options.positionals().size() > count) {
    throw InputError{"unexpected argument '{}'", excerpt(options.positionals()[count])};
  }
}

std::vector<Operation> read_operands(const Options& options, const Design& design, Mode mode) {
  const std::vector<std::string>& words = options.positionals();
  std::vector<std::vector<std::uint64_t>> values;
  for (std::size_t k = 1; k < words.size(); ++k) {
    values.push_back(parse_packed_operand(words[k], design.format, design.lanes));
  }
  const auto arity = static_cast<std::size_t>(operand_count(design.unit));
  if (values.empty() || values.size() % arity != 0) {
    throw InputError{"{} takes {} for each operation, but got {}", to_string(design.unit),
                     counted(arity, "operand"), values.size()};
  }
  std::vector<Operation> operations;
  for (std::size_t k = 0; k < values.size(); k += arity) {
    for (int lane = 0; lane < design.lanes; ++lane) {
      operations.push_back({values[k][lane], arity == 2 ? values[k + 1][lane] : 0, mode});
    }
  }
  return operations;
}

Workspace read_workspace(const Options& options, const std::vector<EngineKind>& engines) {
  const auto reads_rtl = [](EngineKind kind) {
    return kind == EngineKind::rtl || is_netlist(kind);
  };
  if (options.has("rtl-dir") && std::none_of(engines.begin(), engines.end(), reads_rtl)) {
    throw InputError{
        "--rtl-dir applies only to the rtl and netlist engines, which this run does not use"};
  }
  if (std::any_of(engines.begin(), engines.end(), runs_on_gpu)) require_gpu();
  return {options.text("rtl-dir").value_or(""), options.text("cache").value_or("")};
}

EngineKind engine_or_golden(const Options& options) {
  const auto named = options.text("engine");
  return named ? parse_engine(*named) : golden_engine();
}

int read_jobs(const Options& options) {
  return options.small_number("jobs", 1, 1024).value_or(available_cores());
}

void require_writable_reports(const Options& options) {
  for (const char* name : {"json", "junit"}) {
    const auto path = options.text(name);
    if (!path) continue;
    if (*path == "-") throw InputError{"--{} takes a file; /dev/stdout is standard output", name};
    for (const char* input : {"vectors", "lut", "core-rtl", "core-c"}) {
      std::error_code ignored;
      if (fs::equivalent(*path, options.text(input).value_or(""), ignored)) {
        throw InputError{"--{} would overwrite the file that --{} reads", name, input};
      }
    }
    require_writable(*path);
  }
}

}  // namespace axfp::cli
