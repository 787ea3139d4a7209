#include "export/export.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "engine/stimulus_options.hpp"
#include "engine/user_core.hpp"
#include "export/parts.hpp"
#include "gpu/gpu_engine.hpp"
#include "luts/generate.hpp"
#include "luts/rom_image.hpp"
#include "sim/netlist/datapath.hpp"
#include "sim/rtl_parameters.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "verification/compare_job.hpp"
#include "verification/error_job.hpp"
#include "verification/generated_source.hpp"

namespace axfp {
namespace {

constexpr std::uint64_t error_samples = 1 << 24;

std::string rom_of(const Design& design) {
  return reads_rom(design) ? rom_image(*design.core.table()) : "";
}

Subject subject_of(const Request& request, const ExportSettings& settings) {
  const Design& design = request.design;
  std::vector<std::string> words = design_words(design, all_modes);
  for (std::string& word : words) word = fs::path{word}.filename();
  const std::string key = content_hash(
      {shell_line(words), rom_of(design), hash_of(rtl_of(design, settings.workspace.rtl_dir))});
  const std::string name = settings.name.value_or(
      fmt::format("{}_{}_{}", to_string(design.unit), to_string(design.format), key.substr(0, 6)));
  const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (!std::all_of(name.begin(), name.end(), is_in_name) ||
      std::isalpha(static_cast<unsigned char>(name.front())) == 0 || name.starts_with("axfp") ||
      name.find("__") != std::string::npos) {
    throw InputError{
        "--name takes a letter and then letters, digits and _, with no __ and not axfp first: '{}'",
        excerpt(name)};
  }
  return {name, design, request.modes.base, shell_line(words)};
}

/// The engines run the exported files through a shell that has the usual name and parameters.
class ExportedRtl {
 public:
  ExportedRtl(const Subject& subject, const Sources& rtl, const ExportSettings& settings)
      : subject_{subject},
        workspace_{folder_.path(), settings.workspace.cache},
        jobs_{settings.jobs} {
    std::string parameters;
    for (const RtlParameter& parameter : rtl_parameters(subject.design, 1)) {
      parameters +=
          fmt::format("{}parameter int {} = 1", parameters.empty() ? "" : ", ", parameter.name);
    }
    Sources files{
        {"shell.sv", fmt::format("module {} #({}) (\n{}\n);\n  {} #(.TagBits(TagBits), "
                                 ".TableFile(\"table.hex\")) u_top (.*);\nendmodule\n",
                                 top_module(subject.design), parameters,
                                 port_declarations(subject.design, "TagBits-1"), subject.name)}};
    for (const SourceFile& file : rtl) files.push_back({fs::path{file.name}.filename(), file.text});
    write_sources(files, folder_.path());
  }

  std::string check_in_lock_step() const {
    const auto design = std::make_shared<const Design>(subject_.design);
    const auto parts = read_stimulus_parts({}, *design, subject_.modes(), default_verify_stimulus);
    GeneratedSource source;
    for (const GeneratedStimulus& part : parts) source.add(design, part.stimulus, part.range);
    const CheckOptions options{{EngineKind::model, EngineKind::rtl, golden_engine()}, workspace_};
    return passed(run_verify(source, options, jobs_), describe(parts) + ", under stalls and resets",
                  "Verilator, in lock-step with the model, against " + describe(golden_engine()));
  }

  std::string check_every_input(bool however_long) const {
    const Stimulus stimulus = make_stimulus(subject_.design, Source::all, subject_.modes());
    const int bits = Space{stimulus}.index_bits();
    constexpr int quick_on_cpu = 24;
    const bool is_possible = bits <= usual_whole_space_bits && has_netlist(subject_.design);
    if (!is_possible && however_long)
      throw InputError{"--exhaustive needs at most 2^32 inputs, and no table above M = 8"};
    if (!is_possible || (bits > quick_on_cpu && !however_long && !gpu_status().works)) {
      return fmt::format("| all 2^{} inputs | skipped | |", bits);
    }
    const EngineKind engine = parse_engine("netlist");
    const Portion all{
        std::make_shared<const Design>(subject_.design), stimulus, {0, std::uint64_t{1} << bits}};
    return passed(run_comparison({all}, {{engine, reference_beside(engine)}, workspace_}, jobs_),
                  fmt::format("all 2^{} inputs", bits),
                  describe(engine) + " against " + describe(reference_beside(engine)));
  }

  /// Every entry that operands can reach, with the model running the file as it is read back.
  std::string check_table(const SourceFile& file) const {
    Design from_file = subject_.design;
    from_file.core = Core{parse_table(file.text, file.name, std::nullopt).table};
    const Format format = from_file.format;
    const int bits = std::min(from_file.core.mant(), format.fraction_bits);
    std::vector<Operation> operations;
    for (std::uint64_t pair = 0; pair < std::uint64_t{1} << 2 * bits; ++pair) {
      const auto operand = [&](std::uint64_t kept) {
        return patterns::compose(format, false, format.bias(),
                                 kept << (format.fraction_bits - bits));
      };
      operations.push_back({operand(pair >> bits), operand(pair), subject_.modes().pick(0)});
    }
    std::vector<Result> wanted(operations.size());
    std::vector<Result> found(operations.size());
    make_engine(EngineKind::model, from_file, {})->evaluate(operations, wanted);
    make_engine(EngineKind::rtl, subject_.design, workspace_)->evaluate(operations, found);
    if (found != wanted)
      throw RtlError{"nothing is exported: the RTL does not give the table's products"};
    return fmt::format(
        "| `{}`: every entry that {} reaches | Verilator, against the model on that file | {} |",
        file.name, to_string(format), with_commas(operations.size()));
  }

 private:
  std::string passed(const VerifyOutcome& outcome, const std::string& what,
                     const std::string& engines) const {
    if (outcome.failure) {
      throw RtlError{fmt::format(
          "nothing is exported, since the RTL fails: 'axfp verify' shows where ({})", what)};
    }
    return fmt::format("| {}, in {} | {} | {} |", what, describe_modes(subject_.modes()), engines,
                       with_commas(outcome.total.operations));
  }

  const Subject& subject_;
  ScratchFolder folder_;
  Workspace workspace_;
  int jobs_;
};

/// Throws InputError, with the reason, if neither of ApproxTrain's kinds holds the core.
SourceFile approxtrain_table(const Subject& subject) {
  if (subject.design.unit != Unit::mul) throw InputError{"ApproxTrain simulates only multipliers"};
  const Core& core = subject.design.core;
  const Table table = core.table() != nullptr ? *core.table() : tabulate(core);
  const TableKind kind = table.mant() <= 7 ? TableKind::approxtrain : TableKind::approxtrain_32bit;
  return {fmt::format("{}_{}.bin", subject.name, table.mant()), encode_table(as_file(table, kind))};
}

Sources manifests(const Subject& subject, const Sources& rtl) {
  std::string list = "+incdir+rtl\n";
  std::string items;
  for (const SourceFile& file : rtl) {
    if (!is_rtl_header(file)) list += file.name + '\n';
    items += fmt::format("      - {}{}\n", file.name,
                         is_rtl_header(file) ? ": {is_include_file: true}" : "");
  }
  if (reads_rom(subject.design))
    items += fmt::format("      - {0}: {{file_type: user, copyto: {0}}}\n", rom_path(subject));
  items.pop_back();
  const bool has_headers = std::any_of(rtl.begin(), rtl.end(), is_rtl_header);
  return {{subject.name + ".f", has_headers ? list : list.substr(list.find('\n') + 1)},
          {subject.name + ".core", fill_template("fusesoc.core", subject, {{"FILES", items}})}};
}

}  // namespace

std::string export_design(const Request& request, const ExportSettings& settings,
                          const fs::path& folder) {
  const Subject subject = subject_of(request, settings);
  const Design& design = subject.design;
  require_products(design, "export");
  require_one_multiplier(design.user_core.get(), "nothing is exported");
  Sources files = rtl_files(subject, settings.workspace);
  const ExportedRtl rtl{subject, files, settings};
  for (const Sources& more : {manifests(subject, files), bench_files(subject)})
    files.insert(files.end(), more.begin(), more.end());
  if (reads_rom(design)) files.push_back({rom_path(subject), rom_of(design)});
  if (has_verilog_core(design)) {
    files.push_back({"original/" + design.user_core->name, design.user_core->original_verilog});
  }

  Findings findings;
  findings.checks = {rtl.check_in_lock_step(), rtl.check_every_input(settings.exhaustive)};
  std::optional<SourceFile> table;
  try {
    table = approxtrain_table(subject);
  } catch (const InputError& error) {
    findings.table =
        fmt::format("There is no ApproxTrain table. `axfp lut make` would say: {}.", error.what());
  }
  if (table) {
    findings.checks.push_back(rtl.check_table(*table));
    findings.table = fmt::format("`{}` is the same core for ApproxTrain.", table->name);
    files.push_back(*table);
  }
  if (design.user_core && !design.user_core->has_two_forms) {
    findings.checks.emplace_back(
        "| the core itself | it came in one form, so it was compared with itself | |");
  }

  const Population population =
      default_population(design, subject.mode, error_samples, default_seed);
  findings.population = population.description;
  findings.error = measure_population(golden_engine(), design, {}, population, settings.jobs).total;
  if (settings.area) findings.cost = obtain_cost(design, settings.workspace, "");
  files.push_back({"datasheet.md", datasheet(subject, findings)});
  // An earlier export's table must not pass for this one's.
  for (int mant = 1; mant <= Table::max_mant; ++mant)
    fs::remove(folder / fmt::format("{}_{}.bin", subject.name, mant));
  for (const auto& [name, text] : files) write_file(folder / name, text);
  return files.back().text;
}

}  // namespace axfp
