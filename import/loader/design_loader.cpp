#include "import/loader/design_loader.hpp"

#include <fmt/format.h>

#include <set>

#include "design/bound_judge.hpp"
#include "design/rtl_parameters.hpp"
#include "import/loader/dut_loader.hpp"
#include "import/rtl/liberty/files.hpp"
#include "luts/table_file.hpp"
#include "request/list_files.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/option_groups.hpp"

namespace axfp {
namespace {

template <class Group>
Group with_paths_from(const fs::path& folder, Group group) {
  for_each_option(group, [&]<class Field>(Field& option) {
    if constexpr (std::is_base_of_v<Option<InputPath>, Field>) {
      const std::vector<fs::path> paths = option.values();
      option.clear();
      for (const fs::path& path : paths) option.add(folder / path);
    } else if constexpr (std::is_base_of_v<Option<LibraryName>, Field>) {
      const Words names = liberty::listed_names(option.values());
      option.clear();
      for (const std::string& name : names)
        option.add(liberty::is_bare_name(name) ? name : (folder / name).string());
    }
  });
  return group;
}

TableFile read_table_of(const fs::path& path, const CoreRequest& request) {
  const bool is_signed{request.code.is_signed};
  require_at_most(request.core.mant, Table::max_mant);
  try {
    return read_table(path, request.core.mant.value(), is_signed);
  } catch (const InputError&) {
    if (!request.core.fallback_mant || mant_in_name(path)) throw;
  }
  return read_table(path, request.core.fallback_mant, is_signed);
}

/// All that decides how a DUT is connected. Designs that differ only in the rest share one.
Words dut_key(const DutOptions& options, const ModuleOptions& module, const Design& design) {
  Design shape = default_design(*design.unit, design.format);
  shape.format_b = design.format_b;
  shape.out_format = design.out_format;
  shape.fixed_mode = design.fixed_mode;
  shape.rules.more_rounding = design.rules.more_rounding;
  shape.random_bits = design.random_bits;
  return dut_words(options, module) + design_words(shape, all_modes) +
         Words{operand_declarations(design),
               std::string{to_string(summation_of(design).scale_format)}};
}

}  // namespace

LoadedDesign DesignLoader::load(const DesignRequest& request, DenormDefault denorm) {
  const DesignRequest expanded = with_shorthands_expanded(request);
  LoadedDesign loaded = load_all_but_dut(expanded, denorm);
  add_dut(expanded, loaded);
  return loaded;
}

LoadedList DesignLoader::load_all(const DesignLists& lists, DenormDefault denorm) {
  LoadedList list;
  std::vector<DesignRequest> requests =
      expand_lists(with_files_listed(lists, settings_.folder, list.notes, context_));
  std::set<std::string> seen;
  std::map<std::string, std::uint64_t> skipped;
  for (DesignRequest& request : requests) {
    // A core that can't be read is an error. It must not be skipped as an impossible combination.
    require_one_multiplier(load_core_of(request).user_core.get(), "nothing is run");
    LoadedDesign loaded;
    try {
      request.unit->expand_shorthands(request);
      loaded = load_all_but_dut(request, denorm);
    } catch (const std::invalid_argument& error) {
      if (requests.size() == 1) throw;
      ++skipped[fmt::format("in {}: {}", request.format ? request.format.text() : to_string(fp32),
                            error.what())];
      continue;
    }
    add_dut(request, loaded);
    if (seen.insert(describe(loaded.design, loaded.modes)).second)
      list.designs.push_back(std::move(loaded));
  }
  if (list.designs.empty()) throw InputError{"no combination exists {}", skipped.begin()->first};
  for (const auto& [reason, count] : skipped)
    list.notes.push_back(fmt::format("skipped {} {}", counted(count, "combination"), reason));
  return list;
}

DesignLoader::LoadedCore DesignLoader::load_core_of(const DesignRequest& request) {
  CoreRequest asked{
      request.core, request.code,
      request.dut.file ? without_dut(request, settings_.folder, context_).module : request.module};
  validate(asked);
  std::shared_ptr<const UserCore> user_core;
  if (asked.code.names_code()) {
    asked = with_paths_from(settings_.folder, std::move(asked));
    auto& known = cores_[core_words(asked.core, asked.code, asked.module)];
    if (!known) known = load_user_core(asked, CoreUse::in_a_unit, context_);
    user_core = known;
  } else if (asked.core.lut) {
    return load_table(asked);
  } else {
    user_core = load_user_core(asked, CoreUse::in_a_unit, context_);
  }
  if (!user_core) return {};
  return {user_core->in_model(), user_core};
}

DesignLoader::LoadedCore DesignLoader::load_table(const CoreRequest& request) {
  if (last_table_ && last_table_->first == request) return last_table_->second;
  fs::path path = settings_.folder / *request.core.lut;
  // A shipped plan reaches its tables through "..", which would show in every report.
  if (settings_.folder.is_absolute()) path = fs::weakly_canonical(path);
  const auto [kind, table, notices] = read_table_of(path, request);
  for (const std::string& notice : notices) context_.notice(notice);
  last_table_ = {request, {Core{request.core.swap_operands ? transposed(table) : table}, {}, path}};
  return last_table_->second;
}

LoadedDesign DesignLoader::load_all_but_dut(const DesignRequest& request, DenormDefault denorm) {
  Design design = outline_of(request);
  design.hardware = settings_.rtl;
  point_to_ocp_formats(design);
  if (LoadedCore found = load_core_of(request); found.core) {
    design.core = *std::move(found.core);
    design.user_core = std::move(found.user_core);
    design.table_path = std::move(found.table_path);
    design.table_is_swapped = !design.user_core && request.core.swap_operands;
    design.table_is_signed = !design.user_core && request.code.is_signed;
  }
  validate(design);

  const ModeSet modes = modes_of(request.rounding, design, denorm);
  if (request.fixed_mode) design.fixed_mode = modes.base;
  if (request.dut.takes_any_nan() && !request.dut.file && !settings_.runs_vector_file &&
      !settings_.runs_tensor_core)
    throw InputError{"--nan applies only to --dut, and to --vectors on the command line"};
  return {design, live_modes(design, modes)};
}

void DesignLoader::add_dut(const DesignRequest& request, LoadedDesign& loaded) {
  if (!request.dut.file) return;
  if (request.dut.limits.bounds().are_given()) require_boundable(loaded.design);
  if (!settings_.rtl->is_built_in && !settings_.dut_may_replace_rtl)
    throw InputError{"--dut and --rtl-dir contradict each other"};
  const DutOptions options = with_paths_from(settings_.folder, request.dut);
  const ModuleOptions module = with_paths_from(settings_.folder, request.module);
  std::shared_ptr<const Hardware>& dut = duts_[dut_key(options, module, loaded.design)];
  // A DUT that is sound only in some modes was proved so for one design, and is loaded again.
  if (!dut || dut->sound_modes) {
    ModeSet modes = loaded.modes;
    if (settings_.runs_vector_file) modes.any_rounding = modes.any_denormals = true;
    Design with_dut = loaded.design;
    with_dut.hardware = load_dut(options, module, {loaded.design, modes}, context_);
    dut = restricted_to_modes(with_dut, loaded.modes, context_).hardware;
  }
  if (request.rounding.round.is_all() && !dut->has_rounding_port)
    throw InputError{"--round all needs a DUT with an rm port"};
  loaded.design.hardware = dut;
  loaded.modes = live_modes(loaded.design, loaded.modes);
  if (!loaded.modes.any_rounding) require_code_for(loaded.design, loaded.modes.base.rounding);
}

/// The IEEE-style formats' names are so like those of OCP's that users take one for the other.
void DesignLoader::point_to_ocp_formats(const Design& design) {
  const std::pair formats{design.format, design.out_format};
  if (std::exchange(last_formats_, formats) == formats) return;
  for (const Format ocp : {e2m1fn, e2m3fn, e3m2fn}) {
    const Format plain{ocp.exponent_bits, ocp.fraction_bits};
    if (design.format != plain && design.format_b != plain && design.out_format != plain) continue;
    context_.notice(fmt::format("{} is IEEE-style, with infinities and NaNs; OCP's FP{} is {}",
                                to_string(plain), ocp.width(), to_string(ocp)));
  }
}

}  // namespace axfp
